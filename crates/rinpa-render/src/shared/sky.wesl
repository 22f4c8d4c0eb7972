// What lies behind the garden: a graded wash, a moon, far ridges, and the wash that sets off the host.

import package::shared::globals::{globals, grain_sampler, grain_texture};

// Coarser than any pixel, so it needs no derivatives.
fn sky_grain(at: vec2f) -> f32 {
    return textureSampleLevel(grain_texture, grain_sampler, at, 0.0).x * 2.0 - 1.0;
}

// Mixed as paints look, and not as light adds.
fn glazed(under: vec3f, over: vec3f, cover: f32) -> vec3f {
    let root = mix(sqrt(under), sqrt(over), cover);
    return root * root;
}

// From 0 to about 1. Its waves are whole numbers to the turn, so it joins up as the camera goes round.
fn ridge_height(x: f32, ridge: f32) -> f32 {
    let waves = sin((x * 0.55 + globals.sky.pan) * vec4f(4.0, 9.0, 17.0, 41.0) + ridge * vec4f(2.4, 4.1, 1.3, 5.7));
    return 0.42 + 0.36 * waves.x + 0.3 * (0.6 - sqrt(waves.y * waves.y + 0.04)) + 0.07 * waves.z + 0.018 * waves.w;
}

fn backdrop_color(pixel: vec2f) -> vec3f {
    let sky = globals.sky;
    var color = globals.look.background;
    if sky.is_painted == 0u {
        return color;
    }
    let at = pixel * sky.pixel + sky.corner;
    if globals.weather.lying > 0.0 {
        let drifts = at.y - sky.horizon + 0.07 * sky_grain(at * vec2f(0.1, 0.55));
        color = glazed(color, globals.weather.snow, 0.9 * globals.weather.lying * globals.weather.lying * smoothstep(0.0, 0.3, drifts));
    }
    if sky.glow_strength > 0.0 {
        let off = at.y - sky.horizon + 0.04 + 0.03 * sky_grain(at * vec2f(0.06, 1.5));
        color = glazed(color, sky.glow, sky.glow_strength * smoothstep(-0.3, 0.0, off) * smoothstep(0.2, 0.0, off));
    }
    if at.y < sky.horizon && sky.wash_strength > 0.0 {
        // A printer wipes the block by hand, which leaves level streaks.
        let up = saturate(1.0 - at.y / sky.horizon + 0.07 * sky_grain(at * vec2f(0.07, 1.1)) * saturate(8.0 * (sky.horizon - at.y)));
        color = glazed(color, sky.wash, sky.wash_strength * up * up * (2.0 - up));
    }
    let from_moon = distance(at, sky.moon) - sky.moon_radius;
    if from_moon < sky.moon_radius && sky.moon_radius > 0.0 {
        let glow = 1.0 - saturate(from_moon / sky.moon_radius);
        let face = sky.moon_color * (0.94 + 0.14 * sky_grain(at * 0.1 / sky.moon_radius));
        let ringed = glazed(color, select(sky.wash, sky.moon_color, color.g < 0.1), 0.12 * glow * glow * glow);
        color = glazed(color, mix(ringed, face, saturate(0.5 - from_moon / sky.pixel)), sky.moon_strength);
    }
    if sky.ridges > 0.0 && abs(at.y - sky.horizon + 0.15) < 0.26 {
        for (var ridge = sky.ridges - 1.0; ridge >= 0.0; ridge -= 1.0) {
            let foot = sky.horizon + 0.1 - 0.045 * ridge;
            let below = at.y - foot + 0.11 + (0.13 + 0.015 * ridge) * ridge_height(at.x, ridge);
            // Each is darkest at its crest, and its foot is lost in mist.
            let strength = saturate((foot - at.y) / max(foot - at.y + below, 1e-3) + 0.12 * sky_grain(at * vec2f(0.5, 1.2)) * saturate(20.0 * (foot - at.y)));
            let cover = saturate(below / sky.pixel + 0.5) * smoothstep(0.0, 1.0, strength);
            color = glazed(color, sky.ridge, cover * 0.85 / (1.0 + 0.9 * ridge));
        }
    }
    let from_host = length((at - sky.halo) * sky.halo_scale);
    if from_host < 1.3 && sky.halo_strength > 0.0 {
        let bled = from_host * (1.0 + 0.22 * sky_grain(at * 0.45));
        color = glazed(color, sky.halo_color, sky.halo_strength * (1.0 - smoothstep(0.15, 1.02, bled)));
    }
    return color;
}

fn backdrop_at(pixel: vec2f) -> vec4f {
    return vec4f(backdrop_color(pixel), globals.look.backdrop_alpha);
}
