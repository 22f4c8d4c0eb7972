// Treats, drawn into the picture of what lies beneath as small balls.

import package::pond::pond::{apparent_depth, clip_beneath, pond, square_corner, sunk_at, to_eye_from, veiled};
import package::shared::globals::globals;
import package::shared::light::{ink_rim, pixels_from_zero};

struct TreatPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) position: vec3f,
}

// `treat` is its position, and how much of it is left.
@vertex
fn treat_vertex(@builtin(vertex_index) index: u32, @location(0) treat: vec4f) -> TreatPoint {
    let to_eye = to_eye_from(treat.xyz);
    let right = normalize(cross(vec3f(0.0, 1.0, -1e-2), to_eye));
    let at = square_corner(index);
    let middle = treat.xyz * vec3f(1.0, apparent_depth(to_eye), 1.0);
    let position = middle + (right * at.x + cross(to_eye, right) * at.y) * pond.treat_radius * treat.w;
    return TreatPoint(clip_beneath(position, middle.y + pond.treat_radius), at, treat.xyz);
}

@fragment
fn treat_fragment(point: TreatPoint) -> @location(0) vec4f {
    let out = length(point.at);
    let inside = pixels_from_zero(1.0 - out, out);
    let color = pond.treat * (1.0 - 0.6 * pond.inked * ink_rim(inside - 0.5, 0.6 * globals.look.line_width));
    return vec4f(veiled(color, sunk_at(point.position)), 1.0) * saturate(inside);
}
