// The shore, painted over the water's edge: a ripple inside it, a lip of earth, and a wash that bleeds
// outwards, with the stones' shadows on it.

import package::pond::pond::{clip_on_pond, pond, to_eye_from, waver_at};
import package::pond::shade::{shade_of_garden, shade_of_standing, shaded};
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, mist_at, pixels_from_zero, tinted};
import package::shared::shore::inside_shore;

struct BankPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn bank_vertex(@location(0) position: vec3f) -> BankPoint {
    return BankPoint(clip_on_pond(position, 1.5), position);
}

// As in `basin.rs`.
fn damp_width() -> f32 {
    return 0.5 * min(pond.widest / 1.8, 1.0);
}

fn laid_over(under: vec4f, color: vec3f, cover: f32) -> vec4f {
    return mix(under, vec4f(color, 1.0), cover);
}

fn lapping_at(gap: f32, stroke: f32, pixels_in_metre: f32) -> f32 {
    let nearest = (round(gap / 0.11 + pond.ring_phase) - pond.ring_phase) * 0.11;
    let width = 0.014 * saturate(1.0 - nearest / 0.26) * mix(1.0, saturate(0.55 + 2.5 * stroke), pond.inked);
    return max(ink_line((gap - nearest) * pixels_in_metre, width * pixels_in_metre), saturate((0.012 - gap) * pixels_in_metre + 0.5));
}

@fragment
fn bank_fragment(point: BankPoint) -> @location(0) vec4f {
    let position = point.position;
    let brim = inside_shore(position.xz);
    // From -1 in the water, through 0 at the shore, to 1 on land.
    let out = clamp(-brim / damp_width(), -1.0, 1.0);
    let worn = grain_tile(position.xz * 0.13) * pond.inked;
    let fine = grain_tile(position.zx * 0.7).x * pond.inked;

    // The water seems to lie below its brim, so a band of the far bank shows.
    let to_eye = to_eye_from(position);
    let lip = min(0.03, 0.02 * pond.widest) * (1.0 + worn.y);
    let pixels_in_metre = pixels_from_zero(1.0, brim);
    let seen = min(brim, inside_shore(position.xz - to_eye.xz * (lip / max(to_eye.y, 0.2))));
    let inside = seen - lip * max(0.9 + 2.2 * worn.x + 0.5 * fine, 0.1);
    let lapping = lapping_at(inside + 0.006 * waver_at(position.xz).x, worn.y, pixels_in_metre) * saturate(5.0 + 5.0 * out);
    let on_land = saturate(0.5 - inside * pixels_in_metre);
    var paint = vec4f(pond.foam, 1.0) * lapping * pond.foam_strength * (1.0 - on_land);

    // The wash is flat, with a ragged edge where its pigment has gathered.
    let bled = out + (0.9 * worn.x + 0.16 * fine) * (1.0 - out) * saturate(0.3 + 4.0 * out) - 0.42;
    let wash = saturate(0.5 - 0.7 * pixels_from_zero(bled, out)) * (0.3 + 0.1 * smoothstep(-0.12, 0.0, bled)) * pond.inked;
    paint = laid_over(paint, tinted(mix(pond.dark_pad, pond.pale_pad, 0.7), 1.0), wash * on_land);
    let edge = brim + 0.005 + lip * (0.7 + 1.2 * fine - worn.x) * pond.inked;
    let earth = mix(mix(pond.dark_pad, pond.stone, 0.3), pond.pale_pad, 0.15 + 0.5 * worn.x);
    paint = laid_over(paint, shaded(tinted(earth, 1.0), shade_of_garden(position)), on_land * saturate(1.5 + max(edge, brim) * pixels_in_metre));
    paint = laid_over(paint, globals.wash.color, 0.4 * on_land * shade_of_standing(position) * saturate(5.0 - 5.0 * out));
    return vec4f(mix(paint.rgb, globals.look.background * paint.a, mist_at(pond.middle + position)), paint.a);
}
