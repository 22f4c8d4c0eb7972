//! Evens out normals across gentle folds, so that the edge of the shade is a curve and not a staircase.

use glam::Vec3;

use crate::model::Mesh;

/// Vertices in one place share the mean of those of their normals that are within `degrees` of their own.
pub(crate) fn smooth(mesh: &mut Mesh, degrees: f32) {
    // More than this in one place is a pole or a fault, and comparing them all would take too long.
    const MOST_IN_ONE_PLACE: usize = 64;
    let least_agreement = libm::cosf(degrees.to_radians());
    let place = |position: &Vec3| (*position + 0.0).to_array().map(f32::to_bits);
    let mut by_place: Vec<_> = mesh.positions.iter().map(place).zip(0usize..).collect();
    by_place.sort_unstable();
    let original = mesh.normals.clone();
    // Weighing by length keeps a broad flat face flat, however finely it is cut, beside a narrow bevel.
    let mut reach = vec![0f32; original.len()];
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        triangle.iter().for_each(|&vertex| reach[vertex as usize] = reach[vertex as usize].max(longest));
    }
    for group in
        by_place.chunk_by(|a, b| a.0 == b.0).filter(|group| (2..=MOST_IN_ONE_PLACE).contains(&group.len()))
    {
        for &(_, vertex) in group {
            let own = original[vertex];
            let alike = group.iter().filter(|&&(_, other)| original[other].dot(own) >= least_agreement);
            mesh.normals[vertex] =
                alike.map(|&(_, other)| original[other] * reach[other]).sum::<Vec3>().normalize_or(own);
        }
    }
}
