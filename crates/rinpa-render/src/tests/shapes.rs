//! Green hosts whose pictures can be worked out by hand, and small plants.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::model::{Material, Mesh, Model};

/// Plant files, by name.
pub const PLANTS: [(&str, &str); 3] = [
    ("bush.toml", include_str!("bush.toml")),
    (
        "head.toml",
        "[[flower]]\nsize = 1\nopen = 1\nstalk = 0.2\nwhorl = [{ petals = 8, divergence = 45, curl = [90, 90] }]",
    ),
    ("leaf.toml", "[[leaf]]\nlength = 1\narch = 150\nwave = 1"),
];

/// Corners are positions and normals, anticlockwise. No vertex is shared, as at a file's hard edges.
fn quads(quads: impl IntoIterator<Item = [[Vec3; 2]; 4]>) -> Model {
    let mut mesh = Mesh::default();
    for corners in quads {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners.map(|[position, _]| position));
        mesh.normals.extend(corners.map(|[_, normal]| normal));
        mesh.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
    }
    let green = Material { color: Vec4::new(0.0, 1.0, 0.0, 1.0), ..Material::default() };
    Model { meshes: vec![mesh], materials: vec![green], ..Model::default() }
}

/// The faces of a cube that look these ways.
pub fn faces(normals: &[Vec3]) -> Model {
    quads(normals.iter().map(|&normal| {
        let across = Vec3::new(normal.z, normal.x, normal.y);
        let up = normal.cross(across);
        [-across - up, across - up, across + up, up - across].map(|corner| [normal + corner, normal])
    }))
}

pub fn cube() -> Model {
    faces(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z])
}

pub fn ball() -> Model {
    const ROWS: u32 = 24;
    let corner = |row: u32, column: u32| {
        let [down, around] = [row, column].map(|step| Vec2::from_angle(step as f32 * PI / ROWS as f32));
        [Vec3::new(around.x * down.y, down.x, around.y * down.y); 2]
    };
    quads((0..2 * ROWS * ROWS).map(|index| {
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, on)| corner(index % ROWS + down, index / ROWS + on))
    }))
}
