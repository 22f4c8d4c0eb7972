// One blade's place and curve, the twin of `meadow/blade.rs`, and its levels of detail.
// The colour pass, the shadow pass and the compute rasteriser all shape blades here.

import package::shared::camera::toward_eye;
import package::shared::globals::{density_texture, globals, room_sampler};
import package::shared::noise::{corner_bits, locate, noise};
import package::shared::random::{from_turns, hash, unit_bytes, unit_pair};
import package::shared::terrain::{map_uv, is_parted, parting_at, plot_at};
import package::shared::wind::wind_push;

const PLUME_STRANDS: u32 = 9u;
const TALLEST_CLUMP: f32 = 1.5;
const TALLEST_STRAY: f32 = 2.1;
const DEEPEST_ARCH: f32 = 1.3;
const FLUTTER: f32 = 0.4;
const SPLAY: f32 = 0.19;
const STRAY_CLUMPS: f32 = 0.4;
const STAND_BELOW: f32 = -0.2;
// As in `parting.rs`.
const PARTED_LEAN: f32 = 1.3;
const FINEST_LEVEL: f32 = 3.0;

struct Block {
    corner: vec2f,
    seed: u32,
    blades: u32,
}

struct Clump {
    away: vec2f,
    height: f32,
    turn: f32,
}

struct Blade {
    root: vec3f,
    height: f32,
    across: vec2f,
    bend: vec3f,
    splay: vec3f,
    is_stray: bool,
    has_stalk: bool,
    level: f32,
    // The rest is for painting it.
    tone: f32,
    clump_tone: f32,
    band: f32,
    dryness: f32,
    push: f32,
    // 1 where its foot shows against bare ground.
    exposure: f32,
}

fn clump_at(point: vec2f) -> Clump {
    if globals.grass.clumping == 0.0 && globals.grass.stray_slots == 0u {
        return Clump(vec2f(0.0), 0.5, 0.0);
    }
    let at = locate(globals.grass.clumps, point);
    let first = floor(at - 0.5);
    let bits = corner_bits(globals.grass.clumps, first);
    let x = at.x - first.x - vec4f(0.15, 1.15, 0.15, 1.15) - vec4f(bits & vec4u(255u)) * (0.7 / 255.0);
    let z = at.y - first.y - vec4f(0.15, 0.15, 1.15, 1.15) - vec4f((bits >> vec4u(8u)) & vec4u(255u)) * (0.7 / 255.0);
    let squares = x * x + z * z;
    // Two rounds of a knock-out, since indexing a vector by a variable is slow.
    let second = squares.yw < squares.xz;
    let pair_squares = select(squares.xz, squares.yw, second);
    let upper = pair_squares.y < pair_squares.x;
    let pair_x = select(x.xz, x.yw, second);
    let pair_z = select(z.xz, z.yw, second);
    let pair_bits = vec2u(select(bits.x, bits.y, second.x), select(bits.z, bits.w, second.y));
    let away = select(vec2f(pair_x.x, pair_z.x), vec2f(pair_x.y, pair_z.y), upper);
    let own = unit_bytes(select(pair_bits.x, pair_bits.y, upper));
    return Clump(away / max(length(away), 1.0), own.z, own.w);
}

fn blade_bits(block: Block, index: u32) -> u32 {
    return hash(block.seed + index * 0x9e3779b9u);
}

fn spot_in(block: Block, bits: u32) -> vec2f {
    return block.corner + unit_pair(bits) * globals.grass.block_size;
}

fn dryness_of(band_noise: f32) -> f32 {
    return globals.grass.band_strength * smoothstep(0.05, 0.35, band_noise);
}

// 0 in a bare band, and 1 away from them.
fn past_bare_bands(band_noise: f32) -> f32 {
    return select(1.0 - smoothstep(-0.16, 0.1, band_noise + globals.grass.bare - 0.5), 1.0, globals.grass.bare == 0.0);
}

fn density_at(point: vec2f) -> f32 {
    let transform = globals.grass.density_transform;
    if transform.z == 0.0 {
        return 1.0;
    }
    return textureSampleLevel(density_texture, room_sampler, map_uv(transform, point), 0.0).r;
}

// 0 well inside the square that follows the camera, and 1 at the edge of what it always covers.
fn edge_at(point: vec2f) -> f32 {
    let grass = globals.grass;
    return select(distance(point, grass.focus) / grass.radius, 0.0, grass.radius == 0.0);
}

fn grow_blade(block: Block, index: u32) -> Blade {
    let grass = globals.grass;
    var blade: Blade;
    var bits = blade_bits(block, index);
    if index < grass.stray_slots {
        let stalk_bits = blade_bits(block, index - index % PLUME_STRANDS);
        blade.is_stray = clump_at(spot_in(block, stalk_bits)).height > 1.0 - STRAY_CLUMPS
            && noise(grass.bands, spot_in(block, stalk_bits)) < STAND_BELOW
            && unit_pair(hash(~stalk_bits)).x < grass.stray_chance;
        bits = select(bits, stalk_bits, blade.is_stray);
    }
    let clump = clump_at(spot_in(block, bits));
    let root = spot_in(block, bits) - clump.away * grass.gather;
    let draws = unit_bytes(hash(bits));

    let own = from_turns(draws.x);
    let common_heading = clump.away * 1.1 + from_turns(clump.turn) * 0.6;
    let heading = normalize(own * (1.0 - 0.8 * grass.clumping) + common_heading * grass.clumping + 1e-4);
    let dome = mix(0.6, TALLEST_CLUMP, clump.height) * (1.0 - 0.55 * dot(clump.away, clump.away));
    var height = mix(grass.height.x, grass.height.y, draws.y) * mix(1.0, dome, grass.clumping);
    var lean = heading * grass.arch * mix(0.3, DEEPEST_ARCH, draws.z);
    if blade.is_stray {
        height = grass.height.y * (TALLEST_STRAY - 0.6 * draws.y);
        lean *= 0.3;
        let strand = unit_pair(hash(blade_bits(block, index)));
        let hanging = (f32(index % PLUME_STRANDS) + strand.x) / f32(PLUME_STRANDS);
        let aside = heading * (hanging - 0.15) + vec2f(-heading.y, heading.x) * (strand.y - 0.5) * 0.6;
        blade.splay = vec3f(aside.x * 0.8, -hanging * hanging, aside.y * 0.8) * SPLAY;
        blade.has_stalk = index % PLUME_STRANDS == 0u;
    }
    if grass.band_strength + grass.bare > 0.0 {
        blade.band = noise(grass.bands, root);
        blade.dryness = dryness_of(blade.band + (0.5 - clump.height) * 0.3 * grass.clumping);
    }
    height *= 1.0 - 0.4 * blade.dryness;
    let plot = plot_at(root);
    var room = plot.room;
    if grass.is_patchy != 0u {
        // Where the meadow thins, the hearts of tall clumps stand last, as tufts.
        let rank = min(0.55 * (1.0 - clump.height) + 0.9 * length(clump.away) + 0.1 * draws.z, 1.0);
        let lushness = plot.lushness * past_bare_bands(blade.band);
        blade.exposure = 1.0 - smoothstep(0.75, 1.0, lushness);
        let spare = 1.15 * lushness - rank;
        let kept = select(0.0, 0.55 + 3.0 * spare, spare > 0.0);
        room = min(room, select(1e9, kept * height, kept < 0.999)) * f32(unit_pair(hash(bits ^ 1u)).x < density_at(root));
    }
    blade.height = select(min(height, room), height * f32(height < room), blade.is_stray);

    let push = wind_push(root);
    blade.push = length(push);
    lean += push;
    if grass.flutter > 0.0 {
        let beat = unit_pair(hash(~bits)).y;
        let tremble = sin(globals.wind.flutter * (2.0 + floor(beat * 3.0)) + beat * 97.0);
        lean += own * (blade.push * grass.flutter * FLUTTER * tremble);
    }
    if is_parted() {
        let parting = parting_at(root);
        lean = lean * (1.0 - 0.8 * length(parting.xy)) + parting.xy * PARTED_LEAN;
        blade.height *= 1.0 - 0.6 * parting.z;
        // Its pale side shows, as in a gust.
        blade.push += 0.5 * length(parting.xy);
    }
    blade.bend = vec3f(lean.x, -min(grass.droop * length(lean), 0.9), lean.y);
    blade.root = vec3f(root.x, plot.height + plot.rise, root.y);
    blade.across = vec2f(-heading.y, heading.x);
    blade.tone = draws.w;
    blade.clump_tone = mix(0.5, fract(clump.turn * 7.3), grass.clumping);

    blade.height *= 1.0 - smoothstep(0.75, 1.0, edge_at(root));
    let level = log2(grass.plain_distance / length(toward_eye(blade.root))) / 1.5;
    blade.level = select(clamp(level, 0.0, FINEST_LEVEL), FINEST_LEVEL, blade.is_stray);
    return blade;
}

// Where a row of the finest blade lies at this blade's level: odd rows slide down onto even ones.
fn row_along(blade: Blade, row: f32) -> f32 {
    if blade.is_stray {
        // The plume needs the rows more than the stalk does.
        return row * (1.75 - 0.75 * row);
    }
    let segments = exp2(floor(blade.level));
    return mix(floor(row * segments), floor(row * segments * 2.0) * 0.5, fract(blade.level)) / segments;
}

// Interpolates one of four values by a blade's level.
fn at_level(values: vec4f, level: f32) -> f32 {
    return dot(values, saturate(1.0 - abs(level - vec4f(0.0, 1.0, 2.0, 3.0))));
}

fn blade_point(blade: Blade, along: f32) -> vec3f {
    let parted = max((along - 0.7) / 0.3, 0.0);
    let curve = vec3f(0.0, along, 0.0) + blade.bend * (along * along) + blade.splay * (parted * parted);
    return blade.root + curve * blade.height;
}

fn blade_tangent(blade: Blade, along: f32) -> vec3f {
    return vec3f(0.0, 1.0, 0.0) + blade.bend * (2.0 * along);
}

// From the middle line to one edge.
fn blade_half_width(blade: Blade, along: f32) -> vec3f {
    let grass = globals.grass;
    // A blade that is cut short also narrows, so that none is left as a speck on the ground.
    let half_width = 0.5 * min(grass.width, blade.height * 0.25) * f32(along < 1.0);
    if blade.is_stray {
        // A plume is round, so it shows its width from every side.
        let sideways = normalize(cross(blade_tangent(blade, along), toward_eye(blade.root)));
        return sideways * half_width * mix(0.24 * f32(blade.has_stalk), 0.27, smoothstep(0.68, 0.9, along));
    }
    var outline = (1.0 - grass.taper * along * along) * at_level(grass.width_gains, blade.level);
    if grass.is_patchy != 0u {
        // Its foot shows against bare ground, and should start as a brush stroke does.
        outline *= min(0.15 + 3.0 * along + max(2.0 - blade.level, 0.0), 1.0);
    }
    return vec3f(blade.across.x, 0.0, blade.across.y) * half_width * outline;
}
