// The two-band light and the mist that every layer is painted with.

import package::shared::globals::globals;

// `sunlight` runs from 0 in the shade to 1 in the sun.
fn tinted(albedo: vec3f, sunlight: f32) -> vec3f {
    let look = globals.look;
    if look.lit == 0u {
        return albedo;
    }
    return albedo * mix(look.shade_tint, look.light_tint, sunlight);
}

// A step at 0 that is one pixel wide.
fn crisp(value: f32) -> f32 {
    return saturate(value / max(fwidth(value), 1e-5) + 0.5);
}

// The share of a colour that the background replaces. Mist lies deepest in the hollows, so that
// hills and trees stand out of it in layers.
fn mist_at(position: vec3f) -> f32 {
    let look = globals.look;
    if look.mist_density == 0.0 {
        return 0.0;
    }
    let depth = max(distance(position, globals.eye) - look.mist_start, 0.0) * look.mist_density;
    let low = 1.0 - smoothstep(-0.6, 2.6, position.y);
    return 1.0 - exp2(-depth * sqrt(depth) * (0.3 + 1.7 * low * low));
}

fn misted(color: vec3f, mist: f32) -> vec3f {
    return mix(color, globals.look.background, mist);
}
