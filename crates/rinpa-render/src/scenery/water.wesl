// Streams in one flat colour, and the swirls on them and on a flat pond.

import package::scenery::paint::{clip_on_land, scenery};
import package::shared::camera::toward_eye;
import package::shared::globals::globals;
import package::shared::light::{ink_line, mist_at, misted, misted_solid, pixels_from_zero};
import package::shared::pigment::{above_zero, flat_water};
import package::shared::weather::{ice_depth, on_water, weathered_water};

struct StreamPoint {
    @builtin(position) clip: vec4f,
    // The last is mist.
    @location(0) position: vec4f,
}

@vertex
fn stream_vertex(@location(0) place: vec3f) -> StreamPoint {
    let position = scenery.center + place;
    return StreamPoint(clip_on_land(position, 0.6), vec4f(position, mist_at(position)));
}

@fragment
fn stream_fragment(point: StreamPoint) -> @location(0) vec4f {
    return misted_solid(weathered_water(flat_water(point.position.xz), point.position.xz), point.position.w);
}

struct SwirlPoint {
    @builtin(position) clip: vec4f,
    // From its middle and its width, both in gaps; then its opacity, and mist.
    @location(0) stroke: vec4f,
    @location(1) place: vec2f,
}

// Swellings run down each line, which also wavers, so the water flows while its pattern stays.
@vertex
fn swirl_vertex(@location(0) place: vec4f, @location(1) line: vec4f) -> SwirlPoint {
    let waves = sin(line.z * vec2f(0.27, 0.55) - scenery.flow * vec2f(2.0, 1.0));
    let across = vec3f(line.x, 0.0, line.y);
    let middle = scenery.center + place.xyz + across * (0.09 * waves.y * line.w);
    let to_eye = toward_eye(middle);
    // Seen from a low angle, a line that lies across the view is thinner and needs more room for its soft edge.
    let gap = length(cross(across, normalize(to_eye))) * globals.focal / length(to_eye);
    let width = 0.17 * line.w * (0.62 + 0.38 * waves.x) * mix(1.0, length(across) * globals.focal / length(to_eye) / max(gap, 1e-3), 0.55);
    let side = place.w * min(0.5 * width + 1.3 / max(gap, 1e-3), 1.5);
    let position = middle + across * side;
    // Any nearer the pond's layer, and a long lens would lose it in the water.
    return SwirlPoint(clip_on_land(position, 1.75), vec4f(side, width, saturate(1.6 * scenery.swirls), mist_at(middle)), position.xz);
}

@fragment
fn swirl_fragment(point: SwirlPoint) -> @location(0) vec4f {
    let pixels_in_gap = pixels_from_zero(1.0, point.stroke.x);
    var cover = point.stroke.z * ink_line(point.stroke.x * pixels_in_gap, point.stroke.y * pixels_in_gap);
    if globals.weather.ice > 0.0 {
        cover *= above_zero(-ice_depth(on_water(point.place)));
    }
    return vec4f(misted(scenery.swirl, point.stroke.w), 1.0) * cover * (1.0 - point.stroke.w);
}
