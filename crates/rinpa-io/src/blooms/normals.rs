//! Gives every point smooth normals that agree with its triangles' winding.

use std::collections::HashSet;

use glam::Vec3;
use rinpa_core::bloom::FRAMES;

use super::head::{Head, face};

/// Unrelated directions agree by 0.5 on average.
const LEAST_AGREEMENT: f32 = 0.7;

/// A texture's normals are kept, since eight-bit positions are too rough to shade by.
pub fn settle(head: &mut Head) {
    let welds = head.welds();
    let welded = |triangle: &[u32; 3]| triangle.map(|corner| welds[corner as usize]);
    // A second copy of a face, turned to be seen from behind, would cancel the first.
    let mut seen = HashSet::new();
    head.triangles.retain(|triangle| {
        let mut corners = welded(triangle);
        corners.sort_unstable();
        seen.insert(corners)
    });
    let of_shape: Vec<Vec<Vec3>> = (0..FRAMES)
        .map(|frame| {
            let mut sums = vec![Vec3::ZERO; welds.len()];
            for triangle in head.triangles.iter().map(welded) {
                let normal = face(&head.points, triangle, frame);
                triangle.iter().for_each(|&corner| sums[corner as usize] += normal);
            }
            welds.iter().map(|&first| sums[first as usize].normalize_or_zero()).collect()
        })
        .collect();

    let pairs = || {
        let open = head.points.iter().zip(&of_shape[FRAMES - 1]);
        let pairs = open.map(|(point, &shape)| [point.normals[FRAMES - 1].normalize_or_zero(), shape]);
        pairs.filter(|pair| !pair.contains(&Vec3::ZERO))
    };
    let agreement: f32 = pairs().map(|[own, shape]| own.dot(shape).abs()).sum();
    let is_trusted = agreement >= LEAST_AGREEMENT * pairs().count() as f32;
    if !is_trusted {
        head.warnings.push(
            "its normals do not fit its shape, and are left out; if it looks torn, the mesh was changed after baking".into(),
        );
    }
    for (index, point) in head.points.iter_mut().enumerate() {
        let own = point.normals.map(|normal| normal.normalize_or_zero());
        let side = own.iter().zip(&of_shape).map(|(own, shape)| own.dot(shape[index])).sum::<f32>().signum();
        // A bud may start as a single point, and then borrows from the frame after.
        let mut later = Vec3::Y;
        for frame in (0..FRAMES).rev() {
            let own = if is_trusted { own[frame] * side } else { Vec3::ZERO };
            later = own.normalize_or(of_shape[frame][index].normalize_or(later));
            point.normals[frame] = later;
        }
    }
}
