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

fn drawn(pixel: vec2u) -> vec4f {
    let side = cloth.oversampling;
    if side > 1u {
        var sum = vec4f();
        for (var index = 0u; index < side * side; index++) {
            sum += textureLoad(picture, pixel * side + vec2u(index % side, index / side), 0);
        }
        return sum / f32(side * side);
    }
    if cloth.stretch.x == 0.0 {
        return textureLoad(picture, pixel, 0);
    }
    return textureSampleLevel(picture, picture_sampler, (vec2f(pixel) + 0.5) * cloth.stretch, 0.0);
}

fn on_cloth(color: vec3f, pixel: vec2u) -> vec3f {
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

fn encoded(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

// For a target that encodes sRGB by itself.
@fragment
fn finish_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    return vec4f(on_cloth(drawn(pixel).rgb, pixel), 1.0);
}

@fragment
fn finish_encoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    return vec4f(encoded(on_cloth(drawn(pixel).rgb, pixel)), 1.0);
}

// Layers mix the background in as they always do, and this takes it out again. The result is
// premultiplied after encoding, as browsers and window systems expect.
fn without_background(pixel: vec2u) -> vec4f {
    let mixed = drawn(pixel);
    let own = saturate(cloth.background + (mixed.rgb - cloth.background) / max(mixed.a, 1e-3));
    return vec4f(encoded(saturate(on_cloth(own, pixel))) * mixed.a, mixed.a);
}

@fragment
fn finish_transparent_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let stored = without_background(vec2u(position.xy));
    let color = stored.rgb;
    return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), stored.a);
}

@fragment
fn finish_transparent_encoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return without_background(vec2u(position.xy));
}
