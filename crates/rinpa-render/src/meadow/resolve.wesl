// Copies rasterised grass into the colour and depth targets that every layer shares.

import package::meadow::sample::{Raster, sample_color, sample_distance};
import package::shared::screen::covering_corner;

@group(1) @binding(0) var<uniform> raster: Raster;
@group(1) @binding(1) var<storage, read> words: array<u32>;

struct Resolved {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn resolve_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn resolve_fragment(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> Resolved {
    let pixel = vec2u(position.xy);
    let word = words[(pixel.y * raster.samples + sample) * raster.size.x + pixel.x];
    let depth = raster.depth_from_distance.x + raster.depth_from_distance.y / sample_distance(word);
    if word == 0u || depth != saturate(depth) {
        discard;
    }
    return Resolved(vec4f(sample_color(word), 1.0), depth);
}
