// A koi's colours: markings, scales, face and fins.

import package::pond::body::{koi_texel, koi_texture};
import package::pond::pattern::pattern_fields;
import package::pond::pond::pond;
import package::shared::light::{ink_line, pixels_from_zero};

const COAT_TEXEL: i32 = 14;

// Where the head ends, in lengths behind the nose.
const GILLS: f32 = 0.185;

struct Coat {
    skin: vec3f,
    crown: f32,
    blotch: vec3f,
    flanks: f32,
    accent: vec3f,
    clear_head: f32,
    fins: vec3f,
    net: f32,
    scales: vec2f,
    thresholds: vec2f,
    sheen: f32,
    seed: u32,
}

fn coat_of(koi: u32) -> Coat {
    let a = koi_texel(koi, COAT_TEXEL);
    let b = koi_texel(koi, COAT_TEXEL + 1);
    let c = koi_texel(koi, COAT_TEXEL + 2);
    let d = koi_texel(koi, COAT_TEXEL + 3);
    let e = koi_texel(koi, COAT_TEXEL + 4);
    let last = textureLoad(koi_texture, vec2i(COAT_TEXEL + 5, i32(koi)), 0);
    return Coat(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.xy, e.zw, bitcast<f32>(last.x), last.y);
}

fn above_zero(value: f32) -> f32 {
    return saturate(pixels_from_zero(value, value) + 0.5);
}

// From 0 at the root of a scale to 1 at its rim. Each row overlaps the one behind.
fn scale_rim(at: vec2f) -> f32 {
    const RADIUS: f32 = 0.62;
    let pixel = max(fwidth(at.x), fwidth(at.y));
    var rim = 0.0;
    for (var step = 1.0; step > -1.5; step -= 1.0) {
        let row = floor(at.x * 2.0) + step;
        let out = length(vec2f(at.x - 0.5 * row, fract(at.y + 0.5 * row) - 0.5));
        rim = mix(rim, 0.3 * smoothstep(0.25, RADIUS, out) + 0.7 * saturate((out - RADIUS + 0.075) / pixel + 0.5), saturate((RADIUS - out) / pixel + 0.5));
    }
    return mix(rim, 0.3, smoothstep(0.15, 0.4, pixel));
}

// `uv` is the distance behind the nose, the angle from the ridge of the back, and the distance round from it.
fn body_color(coat: Coat, uv: vec3f, mouth: f32, line_width: f32) -> vec3f {
    let skin = uv.xz;
    let side = abs(uv.y);
    let fields = pattern_fields(coat.seed, coat.scales, skin);
    let behind_gills = uv.x - GILLS - 0.035 * sin(min(side * 1.7, 3.1)) * smoothstep(0.0, 0.9, side);
    let scaled = smoothstep(-0.005, 0.025, behind_gills);
    let rim = scale_rim(vec2f(uv.x * 27.0, uv.y * 2.7)) - 0.2;
    // A marking follows the scales that it ends on.
    let ragged = 0.06 * rim * scaled * pond.inked;

    let crown = (0.072 * coat.crown - length(skin - vec2f(0.125, 0.0)) + 0.003 * fields.y - f32(coat.crown == 0.0)) * 12.0;
    let flank = (side - 1.9 + 2.0 * coat.flanks + 0.25 * fields.y) * 0.5 - 9.0 * f32(coat.flanks == 0.0);
    let blotched = max(max(fields.x - coat.thresholds.x, flank) - ragged, crown);
    let flecked = min(fields.y - coat.thresholds.y - ragged, min(-flank - 0.06, mix(9.0, behind_gills * 6.0 + 0.04 * fields.y, coat.clear_head)));
    let blotch = above_zero(blotched);
    let fleck = above_zero(flecked);
    // Pigment is thin at the edge of a marking, and deep within it.
    let thin = pond.inked * (1.0 - smoothstep(0.0, 0.35, blotched));
    var color = mix(coat.skin, mix(coat.blotch, sqrt(coat.blotch) * coat.blotch.r, 0.22 * thin), blotch);
    color = mix(color, coat.accent, fleck);
    color = mix(color, coat.blotch, coat.sheen * (1.0 - smoothstep(0.1, 0.9, side + 0.5 * rim * scaled)));

    // The net is pale on a colour, and dark on white.
    let netted = coat.net * rim * scaled * mix(0.5, 1.0, pond.inked);
    color = mix(color * (1.0 - netted * vec3f(0.85, 0.85, 0.7)), color + netted * (0.25 * coat.skin + 0.75 * color) * 0.9, max(fleck * 0.8, blotch * 0.4));
    let gill = ink_line(pixels_from_zero(behind_gills, behind_gills), line_width * smoothstep(0.35, 1.0, side));
    color = saturate(color) * (1.0 - 0.5 * gill);

    let eye = length(vec2f(uv.x - 0.078, (side - 0.98) * 0.06));
    color = mix(color, mix(coat.skin, vec3f(0.75, 0.55, 0.25), 0.6), above_zero(0.0135 - eye));
    color = mix(color, vec3f(0.014, 0.012, 0.018), above_zero(0.009 - eye));
    let lips = 0.002 + 0.017 * mouth - uv.x;
    color = mix(color, color * vec3f(1.0, 0.72, 0.6), above_zero(lips + 0.007));
    return mix(color, vec3f(0.16, 0.04, 0.04), above_zero(lips - 0.003));
}

// With its opacity. `uv` runs across the rays and along them.
fn fin_color(coat: Coat, uv: vec2f, line_width: f32) -> vec4f {
    let rays = uv.x * 6.0;
    let ray_gap = 1.0 / max(fwidth(rays), 1e-4);
    let from_ray = fract(rays + 0.5) - 0.5;
    let ray = ink_line(from_ray * ray_gap, line_width) * smoothstep(1.5, 4.0, ray_gap);
    let hem = 1.0 - uv.y - 0.1 * from_ray * from_ray * pond.inked;
    let inside = min(pixels_from_zero(hem, uv.y), pixels_from_zero(1.0 - abs(uv.x), uv.x));
    // The colour of the flanks, or of a dark koi's flecks, runs out along the rays.
    let stain = mix(coat.blotch, coat.accent, 1.0 - coat.clear_head);
    let stained = max(2.0 * coat.flanks, 1.0 - coat.clear_head) * (1.0 - smoothstep(0.25, 0.6, uv.y + 0.25 * abs(from_ray)));
    let edge = 1.0 - saturate(inside - line_width);
    let opacity = mix(0.85, 0.95 - 0.7 * smoothstep(0.05, 0.9, uv.y) + 0.4 * max(ray, edge), pond.inked);
    return vec4f(mix(coat.fins * (1.0 - 0.2 * ray * (1.0 - pond.inked)), stain, saturate(stained)), saturate(opacity) * saturate(inside));
}
