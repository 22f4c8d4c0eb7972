// The twin of `wind.rs`.

import package::shared::globals::{globals, gust_sampler, gust_texture, Lattice};
import package::shared::noise::{locate, noise};

const WIND_NOISE: u32 = 1u;
const WIND_TEXTURE: u32 = 2u;

fn baked_octaves(lattice: Lattice, point: vec2f) -> vec2f {
    return textureSampleLevel(gust_texture, gust_sampler, locate(lattice, point) / lattice.tile, 0.0).xy * 2.0 - 1.0;
}

// How far the wind pushes the tip of a plant rooted here, as a share of its height.
fn wind_push(root: vec2f) -> vec2f {
    let wind = globals.wind;
    var octaves = vec2f(0.0);
    if wind.mode == WIND_NOISE {
        octaves = vec2f(noise(wind.broad, root), noise(wind.fine, root));
    } else if wind.mode == WIND_TEXTURE {
        octaves = vec2f(baked_octaves(wind.broad, root).x, baked_octaves(wind.fine, root).y);
    }
    return wind.force * clamp(octaves.x + 0.35 * octaves.y + 0.8, 0.25, 1.5);
}

// From 0 in a lull to 1 in a gust that turns up the pale side of grass and ruffles water.
fn gust_of(push: f32) -> f32 {
    return smoothstep(0.32, 0.56, push);
}
