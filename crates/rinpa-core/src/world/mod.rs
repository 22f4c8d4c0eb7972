//! A grown scene: the plain data that renderers and exporters read.

mod grow;
mod report;
mod supplies;
mod warnings;

use std::sync::Arc;

use glam::{DVec2, Vec3};

pub use self::grow::GrowError;
use crate::Rhythm;
use crate::camera::Camera;
use crate::flowers::Flowers;
use crate::framing::Framing;
use crate::ground::Ground;
use crate::host::Host;
use crate::meadow::Meadow;
use crate::palette::Palette;
use crate::pond::Pond;
use crate::props::Prop;
use crate::scene::Scene;
use crate::vines::Vines;
use crate::wind::Wind;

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
    framings: [Framing; 2],
}

impl World {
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
            framings: Framing::both(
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

    /// Where the scene's own camera is at a time in seconds, for a wide picture.
    pub fn camera_at(&self, time: f64) -> Camera {
        self.camera_for(time, 2.0)
    }

    /// The same for a picture of any width over height, which `camera.tall_turn` may frame from elsewhere.
    pub fn camera_for(&self, time: f64, aspect: f32) -> Camera {
        let framing = self.framings[usize::from(aspect <= 1.0)];
        Camera::scripted(&self.scene.camera, framing, &self.ground, self.rhythm, time)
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
