// The marks that every layer's paint is made of.

import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::random::{hash, unit_bytes};

// Noise in space, from two slanted layings of the flat grain.
fn solid_grain(point: vec3f) -> vec2f {
    return 0.7 * (grain_tile(point.xy + point.z * vec2f(0.35, 0.2)) + grain_tile(point.zy + point.x * vec2f(-0.3, 0.4) + 0.37));
}

// The specks of a ground mineral. Two layings at odd scales, so that the tile does not show.
fn grit_at(at: vec2f) -> f32 {
    return 1.6 * grain_tile(at * 9.0).x * grain_tile(mat2x2f(4.3, 3.1, -3.1, 4.3) * at).x + 0.5 * grain_tile(mat2x2f(15.3, -7.7, 7.7, 15.3) * at).x;
}

// How much of a pixel lies where a value is above 0.
fn above_zero(value: f32) -> f32 {
    return saturate(value / max(fwidth(value), 1e-6) + 0.5);
}

// One colour dropped into another while it is wet. Gives how much of the drop there is, and of the line where it dried.
fn pooled(wet: f32) -> vec2f {
    let inside = above_zero(wet);
    return vec2f(inside * (0.45 + 0.55 * smoothstep(0.0, 0.4, wet)), inside * (1.0 - smoothstep(0.0, 0.09, wet)));
}

// Round dabs, at most one in each unit square. `thickly` is the share of squares that have one. Gives the cover of the
// whole dab, and of its middle.
fn dabs(at: vec2f, thickly: f32) -> vec2f {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    let draws = unit_bytes(hash((cell.x * 0x8da6b343u) ^ (cell.y * 0xd8163841u)));
    let radius = (0.17 + 0.17 * draws.w) * saturate(5.0 * (thickly - draws.z));
    let pixel = max(length(fwidth(at)) * 0.7, 1e-5);
    let inside = radius - length((fract(at) - 0.35 - 0.3 * draws.xy) * vec2f(1.0, 1.1));
    return saturate((inside - vec2f(0.0, 0.07)) / pixel + 0.5) * saturate(radius * 12.0) * (1.0 - smoothstep(0.3, 0.7, pixel));
}

// Lichen as it is painted: a dot of colour in a ring of shell white.
fn with_lichen(under: vec3f, color: vec3f, dab: vec2f) -> vec3f {
    return mix(mix(under, mix(color, globals.look.background, 0.45), dab.x), color * 0.75, dab.y);
}

// Ink on the bare ground, from none at 0 to black at 1.
fn inked_ground(ink: vec3f, density: f32) -> vec3f {
    let root = mix(sqrt(globals.look.background), sqrt(ink), saturate(density));
    return root * root;
}

// Ground azurite, laid flat with a broad brush. A stream and a flat pond share it, so they join with no seam.
fn flat_water(place: vec2f) -> vec3f {
    let at = (place - globals.banks.origin.xz) / globals.look.span;
    let broad = grain_tile(at * 0.3).x;
    let brushed = grain_tile(at * vec2f(0.9, 1.7) + 0.1 * broad).x;
    let grit = grit_at(at * vec2f(1.0, 0.5));
    let laid = globals.look.water * (1.0 + (0.8 * broad + 0.5 * brushed) * vec3f(1.2, 1.2, 0.9) + 0.6 * grit);
    // Where the brush ran thin, the ground shows through.
    let thin = smoothstep(0.1, 0.9, 0.8 * broad + 0.7 * brushed + 0.7 * grit);
    let mineral = mix(laid, globals.look.background, 0.05 * thin);
    return mix(mineral, inked_ground(globals.look.water, 0.75 + 0.6 * broad), globals.look.brushwork);
}
