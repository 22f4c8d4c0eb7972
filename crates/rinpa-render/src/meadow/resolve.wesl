// Copies rasterised grass into the colour and depth targets that every layer shares.

import package::meadow::sample::{Raster, sample_color, sample_distance, strip_height, word_index};
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{mist_at, solidity};

@group(1) @binding(0) var<uniform> raster: Raster;
@group(1) @binding(1) var<storage, read> words: array<u32>;
@group(1) @binding(2) var<storage, read> reaches: array<vec2u>;

struct Resolved {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Two triangles for each strip, only as wide as its grass.
@vertex
fn resolve_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let strip = index / 6u;
    let corner = (vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u);
    let right = reaches[strip].y;
    let left = min(raster.size.x - reaches[strip].x, right);
    let pixel = vec2u(select(left, right, corner.x == 1u), (strip + corner.y) * strip_height(raster));
    return vec4f((vec2f(pixel) / vec2f(raster.size) - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}

// From the eye to a pixel, as far as a metre ahead.
fn ray_through(pixel: vec2f) -> vec3f {
    let clip = (pixel / vec2f(raster.size) - 0.5) * vec2f(2.0, -2.0);
    let rows = transpose(clip_from_local);
    let ray = cross(rows[0].xyz - clip.x * rows[3].xyz, rows[1].xyz - clip.y * rows[3].xyz);
    return ray / dot(ray, rows[3].xyz);
}

@fragment
fn resolve_fragment(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> Resolved {
    let word = words[word_index(raster, vec2u(position.xy), sample)];
    let depth = raster.depth_from_distance.x + raster.depth_from_distance.y / sample_distance(word);
    if word == 0u || depth != saturate(depth) {
        discard;
    }
    var alpha = 1.0;
    if globals.look.backdrop_alpha == 0.0 {
        alpha = solidity(mist_at(globals.eye + ray_through(position.xy) * sample_distance(word)));
    }
    return Resolved(vec4f(sample_color(word), alpha), depth);
}
