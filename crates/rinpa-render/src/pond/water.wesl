// The surface. It is opaque: it paints the floor that each ray would reach, lays over that the picture
// of what lies beneath, shifted by the ripples, and then the foam.

import package::pond::pond::{apparent_depth, clip_on_pond, pond, to_eye_from, waver_at};
import package::pond::shade::{heights_along, past_ramp, shade_beneath, shade_of_garden, shade_of_standing, shaded};
import package::shared::globals::{globals, Lattice};
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, mist_at, misted, pixels_from_zero, tinted};
import package::shared::noise::noise_in_cells;
import package::shared::shore::inside_shore;
import package::shared::wind::wind_push;

@group(3) @binding(0) var foam_texture: texture_2d<f32>;
@group(3) @binding(1) var beneath_texture: texture_2d<f32>;
@group(3) @binding(2) var beneath_sampler: sampler;

// A ripple shifts what lies beneath this many times as far as calm water does. As in `sheets.rs`.
const ROUGHEST: f32 = 5.0;

struct WaterPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn water_vertex(@location(0) place: vec2f) -> WaterPoint {
    return WaterPoint(clip_on_pond(vec3f(place.x, 0.0, place.y), 1.0), place);
}

// The twin of `Shore::depth_at`.
fn depth_at(inside: f32) -> f32 {
    let short = 1.0 - saturate(inside / pond.widest);
    return pond.depth * (1.0 - short * short * short);
}

// Lines are cut from this, and the baked tile is too coarse for them.
fn smooth_noise(at: vec2f, seed: u32) -> f32 {
    return noise_in_cells(Lattice(vec2f(1.0), vec2f(0.0), vec2f(256.0), pond.seed + seed * 0x9e3779b9u), at + 0.37);
}

// Thin pigment in the shallows and thick in the deep, which pools and grains as it dries.
fn floor_color(place: vec2f, inside: f32) -> vec3f {
    let pooled = grain_tile(place * 0.11).x + 0.2 * grain_tile(place.yx * 0.9).x;
    let deep = smoothstep(-0.05, 1.0, inside / pond.widest + 0.3 * pond.inked * pooled * saturate(2.0 * inside));
    let root = mix(sqrt(pond.shallows), sqrt(pond.deeps), mix(0.15 + 0.5 * deep, deep, pond.inked));
    // The bed shows through where it is shallowest.
    return mix(root * root, pond.shallows * 1.15 + 0.2 * dot(pond.shallows, vec3f(0.33)), 0.6 * pond.inked * (1.0 - smoothstep(0.0, 0.22, inside / pond.widest + 0.15 * pooled)));
}

// Bundles of flowing lines, as Kōrin drew a stream. Each is a stroke that swells and lifts, and a gust adds more.
fn currents_at(place: vec2f, inside: f32) -> f32 {
    let slid = place + 0.3 * pond.slide;
    let bend = 0.5 * smooth_noise(slid * vec2f(0.85, 0.6), 1u) + 0.1 * smooth_noise((place - 0.2 * pond.slide) * 1.9, 2u);
    let flow = (place.y + 0.22 * place.x + bend) * 26.0;
    let line = round(flow);
    let gust = length(wind_push(place + pond.middle.xz)) / max(length(globals.wind.force), 1e-3);
    let bundle = smooth_noise(vec2f(slid.x * 0.55, line * 0.085), 3u) + 0.16 * smooth_noise(vec2f(slid.x * 2.2, line * 7.3), 4u);
    let pressure = smoothstep(0.0, 0.5, bundle + 0.22 * (gust - 0.8) - 0.08) * saturate(3.0 * inside - 0.5);
    let gap = 1.0 / max(length(vec2f(dpdx(flow), dpdy(flow))), 1e-4);
    let drawn = ink_line((flow - line) * gap, 0.085 * pressure * gap);
    return mix(0.085 * pressure, drawn, smoothstep(1.5, 3.5, gap));
}

// A thin pale ripple that runs inside the shore.
fn lapping_at(inside: f32, waver: vec2f, stroke: f32) -> f32 {
    let gap = inside + 0.006 * waver.x;
    let pixel = max(length(vec2f(dpdx(gap), dpdy(gap))), 1e-6);
    let nearest = (round(gap / 0.13 + pond.ring_phase) - pond.ring_phase) * 0.13;
    let width = 0.012 * saturate(1.0 - nearest / 0.3) * mix(1.0, saturate(0.5 + 2.5 * stroke), pond.inked);
    return max(ink_line((gap - nearest) / pixel, width / pixel), saturate((0.018 - gap) / pixel + 0.5));
}

@fragment
fn water_fragment(point: WaterPoint) -> @location(0) vec4f {
    let position = vec3f(point.place.x, 0.0, point.place.y);
    let to_eye = to_eye_from(position);
    // The water lies below its brim, so a band of the far bank shows, and a narrow one of the rest.
    let brim = inside_shore(point.place);
    let worn = grain_tile(point.place * 0.12) * pond.inked;
    let lip = min(0.03, 0.02 * pond.widest) * (1.0 + worn.y);
    let ragged = lip * (0.6 + 1.2 * worn.x);
    let inside = min(brim, inside_shore(point.place - to_eye.xz * (lip / max(to_eye.y, 0.15)))) - ragged;
    let ripples = textureLoad(foam_texture, vec2u(point.clip.xy), 0);
    let calm = waver_at(point.place);
    let waver = clamp(calm, vec2f(-1.0), vec2f(1.0)) * (1.0 + (ROUGHEST - 1.0) * ripples.g);

    let slant = to_eye.xz * (apparent_depth(to_eye) / max(to_eye.y, 0.02));
    let on_floor = point.place - slant * depth_at(inside_shore(point.place - 0.5 * slant * depth_at(inside)));
    let floor_inside = max(inside_shore(on_floor), 0.0);
    let depth = depth_at(floor_inside);
    let sunk_shade = shade_beneath(vec3f(on_floor.x, -depth, on_floor.y), -depth, waver);
    var color = shaded(tinted(floor_color(on_floor, mix(inside, floor_inside, 0.5)), 1.0), 0.8 * sunk_shade);

    let shifted = point.clip.xy + pond.margin + waver * pond.refraction;
    let beneath = textureSampleLevel(beneath_texture, beneath_sampler, shifted / vec2f(textureDimensions(beneath_texture)), 0.0);
    color = color * (1.0 - beneath.a) + beneath.rgb;

    // From a low angle it mirrors the sky.
    let glancing = 1.0 - saturate(to_eye.y);
    color = mix(color, mix(pond.shallows, vec3f(globals.look.background.b), 0.5), 0.55 * pow(glancing, 6.0));
    let foam = max(ripples.r, lapping_at(inside, calm, grain_tile(point.place * 0.2).y));
    let currents = currents_at(point.place, inside) * pond.currents * pond.inked * (1.0 - 0.6 * beneath.a) * (1.0 - saturate(4.0 * ripples.g));
    let root = mix(sqrt(color), sqrt(pond.foam), max(foam * pond.foam_strength, 0.85 * currents));

    let under_pads = past_ramp(heights_along(position - vec3f(0.0, 0.03, 0.0), 0.002 * calm).b, 0.06);
    let shade = max(max(under_pads, shade_of_standing(position)), shade_of_garden(position + 0.01 * vec3f(calm.x, 0.0, calm.y)));
    color = shaded(root * root, 0.7 * shade);
    let earth = mix(pond.dark_pad * 0.8, mix(pond.pale_pad, pond.stone, 0.35), saturate(-inside / max(brim - inside, 1e-4) + 0.5 * calm.x * pond.inked));
    color = mix(shaded(tinted(earth, 1.0), 0.7 * shade), color, saturate(pixels_from_zero(inside, inside) + 0.5));
    return vec4f(misted(color, mist_at(pond.middle + position)), 1.0);
}
