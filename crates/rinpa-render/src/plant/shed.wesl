// Petals and leaves that fall and come to rest, the twin of `plant/shed.rs`.

import package::shared::random::{from_turns, hash, TAU, unit_bytes};
import package::shared::terrain::plot_at;

const AIRBORNE: f32 = 0.6;

struct Posed {
    position: vec3f,
    normal: vec3f,
}

struct Head {
    position: vec3f,
    axes: mat3x3f,
    size: f32,
}

// Something flat on its way down. It lies in the x and z of `axes`.
struct Falling {
    position: vec3f,
    axes: mat3x3f,
}

fn spun(vector: vec3f, axis: vec3f, turn: vec2f) -> vec3f {
    return mix(axis * dot(axis, vector), vector, turn.x) + cross(axis, vector) * turn.y;
}

// `toss` is its rise, its spread and its reach, in metres.
fn fall(start: vec3f, toss: vec3f, drift: vec2f, flown: f32, seed: u32) -> Falling {
    let draws = unit_bytes(hash(seed));
    let outward = from_turns(draws.x);
    let end = start.xz + outward * (toss.y * (0.3 + 0.7 * draws.y)) + drift * (1.5 * toss.z);
    let aloft = 4.0 * flown * (1.0 - flown);
    let swing = from_turns(flown * (9.0 + 8.0 * draws.z) / TAU + draws.w) * (0.05 * toss.z * aloft);
    let plot = plot_at(end);
    let ground = plot.height + plot.rise + select(0.004, 0.02, plot.rise > 0.0) + 0.008 * draws.y;
    let thrown = toss.x * (0.5 + draws.y) * aloft * (1.0 - flown) * 1.6;
    let height = max(mix(start.y, ground, 0.5 * (flown + flown * flown)) + thrown, min(ground, start.y));
    let across = mix(start.xz, end, smoothstep(0.0, 1.0, flown)) + swing;

    let axis = vec3f(-outward.y, 0.0, outward.x);
    let tumble = from_turns((1.0 - flown) * (5.0 + 9.0 * draws.z) / TAU);
    let lie = from_turns(draws.w);
    let x = spun(vec3f(lie.x, 0.0, -lie.y), axis, tumble);
    let y = spun(vec3f(0.0, 1.0, 0.0), axis, tumble);
    return Falling(vec3f(across.x, height, across.y), mat3x3f(x, y, cross(x, y)));
}

// A dying head.
struct Shedding {
    // Where it stood, and its radius then.
    start: vec3f,
    size: f32,
    shed: f32,
    seed: u32,
    // Rise and spread, in units of `reach`, and stagger.
    flight: vec3f,
    reach: f32,
    drift: vec2f,
}

// `lying` is where the vertex is on its petal, laid flat.
fn shed_vertex(shedding: Shedding, order: f32, attached: Posed, lying: vec2f) -> Posed {
    let seed = shedding.seed + u32(order * 1024.0);
    let stagger = 0.6 * shedding.flight.z;
    let gone = saturate((shedding.shed - (0.6 * order + 0.4 * unit_bytes(seed).x) * stagger) / (1.0 - stagger));
    let falling = fall(shedding.start, vec3f(shedding.flight.xy, 1.0) * shedding.reach, shedding.drift, min(gone / AIRBORNE, 1.0), seed);
    let offset = vec3f(lying.x, 0.25 * abs(lying.x), lying.y) * (shedding.size * (1.0 - smoothstep(0.88, 1.0, gone)));
    let loose = smoothstep(0.0, 0.12, gone);
    return Posed(mix(attached.position, falling.position + falling.axes * offset, loose), mix(attached.normal, -falling.axes[1], loose));
}
