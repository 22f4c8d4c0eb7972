// The vine that is being drawn, and how far it has grown.

import package::shared::globals::globals;
import package::shared::wind::wind_push;

struct Vine {
    wood_color: vec3f,
    // From the ground, along the wood.
    front: f32,
    ink: vec3f,
    // How far behind the front a leaf is fully open.
    wake: f32,
    deep_leaf: vec3f,
    shed: f32,
    pale_leaf: vec3f,
    // Of what it grows on.
    size: f32,
}

@group(1) @binding(0) var<uniform> vine: Vine;

fn past_front(distance: f32, wakes: f32) -> f32 {
    return smoothstep(0.0, wakes * vine.wake, vine.front - distance);
}

fn push_at(base: vec3f) -> vec2f {
    return wind_push(globals.host_position.xz + base.xz);
}

// Wood is held fast, so the wind only shakes what hangs from it.
fn tremble_in(push: vec2f, seed: u32) -> f32 {
    return min(length(push), 1.0) * 0.3 * sin(2.0 * globals.wind.flutter + f32(seed >> 24u));
}
