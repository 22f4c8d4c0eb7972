//! Makes a model of triangles that a program holds in memory.

use std::collections::BTreeSet;

use glam::Vec3;
use rinpa_core::model::{Material, Model};
use rinpa_core::scene::Axis;

use crate::ModelError;
use crate::polygons::{Corner, Part, Polygons};

/// With the checks and the normals that an OBJ file would get. y is up.
pub fn read_mesh(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Model, ModelError> {
    let mut polygons = Polygons::default();
    polygons.positions = positions.iter().map(|&position| Vec3::from(position).into()).collect();
    polygons.parts.push(Part { name: "mesh".into(), ..Part::default() });
    for triangle in triangles {
        polygons
            .add(0, &triangle.map(|position| Corner { position, color: position, uv: None, normal: None }))?;
    }
    let model = polygons.into_model(vec![Material::default().into()], Vec::new(), &mut BTreeSet::new())?;
    Ok(Model { up: Some(Axis::Y), ..model })
}
