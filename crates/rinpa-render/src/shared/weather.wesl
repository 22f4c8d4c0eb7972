// What weather leaves on things: snow on what faces up, and ice and rings on water.

import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::ink_line;
import package::shared::pigment::above_zero;
import package::shared::random::{hash, unit_bytes};

// How far into a cap of snow a surface lies, by how much it faces up. Below 0 it is bare.
fn snow_depth(upness: f32, noise: f32) -> f32 {
    return upness + 0.34 * noise - mix(1.3, 0.36, globals.weather.lying);
}

// A cap is bare white, with a cold wash where it turns under.
fn under_snow(color: vec3f, depth: f32) -> vec3f {
    let cap = mix(globals.weather.snow_shade, globals.weather.snow, smoothstep(-0.02, 0.3, depth));
    return mix(color, cap, above_zero(depth));
}

// Places on water, in the heights of the scene's own picture.
fn on_water(place: vec2f) -> vec2f {
    return (place - globals.banks.origin.xz) / globals.look.span;
}

// Above 0 where there is ice. Some water always stays open, for the koi to be seen in.
fn ice_depth(at: vec2f) -> f32 {
    let broad = grain_tile(at * vec2f(0.16, 0.2) + 0.31);
    return 0.75 * broad.x + 0.5 * broad.y + mix(-1.3, 0.06, sqrt(globals.weather.ice));
}

// The nearest crack between plates, which are the cells of a Voronoi diagram, and the tone of this plate.
fn plates(at: vec2f) -> vec2f {
    var nearest = vec3f(9.0, 9.0, 0.0);
    for (var index = 0u; index < 4u; index++) {
        let cell = floor(at - 0.5) + vec2f(vec2u(index & 1u, index >> 1u));
        let bits = bitcast<vec2u>(vec2i(cell));
        let draws = unit_bytes(hash((bits.x * 0x8da6b343u) ^ (bits.y * 0xd8163841u)));
        let gap = distance(at, cell + 0.2 + 0.6 * draws.xy);
        nearest = select(vec3f(nearest.x, min(nearest.y, gap), nearest.z), vec3f(gap, nearest.x, draws.z), gap < nearest.x);
    }
    return vec2f(nearest.y - nearest.x, nearest.z);
}

// Each square has a drop at its own time, somewhere else each time.
fn rain_ring(at: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(floor(at)));
    let seed = hash((bits.x * 0x8da6b343u) ^ (bits.y * 0xd8163841u));
    let lives = globals.weather.rings.x + unit_bytes(seed).x;
    let draws = unit_bytes(hash(seed + u32(lives) % u32(globals.weather.rings.y)));
    let age = fract(lives);
    let out = distance(fract(at), 0.38 + 0.24 * draws.xy);
    let pixel = max(length(vec2f(dpdx(out), dpdy(out))), 1e-5);
    let rings = (out - (0.22 + 0.15 * draws.z) * sqrt(age) * vec2f(1.0, 0.55)) / pixel;
    let width = 0.02 * (1.0 - age) / length(fwidth(at)) * saturate(6.0 * (0.85 * globals.weather.rain - draws.w));
    return max(ink_line(rings.x, 1.6 * width), ink_line(rings.y, width)) * smoothstep(0.37, 0.34, out);
}

fn weathered_water(water: vec3f, place: vec2f) -> vec3f {
    let weather = globals.weather;
    let at = on_water(place);
    var color = water;
    if weather.rain > 0.0 {
        color = mix(color, weather.ring, 0.8 * max(rain_ring(at * 8.0), rain_ring(mat2x2f(4.8, 3.6, -3.6, 4.8) * at)));
    }
    if weather.ice > 0.0 {
        let depth = ice_depth(at);
        let grain = grain_tile(at * vec2f(0.7, 1.1));
        let plate = plates(at * vec2f(5.0, 3.6) + 0.12 * grain);
        let crack = ink_line(plate.x / max(fwidth(at.x) * 9.0, 1e-6), globals.look.pixel * saturate(0.5 + 3.0 * grain.y) * 2.2);
        // It is white along its edge, and clear enough within for what lies under it to show.
        let thickness = 0.42 + 0.16 * plate.y + 0.14 * grain.x + 0.45 * smoothstep(0.05, 0.0, depth) + 0.45 * crack
            + 0.6 * weather.lying * above_zero(depth + 0.12 * grain.x - 0.14);
        let ice = mix(weather.snow_shade * weather.snow_shade * vec3f(0.95, 1.2, 1.2) / max(weather.snow, vec3f(1e-3)), weather.snow, saturate(1.6 * thickness - 0.6));
        let root = mix(sqrt(max(water, vec3f(0.0))), sqrt(ice), saturate(thickness));
        color = mix(color, root * root, above_zero(depth));
    }
    return color;
}
