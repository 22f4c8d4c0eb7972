// Draws foam and rings into a texture that the water reads: intensity in red, and displacement in green.
// They all have one brightness and vary only in width, so where they cross they join without a seam.

import package::pond::floating::{Floating, gap_from, LOTUS, PAD, Surround, surround_corner};
import package::pond::pond::{clip_on_pond, pond, square_corner, waver_at};
import package::shared::grain::grain_tile;
import package::shared::light::ink_line;
import package::shared::random::{TAU, unit_bytes};

// In metres, round a plant of full size.
const COLLAR: f32 = 0.012;
const RING_GAP: f32 = 0.07;
const RING_REACH: f32 = 0.085;

// As in `ripples.rs`.
const RIPPLE_SECONDS: f32 = 2.8;
const RIPPLE_SPEED: f32 = 0.3;

fn foam_scale(radius: f32) -> f32 {
    return min(radius / 0.11, 1.0 + 0.5 * radius);
}

fn metres_in_pixel(value: f32) -> f32 {
    return max(length(vec2f(dpdx(value), dpdy(value))), 1e-6);
}

@vertex
fn collar_vertex(@builtin(vertex_index) index: u32, thing: Floating) -> Surround {
    let at = surround_corner(thing, square_corner(index), 1.1 * RING_REACH * foam_scale(thing.size.x));
    return Surround(clip_on_pond(vec3f(at.z, 0.0, at.w), 0.0), at, thing.size, thing.own);
}

@fragment
fn collar_fragment(point: Surround) -> @location(0) vec4f {
    let scale = foam_scale(point.size.x);
    let waver = waver_at(point.at.zw);
    let own = unit_bytes(point.own.x);
    
    // As a ring spreads it forgets the points of the petals, but it keeps a dent for the notch.
    let toward = normalize(point.at.xy + 1e-6);
    let dent = f32(point.own.y == PAD) * 0.17 * point.size.x * exp2(-5.0 * sqrt(toward.y * toward.y + 0.004)) * step(0.0, toward.x);
    let plain = (length(point.at.xy / point.size.xy) - select(0.95, 0.75, point.own.y == LOTUS)) * point.size.y + dent;
    let gap = plain / scale + 0.003 * waver.x;
    let pixel = metres_in_pixel(gap);

    // A brush lifts, so that an inked ring is two or three strokes.
    let stroke = grain_tile(toward * 0.06 + own.xy).y;
    let collar_width = COLLAR * scale * mix(0.8, max(0.22 + 0.9 * stroke, -0.1), pond.inked) * (1.0 + point.size.w);
    var collar = 0.0;
    // The true outline is dear, and is needed only near the rim and in the notch.
    if point.own.y != LOTUS && plain - dent < 0.06 * point.size.x + 3.0 * COLLAR * scale && (point.own.y != PAD || plain > -0.2 * point.size.x || toward.x > 0.97) {
        collar = saturate((collar_width - gap_from(point.own, point.size.xy, point.at.xy)) / (pixel * scale) + 0.5);
    }
    let nearest = (round(gap / RING_GAP - pond.ring_phase - own.z) + pond.ring_phase + own.z) * RING_GAP;
    let life = saturate(1.0 - nearest / RING_REACH) * saturate(nearest / 0.015);
    let pressure = mix(1.0, saturate(0.4 - 2.0 * stroke + 2.0 * point.size.w), pond.inked);
    let ring = ink_line((gap - nearest) / pixel, 0.007 * life * pressure * (1.0 + point.size.w) / pixel);
    return vec4f(max(collar, ring) * pond.foam_strength, (0.4 + 0.6 * point.size.w) * saturate(1.0 - gap / RING_REACH), 0.0, 0.0);
}

struct RipplePoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    // Its place, age and strength.
    @location(1) @interpolate(flat, either) ripple: vec4f,
}

// It slows as it spreads, and a weak one is smaller.
fn ripple_front(age: f32, strength: f32) -> f32 {
    return 0.015 + RIPPLE_SPEED * (0.4 + 0.6 * strength) * age * (1.0 - 0.4 * age / RIPPLE_SECONDS);
}

@vertex
fn ripple_vertex(@builtin(vertex_index) index: u32, @location(0) ripple: vec4f) -> RipplePoint {
    let at = square_corner(index) * max(ripple_front(ripple.z, ripple.w) + 0.05, 0.17);
    return RipplePoint(clip_on_pond(vec3f(ripple.x + at.x, 0.0, ripple.y + at.y), 0.0), at, ripple);
}

@fragment
fn ripple_fragment(point: RipplePoint) -> @location(0) vec4f {
    let age = point.ripple.z;
    let strength = point.ripple.w;
    let out = length(point.at) + 0.004 * min(age, 1.0) * waver_at(point.ripple.xy + point.at).x;
    let pixel = metres_in_pixel(out);
    let toward = normalize(point.at + 1e-6);
    let left = saturate(1.0 - age / RIPPLE_SECONDS);
    var foam = 0.0;
    var swell = 0.0;
    for (var ring = 0.0; ring < 3.0; ring += 1.0) {
        let since = age - 0.26 * ring;
        let off = out - ripple_front(since, strength) * (1.0 - 0.08 * ring);
        let size = strength * left * left * saturate(8.0 * since) * (1.0 - 0.22 * ring);
        let stroke = grain_tile(toward * 0.07 + point.ripple.yx + 0.37 * ring).y;
        let pressure = mix(1.0, saturate(0.45 + left * 0.5 + 1.8 * stroke), pond.inked);
        foam = max(foam, ink_line(off / pixel, 0.016 * size * pressure / pixel));
        swell = max(swell, sqrt(size) * saturate(1.0 - abs(off) / 0.04));
    }
    // A splash throws a crown of drops.
    let angle = atan2(toward.y, toward.x) * (7.0 / TAU);
    let draws = unit_bytes(bitcast<u32>(point.ripple.x) * 0x9e3779b9u + u32(floor(angle + 3.5)) * 0x85ebca6bu);
    let flight = saturate(age / 0.45);
    let drop = vec2f((fract(angle + 3.5) - 0.3 - 0.4 * draws.w) * 0.9 * out, out - sqrt(flight) * (0.06 + 0.09 * draws.z));
    let drops = saturate((0.011 * (1.0 - flight) - length(drop)) / pixel) * step(0.85, strength);
    return vec4f(max(foam, drops) * pond.foam_strength, swell, 0.0, 0.0);
}
