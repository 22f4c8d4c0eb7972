// Rocks: dark facets, each paler towards its top and cut with slanting strokes, between lines that swell and break. Moss lies
// on what faces up, and lichen is dotted along the edges.

import package::scenery::paint::scenery;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{mist_at, misted_solid};
import package::shared::pigment::{above_zero, dabs, inked_ground, pooled, solid_grain, with_lichen};
import package::shared::weather::{snow_depth, under_snow};

struct RockPoint {
    @builtin(position) clip: vec4f,
    // In units of its size, and then mist.
    @location(0) place: vec4f,
    // The last is how far it is from its facet's edge.
    @location(1) normal: vec4f,
    // Its height in its block and on its facet, and its tone.
    @location(2) own: vec3f,
}

@vertex
fn rock_vertex(@location(0) place: vec4f, @location(1) normal: vec4f, @location(2) own: vec3f) -> RockPoint {
    let position = scenery.center + place.xyz;
    return RockPoint(clip_from_local * vec4f(position, 1.0), vec4f(place.xyz / place.w, mist_at(position)), normal, own);
}

@fragment
fn rock_fragment(point: RockPoint) -> @location(0) vec4f {
    let normal = point.normal.xyz;
    let inset = point.normal.w;
    let level = normalize(vec3f(normal.z, 0.0, -normal.x) + 1e-4);
    let on_facet = point.place.xyz * mat2x3f(level, cross(normal, level));
    let broad = solid_grain(point.place.xyz * 0.3);
    let strokes = grain_tile(vec2f(dot(point.place.xyz, vec3f(1.5, 0.8, 1.1)), point.place.y * 0.3) + 0.12 * broad + 0.05 * point.own.z);
    let sunlight = select(0.3, dot(normal, globals.look.sun), globals.look.lit != 0u);

    // Washes run across the facets, so that it is one stone and not a heap of tiles.
    let tone = 0.3 + 0.14 * point.own.y + 0.75 * broad.x + 0.3 * strokes.x
        + 0.42 * (smoothstep(0.1, 0.9, point.own.x) - 0.6);
    let pool = pooled(tone - 0.42);
    var root = mix(scenery.rock_dark, scenery.rock_body, smoothstep(-0.1, 0.45, tone));
    root = mix(root, scenery.rock_light, 0.7 * pool.x - 0.25 * pool.y);
    let cut = smoothstep(0.0, 0.12, strokes.y - 0.36 + 0.16 * point.own.y + 0.4 * broad.y);
    root = mix(root, scenery.rock_dark, 0.5 * cut);
    let moss = smoothstep(-0.15, 0.4, 0.15 * normal.y + 1.3 * broad.y + 0.4 * strokes.x + 0.6 * point.own.x - 0.6);
    root = mix(root, mix(scenery.mound_deep, scenery.mound_body, 0.5 + 1.5 * broad.x), 0.8 * moss);
    var color = root * root;

    let width = 0.03 * saturate(2.6 * broad.y * broad.x + 1.2 * strokes.y - 0.35 * point.own.y + 0.2);
    let gilt = above_zero(0.006 * saturate(point.own.y * sunlight + 3.0 * broad.x - 0.9) - abs(inset - 0.008));
    color = mix(color, globals.look.gold, 0.3 * gilt);
    let line = above_zero(width - inset - 0.002);
    let ink = scenery.rock_dark * scenery.rock_dark * 0.6;
    let dab = dabs(on_facet * 13.0, min(0.9 * broad.y + 0.2 * point.own.y + 0.12 - 3.0 * inset, 0.4));
    let brushed = inked_ground(ink, max(max(0.85 - 1.1 * tone + 0.25 * cut, 0.08), max(0.92 * line, dab.x)));
    color = mix(with_lichen(mix(color, ink, line), scenery.lichen, dab), brushed, globals.look.brushwork);
    if globals.weather.lying > 0.0 {
        color = under_snow(color, snow_depth(0.35 * normal.y + 0.75 * point.own.x - 0.25, 1.5 * broad.y + 0.5 * strokes.x));
    }
    return misted_solid(color, point.place.w);
}
