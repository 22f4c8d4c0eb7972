//! Reads a primitive's triangles and the vertices they use, with morph targets applied.

use glam::{DVec2, DVec3, DVec4, Vec2, Vec4};
use gltf_json::Index;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

use super::accessor::Accessor;
use super::document::{Document, lookup};
use super::material::{Mapping, Paint};
use super::source::Source;
use crate::error::{Result, damaged};
use crate::place::Shape;

pub fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<gltf_json::Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

/// As the JSON claims it; no buffer is read.
pub fn triangle_count(document: &Document, primitive: &Primitive) -> Result<u64> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(0) };
    let corners = lookup(&document.accessors, primitive.indices.unwrap_or(positions), "accessor")?.count.0;
    Ok(triangles_in(primitive, corners))
}

fn triangles_in(primitive: &Primitive, corners: u64) -> u64 {
    match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    }
}

#[derive(Default)]
pub struct ShapeReader {
    /// All `None` between primitives; kept so that small ones in a long accessor stay cheap.
    vertex_of_element: Vec<Option<u32>>,
}

impl ShapeReader {
    pub fn read(
        &mut self,
        source: &Source,
        primitive: &Primitive,
        morph_weights: &[f32],
        paint: Paint,
    ) -> Result<Shape> {
        let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(Shape::default()) };
        let positions = Accessor::open(source, positions, &[3])?;
        let mut shape = self.connect(source, primitive, positions.count)?;
        let open = |index: Option<_>, widths| {
            index.map(|index| Accessor::open_covering(source, index, widths, positions.count)).transpose()
        };
        let elements = || shape.elements.iter().copied();

        shape.positions = elements().map(|element| positions.get(element).into()).collect();
        if let Some(normals) = open(attribute(primitive, Semantic::Normals), &[3])? {
            shape.normals = elements().map(|element| normals.get(element).into()).collect();
        }
        for (mapping, list) in
            [(Some(paint.mapping), &mut shape.uvs), (paint.emission_mapping, &mut shape.emission_uvs)]
        {
            let Some(Mapping { uv_set, transform }) = mapping else { continue };
            let Some(uvs) = open(attribute(primitive, Semantic::TexCoords(uv_set)), &[2])? else { continue };
            let uvs = elements().map(|element| transform.transform_point2(DVec2::from(uvs.get(element))));
            *list = uvs.map(DVec2::as_vec2).map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }).collect();
        }
        if let Some(colors) = open(attribute(primitive, Semantic::Colors(0)), &[3, 4])? {
            let colors = elements().map(|element| DVec4::from(colors.get(element)).as_vec4());
            shape.colors = colors.map(|color| if color.is_finite() { color } else { Vec4::ONE }).collect();
        }

        let targets = primitive.targets.as_deref().unwrap_or_default();
        source.spend(targets.len() as u64)?;
        for (target, &weight) in targets.iter().zip(morph_weights).filter(|&(_, &weight)| weight != 0.0) {
            for (offsets, values) in
                [(target.positions, &mut shape.positions), (target.normals, &mut shape.normals)]
            {
                let Some(offsets) = open(offsets, &[3])? else { continue };
                source.spend(values.len() as u64)?;
                for (value, element) in values.iter_mut().zip(elements()) {
                    *value += f64::from(weight) * DVec3::from(offsets.get(element));
                }
            }
        }
        Ok(shape)
    }

    /// Lists the triangles, numbering vertices in the order of their first use.
    fn connect(&mut self, source: &Source, primitive: &Primitive, element_count: usize) -> Result<Shape> {
        let indices = primitive.indices.map(|indices| Accessor::open(source, indices, &[1])).transpose()?;
        // Draco drops triangles that have no area, and not every exporter counts again.
        let corners = indices.as_ref().map_or(element_count, |indices| indices.count);
        let count =
            triangle_count(source.document, primitive)?.min(triangles_in(primitive, corners as u64)) as usize;
        let mut shape = Shape { triangles: vec![[0; 3]; count], element_count, ..Shape::default() };
        self.vertex_of_element.resize(self.vertex_of_element.len().max(element_count), None);
        for (i, triangle) in shape.triangles.iter_mut().enumerate() {
            let corners = match primitive.mode {
                Valid(Mode::TriangleStrip) => [i, i + 1 + i % 2, i + 2 - i % 2],
                Valid(Mode::TriangleFan) => [i + 1, i + 2, 0],
                _ => [3 * i, 3 * i + 1, 3 * i + 2],
            };
            for (vertex, corner) in triangle.iter_mut().zip(corners) {
                let element = indices.as_ref().map_or(corner, |indices| indices.scalar(corner) as usize);
                if element >= element_count {
                    return Err(damaged!(
                        "vertex index {element} is out of range: there are {element_count}"
                    ));
                }
                *vertex = *self.vertex_of_element[element].get_or_insert_with(|| {
                    shape.elements.push(element);
                    shape.elements.len() as u32 - 1
                });
            }
        }
        for &element in &shape.elements {
            self.vertex_of_element[element] = None;
        }
        Ok(shape)
    }
}
