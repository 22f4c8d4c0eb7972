// Stems and leaves. A stem's rings slide up its curve with its growth, so nothing is cut away, and
// only the half of the tube that faces the viewer is built.

import package::flowers::morph::morphed;
import package::flowers::plant::{field, head_size, ink_width, level_vector, Plant, plant_of_instance, stem_point};
import package::flowers::shed::Posed;
import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{bands_of, ink_line, ink_rim, mist_at, misted_solid, pixels_from_zero, tinted};
import package::shared::random::{from_turns, hash, unit_bytes};

struct GreenVertex {
    @builtin(instance_index) instance: u32,
    // From -1 to 1 across, from 0 to 1 along, which leaf or -1 for the stem, and the rise of a tooth.
    @location(0) place: vec4f,
    @location(1) parent: vec4f,
}

fn stem_vertex(plant: Plant, place: vec2f, to_viewer: vec3f) -> Posed {
    let along = min(place.y * 1.01, 1.0) * plant.stem;
    let point = stem_point(plant, along);
    let side = normalize(cross(point.tangent, to_viewer));
    let normal = side * place.x + cross(side, point.tangent) * sqrt(1.0 - place.x * place.x);
    let tip_share = mix(0.5, 0.75, unit_bytes(plant.seed).y);
    let shaft = mix(1.0, tip_share, along) + 0.3 * pow(1.001 - along, 3.0);
    let from_head = (plant.stem - along) * length(plant.tip) / max(head_size(plant), 1e-6);
    let receptacle = 0.06 * head_size(plant) * (1.0 - smoothstep(0.0, 0.3, from_head));
    // The last ring closes the tube, up inside the head.
    if place.y == 1.0 {
        return Posed(point.position + point.tangent * (0.015 * head_size(plant)), point.tangent);
    }
    var position = point.position + normal * (plant.radius * shaft * sqrt(plant.stem) + receptacle);
    // Its foot is buried to meet uneven ground. Level ground may not be drawn, and so not hide it.
    position.y = select(position.y, max(position.y, 0.0), globals.terrain.relief == 0.0);
    return Posed(position, normal);
}

fn leaf_vertex(plant: Plant, place: vec2f, leaf: f32, tooth: f32) -> Posed {
    let draws = unit_bytes(hash(plant.seed + 77u * u32(leaf + 1.0)));
    let node = mix(0.08, 0.74, (leaf + 0.7 * draws.x) / field.leaves);
    let unfurled = smoothstep(node, node + 0.22, plant.stem);
    let size = field.leaf_size * mix(0.75, 1.3, draws.y) * (1.2 - 0.6 * node) * unfurled;
    let outward = level_vector(from_turns(unit_bytes(plant.seed).z + leaf * 0.42 + 0.12 * draws.z));

    // The midrib is an arc, wound tight at first.
    let tremble = length(plant.push) * 0.3 * sin(2.0 * globals.wind.flutter + draws.x * 40.0);
    let start = mix(0.2, 0.55 + 0.45 * draws.w, unfurled) + tremble;
    let turn = mix(5.0, 0.6 + 1.0 * draws.z, unfurled);
    let angle = start + turn * place.y;
    let midrib = (outward * (cos(start) - cos(angle)) + vec3f(0.0, sin(angle) - sin(start), 0.0)) / turn;
    let face = vec3f(0.0, sin(angle), 0.0) - outward * cos(angle);
    let roll = from_turns((draws.w - 0.5) * 0.36 * (0.4 + place.y));
    let level = vec3f(-outward.z, 0.0, outward.x);
    let across = level * roll.x + face * roll.y;
    let up = face * roll.x - level * roll.y;

    let blade = saturate((place.y - 0.12) / 0.88);
    let outline = 1.55 * plant.leaf.x * pow(blade + 1e-5, 0.75) * (1.0 - blade);
    let toothed = 1.0 + 0.5 * plant.leaf.y * tooth * smoothstep(0.1, 0.5, blade) * f32(abs(place.x) == 1.0);
    let half_width = 0.01 * (1.0 - blade) + outline * toothed;
    let fold = from_turns(mix(0.2, 0.05, unfurled));
    let offset = midrib + (across * place.x * fold.x + up * abs(place.x) * fold.y) * half_width;
    return Posed(stem_point(plant, node).position + offset * size, up);
}

fn green_point(plant: Plant, place: vec4f, to_viewer: vec3f) -> Posed {
    if place.z < 0.0 {
        return stem_vertex(plant, place.xy, to_viewer);
    }
    return leaf_vertex(plant, place.xy, place.z, place.w);
}

@vertex
fn greenery_shadow(vertex: GreenVertex) -> @builtin(position) vec4f {
    let posed = green_point(plant_of_instance(vertex.instance), vertex.place, globals.look.sun);
    return clip_from_local * vec4f(posed.position, 1.0);
}

struct GreenPoint {
    @builtin(position) clip: vec4f,
    // Across, along, the tone of a leaf or -1 for a stem, and the width of ink.
    @location(0) @interpolate(perspective, centroid) place: vec4f,
    // N·L, sunlight past the host, and mist.
    @location(1) @interpolate(perspective, centroid) light: vec3f,
}

@vertex
fn greenery_vertex(vertex: GreenVertex) -> GreenPoint {
    let plant = plant_of_instance(vertex.instance);
    let slid = morphed(vertex.place, vertex.parent);
    let posed = green_point(plant, slid, toward_eye(plant.root + 0.6 * plant.tip));
    let position = posed.position;
    let tone = select(unit_bytes(hash(plant.seed + u32(vertex.place.z + 2.0))).x, -1.0, vertex.place.z < 0.0);
    let light = vec3f(dot(posed.normal, globals.look.sun), light_past_solids(point_receiver(position)), mist_at(position));
    let place = vec4f(slid.xy, tone, ink_width(plant, position));
    return GreenPoint(clip_from_local * vec4f(position, 1.0), place, light);
}

@fragment
fn greenery_fragment(point: GreenPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let across = point.place.x;
    let width = point.place.w;
    let from_midrib = pixels_from_zero(across, across);
    let half_width = pixels_from_zero(1.0, across);
    let rim = ink_rim((1.0 - abs(across)) * half_width, width);
    let ribs = point.place.y * 7.0 - abs(across) * 1.3;
    let rib = ink_line((fract(ribs + 0.5) - 0.5) / max(fwidth(ribs), 1e-4), 0.6 * width) * smoothstep(5.0, 14.0, half_width);

    var albedo = field.stem_color;
    var facing = point.light.x;
    var veins = 0.0;
    if point.place.z >= 0.0 {
        // The brush runs dry towards some tips, and painters show a leaf's back in a paler wash.
        let thinned = 0.3 * point.place.z * point.place.z * point.place.y + select(0.12, 0.0, front);
        let tone = mix(0.95, 1.45, point.place.z) * mix(0.7, 1.35, point.place.y);
        albedo = mix(albedo * tone, globals.look.background, thinned);
        // One half is darker for the fold, and shade lies in a curve between the midrib and the edge.
        albedo *= select(1.0, 0.84, across < 0.0);
        facing = abs(facing) + 0.35 - 1.4 * abs(across) * (1.0 - abs(across));
        veins = max(0.7 * ink_line(from_midrib, width), 0.45 * rib);
    }
    let sunlight = min(bands_of(facing, globals.look.toon_cut), smoothstep(0.3, 0.7, point.light.y));
    // A stem's foot melts into the ground, where a hard end would look like a peg.
    let melted = select(0.0, 0.6 * saturate(1.0 - point.place.y * 9.0), point.place.z < 0.0);
    let color = mix(tinted(albedo, sunlight), field.stem_ink, max(rim, veins));
    return misted_solid(color, max(point.light.z, melted * melted * 1.6));
}
