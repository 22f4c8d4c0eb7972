// Reads shadows from the heights' texture, which holds what each ray of the sun meets.
//
// Red is cover by koi, and green that times the highest one's height, so that filtering leaves the
// height whole at an edge. Blue is pads and alpha what stands above them, as ramps with the edge at a half.

import package::pond::pond::{along_sun, pond};
import package::shadow::sample::{light_past_everything, surface_receiver};

@group(2) @binding(0) var heights_texture: texture_2d<f32>;
@group(2) @binding(1) var heights_sampler: sampler;

fn heights_along(position: vec3f, waver: vec2f) -> vec4f {
    let across = (along_sun(position) + waver - pond.heights_middle) * pond.heights_scale;
    let within = saturate(10.0 - 10.0 * max(abs(across.x), abs(across.y)));
    return within * textureSampleLevel(heights_texture, heights_sampler, 0.5 + across * vec2f(0.5, -0.5), 0.0);
}

fn past_ramp(ramp: f32, softness: f32) -> f32 {
    return saturate(0.5 + (ramp - 0.5) * (0.6 / softness));
}

fn lightened_by(gap: f32) -> f32 {
    return 1.0 / (1.0 + 0.7 * gap);
}

// From 0 in the sun to 1. Only a koi above `own_height` casts a shadow, so that none shades itself.
fn shade_beneath(position: vec3f, own_height: f32, waver: vec2f) -> f32 {
    let found = heights_along(position, waver * 0.014);
    let gap = (found.g / max(found.r, 0.01) - 1.0) * pond.depth - own_height;
    // Eight bits tell the height less exactly where the cover is thin.
    let least = 0.02 + 0.008 * pond.depth / max(found.r, 0.01);
    let of_koi = found.r * smoothstep(least, 2.0 * least, gap) * lightened_by(max(gap, 0.0));
    let softness = 0.1 + pond.inked * min(-0.5 * position.y, 0.35);
    return max(of_koi, past_ramp(max(found.b, found.a), max(softness, 0.03)) * lightened_by(max(-position.y, 0.0)));
}

// Cast by the rest of the garden.
fn shade_of_garden(position: vec3f) -> f32 {
    if pond.has_neighbours == 0u {
        return 0.0;
    }
    return 1.0 - light_past_everything(surface_receiver(pond.middle + position, vec3f(0.0, 1.0, 0.0)));
}

fn shade_of_standing(position: vec3f) -> f32 {
    return past_ramp(heights_along(position, vec2f(0.0)).a, 0.06);
}

fn shaded(color: vec3f, shade: f32) -> vec3f {
    return color * mix(vec3f(1.0), pond.shadow, shade);
}
