//! The one ground that every layer stands on, the twin of `terrain.wesl`.

use glam::DVec2;

use crate::noise::{Lattice, MAX_SLOPE};
use crate::random::{Purpose, seed_for};
use crate::scene::GroundSettings;
use crate::{Headroom, smoothstep};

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
}

impl Ground {
    pub(crate) fn new(settings: &GroundSettings, seed: u32, level_center: DVec2, level_radius: f32) -> Self {
        let hill_size = settings.hill_size;
        Self {
            hills: Lattice::new(DVec2::splat(hill_size.into()), seed_for(seed, Purpose::Ground, 0)),
            relief: settings.relief,
            level_center,
            level_reach: [level_radius, level_radius + hill_size],
            headroom: None,
        }
    }

    pub fn height(&self, point: DVec2) -> f32 {
        if self.relief == 0.0 {
            return 0.0;
        }
        let [level, hilly] = self.level_reach;
        let rise = smoothstep(level, hilly, point.distance(self.level_center) as f32);
        self.relief * rise * self.hills.sample(point)
    }

    /// The tallest plant that fits at a point; 0 where nothing may grow.
    pub fn room(&self, point: DVec2) -> f32 {
        self.headroom.as_ref().map_or(f32::INFINITY, |headroom| headroom.at(point))
    }

    /// The rise over run that the ground never exceeds.
    pub fn max_slope(&self) -> f32 {
        const STEEPEST_EASE: f32 = 1.5;
        self.relief * (MAX_SLOPE + STEEPEST_EASE) * self.hills.scale.x as f32
    }
}
