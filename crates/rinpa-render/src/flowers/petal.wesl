// A baked bloom, on a stem or a vine, with its petals cut and inked by one mask. An artist's bloom
// brings `own` values instead: the square root of its colour, then how far inside its petal's edge it is.

import package::flowers::morph::morph;
import package::flowers::shed::{Head, petal_draws, Posed, shed_vertex, Shedding};
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, desaturated, ink_line, ink_rim, mist_at, misted, pixels_from_zero, tinted_with};
import package::shared::random::{hash, unit_bytes};

// The three colours are square roots, so that they mix as pigments look and not as light adds.
struct Petals {
    throat_color: vec3f,
    throat: f32,
    middle_color: vec3f,
    veins: f32,
    tip_color: vec3f,
    hue_variety: f32,
    shade_tint: vec3f,
    cut: f32,
    ink: vec3f,
    // Texels in one frame of the animation.
    frame_texels: u32,
    sepal_color: vec3f,
    // How many samples of a pixel its edge may cover in part.
    edge_samples: u32,
    sepal_ink: vec3f,
    own_colors: u32,
}

@group(2) @binding(0) var<uniform> petals: Petals;
@group(2) @binding(1) var bloom_texture: texture_2d<i32>;
@group(2) @binding(2) var mask_texture: texture_2d<f32>;
@group(2) @binding(3) var mask_sampler: sampler;

const FRAMES: u32 = 14u;
const MAX_REACH: f32 = 2.5;
const BLOOM_ROW: u32 = 1024u;

struct HeadVertex {
    @builtin(instance_index) instance: u32,
    // Its own, its petal's pivot's, and its parent's in the next level.
    @location(0) texels: vec3u,
    // Its own and its parent's.
    @location(1) uvs: vec4f,
    // Depth is below 0 for a sepal.
    @location(2) depth_and_order: vec2f,
}

// The last word is a normal on a flattened octahedron, a byte to each axis.
fn baked_frame(texel: u32, frame: u32) -> Posed {
    let index = frame * petals.frame_texels + texel;
    let words = textureLoad(bloom_texture, vec2u(index % BLOOM_ROW, index / BLOOM_ROW), 0);
    let across = vec2f(vec2i(words.w >> 8u, (words.w << 24u) >> 24u)) / 127.0;
    let up = 1.0 - abs(across.x) - abs(across.y);
    let unfolded = across + select(vec2f(1.0), vec2f(-1.0), across >= vec2f(0.0)) * max(-up, 0.0);
    return Posed(vec3f(words.xyz) * (MAX_REACH / 32767.0), normalize(vec3f(unfolded.x, up, unfolded.y)));
}

fn baked_at(texel: u32, bloom: f32) -> Posed {
    let at = bloom * f32(FRAMES - 1u);
    let frame = min(u32(at), FRAMES - 2u);
    let before = baked_frame(texel, frame);
    let after = baked_frame(texel, frame + 1u);
    return Posed(mix(before.position, after.position, at - f32(frame)), mix(before.normal, after.normal, at - f32(frame)));
}

fn pose_petal(vertex: HeadVertex, head: Head, bloom: f32, shedding: Shedding) -> Posed {
    var baked = baked_at(vertex.texels.x, bloom);
    if morph > 0.0 {
        let parent = baked_at(vertex.texels.z, bloom);
        baked = Posed(mix(baked.position, parent.position, morph), mix(baked.normal, parent.normal, morph));
    }
    if shedding.shed == 0.0 || vertex.depth_and_order.x < 0.0 {
        // Sepals wither once the petals go.
        let size = head.size * (1.0 - 0.55 * shedding.shed);
        return Posed(head.position + head.axes * baked.position * size, head.axes * baked.normal);
    }
    let pivot = baked_at(vertex.texels.y, bloom).position;
    return shed_vertex(shedding, head, vertex.depth_and_order.y, baked, pivot);
}

struct PetalPoint {
    @builtin(position) clip: vec4f,
    // In the mask, then in the grain.
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    // N·L, N·V, sunlight past the host, and mist.
    @location(1) light: vec4f,
    // Depth, width of ink, and the cosine and sine of the turn of hue.
    @location(2) @interpolate(flat, either) paint: vec4f,
}

struct ModelledPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    @location(1) light: vec4f,
    @location(2) @interpolate(flat, either) paint: vec4f,
    @location(3) own: vec4f,
}

fn modelled_point(point: PetalPoint, own: vec4f) -> ModelledPoint {
    return ModelledPoint(point.clip, point.uv, point.light, point.paint, own);
}

fn petal_point(vertex: HeadVertex, posed: Posed, seed: u32, ink_width: f32) -> PetalPoint {
    let position = posed.position;
    let normal = normalize(posed.normal);
    let uv = mix(vertex.uvs.xy, vertex.uvs.zw, morph);
    let own_grain = uv * vec2f(0.4, 0.22) + petal_draws(seed, vertex.depth_and_order.y).yz;
    let facing = vec2f(dot(normal, globals.look.sun), dot(normal, normalize(toward_eye(position))));
    let light = vec4f(facing, light_past_solids(point_receiver(position)), mist_at(position));
    let hue = (unit_bytes(hash(seed)).x * 2.0 - 1.0) * petals.hue_variety;
    let paint = vec4f(vertex.depth_and_order.x, ink_width, cos(hue), sin(hue));
    return PetalPoint(clip_from_local * vec4f(position, 1.0), vec4f(uv, own_grain), light, paint);
}

fn turned_hue(color: vec3f, turn: vec2f) -> vec3f {
    let grey = vec3f(dot(color, vec3f(1.0 / 3.0)));
    return max(mix(grey, color, turn.x) + cross(vec3f(0.57735), color) * turn.y, vec3f(0.0));
}

fn petal_color(along: f32) -> vec3f {
    let lower = mix(petals.throat_color, petals.middle_color, smoothstep(0.1 * petals.throat, petals.throat, along));
    let root = mix(lower, petals.tip_color, smoothstep(petals.throat, 1.0, along));
    return root * root;
}

// An artist's colour is laid on as the built-in ones are: deep at the throat, and thin at the tip.
fn own_color(own: vec3f, along: f32) -> vec3f {
    let root = mix(0.86 * own, mix(own, vec3f(0.97, 0.94, 0.9), 0.52), smoothstep(0.1, 1.15, along));
    return desaturated(root * root);
}

// What differs between the two kinds of bloom. `is_cut` is a constant in each entry point, so the
// built-in ones pay nothing for the other kind.
struct Pigment {
    inside: f32,
    is_cut: bool,
    is_own: bool,
    color: vec3f,
}

fn masked(point: PetalPoint) -> Pigment {
    return Pigment(textureSample(mask_texture, mask_sampler, point.uv.xy).r, true, false, vec3f(0.0));
}

fn modelled(own: vec4f) -> Pigment {
    return Pigment(own.w, false, petals.own_colors != 0u, saturate(own.rgb));
}

// `lines` is how much ink there is besides the rim.
fn paint_petal(point: PetalPoint, pigment: Pigment, front: bool, noise: vec2f, lines: f32) -> vec4f {
    let along = point.uv.y;
    let depth = point.paint.x;
    // Grain makes each petal's edge its own.
    let mask = pigment.inside - select(0.0, 0.02 * along * (noise.y + 0.5), pigment.is_cut);
    let inside = pixels_from_zero(mask, mask);
    let coverage = select(1.0, saturate(inside + 0.5), pigment.is_cut);
    let rim = ink_rim(select(max(inside, 0.0), inside, pigment.is_cut), point.paint.y);

    // The heart is deep in colour, and the backs of petals are pale.
    let paleness = along * (1.0 - 0.42 * depth) + 0.06 * noise.x + select(0.22 * (1.0 - depth), 0.0, front);
    var albedo = petal_color(paleness);
    if pigment.is_own {
        albedo = own_color(pigment.color, paleness);
    }
    albedo = turned_hue(albedo, point.paint.zw);
    var ink = mix(petals.ink, albedo * 0.35, 0.3);
    var shade_tint = petals.shade_tint;
    if depth < 0.0 {
        albedo = petals.sepal_color;
        ink = petals.sepal_ink;
        shade_tint = globals.look.shade_tint;
    }
    let facing = point.light.x * select(-1.0, 1.0, front) + globals.look.toon_noise * 2.0 * noise.x;
    let sunlight = min(bands_of(facing, petals.cut), saturate(2.5 * point.light.z - 0.75));
    let color = mix(tinted_with(albedo, sunlight, shade_tint), ink, max(rim, lines));
    if coverage < select(0.5, 0.01, petals.edge_samples > 1u) {
        discard;
    }
    return vec4f(misted(color, point.light.w), select(1.0, coverage, petals.edge_samples > 1u));
}

fn detailed_petal(point: PetalPoint, pigment: Pigment, front: bool) -> vec4f {
    let noise = grain_tile(point.uv.zw);
    let width = point.paint.y;
    let fold = ink_line(pixels_from_zero(point.light.y, point.light.y), width) * saturate(1.5 - 8.0 * abs(point.light.y));
    let fan = (point.uv.x - 0.5) / (0.18 + 0.82 * point.uv.y) * petals.veins + 0.35 * noise.y;
    let vein_spacing = 1.0 / max(fwidth(fan), 1e-4);
    let vein = ink_line((fract(fan + 0.5) - 0.5) * vein_spacing, 0.6 * width) * smoothstep(3.0, 9.0, vein_spacing)
        * smoothstep(-0.15, 0.25, noise.x + 0.5 - point.uv.y) * f32(petals.veins > 0.0);
    return paint_petal(point, pigment, front, noise, max(0.8 * fold, 0.42 * vein));
}

// For heads too small to show grain, folds or veins.
fn plain_petal(point: PetalPoint, pigment: Pigment, front: bool) -> vec4f {
    return paint_petal(point, pigment, front, vec2f(0.0), 0.0);
}

// Where alpha belongs to the caller, coverage chooses the samples here.
struct Sampled {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

fn sampled(painted: vec4f) -> Sampled {
    return Sampled(vec4f(painted.rgb, 1.0), (1u << u32(round(painted.a * f32(petals.edge_samples)))) - 1u);
}
