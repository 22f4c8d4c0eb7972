// Shadow on the ground as thinned ink: a wash with a bled edge and a mottled inside, and a broken line.

import package::shadow::sample::{light_past_props, map_weight, Receiver, surface_receiver};
import package::shared::globals::globals;
import package::shared::grain::{Footprint, grain, grain_laid};
import package::shared::light::{ink_line, pixels_from_zero};

@group(1) @binding(0) var blurred_texture: texture_2d<f32>;
@group(1) @binding(1) var blurred_sampler: sampler;

fn shade_on_ground(position: vec3f) -> f32 {
    let receiver = surface_receiver(position, vec3f(0.0, 1.0, 0.0));
    let map = globals.shadows.plants;
    let uv = 0.5 + (receiver.position.xy - map.center.xy) * vec2f(0.5, -0.5) * map.scale;
    let blurred = textureSampleLevel(blurred_texture, blurred_sampler, uv, 0.0).r * map_weight(map, receiver);
    // Most ground is in the sun, and one sample can tell.
    if light_past_props(Receiver(receiver.position, receiver.normal, false)) == 1.0 {
        return blurred;
    }
    return max(blurred, 1.0 - light_past_props(receiver));
}

struct Stain {
    fill: f32,
    // The contour runs where this is 0, with this strength.
    followed: f32,
    on_edge: f32,
}

fn stain_of(shade: f32, noise: f32, pen_noise: vec2f) -> Stain {
    let wash = globals.wash;
    // However far it bleeds, it keeps to where there is some shadow.
    let bled = shade + noise * wash.bleed * saturate(shade * 5.0);
    let edge = (bled - wash.start) / wash.softness;
    // Pigment gathers where a wash ends, as it dries.
    let thinned = saturate(wash.mottle * (noise + 0.15 * saturate(edge - 0.7)));
    let pen = pen_noise * wash.wobble;
    // The brush lifts slowly, so that the line is a few long strokes.
    let unbroken = 1.0 - smoothstep(-0.3, 0.35, (1.6 * noise + 0.3) * wash.wobble + 0.2 * pen.y - 0.3);
    let on_edge = saturate(min(shade - 0.6 * wash.contour_at, 1.0 - shade) * 12.0) * unbroken;
    return Stain(smoothstep(0.0, 1.0, edge) * (1.0 - thinned), mix(shade, bled, 0.5) - wash.contour_at - 0.05 * pen.y, on_edge);
}

// The square root of its colour, premultiplied.
fn ink_of(stain: Stain, metres_in_pixel: f32) -> vec4f {
    let wash = globals.wash;
    // Only a true edge is steep. In dappled shade the line would wander off into scratches and flecks.
    let steepness = (wash.blur + metres_in_pixel) / (metres_in_pixel * pixels_from_zero(1.0, stain.followed));
    let line = ink_line(pixels_from_zero(stain.followed, stain.followed), wash.contour_width) * stain.on_edge
        * smoothstep(0.22, 0.4, steepness) * wash.contour_strength;
    return mix(vec4f(sqrt(wash.color), 1.0) * stain.fill * wash.strength, vec4f(sqrt(wash.contour_color), 1.0), line);
}

// Where there is known to be shade.
fn ink_in_shade(position: vec3f, shade: f32) -> vec4f {
    return ink_of(stain_of(shade, grain(position.xz, globals.wash.noise_scale).x, grain(position.zx, globals.wash.contour_scale)), length(fwidth(position.xz)) * 0.6);
}

fn ink_at(position: vec3f, footprint: Footprint) -> vec4f {
    let shade = shade_on_ground(position);
    var stain = Stain(0.0, -globals.wash.contour_at, 0.0);
    if shade > 0.0 {
        let noise = grain_laid(position, footprint, mat3x2f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0), globals.wash.noise_scale).x;
        stain = stain_of(shade, noise, grain_laid(position, footprint, mat3x2f(0.0, 1.0, 0.0, 0.0, 1.0, 0.0), globals.wash.contour_scale));
    }
    return ink_of(stain, length(abs(footprint.across.xz) + abs(footprint.down.xz)) * 0.6);
}

// Alpha is its solidity. Ground of the background's colour is bare, and there only the ink is solid.
fn washed(color: vec3f, ink: vec4f) -> vec4f {
    if globals.look.backdrop_alpha == 0.0 && distance(color, globals.look.background) < 1e-3 {
        let root = ink.rgb / max(ink.a, 1e-4);
        return vec4f(mix(color, root * root, ink.a), ink.a);
    }
    // Mixed as inks look, so that a given strength shows as well on dark ground as on light.
    let root = sqrt(color) * (1.0 - ink.a) + ink.rgb;
    return vec4f(root * root, 1.0);
}
