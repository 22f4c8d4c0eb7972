// Whatever breaks the surface, and its outline there. `pad_point` is the twin of `pad.rs`.

import package::shared::random::{TAU, unit_bytes};

const PAD: u32 = 0u;
const LOTUS: u32 = 1u;

struct Floating {
    @location(6) place: vec2f,
    @location(7) turn: vec2f,
    @location(8) tilt: vec2f,
    // Half its length and half its width, then how high it stands and how hard it bobs.
    @location(9) size: vec4f,
    // Its seed and its kind.
    @location(10) own: vec2u,
}

fn turned_by(turn: vec2f, vector: vec2f) -> vec2f {
    return vector.x * turn + vector.y * vec2f(-turn.y, turn.x);
}

// From a plant's own axes and radii. None of it dips under.
fn afloat(plant: Floating, own: vec3f) -> vec3f {
    let across = turned_by(plant.turn, own.xz) * plant.size.x;
    let height = max(own.y * plant.size.x + dot(across, plant.tilt), 0.0) + 0.002;
    return vec3f(plant.place.x + across.x, height, plant.place.y + across.y);
}

// Half the angle of its notch.
fn pad_notch(seed: u32) -> f32 {
    return 0.06 + 0.1 * unit_bytes(seed).x;
}

fn pad_edge(seed: u32, angle: f32) -> f32 {
    let own = unit_bytes(seed);
    let waves = 0.02 * sin(3.0 * angle + TAU * own.y) + 0.009 * sin(7.0 * angle + TAU * own.z);
    let lobe = saturate(1.0 - (0.5 * TAU - abs(angle - 0.5 * TAU) - pad_notch(seed)) / 0.2);
    return 0.97 + waves - 0.13 * lobe * lobe * lobe;
}

fn pad_point(seed: u32, around: f32, out: f32) -> vec3f {
    let angle = mix(pad_notch(seed), TAU - pad_notch(seed), around);
    let across = vec2f(cos(angle), sin(angle)) * (pad_edge(seed, angle) * out) + vec2f(0.1 * (1.0 - out), 0.0);
    let curl = 0.018 + 0.018 * sin(5.0 * angle + TAU * unit_bytes(seed).y);
    return vec3f(across.x, curl * out * out * out * out, across.y);
}

// Most flowers are wide open, and a few are half shut or in bud.
fn lotus_shut(seed: u32) -> f32 {
    return 0.04 + 0.96 * pow(unit_bytes(seed).w, 4.0);
}

// About how many metres a point in its own axes lies outside it.
fn gap_from(own: vec2u, radii: vec2f, at: vec2f) -> f32 {
    let angle = atan2(-at.y, -at.x) + 0.5 * TAU;
    if own.y == PAD {
        let notch = pad_notch(own.x);
        let in_notch = (at.x - 0.1 * radii.x) * notch * 1.1 - abs(at.y);
        return max(length(at) - radii.x * pad_edge(own.x, angle), in_notch);
    }
    if own.y == LOTUS {
        return length(at) - radii.x * (0.92 - 0.24 * abs(sin(5.0 * (angle - 3.3)))) * (1.0 - 0.55 * lotus_shut(own.x));
    }
    return (length(at / radii) - 0.9) * radii.y;
}

// A square that holds its outline and what spreads from it.
struct Surround {
    @builtin(position) clip: vec4f,
    // In its own axes, and then on the pond.
    @location(0) at: vec4f,
    @location(1) @interpolate(flat, either) size: vec4f,
    @location(2) @interpolate(flat, either) own: vec2u,
}

fn surround_corner(thing: Floating, corner: vec2f, reach: f32) -> vec4f {
    let at = corner * (thing.size.xy + reach) * f32(thing.size.x > 0.0);
    return vec4f(at, thing.place + turned_by(thing.turn, at));
}
