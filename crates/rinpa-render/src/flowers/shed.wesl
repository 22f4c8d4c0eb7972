// Petals leaving a head, the twin of `flowers/shed.rs`.

import package::shared::random::{from_turns, hash, unit_bytes};

struct Posed {
    position: vec3f,
    normal: vec3f,
}

struct Head {
    position: vec3f,
    axes: mat3x3f,
    size: f32,
}

struct Shedding {
    shed: f32,
    seed: u32,
    // Rise and spread, in units of `reach`, and stagger.
    flight: vec3f,
    reach: f32,
    push: vec2f,
    // From the head to where it was before it sank.
    sunk: vec3f,
}

fn spun(vector: vec3f, axis: vec3f, angle: f32) -> vec3f {
    return mix(axis * dot(axis, vector), vector, cos(angle)) + cross(axis, vector) * sin(angle);
}

fn petal_draws(seed: u32, order: f32) -> vec4f {
    return unit_bytes(hash(seed + u32(order * 1024.0)));
}

fn shed_vertex(shedding: Shedding, head: Head, order: f32, baked: Posed, pivot: vec3f) -> Posed {
    let draws = petal_draws(shedding.seed, order);
    let stagger = shedding.flight.z;
    let flown = saturate((shedding.shed - (0.6 * order + 0.4 * draws.x) * stagger) / (1.0 - stagger));
    let ease = smoothstep(0.0, 1.0, flown);
    let outward = normalize(12.0 * (head.axes * vec3f(pivot.x, 0.0, pivot.z)).xz + 0.6 * from_turns(draws.z));
    let away = outward * shedding.flight.y + shedding.push * (1.5 * ease);
    let flight = vec3f(away.x, shedding.flight.x * (0.5 + draws.y), away.y) * (shedding.reach * ease);
    let left_behind = shedding.sunk * smoothstep(0.0, 0.5, flown);
    let axis = vec3f(outward.y, 0.0, -outward.x);
    let angle = ease * (2.0 + 4.0 * draws.w);
    let petal = spun(head.axes * (baked.position - pivot), axis, angle) * (1.0 - ease * ease);
    let position = head.position + (head.axes * pivot + petal) * head.size + flight + left_behind;
    return Posed(position, spun(head.axes * baked.normal, axis, angle));
}
