// A plant at this frame's time, and where it carries its specimen's organs: the twin of `plant/stem.rs` and
// `plant/pose.rs`. Records are laid out as in `records.rs`.

import package::plant::morph::morph;
import package::plant::shed::Head;
import package::shadow::sample::{light_past_props, map_light, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::globals;
import package::shared::random::{hash, unit_bytes};
import package::shared::ride::{Carried, carried, Rider};
import package::shared::terrain::{is_parted, parting_at};
import package::shared::texels::texel_at;
import package::shared::wind::wind_push;

struct Bed {
    center: vec3f,
    fall_phase: f32,
    // Rise, spread and stagger.
    shed: vec3f,
    // 1 if props shade it. They do not shade themselves, since leaves shading leaves only flicker.
    is_under_props: f32,
    drift: vec2f,
    // 1 for vines on a host that moves.
    @size(8) rides: u32,
}

@group(1) @binding(0) var<uniform> bed: Bed;
@group(1) @binding(1) var record_texture: texture_2d<u32>;
@group(1) @binding(2) var rider_texture: texture_2d<u32>;

const MOST_SWAY: f32 = 0.8;
const ORGAN_TEXELS: u32 = 5u;

// Where the vertices go that a batch has no use for.
const NOWHERE: vec4f = vec4f(2.0, 2.0, 2.0, 1.0);

// A run of one plant's organs.
struct Batch {
    // The records of its site, of its first organ and of its sheet, and then its count of organs.
    @location(3) records: vec4u,
    // Stem, risen, bloom and shed.
    @location(4) stage: vec4f,
    // Its morph, what thinning multiplies areas by, and the first organ's share of those kept and each further one's.
    @location(5) detail: vec4f,
    // As in `plant/year.rs`.
    @location(7) presence: f32,
}

fn words(index: u32) -> vec4u {
    return textureLoad(record_texture, texel_at(index), 0);
}

fn floats(index: u32) -> vec4f {
    return bitcast<vec4f>(words(index));
}

struct Plant {
    root: vec3f,
    spine: f32,
    tip: vec3f,
    bow: vec2f,
    nod: vec2f,
    turn: vec2f,
    // Spread, girth, leaf and flower.
    scales: vec4f,
    pliancy: f32,
    flutter: f32,
    opening: f32,
    seed: u32,
    first_paint: u32,
    grown: f32,
    risen: f32,
    bloom: f32,
    shed: f32,
    push: vec2f,
    sway: vec2f,
    presence: f32,
}

fn plant_of(batch: Batch) -> Plant {
    let site = batch.records.x;
    let root = floats(site);
    let tip = floats(site + 1u);
    let bends = floats(site + 2u);
    let rest = floats(site + 3u);
    let numbers = words(site + 5u);
    let foot = bed.center + root.xyz;
    var push = wind_push(foot.xz);
    if bed.rides != 0u {
        // What travels makes a wind of its own.
        push = wind_push((foot - globals.host.travel).xz) - globals.host.heading * min(0.15 * globals.host.wake, 0.5);
    }
    let beat = sin(globals.wind.flutter + vec2f(0.0, 1.9) + f32(numbers.x >> 24u));
    var sway = (push + beat * (0.2 * length(push))) * tip.w;
    if is_parted() {
        // No one parts a tree or a vine.
        sway += parting_at(foot.xz).xy * (MOST_SWAY * bitcast<f32>(numbers.z));
    }
    morph = batch.detail.x;
    return Plant(
        foot, root.w, tip.xyz, bends.xy, bends.zw, rest.xy, floats(site + 4u), bitcast<f32>(numbers.w), rest.z, rest.w, numbers.x, numbers.y,
        batch.stage.x, batch.stage.y, batch.stage.z, batch.stage.w, push, sway / max(length(sway) / MOST_SWAY, 1.0),
        batch.presence,
    );
}

// In still air, before it began to sink.
fn at_rest(plant: Plant) -> Plant {
    var still = plant;
    still.push = vec2f(0.0);
    still.sway = vec2f(0.0);
    still.grown = plant.risen;
    return still;
}

fn level_vector(across: vec2f) -> vec3f {
    return vec3f(across.x, 0.0, across.y);
}

fn turned(plant: Plant, vector: vec3f) -> vec3f {
    return vec3f(dot(plant.turn, vector.xz), 0.0, plant.turn.x * vector.z - plant.turn.y * vector.x);
}

// A point of a specimen, placed. `rise` is what its +y has become.
struct Placed {
    position: vec3f,
    rise: vec3f,
}

fn place(plant: Plant, position: vec3f, give: vec3f) -> Placed {
    let along = position.y / plant.spine;
    let t = saturate(along);
    let rest = 1.0 - t;
    let first = vec3f(6.0 * plant.bow.x, plant.tip.y, 6.0 * plant.bow.y);
    let last = vec3f(plant.nod.x, sqrt(1.0 - dot(plant.nod, plant.nod)), plant.nod.y) * plant.tip.y;
    let bent = vec3f(plant.sway.x, -0.5 * dot(plant.sway, plant.sway), plant.sway.y) * length(plant.tip);
    let middle = plant.tip * (t * t * (3.0 - 2.0 * t)) + (first * rest - last * t) * (t * rest) + bent * (t * t);
    let tangent = plant.tip * (6.0 * t * rest) + first * (rest * (1.0 - 3.0 * t)) + last * (t * (3.0 * t - 2.0)) + bent * (2.0 * t);

    let beat = 2.0 * globals.wind.flutter + f32(plant.seed >> 24u);
    let push = level_vector(plant.push);
    let swing = (push * 0.4 + vec3f(0.0, 0.3 * length(push), 0.0)) * dot(vec2f(cos(beat), sin(beat)), give.yz);
    let moved = turned(plant, position) + (push * give.x + swing) * plant.pliancy;
    return Placed(plant.root + middle + tangent * (along - t) + moved * plant.scales.x, tangent / (plant.spine * plant.scales.x));
}

// The small addend keeps a vector of no length from giving NaN.
fn unit(vector: vec3f) -> vec3f {
    return normalize(vector + vec3f(1e-9, 0.0, 0.0));
}

fn placed_direction(plant: Plant, placed: Placed, direction: vec3f) -> vec3f {
    return unit(turned(plant, direction) + placed.rise * direction.y);
}

// Level ground may not be drawn, and so would not hide what dips into it.
fn above_ground(plant: Plant, position: vec3f) -> vec3f {
    let least = select(position.y, min(plant.root.y, 0.0), globals.terrain.relief == 0.0);
    return vec3f(position.x, max(position.y, least), position.z);
}

// One direction serves a whole plant, so that it does not change from vertex to vertex.
fn to_viewer(plant: Plant) -> vec3f {
    return unit(toward_eye(plant.root + 0.7 * plant.tip));
}

fn sunlight_at(position: vec3f) -> f32 {
    let receiver = point_receiver(position);
    return min(map_light(globals.shadows.host, receiver, 1.0), max(light_past_props(receiver), 1.0 - bed.is_under_props));
}

fn rider_at(index: u32) -> Rider {
    return Rider(textureLoad(rider_texture, texel_at(index), 0), bitcast<vec4f>(textureLoad(rider_texture, texel_at(index + 1u), 0)));
}

// A point of a vine's specimen, moved with the host.
fn ridden(plant: Plant, rider: Rider, position: vec3f) -> Carried {
    if globals.host.is_posed == 0u {
        return Carried(position, mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0));
    }
    let root = plant.root - bed.center;
    let moved = carried(rider, root + position * plant.scales.x);
    return Carried((moved.position - root) / plant.scales.x, moved.turn);
}

fn shown_of(presence: f32, tone: u32) -> f32 {
    let draw = f32((tone >> 8u) & 255u) / 255.0;
    return smoothstep(0.0, 1.0, select(-12.0 * presence - 11.0 * draw, 1.6 * presence - 0.6 * draw, presence >= 0.0));
}

// A leaf or a floret.
struct Organ {
    position: vec3f,
    size: f32,
    direction: vec3f,
    birth: f32,
    normal: vec3f,
    give: vec3f,
    open: f32,
    tone: f32,
    facing: f32,
    // A leaf's arch and twist, or how spent a floret is and whether it rides.
    own: vec2f,
    seed: u32,
    // By growth, and by the season.
    unfolded: f32,
    shown: f32,
}

fn organ_at(plant: Plant, index: u32) -> Organ {
    let position = floats(index);
    let direction = floats(index + 1u);
    let normal = floats(index + 2u);
    let give = floats(index + 3u);
    let last = words(index + 4u);
    let rest = bitcast<vec4f>(last);
    let unfolded = smoothstep(0.0, 1.0, (plant.grown - direction.w) / max(normal.w, 1e-6));
    let seed = hash(plant.seed ^ last.x);
    let shown = shown_of(plant.presence, last.x);
    var organ = Organ(position.xyz, position.w, direction.xyz, direction.w, normal.xyz, give.xyz, give.w, rest.x, rest.y, rest.zw, seed, unfolded, shown);
    if bed.rides != 0u {
        let rider = rider_at(index);
        let moved = ridden(plant, rider, organ.position);
        organ.position = moved.position;
        organ.direction = moved.turn * organ.direction;
        organ.normal = moved.turn * organ.normal;
        organ.size *= f32(rider.anchor.w >= 0.0);
    }
    return organ;
}

fn head_of(plant: Plant, floret: Organ) -> Head {
    let rides = floret.own.y;
    let risen = mix(1.0, min(plant.grown / max(floret.birth, 1e-4), 1.0), rides);
    let placed = place(plant, floret.position * vec3f(1.0, risen, 1.0), floret.give * (risen * risen));
    let normal = placed_direction(plant, placed, floret.normal);
    let tremble = 0.12 * length(plant.push) * plant.flutter * sin(3.0 * globals.wind.flutter + 40.0 * unit_bytes(floret.seed).x);
    let up = unit(placed_direction(plant, placed, floret.direction) + to_viewer(plant) * (floret.facing * plant.bloom) + normal * tremble);
    let side = unit(cross(up, normal));
    let swollen = mix(floret.unfolded, smoothstep(0.0, 0.6, plant.grown), rides) * smoothstep(0.0, 0.4, floret.shown);
    return Head(placed.position, mat3x3f(side, up, cross(side, up)), floret.size * plant.scales.w * swollen);
}

fn opening_of(plant: Plant, floret: Organ) -> f32 {
    return floret.open * plant.opening * plant.bloom * max(floret.unfolded, floret.own.y) * smoothstep(0.3, 1.0, floret.shown);
}
