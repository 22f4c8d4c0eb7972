// A vine's wood, one span to an instance: the twin of `Span::point`. Only the half of the tube that faces
// the viewer is built.

import package::shadow::sample::{light_past_solids, point_receiver};
import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{bands_of, ink_rim, mist_at, misted_solid, pixels_from_zero, tinted};
import package::vines::vine::{choose_morphing_vine, choose_vine, slid_place, vine, vines};

struct Span {
    // Positions and radii. It runs from the second to the third.
    @location(3) before: vec4f,
    @location(4) start: vec4f,
    @location(5) end: vec4f,
    @location(6) after: vec4f,
    @location(7) distances: vec2f,
}

struct SpanPoint {
    position: vec3f,
    radius: f32,
    tangent: vec3f,
}

fn span_point(span: Span, along: f32) -> SpanPoint {
    let reach = span.distances.y - span.distances.x;
    let t = along * saturate((vine.front - span.distances.x) / max(reach, 1e-9));
    let a = span.end - span.before;
    let b = 2.0 * span.before - 5.0 * span.start + 4.0 * span.end - span.after;
    let c = 3.0 * (span.start - span.end) + span.after - span.before;
    let point = span.start + 0.5 * t * (a + t * (b + t * c));
    let behind = saturate((vine.front - span.distances.x - t * reach) / (2.0 * vine.wake));
    return SpanPoint(globals.host_position + point.xyz, point.w * sqrt(behind), (a + t * (2.0 * b + 3.0 * t * c)).xyz);
}

// `across` runs from -1 to 1.
fn tube_normal(tangent: vec3f, to_viewer: vec3f, across: f32) -> vec3f {
    let along = normalize(tangent + vec3f(0.0, 1e-12, 0.0));
    let side = normalize(cross(along, to_viewer) + vec3f(1e-12, 0.0, 0.0));
    return side * across + cross(side, along) * sqrt(1.0 - across * across);
}

@vertex
fn wood_shadow(@location(0) place: vec2f, span: Span, @location(8) owner: u32) -> @builtin(position) vec4f {
    choose_vine(owner);
    let point = span_point(span, place.y);
    return clip_from_local * vec4f(point.position + tube_normal(point.tangent, globals.look.sun, place.x) * point.radius, 1.0);
}

struct WoodPoint {
    @builtin(position) clip: vec4f,
    // Across, N·L, sunlight past the host, and mist.
    @location(0) @interpolate(perspective, centroid) light: vec4f,
    // From 0 on old wood to 1 on a new shoot.
    @location(1) @interpolate(perspective, centroid) youth: f32,
}

@vertex
fn wood_vertex(@location(0) places: vec4f, span: Span, @location(8) owner: u32) -> WoodPoint {
    choose_morphing_vine(owner);
    let place = slid_place(places);
    let point = span_point(span, place.y);
    let to_eye = toward_eye(point.position);
    let normal = tube_normal(point.tangent, to_eye, place.x);
    // A line that falls between samples would break into dashes.
    let least = min(0.25 * length(to_eye) / globals.focal, 3.0 * point.radius);
    let position = point.position + normal * max(point.radius, least);
    // Its foot melts into the ground, where a hard end would look like a peg.
    let melted = 0.55 * (1.0 - smoothstep(0.0, 0.03 * vine.size, mix(span.distances.x, span.distances.y, place.y)));
    let light = vec3f(dot(normal, globals.look.sun), light_past_solids(point_receiver(position)), max(mist_at(position), melted));
    let youth = 1.0 - smoothstep(0.0004, 0.0026, point.radius / vine.size);
    return WoodPoint(clip_from_local * vec4f(position, 1.0), vec4f(place.x, light), youth);
}

@fragment
fn wood_fragment(point: WoodPoint) -> @location(0) vec4f {
    let half_width = pixels_from_zero(1.0, point.light.x);
    let rim = ink_rim((1.0 - abs(point.light.x)) * half_width, min(0.6 * globals.look.line_width, 0.3 * half_width));
    let sunlight = min(bands_of(point.light.y, globals.look.toon_cut), smoothstep(0.3, 0.7, point.light.z));
    // Old wood turns from the shoots' colour to a warm grey.
    let bark = dot(vines.wood_color, vec3f(0.3, 0.5, 0.2)) * vec3f(1.08, 0.92, 0.8);
    let albedo = mix(mix(bark, vines.wood_color, 0.25), 1.15 * vines.wood_color, point.youth);
    return misted_solid(mix(tinted(albedo, sunlight), vines.ink, rim), point.light.w);
}
