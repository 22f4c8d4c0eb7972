// Bind group 1 of the scenery. The mounds' and the rocks' colours are square roots, so that they mix as pigments look.

import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};

struct SceneryPaint {
    center: vec3f,
    // How far the swirls have flowed, as an angle.
    flow: f32,
    mound_deep: vec3f,
    // How plain they are.
    swirls: f32,
    mound_body: vec3f,
    mound_pale: vec3f,
    rock_dark: vec3f,
    rock_body: vec3f,
    rock_light: vec3f,
    lichen: vec3f,
    swirl: vec3f,
}

@group(1) @binding(0) var<uniform> scenery: SceneryPaint;

// Land, water and swirls lie millimetres apart, and hills are drawn coarser than they are. So each `layer` slides
// towards the eye, as the pond's do.
fn clip_on_land(position: vec3f, layer: f32) -> vec4f {
    let to_eye = toward_eye(position);
    let distance = length(to_eye);
    let nudge = min(layer * 6e-6 * distance, 0.01 * layer) + min(0.02 * globals.terrain.relief * min(abs(position.y), 1.0) / max(to_eye.y, 0.1), 0.2);
    return clip_from_local * vec4f(position + to_eye * nudge, 1.0);
}
