//! Gradient noise over the ground, the twin of `noise.wesl`.
//!
//! It repeats after a whole number of cells. That lets the CPU wrap any offset before the GPU sees
//! it, so the noise is as precise after a day or 100 km as at the start, and it lets wind loop.

use glam::{DVec2, I64Vec2, UVec2, Vec2};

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
        let offset = crate::math::random::unit_pair(seed).as_dvec2();
        Self { scale: cell_size.recip(), offset, tile: UVec2::splat(FULL_TILE), seed }
    }

    /// Where a point lies in the tile, in cells.
    pub fn locate(&self, point: DVec2) -> Vec2 {
        let (cells, tile) = (point * self.scale + self.offset, self.tile.as_dvec2());
        (cells - (cells / tile).floor() * tile).as_vec2()
    }

    /// Noise from -1 to 1.
    pub fn sample(&self, point: DVec2) -> f32 {
        self.sample_cells(point * self.scale + self.offset)
    }

    pub(crate) fn sample_cells(&self, at: DVec2) -> f32 {
        // Culling asks for heights by the thousand, and `floor` is a library call on most targets.
        let cell = I64Vec2::from(at.to_array().map(|cells| cells as i64 - i64::from(cells < 0.0)));
        let inside = (at - cell.as_dvec2()).as_vec2();
        let bits = self.corner_bits(cell);
        let ramp = |corner: usize| gradient(bits[corner]).dot(inside - CORNERS[corner]);
        let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
        let low = ramp(0) * (1.0 - ease.x) + ramp(1) * ease.x;
        let high = ramp(2) * (1.0 - ease.x) + ramp(3) * ease.x;
        0.6616 * (low * (1.0 - ease.y) + high * ease.y)
    }

    /// The random bits at each of a cell's [`CORNERS`].
    pub(crate) fn corner_bits(&self, cell: I64Vec2) -> [u32; 4] {
        // Dividing would be most of a sample's cost.
        let low = match self.tile == UVec2::splat(FULL_TILE) {
            true => cell.as_uvec2() & (FULL_TILE - 1),
            false => cell.rem_euclid(self.tile.as_i64vec2()).as_uvec2(),
        };
        let high = UVec2::select((low + 1).cmpeq(self.tile), UVec2::ZERO, low + 1);
        [(low.x, low.y), (high.x, low.y), (low.x, high.y), (high.x, high.y)].map(|(x, y)| {
            let mixed = x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ self.seed;
            let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
            mixed ^ (mixed >> 16)
        })
    }
}

pub(crate) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

/// One of the eight knight's moves, none of which lies along the grid.
fn gradient(bits: u32) -> Vec2 {
    let bit = |place: u32| ((bits >> place) & 1) as f32;
    Vec2::new((1.0 + bit(31)) * (1.0 - 2.0 * bit(30)), (2.0 - bit(31)) * (1.0 - 2.0 * bit(29)))
}
