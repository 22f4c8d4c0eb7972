//! Words, SVGs and polygons, made solid. The fonts are DejaVu, which must be installed.

mod bitmaps;
mod fonts;
mod modern_svg;
mod rings;
mod svg;
mod words;

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rinpa_core::Extrusion;
use rinpa_core::model::{Mesh, Model};

use crate::common;

fn unbevelled() -> Extrusion {
    let mut extrusion = Extrusion::default();
    extrusion.bevel = 0.0;
    extrusion
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|corner| mesh.positions[corner as usize].as_dvec3()))
}

/// As seen from the front.
fn area<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> f64 {
    meshes.into_iter().flat_map(triangles).map(|[a, b, c]| (b - a).cross(c - a).z.max(0.0) / 2.0).sum()
}

/// The least corner and the greatest, in the drawing's coordinates.
fn corners(model: &Model) -> [DVec2; 2] {
    let points = common::corners(model).into_iter().map(|point| point.xy());
    points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)])
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found / wanted - 1.0).abs() < 0.005, "{found} is not {wanted}");
}

/// Every edge is met by one that runs the other way, and the triangles face outwards.
#[track_caller]
fn assert_solid(model: &Model) {
    common::assert_sound(model.clone());
    for mesh in &model.meshes {
        let mut edges = HashMap::<_, i32>::new();
        for triangle in triangles(mesh) {
            let [a, b, c] = triangle.map(|corner| corner.to_array().map(f64::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
        assert!(edges.values().all(|&balance| balance == 0), "{} is open", mesh.name);
        assert!(triangles(mesh).map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() > 0.0);
    }
}
