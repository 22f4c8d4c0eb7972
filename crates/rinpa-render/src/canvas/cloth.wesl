// The cloth: what each pixel of the picture is multiplied by, drawn once for each size.
//
// Threads are built from waves, and each wave fades out before the pixels become too coarse for it,
// so nothing is left to beat against them. Slubs come in several widths for the same reason: a small
// picture shows only the broad ones, and still reads as woven.

import package::canvas::marks::{fractal_at, noise_at};
import package::shared::random::{from_turns, hash, TAU, unit_bytes};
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
    oversampling: u32,
    sharpness: f32,
    // How far across the picture the leaf's sheen lies, in turns. It moves with the view.
    sheen: f32,
    // 1 for paper in place of threads.
    paper: f32,
    // 1 if anything is laid over the picture.
    has_overlay: u32,
    seed: u32,
}

@group(0) @binding(0) var<uniform> cloth: Cloth;

// The texture holds multipliers up to this.
const BRIGHTEST: f32 = 1.25;

const LEAVES_IN_HEIGHT: f32 = 13.0;

// How much of a wave is kept, by its length in pixels.
fn resolved(wavelength: f32) -> f32 {
    return smoothstep(2.6, 4.2, wavelength);
}

fn threads_at(at: vec2f, pitch: f32) -> f32 {
    let strayed = at + cloth.irregularity * vec2f(noise_at(at / vec2f(5.0, 11.0), 1u), noise_at(at / vec2f(11.0, 5.0), 2u));
    // Higher waves flatten a thread and narrow its gap.
    let sharp = cloth.sharpness * vec2f(0.6 * resolved(pitch / 2.0), 0.3 * resolved(pitch / 3.0));
    let gaps = cos(strayed * TAU) + sharp.x * cos(strayed * (2.0 * TAU)) + sharp.y * cos(strayed * (3.0 * TAU));
    let over_and_under = sin(strayed * (TAU / 2.0));
    // Hand-reeled silk is packed now tight and now loose, and one way more than the other, so it never shows as a grid.
    let packing = saturate(vec2f(0.35, 0.75) + 1.3 * vec2f(noise_at(at / vec2f(2.3, 9.0), 3u), noise_at(at / vec2f(14.0, 1.9), 4u)));
    let gap = 0.7 * resolved(pitch) * dot(gaps, packing) + 0.45 * resolved(2.0 * pitch) * over_and_under.x * over_and_under.y * (packing.x + packing.y);
    var slubs = 0.0;
    for (var octave = 0u; octave < 4u; octave++) {
        let width = exp2(f32(octave)) * 0.9;
        let both_ways = 0.55 * noise_at(at / (width * vec2f(1.0, 9.0)), 10u + octave)
            + 1.1 * noise_at(at / (width * vec2f(17.0, 1.0)), 20u + octave);
        slubs += both_ways * resolved(1.9 * width * pitch) * exp2(-1.25 * f32(octave));
    }
    // Threads catch as much light as their gaps lose, so that white paint stays white.
    return 1.0 - 0.27 * cloth.strength * gap + 1.3 * cloth.tone * slubs;
}

// Mulberry paper: cloudy pulp, and long fibres that lie every way.
fn paper_at(at: vec2f, pitch: f32) -> f32 {
    var marks = 0.0;
    for (var octave = 0u; octave < 5u; octave++) {
        let size = exp2(f32(octave)) * 0.7;
        let turn = from_turns(0.37 * f32(octave));
        let bent = mat2x2f(turn.x, turn.y, -turn.y, turn.x) * at / size;
        let fibre = noise_at(bent * vec2f(0.06, 0.6) + vec2f(0.0, 2.2 * noise_at(bent * 0.05, 60u + octave)), 65u + octave);
        marks += (0.55 * noise_at(bent * 0.6, 55u + octave) + 0.9 * smoothstep(0.45, 0.75, fibre) - 0.02) * resolved(3.0 * size * pitch) * exp2(-0.4 * f32(octave));
    }
    return 1.0 + 0.8 * cloth.tone * marks;
}

// Squares of beaten metal, laid in rows by hand. Each has its own tone and tilt, and is thicker where it overlaps the last.
// Age has crazed it, and rubbed it through along the seams. Gives its tone and its tilt.
fn leaf_at(at: vec2f, pixel: f32) -> vec2f {
    let wavering = at + 0.02 * vec2f(fractal_at(at * 1.3, 30u), fractal_at(at * 1.3, 40u)) + 0.07 * noise_at(at * 0.2, 45u);
    let row = floor(wavering.y);
    let laid = wavering + vec2f(0.16 * unit_bytes(hash(bitcast<u32>(i32(row)) + 9u)).x, 0.0);
    let square = bitcast<vec2u>(vec2i(floor(laid)));
    let own = unit_bytes(hash(hash(square.x) + square.y)) - 0.5;
    let inside = fract(laid);
    let softened = saturate(min(inside, 1.0 - inside) / pixel + 0.5);
    let whole = softened.x * softened.y;
    let laps = (1.0 - saturate((inside - 0.06 - 0.07 * own.zw) / pixel + 0.5)) * softened;
    let age = saturate(0.5 + 1.1 * fractal_at(at * 0.22, 60u));
    let rubbed = fractal_at(at * vec2f(3.0, 5.0) + own.xy * 40.0, 50u);
    let from_seam = min(min(inside.x, 1.0 - inside.x), min(inside.y, 1.0 - inside.y));
    let seam = saturate((0.014 - from_seam) / pixel + 0.5) * min(0.028 / pixel, 1.0) * saturate(0.5 + 1.6 * noise_at(at * 1.7, 52u));
    let craze = abs(noise_at(at * vec2f(2.2, 3.1) + own.zw * 30.0 + 0.3 * rubbed, 54u));
    let crazed = saturate(1.0 - craze / max(0.03, 3.0 * pixel)) * min(0.01 / pixel, 1.0) * saturate(2.0 * rubbed);
    let flecks = smoothstep(0.5, 0.75, fractal_at(at * 9.0, 56u) + 0.45 * age - 1.2 * from_seam - 0.1) * resolved(0.2 / pixel);
    // Tarnish runs down it in clouds, as the damp did.
    let tarnish = fractal_at(at * vec2f(0.75, 0.4), 64u) + 0.6 * fractal_at(at * vec2f(4.0, 2.2), 68u) * age;
    let tone = 0.11 * tarnish + (0.12 * own.x + 0.11 * dot(own.yz, inside - 0.5)) * whole * (0.15 + age) + 0.07 * max(laps.x, laps.y) * (1.2 - age)
        + 0.06 * rubbed + 0.05 * noise_at(at * 24.0, 58u) * resolved(0.08 / pixel) - (0.2 * seam + 0.16 * crazed + 0.13 * flecks) * (0.3 + age) - 0.17 * (age - 0.5);
    return vec2f(tone, own.y * whole);
}

@vertex
fn cloth_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

// Red multiplies the picture, green is how stained it is, and the rest are the leaf's tone and tilt.
@fragment
fn cloth_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = (position.xy + cloth.corner) / cloth.height;
    let stain = smoothstep(-0.5, 1.1, fractal_at(at * cloth.stain_scale, 70u));
    let pitch = cloth.height / cloth.threads;
    var woven = 1.0;
    if cloth.paper < 1.0 {
        woven = threads_at(at * cloth.threads, pitch);
    }
    if cloth.paper > 0.0 {
        woven = mix(woven, paper_at(at * cloth.threads, pitch), cloth.paper);
    }
    var leaf = vec2f(0.0);
    if cloth.leaf > 0.0 {
        leaf = leaf_at(at * LEAVES_IN_HEIGHT + 64.0 * unit_bytes(hash(cloth.seed)).xy, LEAVES_IN_HEIGHT / cloth.height);
    }
    return vec4f(woven / BRIGHTEST, stain, leaf + 0.5);
}
