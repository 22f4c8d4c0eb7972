// Moss as a wash that has pooled and dried with a dark rim, with dots dabbed in it and beyond it.

import package::shadow::sample::{light_past_everything, surface_receiver};
import package::shared::globals::{clip_from_local, globals};
import package::shared::grain::grain_tile;
import package::shared::light::{bands_of, mist_at, misted, tinted};
import package::shared::pigment::above_zero;
import package::shared::ride::{carried, Rider};

// The colours are square roots, so that they mix as pigments look.
struct MossPaint {
    rim: vec3f,
    // The lushness at its edge.
    level: f32,
    body: vec3f,
    // Of what it grows on.
    size: f32,
    @size(16) light: vec3f,
}

@group(1) @binding(0) var<uniform> moss: MossPaint;

struct MossPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The last is how far above its level it is.
    @location(1) @interpolate(perspective, centroid) normal: vec4f,
    // The same as the host stands, which its marks are laid by.
    @location(2) rest: vec3f,
    @location(3) rest_normal: vec3f,
}

// The twin of `Moss::raised`.
@vertex
fn moss_vertex(@location(0) place: vec4f, @location(1) rest_normal: vec3f, @location(2) corners: vec4u, @location(3) anchor: vec4f) -> MossPoint {
    let depth = place.w - moss.level;
    let rest = place.xyz + rest_normal * (moss.size * (0.0008 + 0.004 * smoothstep(0.0, 0.5, depth)));
    var position = globals.host_position + rest;
    var normal = rest_normal;
    if globals.host.is_posed != 0u {
        let moved = carried(Rider(corners, anchor), rest);
        position = globals.host_position + moved.position;
        normal = moved.turn * rest_normal;
    }
    return MossPoint(clip_from_local * vec4f(position, 1.0), position, vec4f(normal, depth), rest, rest_normal);
}

// Laid along each axis and blended by the normal, so that it is drawn out on no face.
fn grain_round(point: vec3f, weights: vec3f) -> vec2f {
    return grain_tile(point.yz) * weights.x + grain_tile(point.zx) * weights.y + grain_tile(point.xy) * weights.z;
}

@fragment
fn moss_fragment(point: MossPoint) -> @location(0) vec4f {
    let normal = normalize(point.normal.xyz);
    let squares = point.rest_normal * point.rest_normal;
    let weights = normalize(squares * squares);
    let place = point.rest / moss.size;
    let broad = grain_round(place * 2.3, weights);
    let fine = grain_round(place * 30.0 + 0.35 * broad.xyx, weights);
    let depth = point.normal.w + 0.26 * broad.x + 0.05 * fine.y;

    let wet = depth * 0.5 + 0.85 * grain_round(place * 1.4 + 0.37, weights).x + 0.15 * fine.x;
    let pool = above_zero(wet - 0.3);
    var root = mix(moss.rim, moss.body, smoothstep(-0.03, 0.13, depth) * (0.75 + 0.25 * smoothstep(-0.25, 0.1, wet)));
    root = mix(root, moss.light, 0.22 * pool + 0.45 * smoothstep(0.2, 0.9, wet));
    root = mix(root, moss.light, 0.5 * above_zero(fine.y - 0.55 + 0.3 * broad.x) * saturate(8.0 * depth));
    root = mix(root, moss.rim, 0.45 * above_zero(-fine.y - 0.55 - 0.5 * broad.y));
    // Beyond the edge, dots thin out. Far beyond it, a face seen edge-on would blur into a haze of them.
    let alpha = max(above_zero(depth), above_zero(fine.y - 0.3 + 2.6 * min(depth, 0.0) - 4.0 * max(-point.normal.w - 0.3, 0.0)))
        * smoothstep(-0.5, -0.35, point.normal.w);

    let facing = bands_of(dot(normal, globals.look.sun) + 0.3 * broad.x, globals.look.toon_cut);
    let unshadowed = smoothstep(0.3, 0.7, light_past_everything(surface_receiver(point.position, normal)));
    return vec4f(misted(tinted(root * root, min(facing, unshadowed)), mist_at(point.position)) * alpha, alpha);
}
