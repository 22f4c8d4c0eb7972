// One level stroke of a reflection, pointed at both ends, which slides a little with the water.

import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{mist_at, pixels_from_zero};

struct ReflectionPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

@vertex
fn reflection_vertex(@builtin(vertex_index) index: u32, @location(0) stroke: vec4f, @location(1) color: vec4f) -> ReflectionPoint {
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
    let to_eye = toward_eye(stroke.xyz);
    let ahead = normalize(vec3f(to_eye.x, 0.0, to_eye.z + 1e-6));
    let own = stroke.xz / globals.look.span * 40.0;
    let waver = sin(globals.wind.flutter + dot(own, ahead.xz) * 1.7 + vec2f(0.0, 1.3 * dot(own, vec2f(ahead.z, -ahead.x))));
    let along = (corner.x * (0.7 + 0.15 * waver.y) + 0.25 * waver.x) * stroke.w;
    // From straight above there is no reflection to see.
    let slant = saturate(3.0 - 3.2 * normalize(to_eye).y);
    let position = stroke.xyz + vec3f(ahead.z, 0.0, -ahead.x) * along + ahead * (corner.y * 0.16 * stroke.w);
    let clip = clip_from_local * vec4f(position + to_eye * min(9e-6 * length(to_eye), 0.015), 1.0);
    return ReflectionPoint(clip, corner, vec4f(color.rgb, 1.0) * color.a * 0.5 * slant * (1.0 - mist_at(stroke.xyz)));
}

@fragment
fn reflection_fragment(point: ReflectionPoint) -> @location(0) vec4f {
    let inside = 0.8 * (1.0 - point.at.x * point.at.x) - abs(point.at.y);
    return point.color * saturate(pixels_from_zero(inside, point.at.y) + 0.5) * saturate(4.0 - 4.0 * abs(point.at.x));
}
