//! From a scene to a world, keeping what an earlier world has already.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::source::{Reusable, Source};
use super::{Layers, World};
use crate::camera::framing::Framings;
use crate::ground::Terrain;
use crate::host::UnknownPart;
use crate::motion::wind::Wind;
use crate::palette::Palette;
use crate::scene::live::remove_live_keys;
use crate::scene::load::read_with_values;
use crate::scene::validate::SCHEMA;
use crate::scene::{Scene, SceneError, SceneText};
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
    pub terrain: Option<Terrain>,
    /// A world whose layers are kept wherever they would grow the same.
    pub earlier: Option<Arc<World>>,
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
        remove_live_keys(&mut values, &SCHEMA);
        // The preset's keys are in it already.
        values["extends"] = Value::Null;
        let mut keys = Scene::from_values(&values)?;
        // From another side, a composition's tree would stand before the host.
        keys.camera.azimuth = scene.composition().and(scene.camera.azimuth);
        Ok(Self { scene, keys, terrain: None, earlier: None })
    }

    /// Whether growing will take no time, since it differs from `earlier` only in live keys and reads nothing.
    pub fn is_instant(&self) -> bool {
        self.earlier_layers().is_some_and(|layers| layers.keys == self.keys) && self.requests().is_empty()
    }

    /// Everything that growing will ask for, in order, for a caller that must fetch it first.
    pub fn requests(&self) -> Vec<Request> {
        let palette = self.palette_path().filter(|_| self.earlier_palette().is_none()).map(Request::Palette);
        palette.into_iter().chain(Reusable::of(self.earlier_layers(), &self.keys).lacking()).collect()
    }

    pub fn grow<E>(self, mut read: impl FnMut(&Request) -> Result<Asset, E>) -> Result<World, GrowError<E>> {
        let source = &mut Source { read: &mut read };
        let palette_file = match (self.palette_path(), self.earlier_palette()) {
            (Some(path), None) => Some(Arc::new(source.palette(path)?)),
            (_, earlier) => earlier,
        };
        let layers = Layers::grow(&self.keys, self.terrain.as_ref(), self.earlier_layers(), source)?;
        let framings = Framings::new(&self.scene, &layers);
        Ok(World { wind: Wind::of(&self.scene), scene: self.scene, palette_file, layers, framings })
    }

    /// Nothing is kept from other land, or if models may read other folders.
    fn earlier_layers(&self) -> Option<&Layers> {
        let layers = &self.earlier.as_ref()?.layers;
        (layers.terrain == self.terrain && layers.keys.assets == self.keys.assets).then_some(layers)
    }

    fn palette_path(&self) -> Option<PathBuf> {
        let name = &self.scene.look.palette;
        crate::scene::palette(name).is_none().then(|| name.into())
    }

    fn earlier_palette(&self) -> Option<Arc<Palette>> {
        let earlier =
            self.earlier.as_ref().filter(|world| world.scene.look.palette == self.scene.look.palette);
        earlier?.palette_file.clone()
    }
}
