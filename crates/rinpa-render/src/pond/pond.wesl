// What every part of the pond is drawn with. Places are relative to the pond's middle, and heights to its surface.

import package::shared::camera::toward_eye;
import package::shared::globals::clip_from_local;
import package::shared::grain::grain_tile;

struct Pond {
    middle: vec3f,
    depth: f32,
    shallows: vec3f,
    widest: f32,
    deeps: vec3f,
    // In pixels.
    refraction: f32,
    veil: vec3f,
    // 1 for the ink style, 0 for the toon.
    inked: f32,
    shadow: vec3f,
    currents: f32,
    foam: vec3f,
    foam_strength: f32,
    dark_pad: vec3f,
    // How far rings have spread, as a share of the gap between two.
    ring_phase: f32,
    pale_pad: vec3f,
    // One over half the side of the heights' texture.
    heights_scale: f32,
    petal_base: vec3f,
    // A texel of it, in metres.
    heights_texel: f32,
    petal_tip: vec3f,
    treat_radius: f32,
    heart: vec3f,
    // The pixels by which the picture of what lies beneath overhangs the target.
    margin: f32,
    stone: vec3f,
    breath: f32,
    treat: vec3f,
    seed: u32,
    koi_light: vec3f,
    // 1 if the target has one sample a pixel, so that things must smooth their own edges.
    soft_edges: f32,
    // 1 if anything else in the garden casts shadows.
    has_neighbours: u32,
    ruffle: f32,
    beneath_texel: vec2f,
    heights_middle: vec2f,
    // Towards the sun, for each metre up.
    shear: vec2f,
    // How far the noise has slid, in metres.
    slide: vec2f,
    // Shrinks the camera's clip space to leave the margin.
    beneath_scale: vec2f,
    // The pixel of the target at which the foam's texture starts.
    window: vec2f,
    // 1 for the flat style.
    @size(8) is_flat: u32,
}

@group(1) @binding(0) var<uniform> pond: Pond;

const WATER_INDEX: f32 = 1.33;

// Two triangles, from (-1, -1) to (1, 1).
fn square_corner(index: u32) -> vec2f {
    return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
}

fn to_eye_from(position: vec3f) -> vec3f {
    return normalize(toward_eye(pond.middle + position));
}

// Ground, water and pads lie millimetres apart, which depth cannot tell from afar. So each `layer`
// slides a little towards the eye.
fn clip_on_pond(position: vec3f, layer: f32) -> vec4f {
    let local = pond.middle + position;
    let nudge = min(layer * 6e-6 * length(toward_eye(local)), 0.01 * layer);
    return clip_from_local * vec4f(local + toward_eye(local) * nudge, 1.0);
}

// How deep something looks, as a share of how deep it is.
fn apparent_depth(to_eye: vec3f) -> f32 {
    let steepness = max(to_eye.y, 0.02);
    return steepness / sqrt(WATER_INDEX * WATER_INDEX - 1.0 + steepness * steepness);
}

// Into the picture of what lies beneath. Every ray there runs downwards, so `rank`, a height, serves as depth.
fn clip_beneath(position: vec3f, rank: f32) -> vec4f {
    let clip = clip_from_local * vec4f(pond.middle + position, 1.0);
    return vec4f(clip.xy * pond.beneath_scale, saturate((1.0 - rank) / (pond.depth + 2.0)) * clip.w, clip.w);
}

// Where the sun's ray through a point meets the surface. Rays are steeper under water.
fn along_sun(position: vec3f) -> vec2f {
    return position.xz - pond.shear * position.y * select(1.0, 0.5, position.y < 0.0);
}

fn clip_of_heights(position: vec3f) -> vec4f {
    return vec4f((along_sun(position) - pond.heights_middle) * pond.heights_scale, 0.5, 1.0);
}

// The slope of the surface, from a tile of noise that slides over it.
fn waver_at(place: vec2f) -> vec2f {
    return grain_tile((place + pond.slide) * 0.6).yx;
}

// How far inside the outline a point of a round thing is, as a share of its radius. It changes evenly
// across the picture, which N·V does not.
fn inside_outline(normal: vec3f, to_viewer: vec3f) -> f32 {
    let facing = dot(normal, to_viewer);
    return sign(facing) * (1.0 - sqrt(max(1.0 - facing * facing, 0.0))) - 0.02;
}

// Premultiplied, for a pixel so far inside an edge. `softness` is less on what is too small to lose half a pixel.
fn with_edge(color: vec3f, pixels_inside: f32, softness: f32) -> vec4f {
    return vec4f(color, 1.0) * mix(1.0, saturate(pixels_inside), softness * pond.soft_edges);
}

// How much water lies over a point, from 0 to 1: by its depth, and by how slantingly it is seen.
fn sunk_at(position: vec3f) -> f32 {
    let glancing = 1.0 - to_eye_from(position).y;
    return saturate(-position.y / pond.depth + 0.4 * glancing * glancing);
}

fn veiled(color: vec3f, sunk: f32) -> vec3f {
    let filtered = color * mix(vec3f(1.0), pond.veil / max(pond.veil.b, max(pond.veil.g, 1e-3)), 0.3 * sunk);
    // Mixed as paints look, so that black markings stay darker than the water.
    let root = mix(sqrt(filtered), sqrt(pond.veil), 0.55 * sunk * sunk + 0.05 * sunk);
    return root * root;
}
