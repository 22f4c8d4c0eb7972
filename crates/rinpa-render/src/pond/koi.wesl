// Koi, drawn into the picture of what lies beneath. It has one sample a pixel, so they smooth their own edges.

import package::pond::body::{BODY, DORSAL, KoiVertex, placed_on, TAIL};
import package::pond::coat::{body_color, Coat, fin_color, place_in_cell};
import package::pond::pond::{apparent_depth, clip_beneath, clip_of_heights, inside_outline, pond, sunk_at, to_eye_from, veiled, waver_at};
import package::pond::shade::{shade_beneath, shaded};
import package::shared::globals::globals;
import package::shared::light::{bands_of, ink_line, ink_rim, ink_width_on, pixels_from_zero, tinted};

// Bodies and fins take different branches, and the pixels that share a derivative share a triangle.
diagnostic(off, derivative_uniformity);

// As in `koi.rs`.
struct Koi {
    @builtin(instance_index) row: u32,
    @location(7) drives: vec4f,
    @location(8) size: vec3f,
    @location(9) cell: vec4f,
    // With the net, the sheen, and how much the fins are stained.
    @location(10) skin: vec4f,
    @location(11) blotch: vec4f,
    @location(12) stain: vec4f,
    @location(13) accent: vec3f,
    @location(14) fins: vec3f,
}

struct KoiShadowPoint {
    @builtin(position) clip: vec4f,
    // Its cover, and its height as a share of the pond's depth.
    @location(0) shadow: vec2f,
}

@vertex
fn koi_shadow_vertex(vertex: KoiVertex, koi: Koi) -> KoiShadowPoint {
    let placed = placed_on(koi.row, koi.drives, koi.size, vertex);
    let to_sun = normalize(vec3f(0.5 * pond.shear.x, 1.0, 0.5 * pond.shear.y));
    let of_fin = 0.55 * min(1.0 - vertex.uv.y * vertex.uv.y, 1.0 - vertex.uv.x * vertex.uv.x);
    let cover = select(of_fin, 3.0 * inside_outline(placed.normal, to_sun), vertex.part == BODY);
    return KoiShadowPoint(clip_of_heights(placed.spine + placed.offset), vec2f(cover, 1.0 + placed.spine.y / pond.depth));
}

@fragment
fn koi_shadow_fragment(point: KoiShadowPoint) -> @location(0) vec4f {
    return vec4f(1.0, point.shadow.y, 0.0, 1.0) * saturate(point.shadow.x);
}

struct KoiPoint {
    @builtin(position) clip: vec4f,
    // The last is the spine's height.
    @location(0) position: vec4f,
    @location(1) uv: vec3f,
    // How far inside the outline, N·L, and the place in the markings' texture.
    @location(2) paint: vec4f,
    @location(3) sunk: f32,
    @location(4) @interpolate(flat, either) part: u32,
    // The width of ink, and the mouth.
    @location(5) @interpolate(flat, either) own: vec2f,
    // The skin and its patches, or a fin and its stain.
    @location(6) @interpolate(flat, either) under: vec4f,
    @location(7) @interpolate(flat, either) over: vec4f,
    @location(8) @interpolate(flat, either) accent: vec3f,
}

@vertex
fn koi_vertex(given: KoiVertex, koi: Koi) -> KoiPoint {
    var vertex = given;
    var placed = placed_on(koi.row, koi.drives, koi.size, vertex);
    let to_eye = to_eye_from(placed.spine * vec3f(1.0, 0.0, 1.0));
    if vertex.part == TAIL {
        // It leans to be seen from above, and stands up to be seen from the bank.
        vertex.offset = mix(vec3f(0.0, 1.3, 0.1) * vertex.offset.z, vertex.offset, smoothstep(0.25, 0.85, to_eye.y));
        placed = placed_on(koi.row, koi.drives, koi.size, vertex);
    }
    // Water flattens what is in it. The body is spared most of that, or it would be a line from the bank.
    let flattened = apparent_depth(to_eye);
    let squash = vec3f(1.0, mix(flattened, 1.0, 0.55), 1.0);
    // On flat water a painter tips each koi up, to show its back.
    let away = -normalize(to_eye.xz + 1e-6);
    let tipped = f32(pond.is_flat) * dot(placed.offset.xz, away) * (1.0 - to_eye.y);
    let seen = placed.spine * vec3f(1.0, flattened, 1.0) + placed.offset * squash + vec3f(away.x, 0.0, away.y) * (1.5 * tipped);
    let as_tipped = normalize(vec3f(to_eye.x, to_eye.y * (1.0 + 1.5 * f32(pond.is_flat) * (1.0 - to_eye.y)), to_eye.z));
    // Fins lie wholly under or over their own body, so that its soft edge blends with them.
    let is_body = vertex.part == BODY;
    let layer = select(select(-0.04, 0.02, vertex.part == DORSAL), 0.0, is_body);
    let in_texture = koi.cell.xy + koi.cell.zw * clamp(place_in_cell(vertex.uv), vec2f(0.008, 0.02), vec2f(0.99, 0.98));
    return KoiPoint(
        clip_beneath(seen, seen.y + layer * koi.size.x),
        vec4f(placed.spine + placed.offset, placed.spine.y),
        vertex.uv,
        vec4f(inside_outline(normalize(placed.normal / squash), as_tipped), dot(placed.normal, globals.look.sun), in_texture),
        // Flat water takes the tail, and leaves the head clear.
        sunk_at(placed.spine) * mix(1.0, select(1.3, 0.15 + 1.5 * vertex.uv.x, is_body), f32(pond.is_flat)),
        vertex.part,
        vec2f(ink_width_on(0.4 * koi.size.x, pond.middle + seen), koi.drives.x),
        select(vec4f(koi.fins, 0.0), koi.skin, is_body),
        select(koi.stain, koi.blotch, is_body),
        koi.accent,
    );
}

fn painted_body(point: KoiPoint) -> vec4f {
    let inside = pixels_from_zero(point.paint.x, point.paint.x);
    let coat = Coat(point.under.rgb, point.under.a, point.over.rgb, point.over.a, point.accent);
    let body = body_color(coat, point.uv, point.paint.zw, point.own.y, 0.8 * point.own.x);
    var color = tinted(body, smoothstep(0.0, 0.75, point.paint.y));
    if pond.inked == 0.0 {
        color = tinted(body, bands_of(point.paint.y, 0.35));
    }
    let ink = mix(globals.look.line_color, body, 0.12);
    // The body fades into the tail.
    let opacity = saturate(inside) * (1.0 - smoothstep(0.76, 0.83, point.uv.x));
    return vec4f(mix(color, ink, 0.8 * pond.inked * ink_rim(inside - 0.5, point.own.x)), opacity);
}

fn painted_fin(point: KoiPoint) -> vec4f {
    let fin = fin_color(point.under.rgb, point.over, point.uv.xy, 0.8 * point.own.x);
    if point.part != DORSAL {
        return vec4f(tinted(fin.rgb, 1.0), fin.a);
    }
    // This one is only a veil over the markings, with a line along its crest.
    let crest = pond.inked * ink_line(pixels_from_zero(0.88 - point.uv.y, point.uv.y), 0.7 * point.own.x) * saturate(4.0 - 4.0 * abs(point.uv.x));
    return vec4f(mix(tinted(fin.rgb, 0.5), globals.look.line_color, 0.8 * crest), max(fin.a * 0.55 * saturate(point.uv.y), 0.6 * crest));
}

@fragment
fn koi_fragment(point: KoiPoint) -> @location(0) vec4f {
    var paint = vec4f(0.0);
    if point.part != BODY {
        paint = painted_fin(point);
    } else if point.paint.x + fwidth(point.paint.x) * 2.0 > 0.0 {
        paint = painted_body(point);
    }
    let waver = waver_at(point.position.xz);
    if paint.a == 0.0 {
        discard;
    }
    let shade = shade_beneath(point.position.xyz, point.position.w, waver);
    return vec4f(veiled(shaded(paint.rgb * pond.koi_light, shade), point.sunk), 1.0) * paint.a;
}
