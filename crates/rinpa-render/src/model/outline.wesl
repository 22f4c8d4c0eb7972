// The host's ink line. `hull.rs` says how the hull and its edges share the work.

import package::shared::camera::toward_eye;
import package::shared::globals::{clip_from_local, globals};
import package::shared::light::{mist_at, misted_solid};

struct Inked {
    @builtin(position) clip: vec4f,
    @location(0) mist: f32,
}

// The line's width in metres, where it lies.
fn line_size(position: vec3f) -> f32 {
    return globals.look.line_width * (clip_from_local * vec4f(position, 1.0)).w / globals.focal;
}

// Set back along the line of sight, so that ink never shows through the surface that it came from.
fn inked(position: vec3f, size: f32) -> Inked {
    let sight = -normalize(toward_eye(position));
    var behind = position + sight * (2.0 * size);
    // Where the host stands on the ground, its line is brought back up out of it.
    if behind.y < 0.0 && position.y > -1.5 * size && sight.y < -0.1 {
        behind -= sight * (behind.y - 0.1 * size) / sight.y;
    }
    return Inked(clip_from_local * vec4f(behind, 1.0), mist_at(position));
}

@vertex
fn hull_vertex(@location(0) vertex: vec3f, @location(1) normal: vec3f) -> Inked {
    let position = globals.host_position + vertex;
    let size = line_size(position);
    return inked(position + normal * size, size);
}

struct EdgeCorner {
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) normal: vec3f,
    @location(3) other_normal: vec3f,
    @location(4) inside: vec3f,
}

// Six corners: a strip along the outside of the edge, bevelled past each end to meet the next.
@vertex
fn edge_vertex(edge: EdgeCorner) -> Inked {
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
    if !on_silhouette {
        return Inked(vec4f(0.0, 0.0, 2.0, 1.0), 0.0);
    }
    return inked(position + offset * size, size);
}

@fragment
fn ink_fragment(point: Inked) -> @location(0) vec4f {
    return misted_solid(globals.look.line_color, point.mist);
}
