// The cloth: what each pixel of the picture is multiplied by, drawn once for each size.
//
// Threads are built from waves, and each wave fades out before the pixels become too coarse for it,
// so nothing is left to beat against them. Slubs come in several widths for the same reason: a small
// picture shows only the broad ones, and still reads as woven.

import package::shared::globals::Lattice;
import package::shared::noise::noise_in_cells;
import package::shared::random::{hash, TAU, unit_bytes};
import package::shared::screen::covering_corner;

struct Cloth {
    tint: vec3f,
    threads: f32,
    background: vec3f,
    strength: f32,
    // The target's top left, from the middle of the picture, in pixels.
    corner: vec2f,
    height: f32,
    tone: f32,
    irregularity: f32,
    stains: f32,
    stain_scale: f32,
    leaf: f32,
    // One over the target's size if the picture is smaller, and otherwise 0.
    stretch: vec2f,
    // How many pixels of the picture lie along one of the output.
    @size(8) oversampling: u32,
}

@group(0) @binding(0) var<uniform> cloth: Cloth;

// The texture holds multipliers up to this.
const BRIGHTEST: f32 = 1.25;

const LEAVES_IN_HEIGHT: f32 = 6.5;

fn noise_at(at: vec2f, seed: u32) -> f32 {
    return noise_in_cells(Lattice(vec2f(1.0), vec2f(0.0), vec2f(8192.0), hash(seed)), at + 0.37);
}

fn fractal_at(at: vec2f, seed: u32) -> f32 {
    return noise_at(at, seed) + 0.5 * noise_at(at * 2.1, seed + 1u)
        + 0.3 * noise_at(at * 4.7, seed + 2u) + 0.15 * noise_at(at * 11.3, seed + 3u);
}

// How much of a wave is kept, by its length in pixels.
fn resolved(wavelength: f32) -> f32 {
    return smoothstep(2.6, 4.2, wavelength);
}

fn threads_at(at: vec2f, pitch: f32) -> f32 {
    let strayed = at + cloth.irregularity * vec2f(noise_at(at / vec2f(5.0, 11.0), 1u), noise_at(at / vec2f(11.0, 5.0), 2u));
    let gaps = cos(strayed * TAU);
    let over_and_under = sin(strayed * (TAU / 2.0));
    let gap = 0.7 * resolved(pitch) * (gaps.x + gaps.y) + 0.8 * resolved(2.0 * pitch) * over_and_under.x * over_and_under.y;
    var slubs = 0.0;
    for (var octave = 0u; octave < 4u; octave++) {
        let width = exp2(f32(octave)) * 0.9;
        let both_ways = noise_at(at / (width * vec2f(1.0, 16.0)), 10u + octave)
            + noise_at(at / (width * vec2f(22.0, 1.0)), 20u + octave);
        slubs += both_ways * resolved(1.9 * width * pitch) * exp2(-1.25 * f32(octave));
    }
    // Threads catch as much light as their gaps lose, so that white paint stays white.
    return 1.0 - 0.27 * cloth.strength * gap + 1.3 * cloth.tone * slubs;
}

// Squares of beaten metal, laid in rows by hand: each has its own sheen, and is duller where it overlaps.
fn leaf_at(at: vec2f, pixel: f32) -> f32 {
    let wavering = at + 0.012 * vec2f(fractal_at(at * 2.0, 30u), fractal_at(at * 2.0, 40u));
    let row = floor(wavering.y);
    let laid = wavering + vec2f(0.22 * unit_bytes(hash(bitcast<u32>(i32(row)) + 9u)).x, 0.0);
    let square = bitcast<vec2u>(vec2i(floor(laid)));
    let own = unit_bytes(hash(hash(square.x) + square.y)) - 0.5;
    let inside = fract(laid);
    let seam = 1.0 - saturate((inside - 0.035 - 0.03 * own.zw) / pixel + 0.5);
    let softened = saturate(min(inside, 1.0 - inside) / pixel + 0.5);
    let sheen = 0.17 * own.x + 0.16 * dot(own.yz, inside - 0.5) - 0.1 * max(seam.x, seam.y);
    return sheen * softened.x * softened.y + 0.07 * fractal_at(at * vec2f(5.0, 9.0) + own.xy * 40.0, 50u)
        + 0.3 * noise_at(at * 0.16, 60u);
}

@vertex
fn cloth_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

// Alpha is the metal leaf's multiplier, which only the background takes.
@fragment
fn cloth_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = (position.xy + cloth.corner) / cloth.height;
    let stain = cloth.stains * smoothstep(-0.5, 1.1, fractal_at(at * cloth.stain_scale, 70u));
    // Age browns silk more than it darkens it.
    let stained = 1.0 - stain * vec3f(0.75, 0.95, 1.25);
    let woven = cloth.tint * stained * threads_at(at * cloth.threads, cloth.height / cloth.threads);
    let leaf = 1.0 + cloth.leaf * leaf_at(at * LEAVES_IN_HEIGHT + 0.4, LEAVES_IN_HEIGHT / cloth.height);
    return vec4f(woven, leaf) / BRIGHTEST;
}
