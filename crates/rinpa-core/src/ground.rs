//! The one ground that every layer stands on, the twin of `terrain.wesl`.

use glam::DVec2;

use crate::noise::{Lattice, MAX_SLOPE};
use crate::pond::Shore;
use crate::random::{Purpose, seed_for};
use crate::scene::GroundSettings;
use crate::{Headroom, smoothstep};

/// Plants may be this much taller for each metre from the water.
const BANK_SLOPE: f32 = 1.2;

/// The height of the land, and the room that plants have above it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub hills: Lattice,
    /// The most that a hill rises or a hollow sinks.
    pub relief: f32,
    /// The middle of the level place, at height 0, where the host stands.
    pub level_center: DVec2,
    /// The ground is level within the first distance, and has its full relief beyond the second.
    pub level_reach: [f32; 2],
    pub headroom: Option<Headroom>,
    pub shore: Option<Shore>,
    /// As `level_reach`, from the middle of the pond.
    pub pond_reach: [f32; 2],
}

impl Ground {
    pub(crate) fn new(
        settings: &GroundSettings,
        seed: u32,
        level_center: DVec2,
        level_radius: f32,
        shore: Option<&Shore>,
    ) -> Self {
        let hill_size = settings.hill_size;
        // With room for the bank, and for a square of the grid that the ground is drawn on.
        let pond_radius = shore.map_or(0.0, |shore| shore.radius() + 0.5 + hill_size / 8.0);
        Self {
            hills: Lattice::new(DVec2::splat(hill_size.into()), seed_for(seed, Purpose::Ground, 0)),
            relief: settings.relief,
            level_center,
            level_reach: [level_radius, level_radius + hill_size],
            headroom: None,
            shore: shore.cloned(),
            pond_reach: [pond_radius, pond_radius + hill_size],
        }
    }

    pub fn height(&self, point: DVec2) -> f32 {
        if self.relief == 0.0 {
            return 0.0;
        }
        let rise =
            |center: DVec2, [level, hilly]: [f32; 2]| smoothstep(level, hilly, point.distance(center) as f32);
        let past_pond = self.shore.as_ref().map_or(1.0, |shore| rise(shore.center, self.pond_reach));
        self.relief * rise(self.level_center, self.level_reach).min(past_pond) * self.hills.sample(point)
    }

    /// The tallest plant that fits at a point; 0 where nothing may grow.
    pub fn room(&self, point: DVec2) -> f32 {
        let under_host = self.headroom.as_ref().map_or(f32::INFINITY, |headroom| headroom.at(point));
        under_host.min(BANK_SLOPE * self.ashore(point).max(0.0))
    }

    /// How far a point is from the water; less than 0 in it.
    pub fn ashore(&self, point: DVec2) -> f32 {
        self.shore.as_ref().map_or(f32::INFINITY, |shore| -shore.inside(shore.local(point)))
    }

    /// The rise over run that the ground never exceeds.
    pub fn max_slope(&self) -> f32 {
        const STEEPEST_EASE: f32 = 1.5;
        self.relief * (MAX_SLOPE + STEEPEST_EASE) * self.hills.scale.x as f32
    }
}
