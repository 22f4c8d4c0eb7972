// The background, drawn at the far plane after everything solid, so that it fills only what is left.

import package::shared::screen::covering_corner;
import package::shared::sky::backdrop_at;

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index).xy, 1.0, 1.0);
}

@fragment
fn backdrop_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return backdrop_at(position.xy);
}
