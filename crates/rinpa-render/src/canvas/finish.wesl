// The last pass: lays the picture on its cloth, and encodes it as sRGB.

import package::canvas::cloth::{BRIGHTEST, cloth};
import package::shared::screen::covering_corner;

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var cloth_texture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;

@vertex
fn finish_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

fn finished(pixel: vec2u) -> vec3f {
    var color = vec3f();
    if cloth.stretch.x == 0.0 {
        color = textureLoad(picture, pixel, 0).rgb;
    } else {
        color = textureSampleLevel(picture, picture_sampler, (vec2f(pixel) + 0.5) * cloth.stretch, 0.0).rgb;
    }
    let multipliers = textureLoad(cloth_texture, pixel, 0) * BRIGHTEST;
    // Paint hides the leaf, and a thin wash does not.
    var bare = 0.0;
    if cloth.leaf > 0.0 {
        bare = smoothstep(0.965, 0.998, dot(normalize(color + 1e-4), normalize(cloth.background + 1e-4)));
    }
    // Thick white covers the cloth, so white flowers stand out against it.
    let whiteness = min(color.r, min(color.g, color.b));
    let covered = 0.8 * saturate((whiteness - max(cloth.background.b, 0.6) - 0.02) * 6.0);
    return color * mix(multipliers.rgb * mix(1.0, multipliers.a, bare), vec3f(1.0), covered);
}

// For a target that encodes sRGB by itself.
@fragment
fn finish_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(finished(vec2u(position.xy)), 1.0);
}

@fragment
fn finish_encoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = finished(vec2u(position.xy));
    return vec4f(select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308)), 1.0);
}
