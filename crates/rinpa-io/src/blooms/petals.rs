//! Takes a head apart into petals, and finds each one's base, inner face and place in the flower.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::FRAMES;

use super::head::{Head, Point, edges, face, used_points};
use super::seat::no_surface;
use crate::error::Result;

pub struct Petal {
    /// Their `uv` runs across the petal, then from its base, as a built-in petal's does.
    pub points: Vec<Point>,
    /// Wound to face the heart, or outwards if it is a solid.
    pub triangles: Vec<[u32; 3]>,
    pub area: f32,
    /// From 0 for an outer petal to 1 at the heart.
    pub depth: f32,
    pub is_solid: bool,
}

/// From the outermost inwards.
pub fn find(head: &Head) -> Result<Vec<Petal>> {
    let mut petals = separated(head, |at| Vec3::Y - at.with_y(0.0).normalize_or_zero());
    petals.sort_by(|a, b| b.0.total_cmp(&a.0));
    let outermost = petals.iter().find(|(_, petal)| !petal.points[0].is_sepal).or(petals.first());
    let outermost = outermost.ok_or_else(no_surface)?.0.max(1e-6);
    let placed =
        |(spread, petal): (f32, Petal)| Petal { depth: (1.0 - spread / outermost).max(0.0), ..petal };
    Ok(petals.into_iter().map(placed).collect())
}

/// The pieces of a seated leaf, from the largest. They share its `uv`, which keeps to the middle of a petal's
/// colours, since a leaf has no throat and no pale tip.
pub fn of_leaf(head: &Head) -> Vec<Petal> {
    let half_width = head.points.iter().map(|point| point.open().x.abs()).fold(1e-9, f32::max);
    let mut pieces: Vec<_> = separated(head, |_| Vec3::Z).into_iter().map(|(_, piece)| piece).collect();
    for point in pieces.iter_mut().flat_map(|piece| &mut piece.points) {
        let at = point.open();
        point.uv = Vec2::new(0.5 + 0.47 * at.x / half_width, 0.2 + 0.35 * at.length().min(1.0));
    }
    pieces.sort_by(|a, b| b.area.total_cmp(&a.area));
    pieces
}

/// Each with its mean distance from the axis. `inward` gives the way that a sheet should face at a point.
fn separated(head: &Head, inward: fn(Vec3) -> Vec3) -> Vec<(f32, Petal)> {
    let welds = head.welds();
    let welded = head.triangles.iter().map(|triangle| triangle.map(|corner| welds[corner as usize]));
    let triangles: Vec<_> = welded.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    let petals = pieces(&triangles).into_iter().map(|piece| Petal::new(&head.points, &piece, inward));
    petals.filter(|(_, petal)| petal.area > 1e-9).collect()
}

/// Triangles are joined by edges and not by corners, since petals often all start from one point.
fn pieces(triangles: &[[u32; 3]]) -> Vec<Vec<[u32; 3]>> {
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let mut parents: Vec<_> = (0..triangles.len()).collect();
    let mut owners = HashMap::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        for edge in edges(triangle) {
            let [a, b] = [index, *owners.entry(edge).or_insert(index)].map(|index| root(&mut parents, index));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut pieces = vec![Vec::new(); triangles.len()];
    for (index, &triangle) in triangles.iter().enumerate() {
        pieces[root(&mut parents, index)].push(triangle);
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

impl Petal {
    /// Also returns its mean distance from the axis.
    fn new(all: &[Point], piece: &[[u32; 3]], inward: fn(Vec3) -> Vec3) -> (f32, Self) {
        let (used, mut triangles) = used_points(piece);
        let mut points: Vec<_> = used.into_iter().map(|index| all[index]).collect();
        let mut uses = HashMap::new();
        triangles
            .iter()
            .flat_map(|&triangle| edges(triangle))
            .for_each(|edge| *uses.entry(edge).or_insert(0) += 1);
        let is_solid = uses.values().all(|&count| count > 1);

        let (mut area, mut spread, mut facing, mut normal, mut middle) =
            (0.0, 0.0, 0.0, Vec3::ZERO, Vec3::ZERO);
        for &triangle in &triangles {
            let own = face(&points, triangle, FRAMES - 1) / 2.0;
            let at = triangle.iter().map(|&corner| points[corner as usize].open()).sum::<Vec3>() / 3.0;
            facing += own.dot(if is_solid { at } else { inward(at) });
            area += own.length();
            spread += own.length() * at.xz().length();
            middle += own.length() * at;
            normal += own;
        }
        if facing < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            points.iter_mut().flat_map(|point| &mut point.normals).for_each(|normal| *normal = -*normal);
        }

        // The middle of its attached end, which may be broad.
        let nearest = points.iter().map(|point| point.open().length()).fold(f32::INFINITY, f32::min);
        let farthest = points.iter().map(|point| point.open().length()).fold(0.0, f32::max);
        let end =
            points.iter().map(Point::open).filter(|at| at.length() <= nearest + 0.03 * (farthest - nearest));
        let end = end.map(|at| at.extend(1.0)).sum::<glam::Vec4>();
        let base = end.truncate() / end.w;
        // A solid's normals cancel, and a fused cup has no one direction.
        let lengthwise = middle / area - base;
        let side = lengthwise.cross(if is_solid { Vec3::Y } else { normal }).normalize_or(Vec3::X);
        let place = |point: &Point| Vec2::new((point.open() - base).dot(side), point.open().distance(base));
        let size = points.iter().map(|point| place(point).abs()).fold(Vec2::splat(1e-9), Vec2::max);
        for point in &mut points {
            point.uv = place(point) / size * Vec2::new(0.47, 1.0) + Vec2::new(0.5, 0.0);
        }
        (spread / area, Self { points, triangles, area, depth: 0.0, is_solid })
    }
}
