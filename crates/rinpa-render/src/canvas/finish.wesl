// The last pass: lays the picture on its cloth, and encodes it as sRGB.

import package::canvas::cloth::{BRIGHTEST, cloth};
import package::shared::screen::covering_corner;

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var cloth_texture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;
@group(1) @binding(3) var overlay_texture: texture_2d<f32>;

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

fn overlay_at(pixel: vec2u) -> vec4f {
    if cloth.has_overlay == 0u {
        return vec4f(0.0);
    }
    return textureLoad(overlay_texture, pixel, 0);
}

// Metal is never one colour: it is browner where it is dull, and paler where it shines.
fn leaf_multiplier(marks: vec2f, pixel: vec2u) -> vec3f {
    let at = (vec2f(pixel) + 0.5 + cloth.corner) / cloth.height;
    let sheen = cos(6.2831853 * (0.36 * at.x + 0.3 * at.y + cloth.sheen + 0.1 * marks.y)) - 1.6 * at.y * at.y - 0.1;
    let root = sqrt(cloth.background + 0.02);
    let tone = marks.x + 0.25 * sheen;
    return 1.0 + cloth.leaf * tone * (root.g / root);
}

fn square(vector: vec3f) -> f32 {
    return dot(vector, vector);
}

fn on_cloth(color: vec3f, pixel: vec2u) -> vec3f {
    let marks = textureLoad(cloth_texture, pixel, 0);
    // Age browns silk more than it darkens it.
    var multipliers = cloth.tint * (marks.r * BRIGHTEST) * (1.0 - cloth.stains * marks.g * vec3f(0.75, 0.95, 1.25));
    var glow = vec3f(0.0);
    if cloth.leaf > 0.0 {
        // Paint hides the leaf, and a thin wash does not.
        let likeness = dot(color + 1e-4, cloth.background + 1e-4) * inverseSqrt(square(color + 1e-4) * square(cloth.background + 1e-4));
        let shown = smoothstep(0.955, 0.995, likeness) * smoothstep(0.1, 0.5, color.g / (cloth.background.g + 1e-4));
        var on_leaf = vec3f(1.0 + 0.8 * cloth.leaf * (marks.b - 0.5));
        if shown > 0.0 {
            on_leaf = mix(on_leaf, leaf_multiplier(marks.ba - 0.5, pixel), shown);
        }
        multipliers *= on_leaf;
        if shown < 1.0 {
            // Gold glows through the thinnest parts of any paint, which flakes where the leaf is worn.
            let flaked = 0.17 * smoothstep(0.42, 0.2, marks.b) * saturate(0.25 + 22.0 * (marks.r * BRIGHTEST - 1.0));
            glow = cloth.background * (cloth.leaf * (1.0 - shown) * saturate(0.006 + 0.16 * (marks.r * BRIGHTEST - 1.0) + 0.02 * marks.g + flaked) * saturate(1.0 - color.b));
        }
    }
    // Thick white covers the cloth, so white flowers stand out against it.
    let whiteness = min(color.r, min(color.g, color.b));
    let covered = 0.8 * saturate((whiteness - max(cloth.background.b, 0.6) - 0.02) * 6.0);
    return color * mix(multipliers, vec3f(1.0), covered) + glow;
}

fn finished(pixel: vec2u) -> vec3f {
    let overlay = overlay_at(pixel);
    return on_cloth(drawn(pixel).rgb * (1.0 - overlay.a) + overlay.rgb, pixel);
}

fn encoded(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

// For a target that encodes sRGB by itself.
@fragment
fn finish_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    return vec4f(finished(pixel), 1.0);
}

@fragment
fn finish_encoded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    return vec4f(encoded(finished(pixel)), 1.0);
}

// Layers mix the background in as they always do, and this takes it out again. The result is
// premultiplied after encoding, as browsers and window systems expect.
fn without_background(pixel: vec2u) -> vec4f {
    let mixed = drawn(pixel);
    let own = saturate(cloth.background + (mixed.rgb - cloth.background) / max(mixed.a, 1e-3));
    return vec4f(encoded(saturate(on_cloth(own, pixel))), 1.0) * (mixed.a * (1.0 - overlay_at(pixel).a));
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
