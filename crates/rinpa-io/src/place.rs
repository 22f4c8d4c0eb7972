//! Puts copies of a shape into the world, going from `f64` to `f32` without losing detail.

use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3, Vec4};
use rinpa_core::model::{Mesh, Model};

use crate::ModelError;
use crate::error::Result;

/// Leaves room to take differences of positions without overflow.
const MAX_COORDINATE: f32 = f32::MAX / 4.0;

/// Triangles in their own space. Attributes that they lack are empty.
#[derive(Default)]
pub struct Shape {
    pub triangles: Vec<[u32; 3]>,
    pub positions: Vec<DVec3>,
    pub normals: Vec<DVec3>,
    pub uvs: Vec<Vec2>,
    pub emission_uvs: Vec<Vec2>,
    pub colors: Vec<Vec4>,
    /// As a mesh's.
    pub clip_vertices: Vec<u32>,
    /// Where each vertex is in a glTF file's accessors.
    pub elements: Vec<usize>,
    /// The length that those accessors must have.
    pub element_count: usize,
}

#[derive(Default)]
pub struct Placer {
    /// The first vertex placed. It stands in for the centre until that is known.
    anchor: Option<DVec3>,
}

impl Placer {
    pub fn append(&mut self, shape: &Shape, world_from_shape: DAffine3, mesh: &mut Mesh) -> Result<()> {
        let anchor =
            *self.anchor.get_or_insert_with(|| world_from_shape.transform_point3(shape.positions[0]));
        let positions: Vec<_> = shape
            .positions
            .iter()
            .map(|&position| world_from_shape.transform_point3(position) - anchor)
            .collect();
        if !positions.iter().all(|position| position.abs().cmple(DVec3::splat(MAX_COORDINATE.into())).all()) {
            return Err(ModelError::NotFinite(mesh.name.clone()));
        }
        let mirrored = world_from_shape.matrix3.determinant() < 0.0;
        let normal_matrix = normal_matrix(world_from_shape.matrix3);

        let mut shared = vec![None; shape.normals.len()];
        for &[a, b, c] in &shape.triangles {
            let corners = if mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| corner as usize);
            let face_normal = || {
                let [a, b, c] = corners.map(|corner| positions[corner]);
                (b - a).cross(c - a).try_normalize().map_or(Vec3::Y, DVec3::as_vec3)
            };
            let mut push = |vertex: usize| {
                let normal =
                    shape.normals.get(vertex).and_then(|&normal| (normal_matrix * normal).try_normalize());
                mesh.positions.push(positions[vertex].as_vec3());
                mesh.normals.push(normal.map_or_else(face_normal, DVec3::as_vec3));
                mesh.uvs.extend(shape.uvs.get(vertex));
                mesh.emission_uvs.extend(shape.emission_uvs.get(vertex));
                mesh.colors.extend(shape.colors.get(vertex));
                mesh.clip_vertices.extend(shape.clip_vertices.get(vertex));
                mesh.positions.len() as u32 - 1
            };
            // Without normals the shading is flat, so no vertex can be shared.
            let triangle = corners.map(|vertex| match shared.get_mut(vertex) {
                Some(slot) => *slot.get_or_insert_with(|| push(vertex)),
                None => push(vertex),
            });
            mesh.triangles.push(triangle);
        }
        Ok(())
    }

    /// Moves the model's origin from the anchor to the centre of its box.
    pub fn center(self, model: &mut Model) {
        let center = model.bounds().center();
        model.origin = self.anchor.unwrap_or_default() + center.as_dvec3();
        for position in model.meshes.iter_mut().flat_map(|mesh| &mut mesh.positions) {
            *position -= center;
        }
    }
}

/// The inverse transpose up to a positive scale, which unlike it exists for a flattening transform.
pub fn normal_matrix(linear: DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = linear;
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if linear.determinant() < 0.0 { -1.0 } else { 1.0 }
}
