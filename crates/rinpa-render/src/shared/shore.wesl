// The twin of `Shore::inside`.

import package::shared::globals::{globals, room_sampler, shore_texture};

// How far a place, relative to the pond's middle, is from the shore: positive in the water.
fn inside_shore(place: vec2f) -> f32 {
    let reach = globals.terrain.shore_reach;
    let within = clamp(place, -reach, reach);
    return textureSampleLevel(shore_texture, room_sampler, 0.5 + 0.5 * within / reach, 0.0).r - distance(place, within);
}
