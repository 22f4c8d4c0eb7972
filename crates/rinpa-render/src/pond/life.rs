//! The public face of the pond's simulation.

use glam::DVec2;
use rinpa_core::pond::Simulation;

use crate::Frame;

/// The koi, treats and ripples of a pond. Places are (x, z) on the ground.
#[derive(Clone, Debug)]
pub struct PondLife(pub(crate) Simulation);

impl PondLife {
    /// Says where the pointer is over the water. Koi dart from one that moves fast.
    pub fn point_at(&mut self, place: Option<DVec2>) {
        self.0.point_at(place);
    }

    /// Pokes the water, which startles koi and rocks plants. Returns whether there is water there.
    pub fn poke(&mut self, place: DVec2) -> bool {
        self.0.poke(place)
    }

    /// Drops a treat. Returns whether there is water there.
    pub fn drop_treat(&mut self, place: DVec2) -> bool {
        self.0.drop_treat(place)
    }

    /// How many treats the koi have taken.
    pub fn treats_eaten(&self) -> u32 {
        self.0.treats_eaten()
    }

    /// Starts afresh at `start` and runs on to a frame, however long that takes, as a film from `start` would.
    pub fn replay(&mut self, start: f64, frame: &Frame) {
        self.0.replay(start, frame.time, frame.aspect());
    }
}
