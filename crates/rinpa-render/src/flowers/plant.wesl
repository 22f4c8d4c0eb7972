// A plant at this frame's time: the twin of `flowers/life.rs` and `flowers/stem.rs`.

import package::flowers::morph::morph;
import package::flowers::shed::Head;
import package::shared::globals::globals;
import package::shared::light::ink_width_on;
import package::shared::terrain::{is_parted, parting_at};
import package::shared::wind::wind_push;

struct Field {
    center: vec3f,
    tick: u32,
    stem_color: vec3f,
    seasons: u32,
    stem_ink: vec3f,
    sway: f32,
    // Rise, spread and stagger.
    shed: vec3f,
    leaf_size: f32,
    leaves: f32,
    chunk_size: u32,
    // Each is its first plant * 4096 + its count of plants.
    @align(16) chunks: array<vec4u, 128>,
    morphs: array<vec4f, 128>,
}

@group(1) @binding(0) var<uniform> field: Field;
@group(1) @binding(1) var plant_texture: texture_2d<u32>;

const MOST_SWAY: f32 = 0.8;
const SITES: u32 = 8u;
const PLANTS_IN_ROW: u32 = 60u;
const PLANT_TEXELS: u32 = 34u;

struct Plant {
    root: vec3f,
    tip: vec3f,
    bow: vec2f,
    nod: vec2f,
    radius: f32,
    head_radius: f32,
    seed: u32,
    // A leaf's width and the depth of its teeth.
    leaf: vec2f,
    stem: f32,
    bloom: f32,
    shed: f32,
    push: vec2f,
    sway: vec2f,
}

fn plant_texel(plant: u32, texel: u32) -> vec4u {
    return textureLoad(plant_texture, vec2u(plant % PLANTS_IN_ROW * PLANT_TEXELS + texel, plant / PLANTS_IN_ROW), 0);
}

fn plant_at(index: u32) -> Plant {
    let durations = bitcast<vec4f>(plant_texel(index, 0u));
    let life = plant_texel(index, 1u);
    let head_start = life.y;
    // The low and high words of tick * lives + head_start.
    let product = field.tick * life.x;
    let ticks = product + head_start;
    let lived = (((field.tick >> 16u) * life.x + (((field.tick & 0xffffu) * life.x) >> 16u)) >> 16u) + u32(ticks < product);
    let lives = max(life.x, 1u);
    let season = ((lived % lives + lives) * field.seasons - (((head_start >> 24u) * field.seasons) >> 8u)) / lives;

    let first = 2u + 4u * (season % SITES);
    let root = bitcast<vec4f>(plant_texel(index, first));
    let tip = bitcast<vec4f>(plant_texel(index, first + 1u));
    let turns = bitcast<vec4f>(plant_texel(index, first + 2u));
    let rest = plant_texel(index, first + 3u);

    let grow = durations.y;
    let keep = durations.z;
    let age = f32(ticks) / 4294967296.0 * dot(durations, vec4f(1.0)) - durations.x;
    let allowed = saturate((globals.growth - 0.55 * bitcast<f32>(life.z)) / 0.45);
    let youth = min(age, allowed * (grow + 0.3 * keep));
    let dying = saturate((age - grow - keep) / durations.w);
    let unrisen = 1.0 - saturate(youth / grow);

    var plant: Plant;
    plant.root = field.center + root.xyz;
    plant.radius = root.w;
    plant.tip = tip.xyz;
    plant.head_radius = tip.w;
    plant.bow = turns.xy;
    plant.nod = turns.zw;
    plant.seed = rest.y;
    plant.leaf = bitcast<vec2f>(rest.zw);
    plant.stem = (1.0 - unrisen * unrisen) * (1.0 - smoothstep(0.375, 1.0, dying));
    plant.bloom = smoothstep(0.23 * grow, grow + 0.3 * keep, youth) * bitcast<f32>(rest.x);
    plant.shed = min(dying / 0.75, 1.0);
    plant.push = wind_push(plant.root.xz);
    let beat = sin(globals.wind.flutter + vec2f(0.0, 1.9) + f32(plant.seed >> 24u));
    var sway = (plant.push + beat * (0.2 * length(plant.push))) * field.sway;
    if is_parted() {
        sway += parting_at(plant.root.xz).xy * MOST_SWAY;
    }
    plant.sway = sway / max(length(sway) / MOST_SWAY, 1.0);
    return plant;
}

// Instances are dealt to the listed chunks, `chunk_size` each. Those a chunk has no use for have no stem.
fn plant_of_instance(instance: u32) -> Plant {
    let slot = instance / field.chunk_size;
    let chunk = field.chunks[slot / 4u][slot % 4u];
    morph = field.morphs[slot / 4u][slot % 4u];
    let member = instance % field.chunk_size;
    let count = chunk & 4095u;
    var plant = plant_at((chunk >> 12u) + min(member, count - 1u));
    plant.stem *= f32(member < count);
    plant.shed *= f32(member < count);
    return plant;
}

fn level_vector(across: vec2f) -> vec3f {
    return vec3f(across.x, 0.0, across.y);
}

struct StemPoint {
    position: vec3f,
    tangent: vec3f,
}

fn stem_point(plant: Plant, along: f32) -> StemPoint {
    let size = length(plant.tip);
    let facing = vec3f(plant.nod.x, sqrt(1.0 - dot(plant.nod, plant.nod)), plant.nod.y);
    let low = plant.tip * vec3f(0.2, 0.34, 0.2) + level_vector(plant.bow);
    let high = plant.tip * vec3f(0.52, 0.7, 0.52) + level_vector(plant.bow * -0.2 - plant.nod * (0.05 * size));
    let buried = vec3f(0.0, -0.02 * size, 0.0);
    let span = min(floor(along * 3.0), 2.0);
    var knots = mat4x3f(low, high, plant.tip, high + facing * (0.6 * size));
    if span == 0.0 {
        knots = mat4x3f(vec3f(0.0, -0.3 * size, 0.0), buried, low, high);
    } else if span == 1.0 {
        knots = mat4x3f(buried, low, high, plant.tip);
    }
    let t = along * 3.0 - span;
    let a = knots[2] - knots[0];
    let b = knots * vec4f(2.0, -5.0, 4.0, -1.0);
    let c = knots * vec4f(-1.0, 3.0, -3.0, 1.0);
    let bent = vec3f(plant.sway.x, -0.5 * dot(plant.sway, plant.sway), plant.sway.y) * size;
    let position = plant.root + knots[1] + 0.5 * t * (a + t * (b + t * c)) + bent * (along * along);
    return StemPoint(position, normalize(1.5 * (a + t * (2.0 * b + 3.0 * t * c)) + bent * (2.0 * along)));
}

fn head_size(plant: Plant) -> f32 {
    return plant.head_radius * smoothstep(0.0, 0.6, plant.stem);
}

fn head_of(plant: Plant) -> Head {
    let tip = stem_point(plant, plant.stem);
    let spin = f32(plant.seed & 255u) * (6.2831853 / 256.0);
    let side = normalize(cross(tip.tangent, vec3f(cos(spin), 0.0, sin(spin))));
    return Head(tip.position, mat3x3f(side, tip.tangent, cross(side, tip.tangent)), head_size(plant));
}

fn ink_width(plant: Plant, position: vec3f) -> f32 {
    return ink_width_on(plant.head_radius, position);
}
