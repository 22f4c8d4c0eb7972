//! Models made of loose triangles, as a file with hard edges has them.

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::model::{Material, Mesh, Model};

pub fn loose(triangles: &[[Vec3; 3]]) -> Model {
    let mesh = Mesh {
        positions: triangles.as_flattened().into(),
        normals: vec![Vec3::Y; 3 * triangles.len()],
        triangles: (0..triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect(),
        ..Mesh::default()
    };
    Model { meshes: vec![mesh], materials: vec![Material::default()], ..Model::default() }
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds { min: min.into(), max: max.into() }
}

/// Twelve triangles that face outwards. The last two are the bottom.
pub fn sides(block: Bounds) -> Vec<[Vec3; 3]> {
    let face = |normal: Vec3| {
        let across = Vec3::new(normal.z, normal.x, normal.y);
        let up = normal.cross(across);
        let [a, b, c, d] = [-across - up, across - up, across + up, up - across]
            .map(|corner| block.center() + (normal + corner) * block.extent() / 2.0);
        [[a, b, c], [a, c, d]]
    };
    [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y].into_iter().flat_map(face).collect()
}
