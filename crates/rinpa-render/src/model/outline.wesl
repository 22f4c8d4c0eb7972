// The host's ink line. `hull.rs` says how the hull and its edges share the work.

import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{mist_at, misted_solid};
import package::shared::ride::{posed_position, posed_turn};

struct Inked {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
}

// The line's width in metres, where it lies.
fn line_size(position: vec3f) -> f32 {
    return globals.look.line_width * (clip_from_local * vec4f(position, 1.0)).w / globals.focal;
}

// How hard the brush presses at a point of the host, where 1 is an even line. It bears down on the shaded side.
fn pressure_at(vertex: vec3f, outward: vec3f) -> f32 {
    let look = globals.look;
    let waves = sin(vertex / look.host_size * mat3x3f(19.0, 11.0, -7.0, -13.0, 23.0, 9.0, 31.0, -37.0, 41.0));
    let brush = 1.25 + 0.95 * waves.x * waves.y + 0.5 * waves.y + 0.3 * waves.z - 0.55 * dot(outward, look.sun);
    return max(mix(1.0, brush * (1.0 + 0.6 * look.brushwork), 1.3 * look.swell), 0.0);
}

// Set back along the line of sight, so that ink never shows through the surface that it came from.
fn inked(position: vec3f, size: f32) -> Inked {
    let sight = -normalize(toward_eye(position));
    var behind = position + sight * (2.0 * size);
    // Where the host stands on the ground, its line is brought back up out of it.
    if behind.y < 0.0 && position.y > -1.5 * size && sight.y < -0.1 {
        behind -= sight * (behind.y - 0.1 * size) / sight.y;
    }
    return Inked(clip_from_local * vec4f(behind, 1.0), misted_solid(globals.look.line_color, mist_at(position)));
}

@vertex
fn hull_vertex(@location(0) vertex: vec3f, @location(1) own_normal: vec3f, @location(2) source: u32) -> Inked {
    var position = globals.host_position + vertex;
    var normal = own_normal;
    if globals.host.is_posed != 0u {
        position = globals.host_position + posed_position(source);
        normal = posed_turn(source) * own_normal;
    }
    let size = line_size(position);
    return inked(position + normal * (size * pressure_at(vertex, normal)), size);
}

struct EdgeCorner {
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) normal: vec3f,
    @location(3) other_normal: vec3f,
    @location(4) inside: vec3f,
    @location(5) sources: vec2u,
}

fn posed_edge(edge: EdgeCorner) -> EdgeCorner {
    if globals.host.is_posed == 0u {
        return edge;
    }
    let start = posed_position(edge.sources.x);
    let turn = (posed_turn(edge.sources.x) + posed_turn(edge.sources.y)) * 0.5;
    let inside = start + turn * (edge.inside - edge.start);
    return EdgeCorner(edge.index, start, posed_position(edge.sources.y), turn * edge.normal, turn * edge.other_normal, inside, edge.sources);
}

// Six corners: a strip along the outside of the edge, bevelled past each end to meet the next.
@vertex
fn edge_vertex(stood: EdgeCorner) -> Inked {
    let edge = posed_edge(stood);
    let vertex = select(stood.start, stood.end, edge.index >= 3u);
    let position = globals.host_position + select(edge.start, edge.end, edge.index >= 3u);
    let sight = -normalize(toward_eye(position));
    let to_edge = -toward_eye(globals.host_position + edge.start);
    // The rim of a face with no back has no other normal, and is seen only from the front.
    let other_side = select(dot(edge.other_normal, to_edge), 1.0, all(edge.other_normal == vec3f(0.0)));
    let on_silhouette = dot(edge.normal, to_edge) * other_side <= 0.0;
    let sideways = normalize(cross(edge.end - edge.start, sight));
    let outward = sideways * select(1.0, -1.0, dot(sideways, edge.inside - edge.start) > 0.0);
    let onward = cross(sight, sideways) * select(-1.0, 1.0, edge.index >= 3u);
    let corner = edge.index % 3u;
    let offset = select(select(outward, 0.7 * (outward + onward), corner == 1u), -0.3 * outward, corner == 0u);
    let size = line_size(position);
    let pressure = pressure_at(vertex, outward);
    if on_silhouette {
        return inked(position + offset * (size * pressure), size);
    }
    // A sharp crease that faces the eye is a finer line, on top of the surface. Short ones would only be specks.
    let sharp = 1.0 - smoothstep(0.35, 0.62, dot(edge.normal, edge.other_normal));
    let weight = globals.look.creases * sharp * smoothstep(2.5, 9.0, distance(edge.start, edge.end) / size);
    if weight == 0.0 || dot(edge.normal, to_edge) > 0.0 || all(edge.other_normal == vec3f(0.0)) {
        return Inked(vec4f(0.0, 0.0, 2.0, 1.0), vec4f(0.0));
    }
    let half_width = 0.42 * size * weight * max(pressure - 0.25, 0.0);
    let on_top = position + outward * (half_width * select(1.0, -1.0, corner == 0u)) - sight * (2.5 * size);
    return Inked(clip_from_local * vec4f(on_top, 1.0), misted_solid(globals.look.crease_color, mist_at(position)));
}

@fragment
fn ink_fragment(point: Inked) -> @location(0) vec4f {
    return point.color;
}
