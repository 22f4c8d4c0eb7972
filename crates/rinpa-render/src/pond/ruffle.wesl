// Gusts on the water, into the foam's texture: the sheen that they raise on the grass, and streaks down the wind.

import package::pond::pond::{clip_on_pond, pond};
import package::shared::globals::globals;
import package::shared::grain::grain_tile;
import package::shared::light::{ink_line, pixels_from_zero};
import package::shared::wind::{gust_of, wind_push};

// In metres.
const STREAK_GAP: f32 = 0.12;

struct RufflePoint {
    @builtin(position) clip: vec4f,
    // Down the wind and across it, and then the gust.
    @location(0) at: vec3f,
}

@vertex
fn ruffle_vertex(@location(0) grid: vec2f) -> RufflePoint {
    let place = vec2f(grid.x, 2.0 * grid.y - 1.0) * globals.terrain.shore_reach;
    let way = normalize(globals.wind.force + 1e-6);
    let at = vec2f(dot(place, way), dot(place, vec2f(-way.y, way.x)));
    return RufflePoint(clip_on_pond(vec3f(place.x, 0.0, place.y), 0.0), vec3f(at, gust_of(length(wind_push(place + pond.middle.xz)))));
}

@fragment
fn ruffle_fragment(point: RufflePoint) -> @location(0) vec4f {
    let gust = point.at.z;
    let bent = grain_tile((point.at.xy + pond.slide) * vec2f(0.09, 0.05)).y;
    let across = point.at.y / STREAK_GAP + 3.2 * bent;
    let streak = round(across);
    // Swellings run down each streak, and a gust joins them into strokes.
    let run = point.at.x * 1.3 - 2.0 * pond.ring_phase + fract(streak * 0.618) + bent;
    let swell = 1.0 - abs(2.0 * fract(run) - 1.0);
    // They gather in skeins of four or five, with calm water between.
    let skein = abs(2.0 * fract(streak / 9.0 + 0.5 * bent) - 1.0);
    let pressure = saturate(swell + gust + 0.9 * bent - 1.1 * skein - 0.25 * fract(streak * 0.382 + 0.3) - 0.75);
    let gap = pixels_from_zero(1.0, across);
    let line = ink_line((across - streak) * gap, 0.17 * pressure * gap) * smoothstep(2.0, 5.0, gap);
    return vec4f(pond.ruffle * (0.75 * line + 0.07 * gust), 0.5 * pond.ruffle * gust, 0.0, 0.0);
}
