import package::shared::globals::{grain_sampler, grain_texture};

const GRAIN_CELLS: f32 = 8.0;

// Signed noise on the ground: x has four octaves and y one. The frequency is rounded so that the
// pattern stays put when the origin jumps by 256 m.
fn grain(point: vec2f, cells_per_metre: f32) -> vec2f {
    let tiles_per_metre = max(round(cells_per_metre / GRAIN_CELLS * 256.0), 1.0) / 256.0;
    return textureSample(grain_texture, grain_sampler, point * tiles_per_metre).xy * 2.0 - 1.0;
}
