// Where the viewer is, in a perspective view or an orthographic one.

import package::shared::globals::globals;

// Its length is the distance that sets a thing's size in the picture.
fn toward_eye(position: vec3f) -> vec3f {
    return (globals.eye - position) * globals.perspective + globals.toward_viewer * globals.fixed_distance;
}

// How far the line of sight runs to reach a point.
fn sight_length(position: vec3f) -> f32 {
    let to_eye = globals.eye - position;
    return length(to_eye) * globals.perspective + dot(to_eye, globals.toward_viewer);
}
