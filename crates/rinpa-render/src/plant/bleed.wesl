// Wet ink that has spread into the paper round a mass of leaves: a soft blot at the first leaf of some batches.

import package::plant::pose::{Batch, NOWHERE, organ_at, place, plant_of, words};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::mist_at;
import package::shared::random::unit_bytes;

// About one leaf in this many has a blot.
const LEAVES_TO_BLOT: f32 = 34.0;

struct BlotPoint {
    @builtin(position) clip: vec4f,
    // On the blot, and in the grain.
    @location(0) at: vec4f,
    @location(1) @interpolate(flat, either) strength: f32,
}

@vertex
fn bleed_vertex(@builtin(vertex_index) index: u32, batch: Batch) -> BlotPoint {
    let plant = plant_of(batch);
    let leaf = organ_at(plant, batch.records.y);
    let draws = unit_bytes(leaf.seed);
    // What falls is of kind 2 or more.
    if draws.x * LEAVES_TO_BLOT > f32(batch.records.w) || words(batch.records.z + 2u).z > 1u {
        return BlotPoint(NOWHERE, vec4f(0.0), 0.0);
    }
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
    let middle = place(plant, leaf.position, leaf.give).position;
    let toward = normalize(toward_eye(middle));
    let across = normalize(vec3f(toward.z, 0.0, -toward.x) + 1e-6);
    let radius = min(leaf.size * plant.scales.z * (1.3 + 1.3 * draws.y), 0.12 * plant.tip.y) * leaf.unfolded * leaf.shown;
    let position = middle + (across * corner.x + cross(toward, across) * (0.8 * corner.y - 0.2) + toward) * radius;
    let strength = 0.24 * globals.look.brushwork * sqrt(1.0 - mist_at(middle));
    return BlotPoint(clip_from_local * vec4f(position, 1.0), vec4f(corner, corner * vec2f(0.3, 0.1) + draws.zw), strength);
}

@fragment
fn bleed_fragment(point: BlotPoint) -> @location(0) vec4f {
    let left = saturate(1.0 - dot(point.at.xy, point.at.xy));
    return vec4f(globals.look.line_color, 1.0) * (point.strength * left * left * (1.0 + 1.3 * grain_tile(point.at.zw).x));
}
