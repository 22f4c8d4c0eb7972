// The caller's own objects, drawn into the shadow maps.

import package::shared::globals::clip_from_local;

@vertex
fn caster_vertex(
    @location(0) position: vec3f,
    @location(1) x_axis: vec3f,
    @location(2) y_axis: vec3f,
    @location(3) z_axis: vec3f,
    @location(4) origin: vec3f,
) -> @builtin(position) vec4f {
    return clip_from_local * vec4f(origin + mat3x3f(x_axis, y_axis, z_axis) * position, 1.0);
}
