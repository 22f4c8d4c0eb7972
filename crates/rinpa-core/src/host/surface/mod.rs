//! Questions about a model's triangles, answered through a bounding volume hierarchy.

mod build;

use std::cell::Cell;

use glam::{Vec2, Vec3, Vec3A};

use crate::model::Model;

const LEAF_TRIANGLES: usize = 4;

/// In metres.
const SLACK: f32 = 1e-6;

/// Each node halves its triangles along their longest side, so the tree is a heap and needs no links.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// In the order of the leaves. A long thin one is in several.
    triangles: Vec<Triangle>,
    /// Node n's children are 2n + 1 and 2n + 2.
    boxes: Vec<Aabb>,
    /// The model's triangles of which a cut-out leaves only parts, in order.
    cut_from: Vec<Triangle>,
}

/// A box that is tested with SIMD.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Aabb {
    min: Vec3A,
    max: Vec3A,
}

impl Aabb {
    #[inline]
    fn distance_squared(self, point: Vec3) -> f32 {
        let point = Vec3A::from(point);
        point.distance_squared(point.max(self.min).min(self.max))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Triangle {
    corners: [Vec3; 3],
    mesh: u32,
    index: u32,
}

/// A point of the surface, found from somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub point: Vec3,
    pub at: SurfacePoint,
}

/// A point of a model, named so that it can be found again after the model has moved.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct SurfacePoint {
    mesh: u32,
    /// An index into that mesh's triangles.
    pub triangle: u32,
    /// The weights of the triangle's second and third corners.
    pub barycentrics: Vec2,
}

impl SurfacePoint {
    /// An index into the model's meshes.
    pub fn mesh(self) -> usize {
        self.mesh as usize
    }

    pub fn position_on(self, model: &Model) -> Vec3 {
        let mesh = &model.meshes[self.mesh()];
        let [a, b, c] = mesh.triangles[self.triangle as usize].map(|corner| mesh.positions[corner as usize]);
        a + (b - a) * self.barycentrics.x + (c - a) * self.barycentrics.y
    }
}

impl Surface {
    /// Whether any of it is within `distance` of a point.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let is_near = |other: Vec3| point.distance_squared(other) <= distance * distance;
        let near_box = |bounds: Aabb| bounds.distance_squared(point) <= distance * distance;
        self.any(0, &self.triangles, &near_box, &mut |triangle| {
            is_near(nearest_in_triangle(point, triangle.corners))
        })
    }

    /// Its nearest point, if that is within reach. A short reach makes the search quick.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Contact> {
        self.near_enough(point, reach, 0.0)
    }

    /// The same, but it settles for any point that is nearer than `enough`.
    pub(crate) fn near_enough(&self, point: Vec3, reach: f32, enough: f32) -> Option<Contact> {
        let mut best = (reach * reach, None);
        self.approach(0, &self.triangles, point, enough * enough, &mut best);
        best.1.map(|(point, triangle)| self.contact(point, triangle))
    }

    /// Where a ray first meets either face of a triangle.
    pub fn raycast(&self, from: Vec3, direction: Vec3) -> Option<Contact> {
        let (nearest, mut hit) = (Cell::new(f32::MAX), None);
        let crosses = ray_box_test(from, direction);
        self.any(0, &self.triangles, &|bounds| crosses(bounds, nearest.get()), &mut |triangle| {
            if let Some(lengths) = ray_triangle(from, direction, triangle.corners, nearest.get()) {
                nearest.set(lengths);
                hit = Some(triangle);
            }
            false
        });
        hit.map(|triangle| self.contact(from + direction * nearest.get(), triangle))
    }

    fn contact(&self, point: Vec3, triangle: &Triangle) -> Contact {
        let Triangle { mesh, index, .. } = *triangle;
        let whole = self.cut_from.binary_search_by_key(&(mesh, index), |whole| (whole.mesh, whole.index));
        let [a, b, c] = whole.map_or(triangle.corners, |found| self.cut_from[found].corners);
        let normal = (b - a).cross(c - a);
        let areas = Vec2::new((point - a).cross(c - a).dot(normal), (b - a).cross(point - a).dot(normal));
        let barycentrics = areas / normal.length_squared().max(f32::MIN_POSITIVE);
        Contact { point, at: SurfacePoint { mesh, triangle: index, barycentrics } }
    }

    /// Whether a ray meets either face of any triangle.
    pub fn blocks(&self, from: Vec3, direction: Vec3) -> bool {
        self.is_hit(from, direction, f32::MAX)
    }

    /// Whether it lies between two points.
    pub fn separates(&self, from: Vec3, to: Vec3) -> bool {
        from != to && self.is_hit(from, to - from, 1.0)
    }

    fn is_hit(&self, from: Vec3, direction: Vec3, lengths: f32) -> bool {
        let crosses = ray_box_test(from, direction);
        self.any(0, &self.triangles, &|bounds| crosses(bounds, lengths), &mut |triangle| {
            ray_triangle(from, direction, triangle.corners, lengths).is_some()
        })
    }

    fn any<'a>(
        &self,
        node: usize,
        triangles: &'a [Triangle],
        may_hold: &impl Fn(Aabb) -> bool,
        is: &mut impl FnMut(&'a Triangle) -> bool,
    ) -> bool {
        if !may_hold(self.boxes[node]) {
            return false;
        }
        if triangles.len() <= LEAF_TRIANGLES {
            return triangles.iter().any(is);
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        self.any(2 * node + 1, low, may_hold, is) || self.any(2 * node + 2, high, may_hold, is)
    }

    /// `best` is the square of the least distance so far, and what is there.
    fn approach<'a>(
        &self,
        node: usize,
        triangles: &'a [Triangle],
        from: Vec3,
        enough: f32,
        best: &mut (f32, Option<(Vec3, &'a Triangle)>),
    ) {
        if triangles.len() <= LEAF_TRIANGLES {
            for triangle in triangles {
                let point = nearest_in_triangle(from, triangle.corners);
                if from.distance_squared(point) < best.0 {
                    *best = (from.distance_squared(point), Some((point, triangle)));
                }
            }
            return;
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        let child = |node: usize, triangles| (self.boxes[node].distance_squared(from), node, triangles);
        let (low, high) = (child(2 * node + 1, low), child(2 * node + 2, high));
        for (distance, node, triangles) in if low.0 <= high.0 { [low, high] } else { [high, low] } {
            if distance < best.0 && best.0 >= enough {
                self.approach(node, triangles, from, enough, best);
            }
        }
    }
}

/// Whether a ray meets a box within so many of its lengths.
#[inline]
fn ray_box_test(from: Vec3, direction: Vec3) -> impl Fn(Aabb, f32) -> bool {
    // Finite even along an axis, and the box is given some slack, so that no hit is lost to rounding.
    let (start, inverse) =
        (Vec3A::from(from), Vec3A::from(direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30))));
    move |Aabb { min, max }, lengths| {
        let (a, b) = ((min - start - SLACK) * inverse, (max - start + SLACK) * inverse);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(lengths)
    }
}

/// After how many of its lengths a ray meets a triangle, if that is at most `lengths`.
#[inline]
fn ray_triangle(from: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3], lengths: f32) -> Option<f32> {
    let (a, b, c) = (a - from, b - from, c - from);
    let facing = a.cross(b).dot(c);
    let sides = Vec3::new(a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction))
        * facing.signum();
    (facing != 0.0 && sides.min_element() >= 0.0 && facing.abs() <= lengths * sides.element_sum())
        .then(|| facing.abs() / sides.element_sum())
}

#[inline]
fn nearest_in_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> Vec3 {
    let normal = (b - a).cross(c - a);
    let mut nearest = None;
    // Only an edge that the point lies beyond can be nearest. With no area, it lies beyond them all.
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if (to - from).cross(point - from).dot(normal) <= 0.0 {
            let found = nearest_on_segment(point, [from, to]);
            let is_nearer = |other: &Vec3| point.distance_squared(*other) < point.distance_squared(found);
            nearest = nearest.filter(is_nearer).or(Some(found));
        }
    }
    nearest.unwrap_or_else(|| point - (point - a).project_onto(normal))
}

#[inline]
pub(crate) fn nearest_on_segment(point: Vec3, [from, to]: [Vec3; 2]) -> Vec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from + (to - from) * share.clamp(0.0, 1.0)
}
