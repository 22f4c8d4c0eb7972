//! The one ground that every layer stands on, the twin of `terrain.wesl`.

mod clearing;
mod float_map;
mod parting;
mod terrain;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

pub use self::clearing::Clearing;
pub(crate) use self::float_map::filtered;
pub use self::float_map::{FloatMap, GreyImage};
pub use self::parting::{Parting, Pusher};
pub use self::terrain::{Terrain, TerrainError};
use crate::camera::Camera;
use crate::host::Host;
use crate::math::noise::{Lattice, MAX_SLOPE};
use crate::math::random::{Purpose, seed_for};
use crate::pond::Shore;
use crate::scene::{Area, GroundSettings};
use crate::scenery::Scenery;
use crate::smoothstep;

/// Plants may be this much taller for each metre from the water and its stones.
const BANK_SLOPE: f32 = 1.2;

/// The height of the land, and the room that plants have above it.
///
/// Every layer counts its heights from the ground under the host, which is at `datum` in the caller's world.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub datum: f32,
    /// Where it ends, if it does.
    pub bounds: Option<Area>,
    pub hills: Lattice,
    pub hill_size: f32,
    /// From -1 to 1, in place of `hills`.
    pub height_map: Option<Arc<FloatMap>>,
    /// The most that a hill rises or a hollow sinks.
    pub relief: f32,
    /// The middle of the level place, at height 0, where the host stands.
    pub level_center: DVec2,
    /// The ground is level within the first distance, and has its full relief beyond the second.
    pub level_reach: [f32; 2],
    pub clearing: Option<Arc<Clearing>>,
    pub shore: Option<Shore>,
    pub scenery: Option<Arc<Scenery>>,
    /// As `level_reach`, from the middle of the pond.
    pub pond_reach: [f32; 2],
    /// The rise over run that the hills never exceed.
    pub max_slope: f32,
}

impl Ground {
    /// Texels along a height map's side: one for each line of the grid that it is drawn on, but the rim.
    pub const MAP_SIDE: usize = 253;

    /// `height_map` is in metres.
    pub(crate) fn new(
        settings: &GroundSettings,
        seed: u32,
        mut height_map: Option<FloatMap>,
        host: Option<&Host>,
        shore: Option<&Shore>,
    ) -> Self {
        const STEEPEST_EASE: f32 = 1.5;
        let mut level = host.map(|host| (host.position.xz(), host.radius()));
        let (mut relief, mut ease, mut steepest) =
            (settings.relief, settings.hill_size, MAX_SLOPE / settings.hill_size);
        let mut square = settings.hill_size / 12.0;
        if let Some(map) = &mut height_map {
            let base = map
                .at(level.map(|(center, _)| center).or(shore.map(|shore| shore.center)).unwrap_or_default());
            relief = map.normalize(base);
            (square, steepest) = (map.texel_size().max_element(), map.steepest());
            ease = (1.5 * level.map_or(0.0, |(_, radius)| radius)).max(4.0).max(4.0 * square);
        } else {
            level = level.or(Some((DVec2::ZERO, 0.0)));
        }
        let (level_center, level_radius) = level.unwrap_or((DVec2::ZERO, -ease));
        // With room for the bank, and for a square of the grid that the ground is drawn on.
        let pond_radius = shore.map_or(0.0, |shore| shore.radius() + shore.bank.max(0.5) + 1.5 * square);
        Self {
            datum: 0.0,
            bounds: settings.bounds,
            hill_size: settings.hill_size,
            hills: Lattice::new(DVec2::splat(settings.hill_size.into()), seed_for(seed, Purpose::Ground, 0)),
            height_map: height_map.map(Arc::new),
            relief,
            level_center,
            level_reach: [level_radius, level_radius + ease],
            clearing: None,
            shore: shore.cloned(),
            scenery: None,
            pond_reach: [pond_radius, pond_radius + ease],
            max_slope: relief * (steepest + STEEPEST_EASE / ease),
        }
    }

    /// The caller's own terrain, which is levelled nowhere.
    #[inline(never)]
    pub(crate) fn on_terrain(
        settings: &GroundSettings,
        terrain: &Terrain,
        datum: f32,
        shore: Option<&Shore>,
    ) -> Self {
        /// Every point is beyond it.
        const NOWHERE: [f32; 2] = [-2.0, -1.0];
        let mut map = terrain.heights().clone();
        let relief = map.normalize(datum);
        Self {
            datum,
            bounds: settings.bounds,
            hill_size: settings.hill_size,
            hills: Lattice::new(DVec2::ONE, 0),
            relief,
            level_center: DVec2::ZERO,
            level_reach: NOWHERE,
            clearing: None,
            shore: shore.cloned(),
            scenery: None,
            pond_reach: NOWHERE,
            max_slope: relief * map.steepest(),
            height_map: Some(Arc::new(map)),
        }
    }

    /// A camera of the caller's world, with heights as layers count them. One that was made from matrices gets a target.
    pub fn localize(&self, camera: Camera) -> Camera {
        let camera = camera.raised(-self.datum);
        camera.aimed(camera.eye.y - f64::from(self.hill_height(camera.eye.xz())))
    }

    /// The point that grass and shadows gather round, for a camera from [`Self::localize`]: towards its target, but
    /// never so far off that the ground at the bottom of the picture is left out.
    pub fn focus(&self, camera: &Camera) -> DVec2 {
        let height = camera.eye.y - f64::from(self.hill_height(camera.eye.xz()));
        let farthest = if camera.is_orthographic() { f64::INFINITY } else { (4.0 * height).max(8.0) };
        (camera.eye + camera.forward() * camera.eye.distance(camera.target).min(farthest)).xz()
    }

    pub fn height(&self, point: DVec2) -> f32 {
        self.land_height(point)
            + self.scenery.as_ref().map_or(0.0, |scenery| scenery.rise(scenery.local(point)))
    }

    /// Under any mound.
    pub fn land_height(&self, point: DVec2) -> f32 {
        let shore = self.shore.as_ref().filter(|shore| shore.sink > 0.0);
        self.hill_height(point) - shore.map_or(0.0, |shore| shore.dip(shore.local(point)))
    }

    /// Without the dip to the pond, which a camera should not follow.
    pub fn hill_height(&self, point: DVec2) -> f32 {
        if self.relief == 0.0 {
            return 0.0;
        }
        let rise =
            |center: DVec2, [level, hilly]: [f32; 2]| smoothstep(level, hilly, point.distance(center) as f32);
        let past_pond = self.shore.as_ref().map_or(1.0, |shore| rise(shore.center, self.pond_reach));
        let shape = self.height_map.as_ref().map_or_else(|| self.hills.sample(point), |map| map.at(point));
        self.relief * rise(self.level_center, self.level_reach).min(past_pond) * shape
    }

    /// How far the ground dips to the pond.
    pub fn sink(&self) -> f32 {
        self.shore.as_ref().map_or(0.0, |shore| shore.sink)
    }

    /// The tallest grass that fits at a point; 0 where nothing may grow.
    pub fn room(&self, point: DVec2) -> f32 {
        let overhead = self.clearing.as_ref().map_or(f32::INFINITY, |clearing| clearing.room.at(point));
        overhead.min(BANK_SLOPE * self.past_pond(point).max(0.0))
    }

    /// How far a point is from any water, stone or rock; less than 0 in them.
    pub fn ashore(&self, point: DVec2) -> f32 {
        self.past_pond(point)
            .min(self.scenery.as_ref().map_or(f32::INFINITY, |scenery| scenery.ashore(scenery.local(point))))
    }

    fn past_pond(&self, point: DVec2) -> f32 {
        self.shore.as_ref().map_or(f32::INFINITY, |shore| shore.past_stones(shore.local(point)))
    }

    /// Where a ray first comes down to so far above the ground, if that is near enough to part grass.
    pub fn hit(&self, from: DVec3, ray: Vec3, above: f32) -> Option<DVec2> {
        const STEP: f64 = 0.25;
        let at = |step: f64| from + ray.as_dvec3() * (STEP * step);
        let gap = |step: f64| at(step).y - f64::from(self.height(at(step).xz()) + above);
        let under = f64::from((0..256).find(|&step| gap(step.into()) <= 0.0).filter(|&step| step > 0)?);
        Some(at(under + gap(under) / (gap(under - 1.0) - gap(under))).xz())
    }
}
