//! Cuts a polygon into triangles that wind as it does.

use earcut::Earcut;
use glam::{DVec2, DVec3};

use crate::error::{Result, check_limit};
use crate::limits::MAX_CONCAVE_CORNERS;

/// The polygon's normal, as long as twice its area.
pub fn area_normal(points: &[DVec3]) -> DVec3 {
    points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum()
}

/// Calls `emit` with indices into `points`, of which there are at least three.
pub fn triangulate(points: &[DVec3], mut emit: impl FnMut([usize; 3])) -> Result<()> {
    let fan = (2..points.len()).map(|last| [0, last - 1, last]);
    let normal = area_normal(points);
    let is_reversed =
        |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]).dot(normal) < 0.0;
    let mut ears = Vec::<usize>::new();
    if fan.clone().any(is_reversed)
        && let Some(normal) = normal.try_normalize()
    {
        check_limit(points.len() as u64, MAX_CONCAVE_CORNERS, "corners in one concave polygon")?;
        let (across, up) = normal.any_orthonormal_pair();
        let size = points.iter().map(|&point| (point - points[0]).abs().max_element()).fold(0.0, f64::max);
        let flat = points.iter().map(|&point| (point - points[0]) / size);
        Earcut::new().earcut(flat.map(|at| DVec2::new(at.dot(across), at.dot(up)).into()), &[], &mut ears);
    }
    if ears.is_empty() {
        fan.for_each(emit);
    } else {
        for &[a, b, c] in ears.as_chunks().0 {
            emit(if is_reversed([a, b, c]) { [a, c, b] } else { [a, b, c] });
        }
        close_t_junctions(points.len(), &ears, emit);
    }
    Ok(())
}

/// Earcut passes over corners that lie on a straight side, though neighbouring polygons may end there.
fn close_t_junctions(count: usize, ears: &[usize], mut emit: impl FnMut([usize; 3])) {
    let mut is_used = vec![false; count];
    ears.iter().for_each(|&corner| is_used[corner] = true);
    let mut last_used = ears[0];
    for corner in (1..count).map(|step| (ears[0] + step) % count) {
        match is_used[corner] {
            true => last_used = corner,
            false => emit([last_used, corner, (corner + 1) % count]),
        }
    }
}
