// Flowers that are large enough to need petals of their own, and artists' blooms and leaves. A batch is one head.

import package::plant::paint::{Sampled, sampled};
import package::plant::petal::{attached_petal, detailed_petal, HeadVertex, modelled_petal, modelled_point, ModelledPoint, petal_point, PetalPoint, plain_petal};
import package::plant::pose::{above_ground, at_rest, Batch, bed, head_of, opening_of, organ_at, Plant, plant_of, sunlight_at};
import package::plant::shed::{Posed, shed_vertex, Shedding};
import package::shared::globals::clip_from_local;
import package::shared::light::ink_width_on;

// Fragments branch on their paint, which is the same all over a triangle.
diagnostic(off, derivative_uniformity);

// A batch's sheet is 1 for an artist's leaf, which unfolds as leaves do.
fn pose_head(plant: Plant, vertex: HeadVertex, batch: Batch) -> Posed {
    let floret = organ_at(plant, batch.records.y);
    let order = vertex.petal.y;
    var head = head_of(plant, floret);
    var opening = opening_of(plant, floret);
    if batch.records.z == 1u {
        head.size *= plant.scales.z / plant.scales.w;
        opening = floret.unfolded * floret.shown;
    }
    head.size *= f32(order < 0.0 || order >= floret.own.x);
    let attached = attached_petal(vertex, head, opening);
    if plant.shed == 0.0 || order < 0.0 {
        return Posed(above_ground(plant, attached.position), attached.normal);
    }
    let still = at_rest(plant);
    let stood = head_of(still, organ_at(still, batch.records.y));
    let size = stood.size * f32(order >= floret.own.x) * (0.6 + 0.4 * opening);
    return shed_vertex(Shedding(stood.position, size, plant.shed, floret.seed, bed.shed, length(plant.tip), bed.drift), order, attached, vertex.petal.zw);
}

@vertex
fn head_shadow(vertex: HeadVertex, batch: Batch) -> @builtin(position) vec4f {
    var plant = plant_of(batch);
    // Petals on the wing would strew the ground with specks, so the whole shadow dwindles instead.
    plant.scales.w *= 1.0 - 0.8 * smoothstep(0.1, 0.6, plant.shed);
    plant.shed = 0.0;
    return clip_from_local * vec4f(pose_head(plant, vertex, batch).position, 1.0);
}

fn head_point(vertex: HeadVertex, batch: Batch) -> PetalPoint {
    let plant = plant_of(batch);
    let floret = organ_at(plant, batch.records.y);
    let posed = pose_head(plant, vertex, batch);
    // Small flowers in a mass need a firmer line than their size would give them.
    let width = ink_width_on(floret.size * plant.scales.w * batch.detail.y, posed.position);
    return petal_point(vertex, posed, plant.first_paint, vec2u(plant.seed, floret.seed), width, sunlight_at(posed.position));
}

@vertex
fn head_vertex(vertex: HeadVertex, batch: Batch) -> PetalPoint {
    return head_point(vertex, batch);
}

@fragment
fn head_fragment(point: PetalPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return detailed_petal(point, front);
}

@fragment
fn small_head_fragment(point: PetalPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return plain_petal(point, front);
}

@fragment
fn head_fragment_sampled(point: PetalPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(detailed_petal(point, front));
}

@fragment
fn small_head_fragment_sampled(point: PetalPoint, @builtin(front_facing) front: bool) -> Sampled {
    return sampled(plain_petal(point, front));
}

@vertex
fn modelled_vertex(vertex: HeadVertex, batch: Batch) -> ModelledPoint {
    return modelled_point(head_point(vertex, batch), vertex.own);
}

@fragment
fn modelled_fragment(point: PetalPoint, @location(4) own: vec4f, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return modelled_petal(point, own, front);
}
