// A vine's flowers: the twin of `Blossom::state`.

import package::plant::paint::{Sampled, sampled};
import package::plant::petal::{attached_petal, detailed_petal, HeadVertex, modelled_petal, modelled_point, ModelledPoint, petal_point, PetalPoint};
import package::plant::shed::{Head, Posed, shed_vertex, Shedding};
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::ink_width_on;
import package::shared::random::from_turns;
import package::vines::vine::{choose_morphing_vine, choose_vine, past_front, push_at, tremble_in, vine};

struct Blossom {
    // The last is its distance from the ground.
    @location(3) base: vec4f,
    // The last is its radius.
    @location(4) facing: vec4f,
    @location(5) seed: u32,
    @location(8) owner: u32,
}

// Its radius, and how far it has opened.
fn blossom_state(blossom: Blossom) -> vec2f {
    return vec2f(blossom.facing.w * past_front(blossom.base.w, 1.0), past_front(blossom.base.w, 2.0));
}

fn pose_blossom(vertex: HeadVertex, blossom: Blossom, shed: f32) -> Posed {
    let state = blossom_state(blossom);
    let push = push_at(blossom.base.xyz);
    let spin = from_turns(f32(blossom.seed & 255u) / 256.0);
    let level = normalize(cross(blossom.facing.xyz, vec3f(spin.x, 1e-3, spin.y)));
    let up = normalize(blossom.facing.xyz + level * (0.5 * tremble_in(push, blossom.seed)));
    let ahead = normalize(cross(level, up));
    let position = globals.host_position + blossom.base.xyz + blossom.facing.xyz * (0.2 * state.x);
    let head = Head(position, mat3x3f(cross(up, ahead), up, ahead), state.x);
    let attached = attached_petal(vertex, head, state.y);
    if shed == 0.0 || vertex.petal.y < 0.0 {
        return attached;
    }
    // A vine withdraws too soon for its petals to reach the ground, so they dwindle on the way.
    let shedding = Shedding(position, state.x * (1.0 - shed * shed), 0.45 * shed, blossom.seed, vec3f(1.0, 0.5, 0.55), 0.2 * vine.size, push);
    return shed_vertex(shedding, vertex.petal.y, attached, vertex.petal.zw);
}

@vertex
fn blossom_shadow(vertex: HeadVertex, blossom: Blossom) -> @builtin(position) vec4f {
    choose_vine(blossom.owner);
    var dwindled = blossom;
    dwindled.facing.w *= 1.0 - smoothstep(0.1, 0.8, vine.shed);
    return clip_from_local * vec4f(pose_blossom(vertex, dwindled, 0.0).position, 1.0);
}

fn blossom_point(vertex: HeadVertex, blossom: Blossom) -> PetalPoint {
    choose_morphing_vine(blossom.owner);
    let posed = pose_blossom(vertex, blossom, vine.shed);
    // Pale petals on a pale host need a firmer line than those in the field.
    let width = ink_width_on(1.6 * blossom.facing.w, posed.position);
    return petal_point(vertex, posed, 0u, vec2u(blossom.seed), width, light_past_solids(point_receiver(posed.position)));
}

@vertex
fn blossom_vertex(vertex: HeadVertex, blossom: Blossom) -> PetalPoint {
    return blossom_point(vertex, blossom);
}

@fragment
fn blossom_fragment(point: PetalPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return detailed_petal(point, front);
}

@fragment
fn blossom_fragment_sampled(point: PetalPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(detailed_petal(point, front));
}

@vertex
fn modelled_vertex(vertex: HeadVertex, blossom: Blossom) -> ModelledPoint {
    return modelled_point(blossom_point(vertex, blossom), vertex.own);
}

@fragment
fn modelled_fragment(point: PetalPoint, @location(5) own: vec4f, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return modelled_petal(point, own, front);
}
