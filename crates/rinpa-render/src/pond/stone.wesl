// Stones, in two flat tones, some with a cap of moss.

import package::pond::pond::{clip_on_pond, inside_outline, pond, to_eye_from, with_edge};
import package::pond::shade::shade_of_garden;
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted};
import package::shared::weather::{snow_depth, under_snow};

struct StonePoint {
    @builtin(position) clip: vec4f,
    // Spread out from the top, so that paint does not streak down the sides; then the height, in metres and as a share.
    @location(0) place: vec4f,
    // How far inside the outline, and N·L.
    @location(1) facing: vec2f,
    // Its tone, the width of ink, sunlight and mist.
    @location(2) paint: vec4f,
}

// `own` is its tone and its height.
@vertex
fn stone_vertex(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) own: vec2f, @location(3) unrolled: vec2f) -> StonePoint {
    let local = pond.middle + position;
    let facing = vec2f(inside_outline(normal, to_eye_from(position)) + 0.018 - 0.008 * pond.soft_edges, dot(normal, globals.look.sun));
    let paint = vec4f(own.x, ink_width_on(3.0 * own.y, local), 1.0 - shade_of_garden(position), mist_at(local));
    return StonePoint(clip_on_pond(vec3f(position.x, max(position.y, -0.002), position.z), 2.0), vec4f(unrolled, position.y, position.y / own.y), facing, paint);
}

@fragment
fn stone_fragment(point: StonePoint) -> @location(0) vec4f {
    let tone = point.paint.x;
    let pooled = grain_tile(point.place.xy * 0.4 + tone * 7.0) * pond.inked;
    let height = point.place.w;

    // Ink is dropped into the wet paint at the foot.
    let rock = pond.stone * (0.7 + 0.6 * tone) * (1.0 - 0.7 * pond.inked * (1.0 - smoothstep(0.05, 0.5, height + 0.3 * pooled.y)));
    // Lichen is dotted on in patches, and the moss breaks into the same dots at its edge.
    let speckle = grain_tile(point.place.yx * 4.5).y;
    let mossy = height + 0.45 * pooled.x + 0.16 * speckle - 0.7 - 0.9 * smoothstep(0.3, 0.45, tone);
    let moss = mix(mix(pond.dark_pad, pond.pale_pad, 0.7), pond.stone, 0.25);
    let dots = speckle + 0.6 * pooled.y - 0.78;
    // The planes that face the sun most are a flat tone paler.
    let turned = point.facing.y + 0.15 * pooled.x - 0.68;
    let planed = rock * (0.78 + 0.2 * pooled.x + 0.42 * saturate(pixels_from_zero(turned, turned) + 0.5));
    let dotted = mix(planed, pond.stone * 2.0, 0.6 * saturate(pixels_from_zero(dots, dots) + 0.5));
    let albedo = mix(rock, mix(dotted, moss, saturate(pixels_from_zero(mossy, mossy) + 0.5)), pond.inked);
    let paint = tinted(albedo, 0.35 + 0.65 * bands_of(point.facing.y + 0.1 * pooled.x, 0.3) * point.paint.z);
    let inside = min(pixels_from_zero(point.facing.x, point.facing.x), pixels_from_zero(point.place.z, point.place.z));
    let ink = mix(globals.look.line_color, pond.stone, 0.16);
    let color = mix(under_snow(paint, snow_depth(height - 0.1, 0.5 * pooled.y)), ink, 0.9 * pond.inked * ink_rim(inside - 0.5 * pond.soft_edges, 1.3 * point.paint.y));
    let edged = with_edge(misted(color, point.paint.w), inside, 1.0);
    // What lies outside the outline must not hide what is drawn later.
    if edged.a == 0.0 {
        discard;
    }
    return edged;
}
