// Rocks: dark facets, each paler towards its top and cut with slanting strokes, between lines that swell and break. Moss lies
// on what faces up, and lichen is dotted along the edges.

import package::scenery::paint::scenery;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{mist_at, misted_solid};
import package::shared::pigment::{above_zero, dabs, inked_ground, pooled, solid_grain, with_lichen};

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
    let broad = solid_grain(point.place.xyz * 0.42);
    let strokes = grain_tile(vec2f(on_facet.x * 2.2 + on_facet.y * 1.1, on_facet.y * 0.3) + point.own.z);
    let sunlight = select(0.3, dot(normal, globals.look.sun), globals.look.lit != 0u);

    let tone = 0.3 + 0.2 * sunlight + 0.3 * point.own.y + 0.35 * (point.own.z - 0.5) + 0.5 * broad.x + 0.3 * strokes.x
        - 0.5 * (1.0 - smoothstep(0.0, 0.3, point.own.x));
    let pool = pooled(tone - 0.56);
    var root = mix(scenery.rock_dark, scenery.rock_body, smoothstep(0.0, 0.6, tone));
    root = mix(root, scenery.rock_light, 0.75 * pool.x - 0.3 * pool.y);
    let cut = above_zero(strokes.y - 0.34 + 0.16 * point.own.y + 0.4 * broad.y);
    root = mix(root, scenery.rock_dark, 0.65 * cut);
    let moss = pooled(normal.y + 1.5 * broad.y + 0.3 * broad.x - 0.82);
    root = mix(root, mix(scenery.mound_body, scenery.mound_deep, moss.y), saturate(2.0 * moss.x));
    var color = root * root;

    let width = 0.016 * saturate(0.45 + 2.2 * broad.x - 0.25 * point.own.y);
    let gilt = above_zero(0.016 * saturate(point.own.y * sunlight - 1.6 * broad.x - 0.1) - abs(inset - width - 0.006));
    color = mix(color, globals.look.gold, 0.55 * gilt * (1.0 - globals.look.brushwork));
    let line = above_zero(width - inset - 0.001);
    let ink = scenery.rock_dark * scenery.rock_dark * 0.4;
    let dab = dabs(on_facet * 17.0, 0.5 + 2.4 * broad.y - 11.0 * inset);
    let brushed = inked_ground(ink, max(max(0.85 - 1.1 * tone + 0.25 * cut, 0.08), max(0.92 * line, dab.x)));
    return misted_solid(mix(with_lichen(mix(color, ink, line), scenery.lichen, dab), brushed, globals.look.brushwork), point.place.w);
}
