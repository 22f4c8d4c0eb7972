// Koi, drawn into the picture of what lies beneath. It has one sample a pixel, so they smooth their own edges.

import package::pond::body::{DRIVES_TEXEL, koi_texel, KoiVertex, placed_on, SIZE_TEXEL};
import package::pond::coat::{body_color, coat_of, fin_color};
import package::pond::pond::{apparent_depth, clip_beneath, clip_of_heights, pond, to_eye_from, veiled, waver_at};
import package::pond::shade::{shade_beneath, shaded};
import package::shared::globals::globals;
import package::shared::light::{bands_of, desaturated, ink_rim, ink_width_on, pixels_from_zero, tinted};

const BODY: u32 = 0u;
const DORSAL: u32 = 2u;

// How far inside the outline a point of a round body is, as a share of its radius. It changes evenly
// across the picture, which N·V does not.
fn inside_outline(normal: vec3f, to_viewer: vec3f) -> f32 {
    let facing = dot(normal, to_viewer);
    return sign(facing) * (1.0 - sqrt(max(1.0 - facing * facing, 0.0))) - 0.02;
}

struct KoiShadowPoint {
    @builtin(position) clip: vec4f,
    // Its cover, and its height as a share of the pond's depth.
    @location(0) shadow: vec2f,
}

@vertex
fn koi_shadow_vertex(vertex: KoiVertex, @builtin(instance_index) koi: u32) -> KoiShadowPoint {
    let placed = placed_on(koi, vertex);
    let to_sun = normalize(vec3f(0.5 * pond.shear.x, 1.0, 0.5 * pond.shear.y));
    let of_fin = 0.5 - 0.3 * vertex.uv.y * vertex.uv.y;
    let cover = select(of_fin, inside_outline(placed.normal, to_sun) * mix(7.0, 3.0, pond.inked), vertex.part == BODY);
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
    // How far inside the outline, N·L, and the width of ink.
    @location(2) paint: vec3f,
    // Its row and the part.
    @location(3) @interpolate(flat, either) own: vec2u,
}

@vertex
fn koi_vertex(vertex: KoiVertex, @builtin(instance_index) koi: u32) -> KoiPoint {
    let placed = placed_on(koi, vertex);
    let size = koi_texel(koi, SIZE_TEXEL).x;
    // Water flattens what is in it. The body is spared some of that, or it would be a line from the bank.
    let flattened = apparent_depth(to_eye_from(placed.spine * vec3f(1.0, 0.0, 1.0)));
    let squash = vec3f(1.0, mix(flattened, 1.0, 0.25), 1.0);
    let seen = placed.spine * vec3f(1.0, flattened, 1.0) + placed.offset * squash;
    // Fins lie wholly under or over their own body, so that its soft edge blends with them.
    let layer = select(select(-0.1, 0.02, vertex.part == DORSAL), 0.0, vertex.part == BODY);
    let paint = vec3f(inside_outline(normalize(placed.normal / squash), to_eye_from(seen)), dot(placed.normal, globals.look.sun), ink_width_on(0.4 * size, pond.middle + seen));
    let position = vec4f(placed.spine + placed.offset, placed.spine.y);
    return KoiPoint(clip_beneath(seen, seen.y + layer * size), position, vertex.uv, paint, vec2u(koi, vertex.part));
}

@fragment
fn koi_fragment(point: KoiPoint) -> @location(0) vec4f {
    let coat = coat_of(point.own.x);
    let width = point.paint.z;
    let inside = pixels_from_zero(point.paint.x, point.paint.x);
    let body = body_color(coat, point.uv, koi_texel(point.own.x, DRIVES_TEXEL).x, 0.8 * width);
    let sunlight = mix(bands_of(point.paint.y, 0.35), smoothstep(0.0, 0.75, point.paint.y), pond.inked);
    let ink = mix(globals.look.line_color, select(coat.fins, body, point.own.y == BODY), 0.12);
    let painted = mix(tinted(body, sunlight), ink, 0.8 * pond.inked * ink_rim(inside - 0.5, width));
    var fin = fin_color(coat, point.uv.xy, 0.8 * width);
    // The dorsal fin is a veil over the markings, with a line along its edge.
    let crest = ink_rim(pixels_from_zero(1.0 - point.uv.y, point.uv.y) - 1.0, 0.7 * width);
    if point.own.y == DORSAL {
        fin = vec4f(mix(fin.rgb, ink, 0.7 * crest * pond.inked), fin.a * mix(0.45 * smoothstep(-0.2, 0.7, point.uv.y), 0.8, crest));
    }
    // The body fades into the tail.
    let paint = select(vec4f(tinted(fin.rgb, 1.0), fin.a), vec4f(painted, saturate(inside) * (1.0 - smoothstep(0.76, 0.83, point.uv.x))), point.own.y == BODY);
    let shade = shade_beneath(point.position.xyz, point.position.w, waver_at(point.position.xz));
    if paint.a == 0.0 {
        discard;
    }
    return vec4f(veiled(shaded(desaturated(paint.rgb) * pond.koi_light, 0.8 * shade), point.position.xwz), 1.0) * paint.a;
}
