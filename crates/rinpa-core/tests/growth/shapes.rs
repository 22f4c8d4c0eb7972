//! Models made of loose triangles, as a file with hard edges has them.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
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

/// A closed ball of flat faces, stretched to fill a block.
pub fn ball(block: Bounds) -> Vec<[Vec3; 3]> {
    const STEPS: u32 = 10;
    let point = |ring: u32, spoke: u32| {
        let [down, round] =
            [ring as f32, 2.0 * spoke as f32].map(|step| Vec2::from_angle(step * PI / STEPS as f32));
        block.center() + Vec3::new(down.y * round.x, down.x, down.y * round.y) * block.extent() / 2.0
    };
    let face = |(ring, spoke)| {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, round)| point(ring + down, spoke + round));
        [[a, b, c], [a, c, d]]
    };
    (0..STEPS).flat_map(|ring| (0..STEPS).map(move |spoke| (ring, spoke))).flat_map(face).collect()
}

/// One mesh for each name.
pub fn parts(parts: &[(&str, Vec<[Vec3; 3]>)]) -> Model {
    let mesh = |(name, triangles): &(&str, Vec<_>)| Mesh {
        name: name.to_string(),
        ..loose(triangles).meshes.remove(0)
    };
    Model { meshes: parts.iter().map(mesh).collect(), ..loose(&[]) }
}
