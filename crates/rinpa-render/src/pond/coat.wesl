// A koi's colours: markings, scales, face and fins.

import package::pond::pond::pond;
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, pixels_from_zero};
import package::shared::pigment::above_zero;

@group(1) @binding(2) var markings_texture: texture_2d<f32>;
@group(1) @binding(3) var markings_sampler: sampler;

// In lengths behind the nose: where the head ends, and the body.
const GILLS: f32 = 0.185;
const BODY_END: f32 = 0.8547;

struct Coat {
    skin: vec3f,
    net: f32,
    blotch: vec3f,
    sheen: f32,
    accent: vec3f,
}

// On the body, `uv` is the distance behind the nose, the angle from the ridge of the back, and the distance round from it.
fn place_in_cell(uv: vec3f) -> vec2f {
    return vec2f(uv.x / BODY_END, 0.5 + uv.y / 6.2831853);
}

fn behind_gills(uv: vec3f) -> f32 {
    let side = min(abs(uv.y) / 1.8, 1.0);
    return uv.x - GILLS - 0.2 * side * side * (1.0 - side);
}

// From 0 at the root of a scale to 1 on the line round it. Each row overlaps the one behind.
fn scale_rim(at: vec2f) -> f32 {
    const RADIUS: f32 = 0.7;
    let pixel = max(fwidth(at.x), fwidth(at.y));
    let row = floor(at.x * 2.0);
    let own = vec2f(at.x - 0.5 * row + 0.2, fract(at.y + 0.5 * row) - 0.5);
    let past_rim = length(own) - RADIUS;
    let rim = 0.3 * saturate(1.0 + 2.5 * past_rim) * saturate(0.5 - past_rim / pixel) + 0.8 * ink_line(past_rim / pixel, 0.07 / pixel);
    return mix(rim, 0.25, smoothstep(0.15, 0.4, pixel));
}

fn face_over(color: vec3f, skin: vec3f, uv: vec3f, mouth: f32) -> vec3f {
    let eye = length(vec2f(uv.x - 0.078, (abs(uv.y) - 0.98) * 0.06));
    var face = mix(color, mix(skin, vec3f(0.75, 0.55, 0.25), 0.6), above_zero(0.0135 - eye));
    face = mix(face, vec3f(0.014, 0.012, 0.018), above_zero(0.009 - eye));
    let lips = length(vec2f(uv.x - 0.0105 * mouth, 0.27 * uv.z)) - 0.001 - 0.0075 * mouth;
    face = mix(face, skin * vec3f(1.0, 0.8, 0.68), above_zero(0.0045 - lips));
    return mix(face, vec3f(0.07, 0.025, 0.03), above_zero(-lips));
}

fn body_color(coat: Coat, uv: vec3f, in_texture: vec2f, mouth: f32, line_width: f32) -> vec3f {
    let side = abs(uv.y);
    let fields = textureSampleLevel(markings_texture, markings_sampler, in_texture, 0.0).xy - 0.5;
    let blotch = above_zero(fields.x);
    let fleck = above_zero(fields.y);
    let behind = behind_gills(uv);
    let rim = (scale_rim(vec2f(uv.x * 27.0, uv.y * 2.7)) - 0.2) * saturate(behind * 35.0);

    // Each marking is a loaded brush set down on wet white: it bleeds a little, pools unevenly, and dries with a deep rim.
    // Its own place in the texture gives each koi other pools.
    let wet = grain_tile(uv.xz * vec2f(0.9, 1.5) + in_texture * 3.0).x * pond.inked;
    let bleed = 0.22 * pond.inked * smoothstep(-0.2, 0.0, fields.x + 0.3 * wet);
    let dried = pond.inked * (1.0 - smoothstep(0.0, 0.12, fields.x));
    let pigment = mix(coat.blotch, coat.blotch * coat.blotch, saturate(0.55 * dried - 0.9 * wet)) + 0.3 * max(wet, 0.0) * coat.skin * vec3f(0.6, 0.4, 0.1);
    var color = mix(coat.skin, pigment, max(blotch, bleed));
    color = mix(color, mix(coat.accent, color, saturate(0.35 * wet)), max(fleck, 0.35 * pond.inked * smoothstep(-0.16, 0.0, fields.y + 0.2 * wet)));
    color = mix(color, coat.blotch, coat.sheen * saturate(1.1 - 1.3 * side - 0.5 * rim));
    // The net is pale on a colour, and dark on white.
    let netted = coat.net * rim * mix(0.5, 1.0, pond.inked);
    color = saturate(color + netted * mix(color * vec3f(-0.85, -0.85, -0.7), 0.2 * coat.skin + 0.7 * color, max(0.8 * fleck, 0.4 * blotch)));
    color *= 1.0 - 0.5 * ink_line(behind / max(fwidth(behind), 1e-6), line_width * saturate(1.6 * side - 0.6));
    if uv.x < 0.13 {
        color = face_over(color, coat.skin, uv, mouth);
    }
    return color;
}

// With its opacity. `uv` runs across the rays and along them. `stain` runs out from the root, by its alpha.
fn fin_color(color: vec3f, stain: vec4f, uv: vec2f, line_width: f32) -> vec4f {
    let rays = uv.x * 3.5;
    let ray_gap = 1.0 / max(fwidth(rays), 1e-4);
    let from_ray = fract(rays + 0.5) - 0.5;
    let ray = ink_line(from_ray * ray_gap, line_width) * saturate(0.4 * ray_gap - 0.6);
    let hem = 1.0 - uv.y - 0.12 * from_ray * from_ray * pond.inked;
    let inside = min(pixels_from_zero(hem, uv.y), pixels_from_zero(1.0 - abs(uv.x), uv.x));
    let stained = stain.a * (1.0 - smoothstep(0.25, 0.6, uv.y + 0.25 * abs(from_ray)));
    // Thick white on the leading ray, thinning to a veil.
    let leading = saturate(-2.5 * uv.x - 1.5);
    let opacity = mix(0.85, 0.97 - 0.72 * smoothstep(0.0, 0.95, uv.y) * (1.0 - 0.55 * leading) + 0.3 * ray, pond.inked);
    return vec4f(mix(color * (1.0 - 0.2 * ray * (1.0 - pond.inked)), stain.rgb, stained), saturate(opacity) * saturate(0.75 * inside));
}
