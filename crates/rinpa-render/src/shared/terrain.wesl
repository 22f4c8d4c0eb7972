// The twin of `ground/mod.rs`.

import package::shared::globals::{clearing_texture, globals, height_texture, parting_texture, room_sampler};
import package::shared::noise::noise;
import package::shared::shore::shore_distances;

const BANK_SLOPE: f32 = 1.2;

// `transform` is the map's corner, then one over its size, which is 0 if there is no such map.
fn map_uv(transform: vec4f, point: vec2f) -> vec2f {
    return (point - transform.xy) * transform.zw;
}

fn hill_height(point: vec2f) -> f32 {
    let terrain = globals.terrain;
    if terrain.relief == 0.0 {
        return 0.0;
    }
    var rise = smoothstep(terrain.level_reach.x, terrain.level_reach.y, distance(point, terrain.level_center));
    if terrain.shore_reach.x > 0.0 {
        rise = min(rise, smoothstep(terrain.pond_reach.x, terrain.pond_reach.y, distance(point, terrain.pond_center)));
    }
    if terrain.height_transform.z > 0.0 {
        let parts = textureSampleLevel(height_texture, room_sampler, map_uv(terrain.height_transform, point), 0.0);
        return terrain.relief * rise * (parts.r + parts.g);
    }
    return terrain.relief * rise * noise(terrain.hills, point);
}

// How far the ground has dipped, so far inside the shore.
fn dip_at(inside: f32) -> f32 {
    return globals.terrain.sink * smoothstep(-globals.terrain.bank, 0.0, inside);
}

struct Plot {
    height: f32,
    // The tallest grass that fits here; 0 where nothing may grow.
    room: f32,
    // 0 where the clearing is bare, and 1 beyond it.
    lushness: f32,
    // How far a mound lifts the grass above `height`.
    rise: f32,
}

// Its room, its lushness and its rise.
fn clearing_at(point: vec2f) -> vec3f {
    let transform = globals.terrain.clearing_transform;
    if transform.z == 0.0 {
        return vec3f(1e9, 1.0, 0.0);
    }
    return textureSampleLevel(clearing_texture, room_sampler, map_uv(transform, point), 0.0).rgb;
}

fn plot_at(point: vec2f) -> Plot {
    let clearing = clearing_at(point);
    var plot = Plot(hill_height(point), clearing.x, clearing.y, clearing.z);
    if globals.terrain.shore_reach.x > 0.0 {
        let inside = shore_distances(point - globals.terrain.pond_center);
        plot.height -= dip_at(inside.x);
        plot.room = min(plot.room, BANK_SLOPE * max(-inside.y, 0.0));
    }
    return plot;
}

// A host that travels opens the grass before it, and that closes behind it. It has no state, so any frame can be drawn alone.
fn wake_at(point: vec2f) -> vec3f {
    let host = globals.host;
    let across = vec2f(-host.heading.y, host.heading.x);
    let own = (point - globals.host_position.xz) * mat2x2f(host.heading, across);
    let behind = saturate((-own.x - 0.5 * host.radii.x) / host.wake);
    let off = vec2f(own.x - clamp(own.x, -host.wake - 0.5 * host.radii.x, 0.6 * host.radii.x), own.y) / host.radii.y;
    // It springs back a little past upright.
    let amount = smoothstep(3.4, 1.0, length(off)) * (1.0 - behind) * cos(2.4 * behind) * min(host.wake / host.radii.x * 4.0, 1.0);
    let way = normalize(host.heading * (off.x + 0.6) + across * off.y + 1e-4);
    return vec3f(way, smoothstep(2.6, 0.8, length(off))) * amount;
}

// How far a plant rooted here has been pushed along x and z, and pressed down, each up to 1.
fn parting_at(point: vec2f) -> vec3f {
    var parting = vec3f(0.0);
    if globals.terrain.parting_transform.z > 0.0 {
        parting = textureSampleLevel(parting_texture, room_sampler, map_uv(globals.terrain.parting_transform, point), 0.0).xyz;
    }
    if globals.host.wake > 0.0 {
        let wake = wake_at(point);
        parting = parting * (1.0 - length(wake.xy)) + wake;
    }
    return parting;
}

fn is_parted() -> bool {
    return globals.terrain.parting_transform.z > 0.0 || globals.host.wake > 0.0;
}
