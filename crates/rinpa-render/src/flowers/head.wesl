// Heads: a baked bloom on the tip of a stem.

import package::flowers::petal::{detailed_petal, HeadVertex, masked, modelled, modelled_point, ModelledPoint, petal_point, PetalPoint, plain_petal, pose_petal, Sampled, sampled};
import package::flowers::plant::{field, head_of, ink_width, Plant, plant_of_instance};
import package::flowers::shed::{Head, Posed, Shedding};
import package::shared::globals::clip_from_local;

fn shedding_of(plant: Plant, head: Head) -> Shedding {
    return Shedding(plant.shed, plant.seed, field.shed, length(plant.tip), plant.push, plant.root + plant.tip - head.position);
}

fn pose_head(plant: Plant, vertex: HeadVertex) -> Posed {
    let head = head_of(plant);
    return pose_petal(vertex, head, plant.bloom, shedding_of(plant, head));
}

@vertex
fn head_shadow(vertex: HeadVertex) -> @builtin(position) vec4f {
    var plant = plant_of_instance(vertex.instance);
    // Petals on the wing would strew the ground with specks, so the whole shadow dwindles instead.
    plant.head_radius *= 1.0 - 0.8 * smoothstep(0.1, 0.8, plant.shed);
    plant.shed = 0.0;
    return clip_from_local * vec4f(pose_head(plant, vertex).position, 1.0);
}

fn head_point(vertex: HeadVertex) -> PetalPoint {
    let plant = plant_of_instance(vertex.instance);
    let posed = pose_head(plant, vertex);
    return petal_point(vertex, posed, plant.seed, ink_width(plant, posed.position));
}

@vertex
fn head_vertex(vertex: HeadVertex) -> PetalPoint {
    return head_point(vertex);
}

@fragment
fn head_fragment(point: PetalPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return detailed_petal(point, masked(point), front);
}

@fragment
fn small_head_fragment(point: PetalPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return plain_petal(point, masked(point), front);
}

@fragment
fn head_fragment_sampled(point: PetalPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(detailed_petal(point, masked(point), front));
}

@fragment
fn small_head_fragment_sampled(point: PetalPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(plain_petal(point, masked(point), front));
}

@vertex
fn modelled_vertex(vertex: HeadVertex, @location(6) own: vec4f) -> ModelledPoint {
    return modelled_point(head_point(vertex), own);
}

@fragment
fn modelled_fragment(point: PetalPoint, @location(3) own: vec4f, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return detailed_petal(point, modelled(own), front);
}

@fragment
fn small_modelled_fragment(point: PetalPoint, @location(3) own: vec4f, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return plain_petal(point, modelled(own), front);
}
