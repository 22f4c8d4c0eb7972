// Signed noise from one baked tile: x has four octaves, and y one.

import package::shared::globals::{grain_sampler, grain_texture};

const GRAIN_CELLS: f32 = 8.0;

fn grain_tile(uv: vec2f) -> vec2f {
    return textureSample(grain_texture, grain_sampler, uv).xy * 2.0 - 1.0;
}

// The frequency is rounded so that the pattern stays put when the origin jumps by 256 m.
fn tiles_per_metre(cells_per_metre: f32) -> f32 {
    return max(round(cells_per_metre / GRAIN_CELLS * 256.0), 1.0) / 256.0;
}

// On the ground.
fn grain(point: vec2f, cells_per_metre: f32) -> vec2f {
    return grain_tile(point * tiles_per_metre(cells_per_metre));
}

// The way to the next pixel's place, across and down.
struct Footprint {
    across: vec3f,
    down: vec3f,
}

// The same inside a branch, where there are no derivatives. `lay` takes places onto the pattern.
fn grain_laid(position: vec3f, footprint: Footprint, lay: mat3x2f, cells_per_metre: f32) -> vec2f {
    let to_tile = lay * tiles_per_metre(cells_per_metre);
    return textureSampleGrad(grain_texture, grain_sampler, to_tile * position, to_tile * footprint.across, to_tile * footprint.down).xy * 2.0 - 1.0;
}

// On any surface, laid along the axis that it faces most.
fn grain_on_surface(position: vec3f, normal: vec3f, cells_per_metre: f32) -> vec2f {
    let size = abs(normal);
    let on_wall = select(position.xy, position.zy, size.x > size.z);
    return grain(select(on_wall, position.xz, size.y > max(size.x, size.z)), cells_per_metre);
}
