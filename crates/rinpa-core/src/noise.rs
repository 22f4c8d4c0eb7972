//! Gradient noise over the ground, the twin of `noise.wesl`.
//!
//! It repeats after a whole number of cells. That lets the CPU wrap any offset before the GPU sees
//! it, so the noise is as precise after a day or 100 km as at the start, and it lets wind loop.

use glam::{DVec2, UVec2, Vec2};

/// Cells after which a lattice repeats, unless it is given fewer.
pub const FULL_TILE: u32 = 256;

/// The steepest slope of the noise, per cell.
pub const MAX_SLOPE: f32 = 2.8;

/// A repeating grid of random values laid over the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// Cells in a metre.
    pub scale: DVec2,
    /// In cells.
    pub offset: DVec2,
    pub tile: UVec2,
    pub seed: u32,
}

impl Lattice {
    pub fn new(cell_size: DVec2, seed: u32) -> Self {
        // Gradient noise is zero at every corner, so the world's origin is kept off them.
        let offset = crate::random::unit_pair(seed).as_dvec2();
        Self { scale: cell_size.recip(), offset, tile: UVec2::splat(FULL_TILE), seed }
    }

    /// Where a point lies in the tile, in cells.
    pub fn locate(&self, point: DVec2) -> Vec2 {
        let (cells, tile) = (point * self.scale + self.offset, self.tile.as_dvec2());
        (cells - (cells / tile).floor() * tile).as_vec2()
    }

    /// Noise from -1 to 1.
    pub fn sample(&self, point: DVec2) -> f32 {
        self.sample_cells(self.locate(point))
    }

    pub(crate) fn sample_cells(&self, at: Vec2) -> f32 {
        let cell = at.floor();
        let inside = at - cell;
        let ramp = |corner: Vec2| gradient(self.bits(cell + corner)).dot(inside - corner);
        let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
        let low = ramp(Vec2::ZERO) * (1.0 - ease.x) + ramp(Vec2::X) * ease.x;
        let high = ramp(Vec2::Y) * (1.0 - ease.x) + ramp(Vec2::ONE) * ease.x;
        0.6616 * (low * (1.0 - ease.y) + high * ease.y)
    }

    /// The random bits at a corner of the grid.
    pub(crate) fn bits(&self, corner: Vec2) -> u32 {
        let wrapped = corner.as_ivec2().rem_euclid(self.tile.as_ivec2()).as_uvec2();
        let mixed = wrapped.x.wrapping_mul(0x8da6_b343) ^ wrapped.y.wrapping_mul(0xd816_3841) ^ self.seed;
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
        mixed ^ (mixed >> 16)
    }
}

/// One of the eight knight's moves, none of which lies along the grid.
fn gradient(bits: u32) -> Vec2 {
    let bit = |place: u32| ((bits >> place) & 1) as f32;
    Vec2::new((1.0 + bit(31)) * (1.0 - 2.0 * bit(30)), (2.0 - bit(31)) * (1.0 - 2.0 * bit(29)))
}
