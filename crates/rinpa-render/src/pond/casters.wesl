// Draws pads, lotuses and stones into the heights' texture, as flat outlines. See `shade.wesl`.

import package::pond::floating::{Floating, gap_from, PAD, Surround, surround_corner};
import package::pond::pond::{clip_of_heights, pond, square_corner};

// Wide enough for filtering to give back a clean edge.
fn ramp_width() -> f32 {
    return max(5.0 * pond.heights_texel, 0.04);
}

@vertex
fn caster_vertex(@builtin(vertex_index) index: u32, thing: Floating) -> Surround {
    let at = surround_corner(thing, square_corner(index), 0.5 * ramp_width());
    return Surround(clip_of_heights(vec3f(at.z, thing.size.z, at.w)), at, thing.size, thing.own);
}

@fragment
fn caster_fragment(point: Surround) -> @location(0) vec4f {
    let ramp = saturate(0.5 - gap_from(point.own, point.size.xy, point.at.xy) / ramp_width());
    return select(vec4f(0.0, 0.0, 0.0, ramp), vec4f(0.0, 0.0, ramp, 0.0), point.own.y == PAD);
}
