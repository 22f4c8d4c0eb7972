// The twin of `ground.rs`.

import package::shared::globals::{globals, room_sampler, room_texture};
import package::shared::noise::noise;
import package::shared::shore::inside_shore;

const BANK_SLOPE: f32 = 1.2;

fn ground_height(point: vec2f) -> f32 {
    let terrain = globals.terrain;
    if terrain.relief == 0.0 {
        return 0.0;
    }
    var rise = smoothstep(terrain.level_reach.x, terrain.level_reach.y, distance(point, terrain.level_center));
    if terrain.shore_reach.x > 0.0 {
        rise = min(rise, smoothstep(terrain.pond_reach.x, terrain.pond_reach.y, distance(point, terrain.pond_center)));
    }
    return terrain.relief * rise * noise(terrain.hills, point);
}

// The tallest plant that fits here; 0 where nothing may grow.
fn ground_room(point: vec2f) -> f32 {
    let terrain = globals.terrain;
    var room = 1e9;
    if terrain.shore_reach.x > 0.0 {
        room = BANK_SLOPE * max(-inside_shore(point - terrain.pond_center), 0.0);
    }
    if terrain.ceiling == 0.0 {
        return room;
    }
    let uv = (point - terrain.room_corner) / terrain.room_size;
    return min(room, terrain.ceiling * textureSampleLevel(room_texture, room_sampler, uv, 0.0).r);
}
