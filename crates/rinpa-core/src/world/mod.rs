//! A grown scene: the plain data that renderers and exporters read.

mod arrange;
pub(crate) mod asset;
pub(crate) mod butterflies;
mod frozen;
mod grow;
mod moment;
mod overgrowth;
mod plan;
mod props;
mod report;
mod source;
mod warnings;

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3};

pub use self::moment::Keyed;
pub use self::plan::{GrowError, GrowthPlan, grow};
use self::source::Assets;
use crate::Looping;
use crate::camera::Camera;
use crate::camera::framing::Framings;
use crate::camera::placement::shape_of;
use crate::camera::subject::Subject;
use crate::camera::window::Window;
use crate::composition::Layout;
use crate::flowers::Flowers;
use crate::ground::{Ground, Terrain};
use crate::host::Host;
use crate::meadow::Meadow;
use crate::moss::Moss;
use crate::motion::timeline::Timeline;
use crate::motion::wind::Wind;
use crate::palette::Palette;
use crate::plant::Bed;
use crate::pond::Pond;
use crate::props::Prop;
use crate::scene::Scene;
use crate::seal::Seal;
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
    framings: Framings,
    timeline: Arc<Timeline>,
    /// Each palette file that the scene or a keyframe names, by its path.
    palette_files: Vec<(String, Arc<Palette>)>,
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
    pub seal: Option<Arc<Seal>>,
    /// The shape of picture that it was arranged for, and how.
    shape: usize,
    layout: Option<Arc<Layout>>,
    /// What a camera frames where there is no composition.
    pub(crate) subject: Option<Arc<Subject>>,
    /// The ground without the scenery or anything that a composition adds, which is all that vines know of.
    land: Arc<Ground>,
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

    /// Where a seal goes, in shares of the picture: at the edge that a composition leaves emptiest.
    pub fn seal_place(&self) -> Vec2 {
        self.layout.as_ref().map_or(Vec2::new(1.0, 0.88), |layout| layout.empty_edge())
    }

    /// Where the host is in a camera's picture.
    pub fn host_window(&self, camera: &Camera, picture: Vec2) -> Option<Window> {
        let (host, camera) = (self.host.as_ref()?, self.ground.localize(*camera));
        let window =
            camera.window_round(host.outline.iter().map(|point| host.position + point.as_dvec3()), picture);
        window.size().is_finite().then_some(window)
    }

    pub fn has_props(&self) -> bool {
        !self.props.is_empty() || self.planted.is_some()
    }
}

impl World {
    /// The same garden, arranged for a picture of this width over height. A world with no `[composition]` is the same in all.
    /// Whatever `earlier` has of it already is kept.
    pub fn composed_for(self: &Arc<Self>, aspect: f32, earlier: Option<&Self>) -> Arc<Self> {
        if self.suits(aspect) {
            return Arc::clone(self);
        }
        let earlier = earlier.map(|world| &world.layers).filter(|old| old.terrain == self.layers.terrain);
        let layers = self.layers.arranged::<()>(shape_of(aspect), earlier.or(Some(&self.layers)));
        // Only the limit on organs can refuse a wider picture, which then shows the garden as it is.
        layers.map_or(Arc::clone(self), |layers| Arc::new(Self { layers, ..Self::clone(self) }))
    }

    /// So that a world which is grown from it reads them again.
    #[doc(hidden)]
    pub fn forget_palette_files(&mut self) {
        self.palette_files.clear();
    }

    /// Whether [`Self::composed_for`] would leave it as it is.
    pub fn suits(&self, aspect: f32) -> bool {
        self.scene.composition().is_none_or(|composition| composition.aspect.is_some())
            || self.layers.shape == shape_of(aspect)
    }

    /// The height of the ground at (x, z).
    pub fn ground_height(&self, point: DVec2) -> f32 {
        self.layers.ground.datum + self.layers.ground.height(point)
    }

    /// The unit vector towards the sun.
    pub fn sun_direction(&self) -> Vec3 {
        self.scene.sun_direction()
    }

    /// The scene's colours.
    pub fn palette(&self) -> Palette {
        Palette::of(&self.scene, self.palette_file.as_deref())
    }
}
