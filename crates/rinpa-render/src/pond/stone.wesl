import package::pond::pond::{clip_on_pond, pond, to_eye_from};
import package::pond::shade::shade_of_garden;
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, ink_line, ink_rim, ink_width_on, mist_at, misted, pixels_from_zero, tinted};

struct StonePoint {
    @builtin(position) clip: vec4f,
    // The last is the height as a share of the stone's.
    @location(0) position: vec4f,
    // The last falls evenly to 0 at the outline.
    @location(1) normal: vec4f,
    // Its tone, the width of ink, sunlight and mist.
    @location(2) paint: vec4f,
    // Spread out from the top, so that paint does not streak down the sides.
    @location(3) unrolled: vec2f,
}

// `own` is its tone and its height.
@vertex
fn stone_vertex(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) own: vec2f, @location(3) unrolled: vec2f) -> StonePoint {
    let local = pond.middle + position;
    let facing = dot(normal, to_eye_from(position));
    let paint = vec4f(own.x, ink_width_on(3.0 * own.y, local), 1.0 - shade_of_garden(position), mist_at(local));
    return StonePoint(clip_on_pond(position, 2.0), vec4f(position, (position.y + 0.008) / own.y), vec4f(normal, facing * abs(facing)), paint, unrolled);
}

@fragment
fn stone_fragment(point: StonePoint) -> @location(0) vec4f {
    let normal = normalize(point.normal.xyz);
    let on_stone = point.unrolled;
    let pooled = grain_tile(on_stone * 0.55 + point.paint.x * 7.0) * pond.inked;
    let fine = grain_tile(on_stone * 2.3) * pond.inked;
    let height = point.position.w;
    let width = point.paint.y;

    // Dark and wet at the foot, with moss dropped into the paint on top.
    let rock = pond.stone * (0.62 + 0.75 * point.paint.x) * (0.62 + 0.5 * smoothstep(0.15, 0.5, height + 0.7 * pooled.x));
    let mossy = pooled.x + 0.25 * fine.x + 0.5 * (normal.y - 0.7) + 0.6 * (0.25 - point.paint.x);
    let albedo = mix(rock, mix(pond.dark_pad, pond.pale_pad, 0.3), 0.75 * pond.inked * (0.65 * smoothstep(0.0, 0.06, mossy) + 0.35 * smoothstep(0.0, 0.5, mossy)));
    let facing = dot(normal, globals.look.sun) + 0.06 * fine.x;
    let paint = tinted(albedo, (0.3 + 0.7 * bands_of(facing, 0.45) * point.paint.z));
    let crease = ink_line(pixels_from_zero(facing - 0.45, facing), width * saturate(3.0 * pooled.y + 0.3));
    let outline = max(ink_rim(pixels_from_zero(point.normal.w, point.normal.w), 1.3 * width), ink_rim(pixels_from_zero(height, height), 0.6 * width));
    let ink = mix(globals.look.line_color, pond.stone, 0.15);
    return vec4f(misted(mix(paint, ink, pond.inked * max(0.9 * outline, 0.55 * crease)), point.paint.w), 1.0);
}
