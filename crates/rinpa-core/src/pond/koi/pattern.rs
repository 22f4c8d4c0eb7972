//! A koi's markings: two fields of warped fractal noise, each cut at a threshold. The twin of `pattern.wesl`.
//!
//! A place on the skin is its distance behind the nose and its distance round from the ridge of the back,
//! in lengths.

use glam::{DVec2, UVec2, Vec2};
use ordered_float::OrderedFloat;

use super::Coat;
use crate::math::noise::{FULL_TILE, Lattice};
use crate::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    pub seed: u32,
    /// Cells of noise in a length, for patches and for flecks.
    pub scales: Vec2,
    /// Each shows where its field is above this.
    pub thresholds: Vec2,
}

impl Pattern {
    /// Thresholds are chosen for each fish, since a fixed one would leave some all red and others blank.
    pub(super) fn new(coat: &Coat, seed: u32) -> Self {
        const SAMPLES: usize = 72;
        let pattern = Self { seed, scales: Vec2::from(coat.pattern_size).recip(), thresholds: Vec2::ZERO };
        let mut fields: [Vec2; SAMPLES] = std::array::from_fn(|index| {
            let (row, column) = ((index / 3) as f32, (index % 3) as f32);
            pattern.fields(Vec2::new(0.04 + 0.028 * row, 0.06 * (column - 1.0)))
        });
        let mut threshold = |axis: usize, share: f32| {
            fields.sort_by_cached_key(|field| OrderedFloat(-field[axis]));
            match share {
                0.0 => 4.0,
                1.0 => -4.0,
                _ => fields[(share * SAMPLES as f32) as usize][axis],
            }
        };
        Self { thresholds: Vec2::new(threshold(0, coat.patches), threshold(1, coat.accents)), ..pattern }
    }

    /// The patches' field and the flecks'.
    pub fn fields(&self, skin: Vec2) -> Vec2 {
        let noise = |at: Vec2, octave: u32| {
            let seed = self.seed.wrapping_add(octave.wrapping_mul(0x9e37_79b9));
            let lattice =
                Lattice { scale: DVec2::ONE, offset: DVec2::ZERO, tile: UVec2::splat(FULL_TILE), seed };
            lattice.sample_cells((at + Vec2::new(0.3, 16.5)).as_dvec2())
        };
        let fractal = |at: Vec2, first: u32| {
            noise(at, first) + 0.36 * noise(at * 2.3, first + 1) + 0.13 * noise(at * 6.1, first + 2)
        };
        let warped = skin + 0.035 * Vec2::new(noise(skin * 7.0, 0), noise(skin * 7.0, 1));
        // Breeders keep the nose, the belly and the root of the tail pale.
        let pale = smoothstep(0.09, 0.2, skin.y.abs())
            + smoothstep(0.07, 0.0, skin.x)
            + smoothstep(0.68, 0.8, skin.x);
        Vec2::new(fractal(warped * self.scales.x, 2) - pale, fractal(warped * self.scales.y, 5) - 0.4 * pale)
    }
}
