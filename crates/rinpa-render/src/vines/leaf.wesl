// A vine's leaves: the twin of `Leaf::point`, with a stalk.

import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, ink_rim, ink_width_on, mist_at, misted_solid, pixels_from_zero, stepped_bands_of, tinted};
import package::shared::random::{hash, unit_bytes};
import package::vines::vine::{choose_morphing_vine, choose_vine, past_front, push_at, slid_place, tremble_in, vines};

struct Leaf {
    // The last is its distance from the ground.
    @location(3) base: vec4f,
    @location(4) axis: vec3f,
    @location(5) seed: u32,
    @location(6) face: vec3f,
}

// In lengths of the leaf: across, along, and out of its face.
fn blade_offset(seed: u32, place: vec2f, unfurled: f32, tremble: f32) -> vec3f {
    let draws = unit_bytes(seed);
    let t = max(place.y, 0.0);
    let rest = 1.0 - t;
    let width = (0.7 + 0.6 * sqrt(draws.w) + 0.3 * draws.z) * sqrt(t) * rest * (1.0 - 0.38 * smoothstep(0.35, 1.0, t));
    let along = 0.24 + 0.76 * t - abs(place.x) * 0.7 * draws.w * sqrt(t) * rest * rest * rest;
    let across = place.x * width * (0.35 + 0.65 * unfurled) + (draws.x - 0.5) * 0.36 * t * t;
    let curl = 0.06 + 0.2 * draws.y - 0.9 * (1.0 - unfurled) - tremble;
    return vec3f(across, along, abs(place.x) * width * (0.9 - 0.68 * unfurled) - curl * t * t);
}

// Below 0, `place.y` is on the stalk, which runs from -1 to -2 down to the wood.
fn leaf_point(leaf: Leaf, place: vec2f, tremble: f32) -> vec3f {
    let unfurled = past_front(leaf.base.w, 1.0);
    let stalk = vec3f(0.018 * place.x, 0.27 * (2.0 + place.y), -0.004);
    let offset = select(blade_offset(leaf.seed, place, unfurled, tremble), stalk, place.y < 0.0);
    let axes = mat3x3f(cross(leaf.axis, leaf.face), leaf.axis, leaf.face * length(leaf.axis));
    return globals.host_position + leaf.base.xyz + axes * offset * unfurled;
}

fn blown_leaf_point(leaf: Leaf, place: vec2f) -> vec3f {
    return leaf_point(leaf, place, tremble_in(push_at(leaf.base.xyz), leaf.seed));
}

@vertex
fn leaf_shadow(@location(0) place: vec2f, leaf: Leaf, @location(8) owner: u32) -> @builtin(position) vec4f {
    choose_vine(owner);
    return clip_from_local * vec4f(blown_leaf_point(leaf, place), 1.0);
}

struct LeafPoint {
    @builtin(position) clip: vec4f,
    // The place on the grid, then on the blade.
    @location(0) @interpolate(perspective, centroid) place: vec4f,
    // Its tone, the width of ink, sunlight and mist.
    @location(1) @interpolate(flat, either) paint: vec4f,
}

@vertex
fn leaf_vertex(@location(0) places: vec4f, leaf: Leaf, @location(8) owner: u32) -> LeafPoint {
    choose_morphing_vine(owner);
    let place = slid_place(places);
    let size = length(leaf.axis);
    let middle = globals.host_position + leaf.base.xyz + 0.55 * leaf.axis + 0.15 * size * leaf.face;
    // A leaf is one stroke of the brush, so it is in the sun or the shade as a whole.
    let facing = stepped_bands_of(dot(leaf.face, globals.look.sun) + 0.25, globals.look.toon_cut);
    let sunlight = facing * light_past_solids(point_receiver(middle));
    let paint = vec4f(unit_bytes(hash(leaf.seed)).x, ink_width_on(size, middle), sunlight, mist_at(middle));
    let flat = blade_offset(leaf.seed, place, 1.0, 0.0).xy - vec2f(blade_offset(leaf.seed, vec2f(0.0, place.y), 1.0, 0.0).x, 0.24);
    return LeafPoint(clip_from_local * vec4f(blown_leaf_point(leaf, place), 1.0), vec4f(place, flat), paint);
}

@fragment
fn leaf_fragment(point: LeafPoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let across = point.place.z;
    let width = point.paint.y;
    let rim = ink_rim(pixels_from_zero(1.0 - abs(point.place.x), point.place.x), width);
    // Veins leave the midrib and sweep towards the tip.
    let ribs = (point.place.w - abs(across) * (0.35 + 1.3 * abs(across) + 2.2 * max(point.place.w, 0.0))) * 5.5;
    let rib_spacing = 1.0 / max(fwidth(ribs), 1e-4);
    let rib = ink_line((fract(ribs + 0.5) - 0.5) * rib_spacing, 0.7 * width) * smoothstep(3.0, 7.0, rib_spacing);
    let veins = max(0.75 * ink_line(pixels_from_zero(across, across), width), 0.5 * rib) * (1.0 - 0.6 * point.place.y);

    // Paler paint is dropped into the wet leaf, and pools.
    let pooled = grain_tile(point.place.zw * 0.16 + point.paint.x * 17.0).x;
    let paleness = point.paint.x * point.paint.x * 0.75 + 0.45 * (point.place.y - 0.25) + 0.3 * pooled;
    let root = mix(vines.deep_leaf, vines.pale_leaf, saturate(paleness + select(0.3, 0.0, front)));
    let albedo = select(root * root * select(1.0, 0.84, across < 0.0), vines.wood_color, point.place.y < -0.5);
    // Veins are pale on a dark leaf, and ink on a pale one.
    let vein_color = select(vines.ink, vines.pale_leaf * vines.pale_leaf, paleness < 0.3);
    let on_blade = f32(point.place.y >= -0.5);
    let paint = mix(tinted(albedo, max(point.paint.z, 0.4)), vein_color, 0.8 * veins * on_blade);
    return misted_solid(mix(paint, vines.ink, rim * on_blade), point.paint.w);
}
