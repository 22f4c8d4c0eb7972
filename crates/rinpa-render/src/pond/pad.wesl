import package::pond::floating::{afloat, Floating, pad_point};
import package::pond::pond::{clip_on_pond, pond, with_edge};
import package::pond::shade::{shade_of_garden, shade_of_standing, shaded};
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted};
import package::shared::random::{hash, unit_bytes};

const SPOKES: f32 = 11.0;

struct PadPoint {
    @builtin(position) clip: vec4f,
    // From the fork of the notch, in radii; then how far round and how far out.
    @location(0) place: vec4f,
    @location(1) position: vec3f,
    @location(2) @interpolate(flat, either) draws: vec4f,
    // The width of ink, mist, and the garden's shade.
    @location(3) paint: vec3f,
}

@vertex
fn pad_vertex(@location(0) grid: vec2f, pad: Floating) -> PadPoint {
    let own = pad_point(pad.own.x, grid.x, grid.y);
    let position = afloat(pad, own);
    let local = pond.middle + position;
    let paint = vec3f(ink_width_on(pad.size.x, local), mist_at(local), shade_of_garden(position));
    let place = vec4f(own.x - 0.1, own.z, grid.x * grid.y, grid.y);
    return PadPoint(clip_on_pond(position, 2.0), place, position, unit_bytes(hash(pad.own.x)), paint);
}

@fragment
fn pad_fragment(point: PadPoint) -> @location(0) vec4f {
    let out = point.place.w;
    let around = point.place.z / max(out, 1e-3);
    let width = point.paint.x;
    let from_notch = min(point.place.z, out - point.place.z);
    let inside = min(pixels_from_zero(1.0 - out, out), pixels_from_zero(from_notch, from_notch));

    // Each spoke wanders a little, and forks before the rim.
    let pooled = grain_tile(point.place.xy * 0.075 + point.draws.zw);
    let between = fract(around * SPOKES + 0.12 * pooled.y * out) - 0.5;
    let fork = 0.27 * smoothstep(0.5, 1.15, out);
    let spoke_gap = 1.0 / max(length(vec2f(dpdx(around), dpdy(around))) * SPOKES, 1e-4);
    let spokes = ink_line((abs(between) - fork * pond.inked) * spoke_gap, width * (1.5 - out)) * smoothstep(2.0, 7.0, spoke_gap);

    // Paler paint is dropped into the wet leaf, and an old one yellows from its edge.
    let tone = point.draws.x * 0.8 + pond.inked * 0.45 * pooled.x + 0.1;
    let fresh = mix(pond.dark_pad, pond.pale_pad, saturate(tone) * (0.7 + 0.3 * saturate(tone)));
    let age = pond.inked * smoothstep(0.72, 1.0, point.draws.y) * smoothstep(0.35, 1.1, out + 0.9 * pooled.y);
    let leaf = mix(fresh, mix(pond.heart, pond.pale_pad, 0.62), 0.6 * age);
    let rim_edge = out - 0.9 + 0.07 * pond.inked * pooled.x;
    let rim = saturate(pixels_from_zero(rim_edge, out) * mix(1.0, 0.3, pond.inked) + 0.5);
    let veined = mix(leaf * (1.0 - 0.27 * rim), mix(leaf * 0.7, pond.pale_pad * 1.35, pond.inked), 0.36 * spokes * (1.0 - 0.7 * rim));
    let paint = shaded(tinted(veined, 1.0), max(shade_of_standing(point.position), point.paint.z));
    let inked = mix(paint, mix(pond.dark_pad * 0.5, globals.look.line_color, 0.2), 0.85 * pond.inked * ink_rim(inside - 0.5 * pond.soft_edges, width));
    return with_edge(misted(inked, point.paint.y), inside, 1.0);
}
