//! Stands a head on the tip of a stem: along +y from the origin, with a radius of 1 when open.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Bounds;
use rinpa_core::bloom::{FRAMES, MAX_REACH};
use rinpa_core::scene::Axis;

use super::head::{Head, Point, used_points};
use super::unfit;
use crate::error::Result;

/// What counts as near, as a share of the head's longest side.
const NEAR: f32 = 0.06;

pub fn on_stem(head: &mut Head, up: Axis) -> Result<()> {
    let (used, triangles) = used_points(&head.triangles);
    let turn = up.upright();
    let turned = |point: Point| {
        let [path, normals] = [point.path, point.normals].map(|all| all.map(|one| turn * one));
        Point { path, normals, ..point }
    };
    head.points = used.into_iter().map(|index| turned(head.points[index])).collect();
    head.triangles = triangles;

    let base = base(&head.points);
    let (mut radius, mut reach) = (0f32, 0f32);
    for point in &mut head.points {
        point.path.iter_mut().zip(base).for_each(|(position, base)| *position -= base);
        radius = radius.max(point.open().xz().length());
        reach = point.path.iter().map(|position| position.length()).fold(reach, f32::max);
    }
    let scale = radius.max(reach / MAX_REACH).recip();
    if !scale.is_normal() {
        return Err(no_surface());
    }
    head.points.iter_mut().flat_map(|point| &mut point.path).for_each(|position| *position *= scale);
    Ok(())
}

pub fn no_surface() -> crate::ModelError {
    unfit!(
        "the bloom has no surface when it is open; set `span` to the part of the animation in which it opens"
    )
}

/// Where the stem holds it in each frame. That follows the lowest points near its axis, so that a head
/// which rises or drifts in its file stays on.
fn base(points: &[Point]) -> [Vec3; FRAMES] {
    let bounds: Bounds = points.iter().map(Point::open).collect();
    let near = NEAR * bounds.extent().max_element();
    // A lopsided flower, such as an orchid, has its axis where the artist put the origin.
    let touches_origin = points.iter().any(|point| point.open().length() < near);
    let axis = if touches_origin { Vec2::ZERO } else { middle(points.iter(), FRAMES - 1).xz() };

    let off_axis = |point: &Point| point.open().xz().distance(axis);
    let nearest = points.iter().map(off_axis).fold(f32::INFINITY, f32::min);
    let core = || points.iter().filter(|point| off_axis(point) <= nearest + near);
    let lowest = core().map(|point| point.open().y).fold(f32::INFINITY, f32::min);
    let foot = || core().filter(|point| point.open().y <= lowest + 0.25 * near);
    std::array::from_fn(|frame| middle(foot(), frame))
}

fn middle<'a>(points: impl Iterator<Item = &'a Point>, frame: usize) -> Vec3 {
    let sum: glam::DVec4 = points.map(|point| point.path[frame].as_dvec3().extend(1.0)).sum();
    (sum.truncate() / sum.w).as_vec3()
}
