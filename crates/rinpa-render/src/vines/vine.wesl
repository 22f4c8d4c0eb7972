// The vine that is being drawn, and how far it has grown.

import package::plant::morph::{morph, morphed};
import package::shared::globals::globals;
import package::shared::wind::wind_push;

struct AllVines {
    wood_color: vec3f,
    ink: vec3f,
    deep_leaf: vec3f,
    pale_leaf: vec3f,
    // For each vine, the fields of `Vine` and then its morph.
    each: array<vec4f, 240>,
}

@group(1) @binding(0) var<uniform> vines: AllVines;

struct Vine {
    // From the ground, along the wood.
    front: f32,
    // How far behind the front a leaf is fully open.
    wake: f32,
    shed: f32,
    // Of what it grows on.
    size: f32,
}

var<private> vine: Vine;

// For a shadow, which is always of the coarsest level.
fn choose_vine(number: u32) {
    let own = vines.each[2u * number];
    vine = Vine(own.x, own.y, own.z, own.w);
}

fn choose_morphing_vine(number: u32) {
    choose_vine(number);
    morph = vines.each[2u * number + 1u].x;
}

// `places` are a vertex's own and its parent's.
fn slid_place(places: vec4f) -> vec2f {
    return morphed(places, places.zwzw).xy;
}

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
