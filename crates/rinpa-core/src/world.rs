//! Grows a scene into the plain data that renderers and exporters read.

use std::sync::Arc;

use glam::{DVec2, Vec3, Vec3Swizzles};

use crate::bloom::BloomRequest;
use crate::camera::Camera;
use crate::flowers::Flowers;
use crate::framing::Framing;
use crate::ground::Ground;
use crate::host::{Host, Misfit};
use crate::meadow::Meadow;
use crate::palette::Palette;
use crate::pond::Pond;
use crate::props::{self, Prop};
use crate::scene::{ModelSource, Scene, SceneError};
use crate::vines::{UnknownPart, Vines};
use crate::wind::Wind;
use crate::{Asset, Headroom, Request, Rhythm};

/// Everything in a scene, grown. A frame is a function of this and the time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    pub scene: Scene,
    pub wind: Wind,
    #[doc(hidden)]
    pub palette: Palette,
    #[doc(hidden)]
    pub rhythm: Rhythm,
    #[doc(hidden)]
    pub ground: Ground,
    #[doc(hidden)]
    pub host: Option<Arc<Host>>,
    #[doc(hidden)]
    pub flowers: Option<Arc<Flowers>>,
    #[doc(hidden)]
    pub vines: Option<Arc<Vines>>,
    #[doc(hidden)]
    pub meadow: Option<Meadow>,
    #[doc(hidden)]
    pub pond: Option<Arc<Pond>>,
    #[doc(hidden)]
    pub props: Arc<[Prop]>,
    framing: Framing,
}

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
    #[error("the props have {0} triangles in all, and the limit is {limit}", limit = props::MAX_TRIANGLES)]
    TooManyTriangles(u64),
}

impl World {
    /// Grows a scene, asking `read` for whatever it needs from outside.
    pub fn grow<E>(
        scene: Scene,
        read: impl FnMut(&Request) -> Result<Asset, E>,
    ) -> Result<Self, GrowError<E>> {
        scene.check()?;
        Self::grow_as_read(scene, read)
    }

    /// For a scene straight from [`Scene::read`], which has been checked already.
    #[doc(hidden)]
    pub fn grow_as_read<E>(
        scene: Scene,
        mut read: impl FnMut(&Request) -> Result<Asset, E>,
    ) -> Result<Self, GrowError<E>> {
        let palette = Palette::of(&scene);
        let rhythm = Rhythm { period: Some(scene.period).filter(|&period| period > 0.0) };
        let wind = Wind::new(&scene.wind, scene.seed, rhythm);
        let mut blooms = Vec::new();
        for request in BloomRequest::all_of(&scene) {
            match read(&Request::Bloom(request.clone())).map_err(GrowError::Read)? {
                Asset::Bloom(bloom) => blooms.push((request, bloom)),
                _ => return Err(GrowError::WrongKind(request.path.display().to_string())),
            }
        }
        let mut model = |source: &ModelSource, variant: u32, request: Option<Request>| match (request, source)
        {
            (Some(request), _) => match read(&request).map_err(GrowError::Read)? {
                Asset::Model(model) => Ok(model),
                _ => Err(GrowError::WrongKind(source.to_string())),
            },
            (None, ModelSource::Tree) => Ok(props::tree(scene.seed, variant, &palette)),
            (None, ModelSource::Shrub) => Ok(props::shrub(scene.seed, variant, &palette)),
            (None, _) => Ok(crate::astronaut::astronaut()),
        };
        let no_size = |source: &ModelSource| GrowError::NoSize(source.to_string());

        let mut models = Vec::new();
        for settings in scene.hosts() {
            let mut posed = model(&settings.model, 0, settings.request())?;
            if settings.request().is_none() && settings.model != ModelSource::Astronaut {
                // The built-in plants carry wind masks there, not colours.
                posed.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
            }
            models.push((posed, settings));
        }
        let host = Host::stand(models).map_err(|misfit| match misfit {
            Misfit::NoSize(source) => no_size(source),
            Misfit::TooFar(source) => GrowError::TooFar(source.to_string()),
        })?;
        let (center, radius) =
            host.as_ref().map_or((DVec2::ZERO, 0.0), |host| (host.position.xz(), host.radius()));
        let pond = scene.pond().map(|settings| Pond::grow(settings, scene.seed, rhythm));
        let shore = pond.as_ref().map(|pond| &pond.shore);
        let mut ground = Ground::new(&scene.ground, scene.seed, center, radius, shore);

        let meadow = scene.meadow().map(|settings| Meadow::new(settings, scene.seed));
        if let (Some(host), Some(meadow)) = (&host, &meadow) {
            ground.headroom = Some(Headroom::under(host, meadow.tallest().max(0.01)));
        }

        let (flowers, vines) = crate::parallel::join(
            || {
                scene.flowers().map(|settings| {
                    Flowers::sow(settings, scene.seed, rhythm, &palette, &ground, host.as_ref(), &blooms)
                })
            },
            || {
                scene.vines().zip(host.as_ref()).map(|(settings, host)| {
                    Vines::grow(settings, scene.seed, rhythm, &palette, &ground, host, &blooms)
                })
            },
        );
        let vines = vines.transpose()?;

        let (mut props, mut triangles) = (Vec::new(), 0);
        for (index, settings) in (0..).zip(&scene.props).filter(|(_, settings)| settings.enabled) {
            let mut plant = model(&settings.model, index, Request::of(&settings.model))?;
            if settings.model == ModelSource::Astronaut || settings.model.is_svg() {
                // Theirs are colours, not wind masks.
                plant.meshes.iter_mut().for_each(|mesh| mesh.colors.clear());
            }
            triangles += plant.triangle_count() as u64 * u64::from(settings.count);
            if triangles > props::MAX_TRIANGLES {
                return Err(GrowError::TooManyTriangles(triangles));
            }
            let sites = props::scatter(settings, scene.seed, index, &ground, host.as_ref());
            props.push(Prop::new(plant, settings, sites, &palette).ok_or_else(|| no_size(&settings.model))?);
        }
        let framing = Framing::new(&scene.camera, host.as_ref(), flowers.as_ref(), ground.shore.as_ref());
        let (host, flowers, vines, pond) =
            (host.map(Arc::new), flowers.map(Arc::new), vines.map(Arc::new), pond.map(Arc::new));
        let props = props.into();
        Ok(Self { scene, wind, palette, rhythm, ground, host, flowers, vines, meadow, pond, props, framing })
    }

    /// The world of another scene from [`Scene::read`], if that differs only in keys that nothing grows from.
    #[doc(hidden)]
    pub fn adjusted(&self, to: &Scene) -> Option<Self> {
        let mut scene = self.scene.clone();
        (scene.growth, scene.camera, scene.look.mist) = (to.growth, to.camera.clone(), to.look.mist);
        (scene.sun.azimuth, scene.sun.elevation) = (to.sun.azimuth, to.sun.elevation);
        let wind = &mut scene.wind;
        (wind.direction, wind.speed, wind.strength) = (to.wind.direction, to.wind.speed, to.wind.strength);
        (scene == *to).then(|| Self {
            wind: Wind::new(&scene.wind, scene.seed, self.rhythm),
            framing: Framing::new(
                &scene.camera,
                self.host.as_deref(),
                self.flowers.as_deref(),
                self.ground.shore.as_ref(),
            ),
            scene,
            ..self.clone()
        })
    }

    /// Whether there is anything but ground and a pond.
    #[doc(hidden)]
    pub fn has_standing_layers(&self) -> bool {
        self.host.is_some() || self.flowers.is_some() || self.meadow.is_some() || !self.props.is_empty()
    }

    /// Where the scene's own camera is at a time in seconds.
    pub fn camera_at(&self, time: f64) -> Camera {
        Camera::scripted(&self.scene.camera, self.framing, &self.ground, self.rhythm, time)
    }

    /// The height of the ground at (x, z).
    pub fn ground_height(&self, point: DVec2) -> f32 {
        self.ground.height(point)
    }

    /// The unit vector towards the sun.
    pub fn sun_direction(&self) -> Vec3 {
        let sun = &self.scene.sun;
        let [around, up] =
            [sun.azimuth, sun.elevation].map(|degrees| glam::Vec2::from_angle(degrees.to_radians()));
        Vec3::new(around.x * up.x, up.y, around.y * up.x)
    }
}
