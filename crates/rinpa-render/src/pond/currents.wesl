// Bundles of flowing lines, as Kōrin drew a stream, into the foam's texture. Each is a ribbon that swells
// and lifts like a stroke of the brush, and a gust adds more.

import package::pond::pond::{clip_on_pond, pond};
import package::shared::camera::toward_eye;
import package::shared::globals::{globals, Lattice};
import package::shared::light::{ink_line, pixels_from_zero};
import package::shared::noise::noise_in_cells;
import package::shared::shore::inside_shore;
import package::shared::wind::wind_push;

// As in `marks.rs`.
const STROKES: f32 = 176.0;
const STROKE_STEPS: f32 = 160.0;
// In metres.
const STROKE_GAP: f32 = 0.038;
const STROKE_STEP: f32 = 0.042;
const SLANT: f32 = 0.22;

fn current_noise(at: vec2f, seed: u32) -> f32 {
    return noise_in_cells(Lattice(vec2f(1.0), vec2f(0.0), vec2f(256.0), pond.seed + seed * 0x9e3779b9u), at + 0.37);
}

struct StrokePoint {
    @builtin(position) clip: vec4f,
    // From its middle and its width, both in metres, and its opacity.
    @location(0) stroke: vec3f,
}

// They cover a square round the camera's focus, and lie in the same places wherever that is.
@vertex
fn current_vertex(@location(0) grid: vec2f, @builtin(instance_index) index: u32) -> StrokePoint {
    let middle = pond.heights_middle;
    let line = round((middle.y + SLANT * middle.x) / STROKE_GAP) + f32(index) - 0.5 * STROKES;
    let x = (round(middle.x / STROKE_STEP) + (grid.y - 0.5) * STROKE_STEPS) * STROKE_STEP;
    let straight = vec2f(x, line * STROKE_GAP - SLANT * x);
    let slid = straight + 0.3 * pond.slide;
    let bend = 0.45 * current_noise(slid * vec2f(0.8, 0.42), 1u) + 0.08 * current_noise((straight - 0.2 * pond.slide) * vec2f(1.8, 1.1), 2u);
    let place = straight + vec2f(0.0, bend);

    let gust = length(wind_push(place + pond.middle.xz)) / max(length(globals.wind.force), 1e-3);
    let bundle = current_noise(vec2f(slid.x * 0.55, line * 0.085), 3u) + 0.16 * current_noise(vec2f(slid.x * 2.2, line * 7.3), 4u);
    let from_middle = max(abs(2.0 * grid.y - 1.0), abs(2.0 * f32(index) / STROKES - 1.0));
    let room = saturate(3.0 * inside_shore(place) - 0.5) * saturate(4.0 - 4.0 * from_middle);
    let width = 0.085 * STROKE_GAP * smoothstep(0.0, 0.5, bundle + 0.22 * (gust - 0.8) - 0.08) * room;

    // Strokes that crowd together fade out, before they can beat against the pixels.
    let to_eye = toward_eye(pond.middle + vec3f(place.x, 0.0, place.y));
    let pixel = dot(to_eye, to_eye) / (globals.focal * max(to_eye.y, 1e-3));
    let opacity = 0.75 * pond.currents * smoothstep(2.5, 6.0, STROKE_GAP / pixel);
    let across = grid.x * min(0.5 * width + 1.6 * pixel, 0.5 * STROKE_GAP) * f32(width * opacity > 0.0);
    return StrokePoint(clip_on_pond(vec3f(place.x, 0.0, place.y + across), 0.0), vec3f(across, width, opacity));
}

@fragment
fn current_fragment(point: StrokePoint) -> @location(0) vec4f {
    let pixels_in_metre = pixels_from_zero(1.0, point.stroke.x);
    return vec4f(point.stroke.z * ink_line(point.stroke.x * pixels_in_metre, point.stroke.y * pixels_in_metre), 0.0, 0.0, 0.0);
}
