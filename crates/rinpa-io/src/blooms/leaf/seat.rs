//! Puts a leaf's stalk at the origin, with its length of 1 along +y and its upper face to +z.

use glam::{Mat3, Vec3};
use rinpa_core::bloom::{FRAMES, MAX_REACH};

use super::super::head::{Head, edges, face, used_points};
use super::blade::Blade;
use super::no_surface;
use crate::error::Result;

/// The share of its surface that faces one way is 1 for a flat leaf, and a third for a ball.
const LEAST_FLATNESS: f32 = 0.42;

/// `origins` are where its artist may have put its stalk. Its longest side is about 1.
pub fn on_stalk(head: &mut Head, origins: &[Vec3]) -> Result<()> {
    let (used, triangles) = used_points(&head.triangles);
    head.points = used.into_iter().map(|index| head.points[index]).collect();
    head.triangles = triangles;

    let faces: Vec<_> =
        head.triangles.iter().map(|&triangle| face(&head.points, triangle, FRAMES - 1)).collect();
    let area: f32 = faces.iter().map(|face| face.length()).sum();
    if area < 1e-6 {
        return Err(no_surface());
    }
    let (normal, flatness) = upper_face(&faces, area);
    if flatness < LEAST_FLATNESS {
        head.warnings
            .push("it is not flat, as a leaf is; the file should hold one leaf and nothing else".into());
    }
    let corner = |index: u32| head.points[index as usize].open();
    let weighed = head.triangles.iter().zip(&faces);
    let weighed = weighed.map(|(triangle, face)| triangle.map(corner).iter().sum::<Vec3>() * face.length());
    let middle = weighed.sum::<Vec3>() / (3.0 * area);
    let mut all: Vec<_> = head.triangles.iter().copied().flat_map(edges).collect();
    all.sort_unstable();
    all.dedup();
    let edges = all.into_iter().map(|edge| edge.map(|end| corner(end) - middle)).collect();
    let origins: Vec<_> = origins.iter().map(|&origin| origin - middle).collect();
    let (base, along) = Blade { edges, normal }.stalk(&origins);

    let turn = Mat3::from_cols(along.cross(normal), along, normal).transpose();
    let seated: Vec<_> = head.points.iter().map(|point| turn * (point.open() - middle - base)).collect();
    let length = seated.iter().map(|at| at.y.max(1.2 * at.length() / MAX_REACH)).fold(0.0, f32::max);
    head.points.iter_mut().zip(seated).for_each(|(point, at)| point.path = [at / length; FRAMES]);
    Ok(())
}

/// The way that most of it faces, and the share of it that does.
fn upper_face(faces: &[Vec3], area: f32) -> (Vec3, f32) {
    // The back of a thick leaf counts with its front.
    let outer = |face: &Vec3| {
        let unit = face.normalize_or_zero();
        Mat3::from_cols(*face * unit.x, *face * unit.y, *face * unit.z) / area
    };
    let spread: Mat3 = faces.iter().map(outer).sum();
    // Squaring leaves only its main direction.
    let main = (0..8).fold(spread, |power, _| {
        let square = power * power;
        square / square.diagonal().element_sum()
    });
    let normal = main.col(main.diagonal().max_position()).normalize_or(Vec3::Z);
    let front = faces.iter().sum::<Vec3>().dot(normal) / area;
    let side = match () {
        () if normal.y.abs() > 0.8 => normal.y,
        () if front.abs() > 0.3 => front,
        () => normal.dot(Vec3::new(0.1, 1.0, 0.5)),
    };
    (normal * side.signum(), normal.dot(spread * normal))
}
