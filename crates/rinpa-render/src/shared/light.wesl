// The banded light, ink and mist that every layer is painted with.

import package::shared::camera::{sight_length, toward_eye};
import package::shared::globals::globals;

// `sunlight` runs from 0 in the shade to 1 in the sun.
fn tinted_with(albedo: vec3f, sunlight: f32, shade_tint: vec3f) -> vec3f {
    if globals.look.lit == 0u {
        return albedo;
    }
    return albedo * mix(shade_tint, globals.look.light_tint, sunlight);
}

fn tinted(albedo: vec3f, sunlight: f32) -> vec3f {
    return tinted_with(albedo, sunlight, globals.look.shade_tint);
}

// N·L as a count of bands: the first begins at `cut`, and the rest share what is above it.
fn band_at(facing: f32, cut: f32) -> f32 {
    return (facing - cut) / max(1.001 - cut, 1e-3) * globals.look.toon_steps;
}

// Sunlight in flat bands, for a vertex shader.
fn stepped_bands_of(facing: f32, cut: f32) -> f32 {
    return saturate(ceil(band_at(facing, cut)) / globals.look.toon_steps);
}

// The same with edges one pixel wide, for a fragment shader.
fn bands_of(facing: f32, cut: f32) -> f32 {
    let band = band_at(facing, cut);
    let edge = clamp(round(band), 0.0, globals.look.toon_steps - 1.0);
    return (edge + saturate(pixels_from_zero(band - edge, band) + 0.5)) / globals.look.toon_steps;
}

// How many pixels away a value reaches 0, with its sign, if it changes as `slope_of` does.
fn pixels_from_zero(value: f32, slope_of: f32) -> f32 {
    return value / max(length(vec2f(dpdx(slope_of), dpdy(slope_of))), 1e-6);
}

// How much of a pixel is covered by a line whose middle is so many pixels off. A line finer than a
// pixel comes out paler, so it weighs the same at any size of picture.
fn ink_line(pixels_off: f32, width: f32) -> f32 {
    return saturate(pixels_off + 0.5 * width + 0.5) - saturate(pixels_off - 0.5 * width + 0.5);
}

// How much of the covered part of a pixel is ink, so many pixels inside an edge that has a line along it.
fn ink_rim(pixels_inside: f32, width: f32) -> f32 {
    return 1.0 - saturate(pixels_inside - width + 0.5) / clamp(pixels_inside + 0.5, 1e-3, 1.0);
}

fn desaturated(color: vec3f) -> vec3f {
    return mix(vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722))), color, globals.look.saturation);
}

// For colours that are not the palette's, which has the hour already. The twin of `Daylight::on`.
fn in_daylight(color: vec3f) -> vec3f {
    let look = globals.look;
    let grey = vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722)));
    return mix(grey, color, look.day_saturation) * look.daylight * (1.0 + look.gleam * min(color.r, min(color.g, color.b)));
}

// Level banks, which thicken near the ground and with distance, and part round the host.
fn bank_at(position: vec3f) -> f32 {
    let banks = globals.banks;
    let at = (position - banks.origin) * mat3x3f(banks.right, banks.up, banks.ahead);
    let sway = sin(at.x * vec2f(2.3, 5.1) + at.z * vec2f(1.7, -2.2) + banks.seed);
    let bands = sin(9.5 * at.y + 1.5 * sway.x + 3.0 * at.z + 2.0 * banks.seed) * (0.8 + 0.3 * sway.y);
    let low = 1.0 - smoothstep(0.0, 0.5, (position.y - banks.ground) / globals.look.span);
    let far = smoothstep(-0.8, 0.75, at.z);
    let thickness = saturate(banks.amount * (0.3 * bands + low * low * (0.1 + 0.5 * far + 1.1 * low * low) + 0.86 * far + 0.1));
    // A little of a pale ground in linear light goes a long way.
    let cover = thickness * thickness * (3.0 - 2.0 * thickness);
    return cover * mix(cover, 1.0, 0.25) * smoothstep(1.0, 1.35, length((position - banks.host) * banks.host_scale));
}

// The share of a colour that the background replaces. Mist lies deepest in the hollows, so that
// hills and trees stand out of it in layers.
fn mist_at(position: vec3f) -> f32 {
    let look = globals.look;
    var banked = 0.0;
    if globals.banks.amount > 0.0 {
        banked = bank_at(position);
    }
    if look.mist_density == 0.0 {
        return banked;
    }
    let depth = max(sight_length(position) - look.mist_start, 0.0) * look.mist_density;
    let low = 1.0 - smoothstep(-0.6, 2.6, position.y);
    return 1.0 - (1.0 - banked) * exp2(-depth * sqrt(depth) * (0.3 + 1.7 * low * low));
}

fn misted(color: vec3f, mist: f32) -> vec3f {
    return mix(color, globals.look.background, mist);
}

// The alpha of something opaque in mist. The last pass of a transparent picture takes the background out by it.
fn solidity(mist: f32) -> f32 {
    return mix(1.0, globals.look.backdrop_alpha, mist);
}

fn misted_solid(color: vec3f, mist: f32) -> vec4f {
    return vec4f(misted(color, mist), solidity(mist));
}

// Ink lines thin on a small head or leaf, or they would be all of it.
fn ink_width_on(radius: f32, position: vec3f) -> f32 {
    let pixels = 2.0 * radius * globals.focal / length(toward_eye(position)) / globals.look.pixel;
    return globals.look.line_width * min(sqrt(pixels / 360.0), 1.2) * min(pixels / 60.0, 1.0);
}
