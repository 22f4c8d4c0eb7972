//! The noise that paint pools by, as `grain_tile` gives it to shaders.

use glam::{DVec2, UVec2, Vec2};
use rinpa_core::math::noise::Lattice;
use rinpa_core::math::random::hash;

/// Signed noise that repeats at every whole number: x has four octaves, and y one.
pub fn grain(uv: Vec2) -> Vec2 {
    const CELLS: u32 = 8;
    let octave = |cells: u32, seed: u32| {
        let lattice = Lattice::new(DVec2::splat(f64::from(cells).recip()), hash(seed));
        Lattice { tile: UVec2::splat(cells), ..lattice }.sample(uv.as_dvec2())
    };
    let octaves = (0..).zip([0.8, 0.496, 0.308, 0.191]);
    Vec2::new(octaves.map(|(step, weight)| weight * octave(CELLS << step, step + 1)).sum(), octave(CELLS, 9))
}
