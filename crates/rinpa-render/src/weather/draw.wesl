// What is in the air, as one draw of squares: butterflies, and then fireflies, snow and rain.
//
// The last three are laid out in the picture, in its heights from its top left, so that they fill any view evenly. Each lives
// for a moment at its own depth, and then starts again elsewhere.

import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{desaturated, in_daylight, ink_rim, pixels_from_zero};
import package::shared::pigment::above_zero;
import package::shared::random::{hash, TAU, unit_bytes, unit_pair};

// Fragments branch on their kind, which is the same all over a triangle.
diagnostic(off, derivative_uniformity);

struct Air {
    // Each has its position and half its span, and then its heading and the angle of its wings.
    butterflies: array<vec4f, 24>,
    // The first instance after the butterflies, the fireflies and the snow.
    ends: vec4u,
    // For fireflies, snow and rain: how many there are, with a part of the last; lives gone by; and lives in a loop.
    counts: vec4f,
    lives: vec4f,
    loops: vec4u,
    rain_color: vec3f,
    // How far the wind carries something across the picture as it falls a unit.
    slant: f32,
    // From the picture to the tile's clip space.
    to_clip: vec4f,
    // In clip space, of the nearest and the farthest.
    depths: vec2f,
    // The picture's width, and how far all has slid as the camera turns.
    width: f32,
    pan: f32,
    // How far a flake falls in its life.
    flake_fall: f32,
    // 1 where falling is seen from the side, and less from above.
    sideways: f32,
    @size(8) seed: u32,
}

@group(1) @binding(0) var<uniform> air: Air;

const BUTTERFLY: u32 = 0u;
const FIREFLY: u32 = 1u;
const FLAKE: u32 = 2u;

struct AirPoint {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    // Its opacity, and whatever else its kind needs.
    @location(1) @interpolate(flat, either) own: vec2f,
    @location(2) @interpolate(flat, either) kind: u32,
}

// An instance is one pair of wings, on one side.
fn butterfly_point(instance: u32, corner: vec2f) -> AirPoint {
    let body = air.butterflies[instance & ~1u];
    let pose = air.butterflies[instance | 1u];
    // It keeps its back to the viewer, as in a painting.
    let across = normalize(cross(pose.xyz, toward_eye(body.xyz)) + 1e-6);
    let back = cross(across, pose.xyz);
    let outward = across * (cos(pose.w) * select(-1.0, 1.0, (instance & 1u) == 0u)) + back * sin(pose.w);
    let at = vec2f(0.55 + 0.55 * corner.x, corner.y);
    let position = body.xyz + (outward * at.x + pose.xyz * at.y) * body.w;
    return AirPoint(clip_from_local * vec4f(position, 1.0), at, vec2f(1.0, f32((instance / 2u + air.seed) % 3u)), BUTTERFLY);
}

@vertex
fn air_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> AirPoint {
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
    if instance < air.ends.x {
        return butterfly_point(instance, corner);
    }
    let kind = u32(instance >= air.ends.y) + u32(instance >= air.ends.z);
    let number = instance - air.ends[kind];
    let seed = hash(air.seed + 3u * number + kind);
    let own = unit_bytes(seed);
    let lives = air.lives[kind] + own.x;
    let age = fract(lives);
    let start = unit_pair(hash(seed + u32(lives) % air.loops[kind]));
    var opacity = saturate(air.counts[kind] - f32(number));
    let nearness = own.y * own.y;
    let pixel = globals.sky.pixel;
    var middle = vec2f(start.x, 1.3 * start.y - 0.15);
    var path = vec2f(0.0);
    var axes: mat2x2f;
    var detail = 0.0;
    if kind + 1u == FIREFLY {
        middle.y = 0.3 + 0.65 * sqrt(start.y);
        path = vec2f(0.05, 0.025) * sin(vec2f(3.0, 5.0) * age + TAU * own.zw) - vec2f(0.0, 0.04 * age);
        opacity *= pow(sin(0.5 * TAU * age), 2.0);
        axes = mat2x2f(1.0, 0.0, 0.0, 1.0) * (0.02 + 0.02 * nearness);
    } else if kind + 1u == FLAKE {
        let fall = air.flake_fall * (0.6 + 0.8 * nearness) * (age - 0.5);
        path = vec2f(air.slant * fall * 2.0 + 0.12 * air.flake_fall * sin(TAU * (age + own.z)), fall * air.sideways);
        opacity *= smoothstep(0.5, 0.36, abs(age - 0.5)) * (0.75 + 0.25 * own.w);
        let radius = 0.002 + 0.0052 * nearness * (0.5 + 0.5 * own.w);
        detail = radius / (radius + pixel);
        axes = mat2x2f(cos(TAU * own.z), sin(TAU * own.z), -sin(TAU * own.z), cos(TAU * own.z)) * (radius + pixel);
    } else {
        // Two blocks are printed one over the other, at slightly different angles.
        let way = normalize(vec2f(air.slant + select(-0.035, 0.035, own.z > 0.5), 1.0));
        let half_width = 0.00042 + 0.0005 * nearness;
        path = way * (0.55 * (age - 0.5) * air.sideways);
        opacity *= smoothstep(0.5, 0.25, abs(age - 0.5)) * (0.5 + 0.45 * nearness);
        detail = half_width / (half_width + pixel);
        axes = mat2x2f(vec2f(way.y, -way.x) * (half_width + pixel), way * ((0.09 + 0.16 * own.w) * air.sideways));
    }
    middle.x = fract(middle.x + air.pan) * (air.width + 0.5) - 0.25;
    let place = middle + path + axes * corner;
    return AirPoint(vec4f(place * air.to_clip.xy + air.to_clip.zw, mix(air.depths.y, air.depths.x, sqrt(own.y)), 1.0), corner, vec2f(opacity, detail), kind + 1u);
}

// A forewing and a hindwing, in white, yellow or black, with a dark border and a row of spots.
fn butterfly_color(at: vec2f, variety: f32) -> vec4f {
    let fore = 1.0 - length(mat2x2f(1.38, -1.95, 1.1, 2.45) * (at - vec2f(0.52, 0.33)));
    let hind = 1.0 - length(mat2x2f(1.6, 2.1, -1.6, 2.1) * (at - vec2f(0.34, -0.3)));
    let wing = max(fore, hind);
    let body = 1.0 - length((at - vec2f(0.0, -0.05)) * vec2f(15.0, 2.4));
    let feeler = min(0.012 - abs(at.x - 0.7 * (at.y - 0.2) * (at.y - 0.2)), min(at.y - 0.3, 0.78 - at.y));
    let ink = globals.look.line_color;
    let grounds = array(vec3f(0.95, 0.92, 0.8), vec3f(0.95, 0.62, 0.08), vec3f(0.012, 0.014, 0.025));
    let marks = array(vec3f(0.03, 0.03, 0.04), vec3f(0.05, 0.025, 0.015), vec3f(0.1, 0.42, 0.6));
    let turn = atan2(at.y, at.x + 0.05);
    let border = above_zero(length(at) - select(0.66, 0.88, fore > hind) + 0.03 * sin(22.0 * turn));
    let spot = above_zero(0.07 - min(distance(at, vec2f(0.55, 0.33)), distance(at, vec2f(0.36, -0.3))));
    let veins = 0.25 * smoothstep(0.9, 1.0, sin(22.0 * turn));
    var color = in_daylight(desaturated(mix(grounds[u32(variety)], marks[u32(variety)], max(max(border, spot), veins))));
    color = mix(color, ink, max(0.8 * ink_rim(max(pixels_from_zero(wing, wing), 0.0), globals.look.pixel), max(above_zero(body), above_zero(feeler))));
    return vec4f(color, 1.0) * max(above_zero(max(wing, body)), above_zero(feeler));
}

@fragment
fn air_fragment(point: AirPoint) -> @location(0) vec4f {
    let out = length(point.at);
    let detail = point.own.y;
    // Each edge is a pixel wide, and what is finer than a pixel is paler.
    let flake = saturate((detail - length(point.at * vec2f(1.0, 1.15))) / (1.0 - detail) + 0.5) * min(2.0 * detail, 1.0);
    let stroke = saturate((1.0 - abs(point.at.x)) / (1.0 - detail)) * min(2.0 * detail / (1.0 - detail), 1.0) * smoothstep(1.0, 0.4, abs(point.at.y));
    let glow = 0.3 * pow(saturate(1.0 - out), 3.0) + smoothstep(0.15, 0.08, out);
    var color = vec4f(air.rain_color, 1.0) * stroke;
    if point.kind == BUTTERFLY {
        color = butterfly_color(point.at, detail);
    } else if point.kind == FIREFLY {
        color = vec4f(0.82, 0.95, 0.28, 1.0) * min(glow, 1.0);
    } else if point.kind == FLAKE {
        color = vec4f(globals.weather.snow, 1.0) * flake;
    }
    return color * point.own.x;
}
