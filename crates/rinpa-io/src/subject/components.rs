//! The connected components of each mesh.

use glam::Vec3;
use rinpa_core::model::{Mesh, Model, first_in_place};
use rinpa_core::{Bounds, DisjointSets};

#[derive(Clone, Copy)]
pub(super) struct Component {
    pub mesh: usize,
    pub bounds: Bounds,
    /// The sum of its faces' widths, so that both size and detail count.
    pub weight: f32,
    /// Of its widest face.
    pub normal: Vec3,
    widest: f32,
}

pub(super) struct Components {
    pub list: Vec<Component>,
    /// For each mesh, each triangle's. A face with no area has none.
    pub of_triangles: Vec<Vec<Option<u32>>>,
}

impl Components {
    pub fn of(model: &Model) -> Self {
        let mut list = Vec::new();
        let of_triangles =
            model.meshes.iter().enumerate().map(|(index, mesh)| split(index, mesh, &mut list)).collect();
        Self { list, of_triangles }
    }

    /// Along its normal.
    pub fn thickness(&self, model: &Model, index: usize) -> f32 {
        let Component { mesh, normal, .. } = self.list[index];
        let faces = model.meshes[mesh].corners().zip(&self.of_triangles[mesh]);
        let corners = faces.filter(|(_, own)| **own == Some(index as u32)).flat_map(|(corners, _)| corners);
        corners.map(|corner| Vec3::splat(corner.dot(normal))).collect::<Bounds>().extent().x
    }
}

fn split(index: usize, mesh: &Mesh, list: &mut Vec<Component>) -> Vec<Option<u32>> {
    let (firsts, faces) =
        (first_in_place(&mesh.positions), mesh.corners().map(normal_and_width).collect::<Vec<_>>());
    let (mut sets, welded) =
        (DisjointSets::new(firsts.len()), |vertex: u32| firsts[vertex as usize] as usize);
    for (triangle, _) in mesh.triangles.iter().zip(&faces).filter(|(_, face)| face.is_some()) {
        sets.join(welded(triangle[0]), welded(triangle[1]));
        sets.join(welded(triangle[0]), welded(triangle[2]));
    }
    let mut numbers = vec![None; mesh.positions.len()];
    let add = |((triangle, corners), face): ((&[u32; 3], [Vec3; 3]), Option<_>)| {
        let (normal, width): (Vec3, f32) = face?;
        let number = *numbers[sets.find(welded(triangle[0]))].get_or_insert_with(|| {
            list.push(Component { mesh: index, bounds: Bounds::EMPTY, weight: 0.0, normal, widest: 0.0 });
            list.len() as u32 - 1
        });
        let component = &mut list[number as usize];
        component.bounds = component.bounds.join(corners.into_iter().collect());
        component.weight += width;
        if width > component.widest {
            (component.normal, component.widest) = (normal, width);
        }
        Some(number)
    };
    mesh.triangles.iter().zip(mesh.corners()).zip(faces).map(add).collect()
}

/// The width is that of a square of twice its area. `None` for a face with no area but what rounding gave it.
fn normal_and_width(corners: [Vec3; 3]) -> Option<(Vec3, f32)> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
    (twice_area > 1e-6 * a.distance_squared(b).max(a.distance_squared(c)))
        .then(|| (normal.as_vec3(), twice_area.sqrt() as f32))
}
