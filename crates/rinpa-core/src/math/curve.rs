//! Smooth curves through points.

use std::ops::{Add, Mul, Sub};

/// A Catmull-Rom spline through at least one point, from the first at 0 to the last at 1.
pub(crate) fn spline<T>(points: &[T], along: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let last = points.len() - 1;
    let at = along.clamp(0.0, 1.0) * last as f32;
    let span = (at as usize).min(last.saturating_sub(1));
    let [p0, p1, p2, p3] =
        [span.saturating_sub(1), span, span + 1, span + 2].map(|index| points[index.min(last)]);
    let t = at - span as f32;
    p1 + (p2 - p0 + (p0 * 2.0 - p1 * 5.0 + p2 * 4.0 - p3 + ((p1 - p2) * 3.0 + p3 - p0) * t) * t) * (0.5 * t)
}
