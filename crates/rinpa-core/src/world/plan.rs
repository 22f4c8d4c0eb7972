//! From a scene to a world, keeping what an earlier world has already.

use std::convert::Infallible;
use std::sync::Arc;

use serde_json::Value;

use super::source::{Reusable, Source};
use super::{Layers, World};
use crate::camera::framing::Framings;
use crate::camera::placement::{USUAL_SHAPE, shape_of};
use crate::ground::Terrain;
use crate::host::UnknownPart;
use crate::host::animation::MAX_PLAYING_VERTICES;
use crate::motion::timeline::Timeline;
use crate::motion::wind::Wind;
use crate::palette::Palette;
use crate::scene::live::remove_live_keys;
use crate::scene::load::read_with_values;
use crate::scene::validate::SCHEMA;
use crate::scene::{MountSettings, Scene, SceneError, SceneText};
use crate::{Asset, Request};

/// Why a scene could not be grown. `E` is the error of whatever reads its models.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GrowError<E> {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Read(E),
    #[error("{0}: it was read as the wrong kind of asset")]
    WrongKind(String),
    #[error("{0}: the model has no size: all its vertices are in one place")]
    NoSize(String),
    #[error("{0}: the model reaches over {limit} m from the first host", limit = crate::host::MAX_SPREAD)]
    TooFar(String),
    #[error(transparent)]
    UnknownPart(#[from] UnknownPart),
    #[error("the props have {0} triangles in all, and the limit is {limit}", limit = crate::props::MAX_TRIANGLES)]
    TooManyTriangles(u64),
}

impl GrowError<Infallible> {
    /// For work on another thread, which reads nothing.
    pub(super) fn widened<E>(self) -> GrowError<E> {
        match self {
            Self::Scene(error) => GrowError::Scene(error),
            Self::WrongKind(name) => GrowError::WrongKind(name),
            Self::NoSize(name) => GrowError::NoSize(name),
            Self::TooFar(name) => GrowError::TooFar(name),
            Self::UnknownPart(error) => GrowError::UnknownPart(error),
            Self::TooManyTriangles(count) => GrowError::TooManyTriangles(count),
        }
    }
}

/// Grows a scene afresh, asking `read` for whatever it needs from outside.
pub fn grow<E>(scene: Scene, read: impl FnMut(&Request) -> Result<Asset, E>) -> Result<World, GrowError<E>> {
    GrowthPlan::new(scene)?.grow(read)
}

/// A checked scene, ready to grow.
#[derive(Clone, Debug)]
pub struct GrowthPlan {
    scene: Scene,
    /// The scene without its live keys.
    keys: Scene,
    timeline: Arc<Timeline>,
    pub terrain: Option<Terrain>,
    /// A world whose layers are kept wherever they would grow the same.
    pub earlier: Option<Arc<World>>,
    /// The width over the height of the picture that it is for. Knowing it saves arranging a composition twice.
    pub aspect: Option<f32>,
}

impl GrowthPlan {
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        let values = scene.check()?;
        Self::of(scene, values)
    }

    /// As [`Scene::read`]. It also gives the scene as JSON, with every default filled in.
    pub fn read(file: SceneText, settings: &[impl AsRef<str>]) -> Result<(Self, Value), SceneError> {
        let (scene, values) = read_with_values(file, settings)?;
        Ok((Self::of(scene, values.clone())?, values))
    }

    fn of(scene: Scene, mut values: Value) -> Result<Self, SceneError> {
        let timeline = Timeline::new(&scene, &values).into();
        remove_live_keys(&mut values, &SCHEMA);
        // The preset's keys are in it already.
        values["extends"] = Value::Null;
        let mut keys = Scene::from_values(&values)?;
        // From another side, a composition's tree would stand before the host.
        keys.camera.azimuth = scene.composition().and(scene.camera.azimuth);
        for ((section, own), kept) in scene.host_sections().zip(keys.host.iter_mut().chain(&mut keys.hosts)) {
            if scene.ever_plays(&section, own) && own.clip.as_ref().is_none_or(String::is_empty) {
                kept.clip = Some("0".into());
            }
        }
        Ok(Self { scene, keys, timeline, terrain: None, earlier: None, aspect: None })
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Only the scene's cloth, sky and mount, which take no time to grow. It reads the palette's file, if there is one.
    pub fn backdrop(&self) -> Self {
        let Scene { seed, season, hour, hemisphere, look, sky, mount, .. } = self.scene.clone();
        let mut keys = Scene::default();
        keys.ground.visible = false;
        let mount = MountSettings { seal: None, ..mount };
        let scene = Scene { seed, season, hour, hemisphere, look, sky, mount, ..keys.clone() };
        Self { scene, keys, timeline: Arc::default(), terrain: None, earlier: None, aspect: None }
    }

    /// Whether growing will take no time, since it differs from `earlier` only in live keys and reads nothing.
    pub fn is_instant(&self) -> bool {
        self.earlier_layers().is_some_and(|layers| layers.keys == self.keys) && self.requests().is_empty()
    }

    /// Everything that growing will ask for, in order, for a caller that must fetch it first.
    pub fn requests(&self) -> Vec<Request> {
        let lacking = self.palette_paths().into_iter().filter(|path| self.earlier_palette(path).is_none());
        let palettes = lacking.map(|path| Request::Palette(path.into()));
        palettes.chain(Reusable::of(self.earlier_layers(), &self.keys).lacking()).collect()
    }

    pub fn grow<E>(self, mut read: impl FnMut(&Request) -> Result<Asset, E>) -> Result<World, GrowError<E>> {
        let source = &mut Source { read: &mut read };
        let mut palette_files = Vec::new();
        for path in self.palette_paths() {
            let read =
                self.earlier_palette(path).map_or_else(|| source.palette(path.into()).map(Arc::new), Ok);
            palette_files.push((path.to_owned(), read?));
        }
        let own = palette_files.first().filter(|(path, _)| *path == self.scene.look.palette);
        let palette_file = own.map(|(_, palette)| Arc::clone(palette));
        let shape = self.aspect.map_or(USUAL_SHAPE, shape_of);
        let layers = Layers::grow(&self.keys, shape, self.terrain.as_ref(), self.earlier_layers(), source)?;
        self.check_clips(&layers)?;
        let Self { scene, timeline, .. } = self;
        let framings = Framings::new(&scene, &timeline.scene_at(&scene, 0.0).camera, &layers);
        Ok(World { wind: Wind::of(&scene), scene, palette_file, layers, framings, timeline, palette_files })
    }

    /// A clip that is past a limit still gives its pose, so that is an error only for a host that plays.
    fn check_clips(&self, layers: &Layers) -> Result<(), SceneError> {
        let Some(host) = &layers.host else { return Ok(()) };
        let sections = self.scene.host_sections().filter(|(_, own)| own.enabled);
        for ((section, own), member) in sections.zip(&host.members) {
            let cause = match &member.clip {
                _ if !self.scene.ever_plays(&section, own) => continue,
                Some(Ok(_)) if host.can_play() => continue,
                Some(Ok(_)) => {
                    format!("the hosts have more than the limit of {MAX_PLAYING_VERTICES} vertices")
                }
                Some(Err(cause)) => cause.clone(),
                None => "it has no clips".into(),
            };
            return Err(SceneError::plain(format!("{} cannot be played: {cause}", member.name())));
        }
        Ok(())
    }

    /// Nothing is kept from other land, or if models may read other folders.
    fn earlier_layers(&self) -> Option<&Layers> {
        let layers = &self.earlier.as_ref()?.layers;
        (layers.terrain == self.terrain && layers.keys.assets == self.keys.assets).then_some(layers)
    }

    /// The palette files that the scene and then its keyframes name, each once.
    fn palette_paths(&self) -> Vec<&str> {
        let keys = self.scene.keyframes.iter().flat_map(|keyframe| &keyframe.keys);
        let keyed = keys.filter(|(key, _)| key == "look.palette").filter_map(|(_, name)| name.as_str());
        let mut paths = Vec::new();
        for name in [self.scene.look.palette.as_str()].into_iter().chain(keyed) {
            if crate::scene::palette(name).is_none() && !paths.contains(&name) {
                paths.push(name);
            }
        }
        paths
    }

    fn earlier_palette(&self, path: &str) -> Option<Arc<Palette>> {
        let mut palettes = self.earlier.as_ref()?.palette_files.iter();
        palettes.find(|(own, _)| own == path).map(|(_, palette)| Arc::clone(palette))
    }
}
