//! One tile of fractal noise, made once. Paint reads it for every pixel, where computing several
//! octaves would cost more than all the rest, and its mip levels keep it from shimmering.

use glam::{DVec2, UVec2};
use rinpa_core::math::noise::Lattice;
use rinpa_core::math::random::hash;

use crate::gpu::Gpu;

const SIDE: u32 = 256;

/// Cells of the broadest octave along the tile, as in `grain.wesl`.
const CELLS: u32 = 8;

/// Red holds four octaves, and green one other.
pub(super) fn upload(gpu: &Gpu) -> wgpu::TextureView {
    let octave = |cells: u32, seed: u32| Lattice {
        tile: UVec2::splat(cells),
        ..Lattice::new(DVec2::splat(f64::from(SIDE / cells)), hash(seed))
    };
    let octaves = [0, 1, 2, 3].map(|step| (octave(CELLS << step, step + 1), 0.62f32.powi(step as i32)));
    let single = octave(CELLS, 9);
    let texel = |index: u32| {
        let at = UVec2::new(index % SIDE, index / SIDE).as_dvec2();
        let fractal: f32 = octaves.iter().map(|(lattice, weight)| lattice.sample(at) * weight).sum();
        [0.8 * fractal, single.sample(at)].map(|noise| (noise * 127.5 + 128.0) as u8)
    };
    let mut texels: Vec<_> = (0..SIDE * SIDE).map(texel).collect();
    let mut above = 0;
    for side in (0..SIDE.ilog2()).rev().map(|level| 1usize << level) {
        for index in 0..side * side {
            let first = above + index / side * 4 * side + index % side * 2;
            let four = [0, 1, 2 * side, 2 * side + 1].map(|step| texels[first + step]);
            texels.push([0, 1].map(|channel| {
                ((four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8
            }));
        }
        above += 4 * side * side;
    }
    gpu.image(
        "grain",
        UVec2::splat(SIDE),
        wgpu::TextureFormat::Rg8Unorm,
        SIDE.ilog2() + 1,
        texels.as_flattened(),
    )
}
