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

// Layers mix the background in as they always do. This takes it out again, and leaves straight alpha.
fn without_background(mixed: vec4f) -> vec4f {
    return vec4f(saturate(cloth.background + (mixed.rgb - cloth.background) / max(mixed.a, 1e-3)), mixed.a);
}

fn finished(pixel: vec2u) -> vec4f {
    var texel = vec4f();
    if cloth.stretch.x == 0.0 {
        texel = textureLoad(picture, pixel, 0);
    } else {
        texel = textureSampleLevel(picture, picture_sampler, (vec2f(pixel) + 0.5) * cloth.stretch, 0.0);
    }
    if cloth.is_transparent == 0u {
        texel.a = 1.0;
    } else {
        texel = without_background(texel);
    }
    let color = texel.rgb;
    let multipliers = textureLoad(cloth_texture, pixel, 0) * BRIGHTEST;
    // Paint hides the leaf, and a thin wash does not.
    var bare = 0.0;
    if cloth.leaf > 0.0 {
        bare = smoothstep(0.965, 0.998, dot(normalize(color + 1e-4), normalize(cloth.background + 1e-4)));
    }
    // Thick white covers the cloth, so white flowers stand out against it.
    let whiteness = min(color.r, min(color.g, color.b));
    let covered = 0.8 * saturate((whiteness - max(cloth.background.b, 0.6) - 0.02) * 6.0);
    return vec4f(color * mix(multipliers.rgb * mix(1.0, multipliers.a, bare), vec3f(1.0), covered), texel.a);
}

// Premultiplied after encoding, as browsers and window systems expect.
fn encoded(straight: vec4f) -> vec4f {
    let color = saturate(straight.rgb);
    let curved = select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
    return vec4f(curved * straight.a, straight.a);
}

// For a target that encodes sRGB by itself.
@fragment
fn finish_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = finished(vec2u(position.xy));
    if cloth.is_transparent == 0u {
        return color;
    }
    let stored = encoded(color).rgb;
    return vec4f(select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045)), color.a);
}

@fragment
fn finish_encoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return encoded(finished(vec2u(position.xy)));
}
