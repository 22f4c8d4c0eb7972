// The damp bank: a wash that bleeds outwards from the shore, with the stones' shadows on it.

import package::pond::pond::{clip_on_pond, pond};
import package::pond::shade::shade_of_standing;
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::mist_at;

struct BankPoint {
    @builtin(position) clip: vec4f,
    // The last runs from 0 at the shore to 1 at the outer edge.
    @location(0) place: vec3f,
}

@vertex
fn bank_vertex(@location(0) place: vec3f) -> BankPoint {
    return BankPoint(clip_on_pond(vec3f(place.x, -0.005, place.y), 0.5), place);
}

@fragment
fn bank_fragment(point: BankPoint) -> @location(0) vec4f {
    let position = vec3f(point.place.x, 0.0, point.place.y);
    let out = point.place.z;
    let bled = out + (0.75 * grain_tile(position.xz * 0.13).x + 0.15 * grain_tile(position.zx * 0.8).x) * (1.0 - out);
    // Pigment gathers where a wash ends, as it dries.
    let wash = (1.0 - smoothstep(0.5, 0.56, bled)) * (0.14 + 0.5 * (1.0 - smoothstep(0.0, 0.4, bled)) + 0.1 * smoothstep(0.35, 0.52, bled));
    let moss = vec4f(mix(pond.dark_pad, pond.pale_pad, saturate(0.3 + 1.5 * bled)), 1.0) * wash * pond.inked;
    let shadow = vec4f(globals.wash.color, 1.0) * 0.45 * shade_of_standing(position) * saturate(5.0 - 5.0 * out);
    return (moss * (1.0 - shadow.a) + shadow) * (1.0 - mist_at(pond.middle + position));
}
