// Blades through the ordinary pipeline. An instance is a block, and the vertex's index gives its
// blade, row and side; there is no vertex buffer.

import package::meadow::blade::{Blade, blade_half_width, blade_point, Block, grow_blade, row_along};
import package::meadow::paint::{blade_color, mix_paint};
import package::shared::globals::clip_from_local;

struct BladeCorner {
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec2f,
    @location(1) seed_and_blades: vec2u,
}

struct Shaped {
    blade: Blade,
    along: f32,
    middle: vec3f,
    clip: vec4f,
}

fn shape(input: BladeCorner) -> Shaped {
    let block = Block(input.corner, input.seed_and_blades.x, input.seed_and_blades.y);
    let index = input.index >> 5u;
    var blade = grow_blade(block, index);
    // Every block draws the same mesh, so one with a blade fewer flattens the last.
    blade.height *= f32(index < block.blades);
    let along = row_along(blade, f32((input.index >> 1u) & 15u) / 8.0);
    let middle = blade_point(blade, along);
    let position = middle + blade_half_width(blade, along) * (f32(input.index & 1u) * 2.0 - 1.0);
    return Shaped(blade, along, middle, clip_from_local * vec4f(position, 1.0));
}

struct Painted {
    @builtin(position) clip: vec4f,
    // A sliver's colour, taken at a pixel's centre that it misses, would be far out of range.
    @location(0) @interpolate(perspective, centroid) color: vec3f,
}

@vertex
fn blade_vertex(input: BladeCorner) -> Painted {
    let shaped = shape(input);
    return Painted(shaped.clip, blade_color(shaped.blade, mix_paint(shaped.blade), shaped.along, shaped.middle).rgb);
}

@fragment
fn blade_fragment(painted: Painted) -> @location(0) vec4f {
    return vec4f(painted.color, 1.0);
}

// For a transparent picture alone, since passing on one more number slows every blade.
struct Fading {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

@vertex
fn fading_blade_vertex(input: BladeCorner) -> Fading {
    let shaped = shape(input);
    return Fading(shaped.clip, blade_color(shaped.blade, mix_paint(shaped.blade), shaped.along, shaped.middle));
}

@fragment
fn fading_blade_fragment(fading: Fading) -> @location(0) vec4f {
    return fading.color;
}

@vertex
fn blade_shadow(input: BladeCorner) -> @builtin(position) vec4f {
    return shape(input).clip;
}
