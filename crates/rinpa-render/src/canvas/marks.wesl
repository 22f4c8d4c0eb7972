// Noise for what is drawn on the picture itself, which has no textures to read.

import package::shared::globals::Lattice;
import package::shared::noise::noise_in_cells;
import package::shared::random::hash;

fn noise_at(at: vec2f, seed: u32) -> f32 {
    return noise_in_cells(Lattice(vec2f(1.0), vec2f(0.0), vec2f(8192.0), hash(seed)), at + 0.37);
}

fn fractal_at(at: vec2f, seed: u32) -> f32 {
    return noise_at(at, seed) + 0.5 * noise_at(at * 2.1, seed + 1u)
        + 0.3 * noise_at(at * 4.7, seed + 2u) + 0.15 * noise_at(at * 11.3, seed + 3u);
}
