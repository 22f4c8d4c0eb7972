// A sample of rasterised grass is one word, so that `atomicMax` keeps the nearest: 14 bits of
// nearness, on a log scale, above 6 bits for the square root of each colour. 0 is empty.

struct Raster {
    size: vec2u,
    samples: u32,
    blocks: u32,
    // Depth is x + y / distance.
    depth_from_distance: vec2f,
    // The list starts with this many blocks of middling blades.
    @size(8) middling_blocks: u32,
}

// A pixel's samples lie together, so that the threads of one blade write to one cache line.
fn word_index(raster: Raster, pixel: vec2u, sample: u32) -> u32 {
    return (pixel.y * raster.size.x + pixel.x) * raster.samples + sample;
}

// The target is cut into this many strips, and each records how far left and right its grass reaches.
const STRIPS: u32 = 64u;

fn strip_height(raster: Raster) -> u32 {
    return (raster.size.y + STRIPS - 1u) / STRIPS;
}

const NEAREST: f32 = 0.25;
const OCTAVES_OF_DISTANCE: f32 = 14.0;
const NEARNESS_STEPS: f32 = 16383.0;

fn nearness_of(distance: f32) -> f32 {
    return (1.0 - log2(distance / NEAREST) / OCTAVES_OF_DISTANCE) * NEARNESS_STEPS;
}

// `dither` runs from 0 to 1, and hides the steps between levels.
fn pack_sample(nearness: f32, color: vec3f, dither: f32) -> u32 {
    let levels = vec3u(sqrt(saturate(color)) * 63.0 + dither * 0.999);
    return (u32(clamp(nearness + 0.5, 1.0, NEARNESS_STEPS)) << 18u) | (levels.r << 12u) | (levels.g << 6u) | levels.b;
}

fn sample_distance(word: u32) -> f32 {
    return NEAREST * exp2((1.0 - f32(word >> 18u) / NEARNESS_STEPS) * OCTAVES_OF_DISTANCE);
}

fn sample_color(word: u32) -> vec3f {
    let root = vec3f((vec3u(word) >> vec3u(12u, 6u, 0u)) & vec3u(63u)) / 63.0;
    return root * root;
}
