import package::pond::floating::{afloat, Floating, lotus_shut, turned_by};
import package::pond::pond::{clip_on_pond, pond, with_edge};
import package::pond::shade::shade_of_garden;
import package::shared::globals::globals;
import package::shared::light::{bands_of, ink_line, ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted_with};
import package::shared::random::{hash, TAU, unit_bytes};

struct LotusVertex {
    @location(0) open: vec3f,
    @location(1) cupped: vec3f,
    @location(2) normal: vec3f,
    // From the midrib, along it, half the petal's width there, and its ring.
    @location(3) place: vec4f,
}

struct LotusPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec4f,
    @location(1) facing: f32,
    // How pale it is, the width of ink, sunlight and mist.
    @location(2) @interpolate(flat, either) paint: vec4f,
}

@vertex
fn lotus_vertex(vertex: LotusVertex, lotus: Floating) -> LotusPoint {
    let draws = unit_bytes(hash(lotus.own.x));
    let shut = lotus_shut(lotus.own.x) + 0.03 * sin(pond.breath + TAU * draws.y + vertex.place.w) + 0.12 * lotus.size.w;
    let position = afloat(lotus, mix(vertex.open, vertex.cupped, saturate(shut)));
    let normal = vec3f(turned_by(lotus.turn, vertex.normal.xz), vertex.normal.y).xzy;
    let middle = vec3f(lotus.place.x, lotus.size.z, lotus.place.y);
    let local = pond.middle + middle;
    let paint = vec4f(draws.z, ink_width_on(lotus.size.x, local), 1.0 - shade_of_garden(middle), mist_at(local));
    return LotusPoint(clip_on_pond(position, 3.0), vertex.place, dot(normal, globals.look.sun), paint);
}

@fragment
fn lotus_fragment(point: LotusPoint) -> @location(0) vec4f {
    let across = clamp(point.place.x / max(point.place.z, 1e-3), -1.0, 1.0);
    let along = saturate(point.place.y);
    let ring = point.place.w;
    let width = point.paint.y;
    let from_sides = point.place.z + vec2f(point.place.x, -point.place.x);
    let inside = min(pixels_from_zero(from_sides.x, from_sides.x), pixels_from_zero(from_sides.y, from_sides.y));
    let softness = saturate(2.0 * width - 0.3);
    let rim = ink_rim(inside - 0.5 * softness * pond.soft_edges, width);
    let vein_gap = 1.0 / max(fwidth(across * 2.5), 1e-4);
    let veins = ink_line((fract(across * 2.5 + 0.5) - 0.5) * vein_gap, 0.8 * width) * smoothstep(2.5, 6.0, vein_gap);

    // Tips are lit, and the outer rings are paler.
    let lit = smoothstep(0.28, 1.0, along + 0.1 * across * across + 0.05 * ring + 0.26 * (point.paint.x - 0.25));
    let root = mix(sqrt(pond.petal_base), sqrt(pond.petal_tip), lit);
    let petal = mix(root * root, pond.petal_base, 0.3 * pond.inked * veins * (1.0 - along * along));
    let albedo = select(petal, mix(pond.heart * 0.8, sqrt(pond.heart), along * along), ring < -0.5);
    let sunlight = bands_of(abs(point.facing), 0.42) * point.paint.z;
    let ink = mix(select(pond.petal_base, pond.heart, ring < -0.5) * mix(0.85, 0.5, pond.inked), globals.look.line_color, 0.2 * pond.inked * f32(ring > -0.5));
    let color = tinted_with(albedo, sunlight, mix(globals.look.light_tint, globals.look.shade_tint * sqrt(pond.petal_base), 0.4));
    return with_edge(misted(mix(color, ink, 0.8 * rim), point.paint.w), inside, softness);
}
