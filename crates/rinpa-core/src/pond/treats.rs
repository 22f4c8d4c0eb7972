//! Food, which floats a moment, sinks, and in the end melts away if no koi has come.

use glam::Vec2;

use super::{STEP, Shore};

pub const MOST_TREATS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treat {
    pub place: Vec2,
    pub depth: f32,
    pub age: f32,
}

impl Treat {
    const FLOATS_FOR: f32 = 3.0;
    const LASTS_FOR: f32 = 90.0;
    /// In metres a second.
    const SINKING: f32 = 0.05;

    /// From 1 down to 0 as it melts.
    pub fn left(&self) -> f32 {
        ((Self::LASTS_FOR - self.age) / 3.0).min(1.0)
    }

    /// Koi keep `clearance` from the shore, so it drifts out to where they can reach it.
    pub(super) fn step(&mut self, shore: &Shore, clearance: f32) {
        self.age += STEP;
        let inside = shore.inside(self.place);
        if inside < 1.3 * clearance {
            self.place += shore.inwards(self.place) * (2.0 * Self::SINKING * STEP);
        }
        let sinking = Self::SINKING * (self.age - Self::FLOATS_FOR).clamp(0.0, 1.0);
        self.depth = (self.depth + sinking * STEP).min(0.85 * shore.depth_at(inside));
    }
}
