//! A grown scene: the plain data that renderers and exporters read.

pub(crate) mod asset;
mod grow;
mod overgrowth;
mod plan;
mod props;
mod report;
mod source;
mod warnings;

use std::sync::Arc;

use glam::{DVec2, Vec3};

pub use self::plan::{GrowError, GrowthPlan, grow};
use self::source::Assets;
use crate::Looping;
use crate::camera::Camera;
use crate::camera::framing::Framing;
use crate::flowers::Flowers;
use crate::ground::{Ground, Terrain};
use crate::host::Host;
use crate::meadow::Meadow;
use crate::moss::Moss;
use crate::motion::wind::Wind;
use crate::palette::Palette;
use crate::plant::Bed;
use crate::pond::Pond;
use crate::props::Prop;
use crate::scene::Scene;
use crate::vines::Vines;
use crate::vines::graph::Scaffold;

/// What grew, with the scene that its frames start from. It never changes, and shares layers with the world that it
/// was regrown from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    pub scene: Scene,
    pub wind: Wind,
    /// The palette in the file that `look.palette` names, if it names one. Unstable, as all of `low_level` is.
    pub palette_file: Option<Arc<Palette>>,
    /// Unstable too.
    pub layers: Layers,
    framings: [Framing; 2],
}

/// Places, shapes and colour roles, but no colour and no camera. A layer that is not grown again stays the same `Arc`.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers {
    pub looping: Looping,
    pub ground: Arc<Ground>,
    pub host: Option<Arc<Host>>,
    pub flowers: Option<Arc<Flowers>>,
    pub vines: Option<Arc<Vines>>,
    pub moss: Option<Arc<Moss>>,
    pub meadow: Option<Arc<Meadow>>,
    pub pond: Option<Arc<Pond>>,
    /// Those that are models.
    pub props: Arc<[Prop]>,
    /// The props that are plants, and the plants of the pond's margin and the meadow.
    pub planted: Option<Arc<Bed>>,
    /// The scene without its live keys.
    keys: Scene,
    terrain: Option<Terrain>,
    scaffold: Option<Arc<Scaffold>>,
    assets: Assets,
}

impl Layers {
    /// Whether there is anything but ground and a pond.
    pub fn has_standing_layers(&self) -> bool {
        self.host.is_some() || self.flowers.is_some() || self.meadow.is_some() || self.has_props()
    }

    pub fn has_props(&self) -> bool {
        !self.props.is_empty() || self.planted.is_some()
    }
}

impl World {
    /// Where the scene's own camera is at a time in seconds, for a wide picture.
    pub fn camera_at(&self, time: f64) -> Camera {
        self.camera_for(time, 2.0)
    }

    /// The same for a picture of any width over height, which `camera.tall_turn` may frame from elsewhere.
    pub fn camera_for(&self, time: f64, aspect: f32) -> Camera {
        let framing = self.framings[usize::from(aspect <= 1.0)];
        Camera::scripted(&self.scene.camera, framing, &self.layers.ground, self.layers.looping, time)
    }

    /// The height of the ground at (x, z).
    pub fn ground_height(&self, point: DVec2) -> f32 {
        self.layers.ground.datum + self.layers.ground.height(point)
    }

    /// The unit vector towards the sun.
    pub fn sun_direction(&self) -> Vec3 {
        self.scene.sun.direction()
    }

    /// The scene's colours.
    pub fn palette(&self) -> Palette {
        Palette::of(&self.scene, self.palette_file.as_deref())
    }
}
