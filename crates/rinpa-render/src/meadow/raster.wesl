// Rasterises blades a scan line at a time: a tiny one in one thread, a middling one in four.
//
// The four standard sample positions of a pixel lie on four evenly spaced lines, so anti-aliasing is
// only four times as many lines, each with its own offset in x.

import package::meadow::blade::{blade_half_width, blade_point, Block, grow_blade, row_along};
import package::meadow::paint::{blade_color, mix_paint};
import package::meadow::sample::{NEAREST, nearness_of, pack_sample, Raster, strip_height, STRIPS, word_index};
import package::shared::globals::clip_from_local;

@group(1) @binding(0) var<uniform> raster: Raster;
@group(1) @binding(1) var<storage, read> blocks: array<Block>;
@group(1) @binding(2) var<storage, read_write> words: array<atomic<u32>>;
// For each strip, its reach from the right edge and from the left one.
@group(1) @binding(3) var<storage, read_write> reaches: array<atomic<u32>>;

// Two points across a blade, each as x in pixels, y in scan lines, and nearness.
struct Row {
    left: vec3f,
    right: vec3f,
    color: vec3f,
    in_front: bool,
}

fn to_screen(clip: vec4f) -> vec3f {
    let lines = vec2f(raster.size * vec2u(1u, raster.samples));
    return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * lines, nearness_of(clip.w));
}

fn least_of(values: vec4f) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

// The value in the lane where `keys` holds `key`.
fn lane_of(values: vec4f, keys: vec4f, key: f32) -> f32 {
    return least_of(select(vec4f(1e9), values, keys == vec4f(key)));
}

// Fills the four-sided piece between two rows. Lanes are its left, right, lower and upper edges.
// Of every `threads` lines, a power of two, it takes only the one numbered `thread`.
fn fill_segment(low: Row, high: Row, thread: u32, threads: u32) {
    let from_x = vec4f(low.left.x, low.right.x, low.left.x, high.left.x);
    let from_y = vec4f(low.left.y, low.right.y, low.left.y, high.left.y);
    let from_z = vec4f(low.left.z, low.right.z, low.left.z, high.left.z);
    let to_x = vec4f(high.left.x, high.right.x, low.right.x, high.right.x);
    let to_y = vec4f(high.left.y, high.right.y, low.right.y, high.right.y);
    let to_z = vec4f(high.left.z, high.right.z, low.right.z, high.right.z);
    let width = f32(raster.size.x);
    let left = u32(clamp(least_of(min(from_x, to_x)), 0.0, width));
    let right = u32(clamp(ceil(-least_of(-max(from_x, to_x))), 0.0, width));
    let lines = f32(raster.size.y * raster.samples);
    let top = u32(clamp(ceil(least_of(min(from_y, to_y)) - 0.5), 0.0, lines));
    let bottom = u32(clamp(ceil(-least_of(-max(from_y, to_y)) - 0.5), 0.0, lines));
    if left >= right || top >= bottom {
        return;
    }
    let per_line = 1.0 / select(to_y - from_y, vec4f(1.0), to_y == from_y);

    for (var line = top + ((thread - top) & (threads - 1u)); line < bottom; line += threads) {
        let y = vec4f(f32(line) + 0.5);
        let crosses = (from_y <= y) != (to_y <= y);
        let share = (y - from_y) * per_line;
        let x = from_x + (to_x - from_x) * share;
        let starts = select(vec4f(1e9), x, crosses);
        let ends = select(vec4f(1e9), -x, crosses);
        let span = vec2f(least_of(starts), -least_of(ends));
        // In eighths of a pixel, the samples lie at 3, 7, 1 and 5.
        let offset = select(0.5, f32((0x5173u >> (4u * (line & 3u))) & 7u) / 8.0, raster.samples > 1u);
        let pixels = vec2u(clamp(ceil(span - offset), vec2f(0.0), vec2f(width)));
        if pixels.x >= pixels.y {
            continue;
        }
        let along = vec4f(share.xy, 0.0, 1.0);
        let nearness = from_z + (to_z - from_z) * share;
        let start = vec2f(lane_of(along, starts, span.x), lane_of(nearness, starts, span.x));
        let end = vec2f(lane_of(along, ends, -span.y), lane_of(nearness, ends, -span.y));
        let per_pixel = (end - start) / (span.y - span.x);
        let first_word = word_index(raster, vec2u(0u, line >> (raster.samples >> 1u)), line & (raster.samples - 1u));
        for (var pixel = pixels.x; pixel < pixels.y; pixel++) {
            let here = start + per_pixel * (f32(pixel) + offset - span.x);
            // Four lines of one pixel, or any two by two pixels, take all four values.
            let dither = (f32((line * 3u + pixel * 2u) & 3u) + 0.5) / 4.0;
            let word = pack_sample(here.y, mix(low.color, high.color, here.x), dither);
            atomicMax(&words[first_word + pixel * raster.samples], word);
        }
    }
}

@compute @workgroup_size(64)
fn raster_middling(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = id.z * groups.y + id.y;
    if slot < raster.middling_blocks {
        raster_blade(blocks[slot], id.x / 4u, id.x % 4u, 4u);
    }
}

@compute @workgroup_size(64)
fn raster_tiny(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = raster.middling_blocks + id.z * groups.y + id.y;
    if slot < raster.blocks {
        raster_blade(blocks[slot], id.x, 0u, 1u);
    }
}

fn raster_blade(block: Block, blade_index: u32, thread: u32, threads: u32) {
    if blade_index >= block.blades {
        return;
    }
    let blade = grow_blade(block, blade_index);
    if blade.height == 0.0 {
        return;
    }
    let paint = mix_paint(blade);
    let segments = 1u << u32(ceil(blade.level));
    var below: Row;
    for (var index = 0u; index <= segments; index++) {
        let along = row_along(blade, f32(index) / f32(segments));
        let middle = blade_point(blade, along);
        let center = clip_from_local * vec4f(middle, 1.0);
        let half_width = clip_from_local * vec4f(blade_half_width(blade, along), 0.0);
        let in_front = center.w - abs(half_width.w) > NEAREST;
        let color = blade_color(blade, paint, along, middle).rgb;
        let row = Row(to_screen(center - half_width), to_screen(center + half_width), color, in_front);
        if below.in_front && row.in_front {
            fill_segment(below, row, thread, threads);
        }
        below = row;
    }
}

var<workgroup> group_reaches: array<atomic<u32>, 2>;

// A thread looks down one column of one strip.
@compute @workgroup_size(256)
fn measure_strips(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let rows = min(vec2u(id.y, id.y + 1u) * strip_height(raster), vec2u(raster.size.y));
    var found = 0u;
    for (var y = rows.x; y < rows.y && id.x < raster.size.x; y++) {
        for (var sample = 0u; sample < raster.samples; sample++) {
            found |= atomicLoad(&words[word_index(raster, vec2u(id.x, y), sample)]);
        }
    }
    if found != 0u {
        atomicMax(&group_reaches[0], raster.size.x - id.x);
        atomicMax(&group_reaches[1], id.x + 1u);
    }
    workgroupBarrier();
    if lane < 2u {
        atomicMax(&reaches[2u * id.y + lane], atomicLoad(&group_reaches[lane]));
    }
}

@compute @workgroup_size(256)
fn clear_samples(@builtin(global_invocation_id) id: vec3u) {
    if id.y == 0u && id.x < 2u * STRIPS {
        atomicStore(&reaches[id.x], 0u);
    }
    if id.x < raster.size.x {
        for (var sample = 0u; sample < raster.samples; sample++) {
            atomicStore(&words[word_index(raster, id.xy, sample)], 0u);
        }
    }
}
