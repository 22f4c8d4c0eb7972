// Copies the picture to a target that does not encode sRGB by itself.

import package::shared::screen::covering_corner;

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn finish_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn finish_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2u(position.xy), 0);
    let curved = 1.055 * pow(color.rgb, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curved, color.rgb * 12.92, color.rgb <= vec3f(0.0031308)), color.a);
}
