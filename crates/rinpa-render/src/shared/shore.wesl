// The twin of `Shore::inside`.

import package::shared::globals::{globals, room_sampler, shore_texture};

// How far a place, relative to the pond's middle, is inside the water, and inside the water or a stone.
fn shore_distances(place: vec2f) -> vec2f {
    let reach = globals.terrain.shore_reach;
    let within = clamp(place, -reach, reach);
    return textureSampleLevel(shore_texture, room_sampler, 0.5 + 0.5 * within / reach, 0.0).rg - distance(place, within);
}

fn inside_shore(place: vec2f) -> f32 {
    return shore_distances(place).x;
}
