// The twin of `pattern.rs`.

import package::shared::globals::Lattice;
import package::shared::noise::noise_in_cells;

fn skin_noise(seed: u32, at: vec2f, octave: u32) -> f32 {
    return noise_in_cells(Lattice(vec2f(1.0), vec2f(0.0), vec2f(256.0), seed + octave * 0x9e3779b9u), at + vec2f(0.3, 16.5));
}

fn skin_fractal(seed: u32, at: vec2f, first: u32) -> f32 {
    return skin_noise(seed, at, first) + 0.36 * skin_noise(seed, at * 2.3, first + 1u) + 0.13 * skin_noise(seed, at * 6.1, first + 2u);
}

// The patches' field and the flecks'.
fn pattern_fields(seed: u32, scales: vec2f, skin: vec2f) -> vec2f {
    let warped = skin + 0.035 * vec2f(skin_noise(seed, skin * 7.0, 0u), skin_noise(seed, skin * 7.0, 1u));
    let pale = smoothstep(0.09, 0.2, abs(skin.y)) + 1.0 - smoothstep(0.0, 0.07, skin.x) + smoothstep(0.68, 0.8, skin.x);
    return vec2f(skin_fractal(seed, warped * scales.x, 2u) - pale, skin_fractal(seed, warped * scales.y, 5u) - 0.4 * pale);
}
