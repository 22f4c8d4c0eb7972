// The background, drawn at the far plane after everything solid, so that it fills only what is left.

import package::shared::globals::globals;
import package::shared::screen::covering_corner;

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index).xy, 1.0, 1.0);
}

@fragment
fn backdrop_fragment() -> @location(0) vec4f {
    return vec4f(globals.look.background, globals.look.backdrop_alpha);
}
