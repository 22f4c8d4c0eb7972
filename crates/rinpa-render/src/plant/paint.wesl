// Bind group 2: what plants are painted with. A paint is packed as in `materials.rs`.

import package::shared::texels::texel_at;

struct Materials {
    // How many samples of a pixel an edge may cover in part.
    @size(16) edge_samples: u32,
}

@group(2) @binding(0) var<uniform> materials: Materials;
@group(2) @binding(1) var paint_texture: texture_2d<u32>;
@group(2) @binding(2) var bloom_texture: texture_2d<i32>;
@group(2) @binding(3) var mask_texture: texture_2d_array<f32>;
@group(2) @binding(4) var mask_sampler: sampler;

// The three colours are square roots, so that they mix as pigments look and not as light adds.
struct Paint {
    base: vec3f,
    middle: vec3f,
    tip: vec3f,
    shade_tint: vec3f,
    ink: vec3f,
    mark: vec3f,
    throat: f32,
    veins: f32,
    cut: f32,
    line: f32,
    mottle: f32,
    streak: f32,
    spots: f32,
    hue_variety: f32,
    is_own: bool,
    mask: u32,
}

// `numbers` are those of the paint and of its mask.
fn paint_of(numbers: vec2u) -> Paint {
    let first = textureLoad(paint_texture, texel_at(2u * numbers.x), 0);
    let second = textureLoad(paint_texture, texel_at(2u * numbers.x + 1u), 0);
    let base = unpack4x8unorm(first.x);
    let middle = unpack4x8unorm(first.y);
    let tip = unpack4x8unorm(first.z);
    let shade = unpack4x8unorm(first.w);
    let ink = unpack4x8unorm(second.x);
    let mark = unpack4x8unorm(second.y);
    let rest = unpack4x8unorm(second.z);
    return Paint(
        base.rgb, middle.rgb, tip.rgb, shade.rgb * shade.rgb, ink.rgb * ink.rgb, mark.rgb * mark.rgb,
        base.a, middle.a * 42.5, tip.a * 2.0 - 1.0, shade.a * 2.0, ink.a, mark.a, rest.x, rest.y * 3.1415927, rest.z > 0.5, numbers.y,
    );
}

fn ramp(paint: Paint, along: f32) -> vec3f {
    let lower = mix(paint.base, paint.middle, smoothstep(0.1 * paint.throat, paint.throat, along));
    let root = mix(lower, paint.tip, smoothstep(paint.throat, 1.0, along));
    return root * root;
}

// How far inside its edge a point is, and how much of a vein lies there.
fn mask_at(uv: vec2f, mask: u32) -> vec2f {
    return textureSample(mask_texture, mask_sampler, uv, mask).rg;
}

fn cut_away(coverage: f32) {
    if coverage < select(0.5, 0.1, materials.edge_samples > 1u) {
        discard;
    }
}

// Discards what a mask has cut away. Where there are samples to share out, alpha is the coverage.
fn cut_out(color: vec3f, coverage: f32) -> vec4f {
    cut_away(coverage);
    return vec4f(color, select(1.0, coverage, materials.edge_samples > 1u));
}

// Where alpha belongs to the caller, coverage chooses the samples here.
struct Sampled {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

fn sampled(painted: vec4f) -> Sampled {
    return Sampled(vec4f(painted.rgb, 1.0), (1u << u32(round(painted.a * f32(materials.edge_samples)))) - 1u);
}
