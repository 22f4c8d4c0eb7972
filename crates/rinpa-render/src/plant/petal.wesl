// A baked bloom, on a plant or a vine, with its petals cut and inked by their masks. An artist's bloom
// brings `own` values instead: the square root of its colour, then how far inside its petal's edge it is.

import package::plant::morph::morph;
import package::plant::paint::{bloom_texture, cut_out, mask_at, Paint, paint_of, ramp};
import package::plant::shed::{Head, Posed};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, desaturated, in_daylight, ink_line, ink_rim, mist_at, misted, misted_solid, pixels_from_zero, tinted_with};
import package::shared::random::{hash, unit_bytes};
import package::shared::texels::texel_at;

const FRAMES: u32 = 14u;
const MAX_REACH: f32 = 2.5;

struct HeadVertex {
    // Its number in the animation, its parent's in the next level, its mask, and its paint.
    @location(0) numbers: vec4u,
    // Its own and its parent's.
    @location(1) uvs: vec4f,
    // Its petal's depth, its petal's order or -1 if that stays, and its place on the petal laid flat.
    @location(2) petal: vec4f,
    @location(6) own: vec4f,
}

// The last word is a normal on a flattened octahedron, a byte to each axis.
fn baked_frame(vertex: u32, frame: u32) -> Posed {
    let words = textureLoad(bloom_texture, texel_at(vertex * FRAMES + frame), 0);
    let across = vec2f(vec2i(words.w >> 8u, (words.w << 24u) >> 24u)) / 127.0;
    let up = 1.0 - abs(across.x) - abs(across.y);
    let unfolded = across + select(vec2f(1.0), vec2f(-1.0), across >= vec2f(0.0)) * max(-up, 0.0);
    return Posed(vec3f(words.xyz) * (MAX_REACH / 32767.0), normalize(vec3f(unfolded.x, up, unfolded.y)));
}

fn baked_at(vertex: u32, bloom: f32) -> Posed {
    let at = bloom * f32(FRAMES - 1u);
    let frame = min(u32(at), FRAMES - 2u);
    let before = baked_frame(vertex, frame);
    let after = baked_frame(vertex, frame + 1u);
    return Posed(mix(before.position, after.position, at - f32(frame)), mix(before.normal, after.normal, at - f32(frame)));
}

fn attached_petal(vertex: HeadVertex, head: Head, bloom: f32) -> Posed {
    var baked = baked_at(vertex.numbers.x, bloom);
    if morph > 0.0 {
        let parent = baked_at(vertex.numbers.y, bloom);
        baked = Posed(mix(baked.position, parent.position, morph), mix(baked.normal, parent.normal, morph));
    }
    return Posed(head.position + head.axes * baked.position * head.size, head.axes * baked.normal);
}

struct PetalPoint {
    @builtin(position) clip: vec4f,
    // In the mask, then in the grain.
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    // N·L, N·V, sunlight past the host, and mist.
    @location(1) light: vec4f,
    // Depth, width of ink, and the cosine and sine of the turn of hue.
    @location(2) @interpolate(flat, either) tone: vec4f,
    // As `paint_of` takes it.
    @location(3) @interpolate(flat, either) paint: vec2u,
}

struct ModelledPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) uv: vec4f,
    @location(1) light: vec4f,
    @location(2) @interpolate(flat, either) tone: vec4f,
    // As `paint_of` takes it.
    @location(3) @interpolate(flat, either) paint: vec2u,
    @location(4) own: vec4f,
}

fn modelled_point(point: PetalPoint, own: vec4f) -> ModelledPoint {
    return ModelledPoint(point.clip, point.uv, point.light, point.tone, point.paint, own);
}

// `seeds` are the plant's, which turns its hue, and the head's.
fn petal_point(vertex: HeadVertex, posed: Posed, first_paint: u32, seeds: vec2u, ink_width: f32, sunlight: f32) -> PetalPoint {
    let position = posed.position;
    let normal = normalize(posed.normal);
    let uv = mix(vertex.uvs.xy, vertex.uvs.zw, morph);
    let own_grain = uv * vec2f(0.4, 0.22) + unit_bytes(hash(seeds.y + u32(abs(vertex.petal.y) * 1024.0))).yz;
    let light = vec4f(dot(normal, globals.look.sun), dot(normal, normalize(toward_eye(position))), sunlight, mist_at(position));
    let paint = vec2u(first_paint + vertex.numbers.w, vertex.numbers.z);
    let hue = (unit_bytes(hash(seeds.x)).x * 2.0 - 1.0) * paint_of(paint).hue_variety;
    let tone = vec4f(vertex.petal.x, ink_width, cos(hue), sin(hue));
    return PetalPoint(clip_from_local * vec4f(position, 1.0), vec4f(uv, own_grain), light, tone, paint);
}

fn turned_hue(color: vec3f, turn: vec2f) -> vec3f {
    let grey = vec3f(dot(color, vec3f(1.0 / 3.0)));
    return max(mix(grey, color, turn.x) + cross(vec3f(0.57735), color) * turn.y, vec3f(0.0));
}

// An artist's colour is laid on as the built-in ones are: deep at the throat, and thin at the tip.
fn own_color(own: vec3f, along: f32) -> vec3f {
    let root = mix(0.86 * own, mix(own, vec3f(0.97, 0.94, 0.9), 0.52), smoothstep(0.1, 1.15, along));
    return in_daylight(desaturated(root * root));
}

// The heart is deep in colour, and the backs of petals are pale.
fn paleness(point: PetalPoint, paint: Paint, front: bool, noise: vec2f) -> f32 {
    let depth = point.tone.x;
    return point.uv.y * (1.0 - 0.42 * depth) + (0.06 + 0.5 * paint.mottle) * noise.x + select(0.22 * (1.0 - depth), 0.0, front);
}

// `inked` is how much of the pixel is line.
fn lit_petal(point: PetalPoint, paint: Paint, albedo: vec3f, front: bool, noise: vec2f, inked: f32) -> vec3f {
    let facing = point.light.x * select(-1.0, 1.0, front) + globals.look.toon_noise * 2.0 * noise.x;
    let sunlight = min(bands_of(facing, paint.cut), saturate(2.5 * point.light.z - 0.75));
    return mix(tinted_with(albedo, sunlight, paint.shade_tint), mix(paint.ink, albedo * 0.35, 0.3), inked);
}

// Folds and broken veins.
fn petal_lines(point: PetalPoint, paint: Paint, noise: vec2f) -> f32 {
    let width = point.tone.y;
    let fold = ink_line(pixels_from_zero(point.light.y, point.light.y), width * paint.line) * saturate(1.5 - 8.0 * abs(point.light.y));
    if paint.veins == 0.0 {
        return 0.8 * fold;
    }
    let fan = (point.uv.x - 0.5) / (0.18 + 0.82 * point.uv.y) * paint.veins + 0.35 * noise.y;
    let vein_spacing = 1.0 / max(fwidth(fan), 1e-4);
    let vein = ink_line((fract(fan + 0.5) - 0.5) * vein_spacing, 0.6 * width) * smoothstep(3.0, 9.0, vein_spacing)
        * smoothstep(-0.15, 0.25, noise.x + 0.5 - point.uv.y);
    return max(0.8 * fold, 0.42 * vein);
}

// A streak like a spindle up the middle.
fn streak(point: PetalPoint, paint: Paint) -> f32 {
    if paint.streak == 0.0 {
        return 0.0;
    }
    let along = point.uv.y / paint.streak;
    let spindle = 0.26 * along * (1.0 - along) - abs(point.uv.x - 0.5) - 0.002;
    return saturate(pixels_from_zero(spindle, point.uv.x) + 0.5) * f32(spindle > -0.02);
}

fn spots(point: PetalPoint, paint: Paint) -> f32 {
    if paint.spots == 0.0 {
        return 0.0;
    }
    let at = point.uv.xy * vec2f(8.0, 17.0);
    let draws = unit_bytes(hash(u32(at.x) + 32u * u32(at.y)));
    let radius = 0.26 * saturate(paint.spots * 2.2 - draws.z - point.uv.y) * smoothstep(0.1, 0.25, point.uv.y);
    let inside = (radius - distance(fract(at), 0.28 + 0.44 * draws.xy)) / max(length(fwidth(at)), 1e-4);
    return saturate(inside + 0.5) * saturate(radius * 20.0);
}

fn masked_petal(point: PetalPoint, paint: Paint, front: bool, noise: vec2f, lines: f32, marks: f32) -> vec4f {
    // Grain makes each petal's edge its own.
    let mask = mask_at(point.uv.xy, paint.mask).x - 3.0 * point.uv.y * noise.y;
    let inside = pixels_from_zero(mask, mask);
    let width = point.tone.y * paint.line;
    let rim = ink_rim(max(inside, 0.0), width) * saturate(8.0 * width) * saturate(7.5 - mask);
    let albedo = mix(turned_hue(ramp(paint, paleness(point, paint, front, noise)), point.tone.zw), paint.mark, marks * f32(front));
    return cut_out(misted(lit_petal(point, paint, albedo, front, noise, max(rim, lines)), point.light.w), saturate(inside + 0.5));
}

fn detailed_petal(point: PetalPoint, front: bool) -> vec4f {
    let paint = paint_of(point.paint);
    let noise = grain_tile(point.uv.zw);
    return masked_petal(point, paint, front, noise, petal_lines(point, paint, noise), max(streak(point, paint), spots(point, paint)));
}

// For heads too small to show grain, folds or veins.
fn plain_petal(point: PetalPoint, front: bool) -> vec4f {
    let paint = paint_of(point.paint);
    return masked_petal(point, paint, front, vec2f(0.0), 0.0, streak(point, paint));
}

fn modelled_petal(point: PetalPoint, own: vec4f, front: bool) -> vec4f {
    let paint = paint_of(point.paint);
    let noise = grain_tile(point.uv.zw);
    let along = paleness(point, paint, front, noise);
    let albedo = turned_hue(select(ramp(paint, along), own_color(saturate(own.rgb), along), paint.is_own), point.tone.zw);
    let rim = ink_rim(pixels_from_zero(own.w, own.w), point.tone.y * paint.line);
    return misted_solid(lit_petal(point, paint, albedo, front, noise, max(rim, petal_lines(point, paint, noise))), point.light.w);
}
