//! Keeps open flowers out of one another, and leaves out of flowers.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use super::specimen::{Attachment, Floret};

/// Flowers may overlap until their middles are this share of their two radii apart.
const CLOSEST: f32 = 0.62;

/// The open flowers so far, in a grid.
pub(super) struct Crowd {
    cell: f32,
    balls: HashMap<IVec3, Vec<(Vec3, f32)>>,
}

impl Crowd {
    /// `largest` is the greatest radius of a flower.
    pub fn new(largest: f32) -> Self {
        Self { cell: (2.0 * largest).max(1e-4), balls: HashMap::new() }
    }

    fn cell_of(&self, point: Vec3) -> IVec3 {
        (point / self.cell).floor().as_ivec3()
    }

    /// Whether a ball is too far into a flower.
    pub fn touches(&self, middle: Vec3, radius: f32) -> bool {
        // Only the cells on the ball's own side of its cell can hold a flower that is so near.
        let first = self.cell_of(middle - 0.5 * self.cell);
        let cells = (0..8).map(|corner| first + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2));
        let mut near = cells.filter_map(|cell| self.balls.get(&cell)).flatten();
        near.any(|(other, other_radius)| middle.distance(*other) < CLOSEST * (radius + other_radius))
    }

    /// One that has no room to open stays in bud.
    pub fn admit(&mut self, floret: &mut Floret) {
        let Attachment { position, direction, size, open, .. } = floret.at;
        let (middle, radius) = (position + direction * (0.3 * size), size * (0.4 + 0.6 * open));
        if open < 0.3 {
            return;
        }
        if self.touches(middle, radius) {
            (floret.at.open, floret.facing, floret.spent) = (0.2 * floret.tone, 0.0, 0.0);
        } else {
            self.balls.entry(self.cell_of(middle)).or_default().push((middle, radius));
        }
    }
}
