//! Normals for polygons that come without any: smooth over gentle folds, and split at hard edges.

use glam::DVec3;

use super::{Part, Polygons};
use crate::triangulate::area_normal;

/// The cosines of the sharpest fold that is shaded smoothly, which is 50 degrees, and of half of that.
const CREASE: f64 = 0.643;
const HALF_CREASE: f64 = 0.906;

/// More faces than this at one hard vertex would take too long to compare, so each keeps its own normal.
const MOST_COMPARED: usize = 64;

impl Polygons {
    /// Gives a normal to each corner at a hard edge that lacks one. Returns each position's for the others.
    pub(super) fn complete_normals(&mut self) -> Vec<DVec3> {
        let (mut points, mut faces) = (Vec::new(), Vec::new());
        let (mut sums, mut given, mut senseless) = (vec![DVec3::ZERO; self.positions.len()], 0, 0);
        for polygon in self.parts.iter().flat_map(Part::polygons) {
            self.points(polygon, &mut points);
            let normal = area_normal(&points);
            for corner in polygon {
                sums[corner.position as usize] += normal;
                if let Some(own) = corner.normal.filter(|_| normal != DVec3::ZERO) {
                    given += 1;
                    senseless += usize::from(self.normals[own as usize].dot(normal) <= 0.0);
                }
            }
            faces.push(normal);
        }
        // Some exporters write one normal for every face, or normals in other axes than the positions'.
        if 2 * senseless > given {
            self.parts.iter_mut().flat_map(|part| &mut part.corners).for_each(|corner| corner.normal = None);
        }
        sums.iter_mut().for_each(|sum| *sum = sum.normalize_or_zero());
        self.split_hard_vertices(&faces, &sums);
        sums
    }

    fn split_hard_vertices(&mut self, faces: &[DVec3], means: &[DVec3]) {
        let mut is_hard = vec![false; means.len()];
        for (polygon, face) in self.parts.iter().flat_map(Part::polygons).zip(faces) {
            let least = HALF_CREASE * face.length();
            for corner in polygon.iter().filter(|corner| corner.normal.is_none()) {
                is_hard[corner.position as usize] |= means[corner.position as usize].dot(*face) < least;
            }
        }
        let sizes = self.parts.iter().flat_map(|part| &part.sizes);
        let face_of_corner: Vec<u32> =
            (0..).zip(sizes).flat_map(|(face, &size)| (0..size).map(move |_| face)).collect();
        let corners = self.parts.iter_mut().flat_map(|part| &mut part.corners).zip(face_of_corner);
        let mut hard: Vec<_> = corners
            .filter(|(corner, _)| corner.normal.is_none() && is_hard[corner.position as usize])
            .collect();
        hard.sort_by_key(|(corner, _)| corner.position);

        let mut around = Vec::new();
        for group in hard.chunk_by_mut(|a, b| a.0.position == b.0.position) {
            around.clear();
            around.extend(
                group
                    .iter()
                    .map(|&(_, face)| (faces[face as usize], faces[face as usize].normalize_or_zero())),
            );
            let first = self.normals.len();
            for ((corner, _), &(own, direction)) in group.iter_mut().zip(&around) {
                let (normal, known) = if around.len() > MOST_COMPARED {
                    (
                        own,
                        self.normals
                            .last()
                            .filter(|last| last.normalize_or_zero() == direction)
                            .map(|_| self.normals.len() - 1),
                    )
                } else {
                    let sum = around
                        .iter()
                        .filter(|other| other.1.dot(direction) >= CREASE)
                        .map(|other| other.0)
                        .sum();
                    (sum, (first..self.normals.len()).find(|&known| self.normals[known] == sum))
                };
                // Corners with one normal then weld into one vertex.
                self.normals.extend(known.is_none().then_some(normal));
                corner.normal = Some(known.unwrap_or(self.normals.len() - 1) as u32);
            }
        }
    }
}
