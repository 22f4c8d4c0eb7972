// The floor, as each ray through the surface would find it. It is all soft, so it is drawn at half size.

import package::pond::pond::{apparent_depth, clip_beneath, pond, square_corner, to_eye_from, waver_at};
import package::pond::shade::{shade_beneath, shaded};
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::tinted;
import package::shared::shore::inside_shore;

struct FloorPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

// It overhangs the shore, so that filtering finds no edge.
@vertex
fn floor_vertex(@builtin(vertex_index) index: u32) -> FloorPoint {
    let place = square_corner(index) * globals.terrain.shore_reach;
    return FloorPoint(clip_beneath(vec3f(place.x, 0.0, place.y), 0.0), place);
}

// The twin of `Shore::depth_at`.
fn depth_at(inside: f32) -> f32 {
    let short = 1.0 - saturate(inside / pond.widest);
    return pond.depth * (1.0 - short * short * short);
}

// Thin pigment in the shallows and thick in the deep, which pools as it dries.
fn floor_color(place: vec2f, out_in_pond: f32) -> vec3f {
    let pooled = pond.inked * grain_tile(place * 0.11).x;
    let deep = smoothstep(-0.05, 1.0, out_in_pond + 0.3 * pooled * saturate(4.0 * out_in_pond));
    let thick = mix(0.15 + 0.5 * deep, deep, pond.inked);
    let bed = 1.0 + 0.3 * pond.inked * saturate(1.0 - 5.0 * (out_in_pond + 0.15 * pooled));
    return mix(pond.shallows * bed, pond.deeps, thick * (1.4 - 0.4 * thick));
}

@fragment
fn floor_fragment(point: FloorPoint) -> @location(0) vec4f {
    let to_eye = to_eye_from(vec3f(point.place.x, 0.0, point.place.y));
    let slant = to_eye.xz * (apparent_depth(to_eye) / max(to_eye.y, 0.02));
    let inside = inside_shore(point.place);
    let depth = depth_at(inside_shore(point.place - 0.8 * slant * depth_at(inside)));
    let on_floor = point.place - slant * depth;
    let shade = shade_beneath(vec3f(on_floor.x, -depth, on_floor.y), -depth, waver_at(point.place));
    let color = shaded(tinted(floor_color(on_floor, inside / pond.widest), 1.0), shade);
    // From a low angle the surface mirrors the sky.
    let glancing = saturate(1.0 - to_eye.y) * (1.0 - to_eye.y);
    let sky = mix(pond.shallows, vec3f(globals.look.background.b), 0.25);
    return vec4f(mix(color, sky, 0.6 * glancing * glancing * glancing), 1.0);
}
