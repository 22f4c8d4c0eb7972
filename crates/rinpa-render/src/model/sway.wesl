// How the wind moves a prop's vertices, the twin of `props/sway.rs`. The host is a prop with no weights.

import package::shared::globals::globals;
import package::shared::random::TAU;
import package::shared::wind::wind_push;

struct Site {
    // In world space.
    @location(5) position_and_scale: vec4f,
    @location(6) turn: vec2f,
    // Phase, bend, flutter, and 1 for a plant or 0 for the host.
    @location(7) motion: vec4f,
}

fn turned(site: Site, vector: vec3f) -> vec3f {
    let turn = site.turn;
    return vec3f(turn.x * vector.x + turn.y * vector.z, vector.y, turn.x * vector.z - turn.y * vector.x);
}

// `weights` are for bend, flutter and phase.
fn swayed(site: Site, vertex: vec3f, weights: vec3f) -> vec3f {
    let root = site.position_and_scale.xyz - globals.origin + globals.host.travel * (1.0 - site.motion.w);
    var offset = turned(site, vertex);
    let amounts = site.motion.yz * weights.xy;
    if any(amounts > vec2f(0.0)) {
        let push = wind_push(root.xz);
        let beat = (weights.z + site.motion.x) * TAU + dot(vertex, vec3f(2.3, 3.1, 1.7));
        let tremble = sin(globals.wind.flutter * vec3f(3.0, 4.0, 5.0) + beat + vec3f(0.0, 2.0, 4.0));
        offset += vec3f(push.x, -0.2 * length(push), push.y) * amounts.x + tremble * (length(push) * amounts.y);
    }
    return root + offset * site.position_and_scale.w * mix(1.0, globals.growth, site.motion.w);
}
