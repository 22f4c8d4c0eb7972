// Bakes each koi's markings into its cell of a texture, once: the patches in red and the flecks in green,
// each as a field with the edge at a half, so that it stays sharp when enlarged.

import package::pond::body::{BODY, KoiVertex};
import package::pond::coat::{behind_gills, place_in_cell};
import package::pond::pattern::pattern_fields;

struct Markings {
    @location(7) cell: vec4f,
    // The scales of the two fields, and their thresholds.
    @location(8) fields: vec4f,
    // The crown, the flanks, and how far flecks keep off the head.
    @location(9) shapes: vec3f,
    @location(10) seed: u32,
}

struct SkinPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec3f,
    @location(1) @interpolate(flat, either) fields: vec4f,
    @location(2) @interpolate(flat, either) shapes: vec3f,
    @location(3) @interpolate(flat, either) seed: u32,
}

@vertex
fn markings_vertex(vertex: KoiVertex, koi: Markings) -> SkinPoint {
    let at = (koi.cell.xy + koi.cell.zw * place_in_cell(vertex.uv)) * f32(vertex.part == BODY);
    return SkinPoint(vec4f(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.5, 1.0), vertex.uv, koi.fields, koi.shapes, koi.seed);
}

@fragment
fn markings_fragment(point: SkinPoint) -> @location(0) vec4f {
    let noise = pattern_fields(point.seed, point.fields.xy, point.uv.xz);
    let fields = noise - point.fields.zw;
    let crown = (0.072 * point.shapes.x - distance(point.uv.xz, vec2f(0.125, 0.0)) + 0.003 * noise.y) * 12.0 - 9.0 * f32(point.shapes.x == 0.0);
    let flank = (abs(point.uv.y) - 1.9 + 2.0 * point.shapes.y + 0.15 * noise.y) * 0.7 - 9.0 * f32(point.shapes.y == 0.0);
    let off_head = mix(9.0, behind_gills(point.uv) * 12.0 + 0.08 * noise.y, point.shapes.z);
    return vec4f(0.5 + 2.0 * vec2f(max(max(fields.x, flank), crown), min(fields.y, min(-flank, off_head))), 0.0, 1.0);
}
