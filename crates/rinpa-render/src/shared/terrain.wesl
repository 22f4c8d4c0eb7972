// The twin of `ground.rs`.

import package::shared::globals::{globals, room_sampler, room_texture};
import package::shared::noise::noise;

fn ground_height(point: vec2f) -> f32 {
    let terrain = globals.terrain;
    if terrain.relief == 0.0 {
        return 0.0;
    }
    let rise = smoothstep(terrain.level_reach.x, terrain.level_reach.y, distance(point, terrain.level_center));
    return terrain.relief * rise * noise(terrain.hills, point);
}

// The tallest plant that fits here; 0 where nothing may grow.
fn ground_room(point: vec2f) -> f32 {
    let terrain = globals.terrain;
    if terrain.ceiling == 0.0 {
        return 1e9;
    }
    let uv = (point - terrain.room_corner) / terrain.room_size;
    return terrain.ceiling * textureSampleLevel(room_texture, room_sampler, uv, 0.0).r;
}
