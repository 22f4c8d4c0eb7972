//! Questions about a model's triangles, answered through a bounding volume hierarchy.
//!
//! Growing spends most of its time here. A page's code is built for size, and inlines only what it is told to.

mod build;

use std::cell::Cell;

use glam::{Vec2, Vec3, Vec3A};

use crate::math::cross;
use crate::model::Model;

const LEAF_TRIANGLES: usize = 4;

/// No tree is deeper.
const DEPTH: usize = 32;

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

/// A node, and the run of triangles under it.
#[derive(Clone, Copy)]
struct Node {
    index: u32,
    first: u32,
    count: u32,
}

impl Node {
    #[inline(always)]
    fn is_leaf(self) -> bool {
        self.count as usize <= LEAF_TRIANGLES
    }

    #[inline(always)]
    fn children(self) -> [Self; 2] {
        let (index, half) = (2 * self.index + 1, self.count / 2);
        [
            Self { index, count: half, ..self },
            Self { index: index + 1, first: self.first + half, count: self.count - half },
        ]
    }
}

/// A box that is tested with SIMD.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Aabb {
    min: Vec3A,
    max: Vec3A,
}

impl Aabb {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline(always)]
    fn round([a, b, c]: [Vec3A; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    #[inline]
    fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    fn distance_squared(self, point: Vec3A) -> f32 {
        point.distance_squared(point.max(self.min).min(self.max))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Triangle {
    corners: [Vec3; 3],
    mesh: u32,
    index: u32,
}

impl Triangle {
    #[inline(always)]
    fn wide_corners(&self) -> [Vec3A; 3] {
        let [a, b, c] = self.corners;
        [a.into(), b.into(), c.into()]
    }

    /// Its nearest point, unless its box shows that to be well beyond the root of `limit`.
    #[inline(always)]
    fn nearest(&self, point: Vec3A, limit: f32) -> Option<Vec3A> {
        let corners = self.wide_corners();
        if Aabb::round(corners).distance_squared(point) > 1.01 * limit {
            return None;
        }
        Some(nearest_in_triangle(point, corners))
    }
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
        let (point, limit) = (Vec3A::from(point), distance * distance);
        self.any(&|bounds| bounds.distance_squared(point) <= limit, &mut |triangle| {
            triangle.nearest(point, limit).is_some_and(|other| point.distance_squared(other) <= limit)
        })
    }

    /// Its nearest point, if that is within reach. A short reach makes the search quick.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Contact> {
        self.near_enough(point, reach, 0.0)
    }

    /// The same, but it settles for any point that is nearer than `enough`.
    pub(crate) fn near_enough(&self, point: Vec3, reach: f32, enough: f32) -> Option<Contact> {
        let (from, mut least, mut best) = (Vec3A::from(point), reach * reach, None);
        // The farther child of each node on the way down waits here, with the square of its distance.
        let (mut waiting, mut count) = ([(0.0, self.root()); DEPTH], 1);
        while count > 0 && least >= enough * enough {
            count -= 1;
            let (mut distance, mut node) = waiting[count];
            while distance < least && !node.is_leaf() {
                let [low, high] = node.children();
                let to_low = self.boxes[low.index as usize].distance_squared(from);
                let to_high = self.boxes[high.index as usize].distance_squared(from);
                ((distance, node), waiting[count]) = if to_low <= to_high {
                    ((to_low, low), (to_high, high))
                } else {
                    ((to_high, high), (to_low, low))
                };
                count += 1;
            }
            if distance < least {
                for triangle in self.triangles_of(node) {
                    if let Some(point) = triangle.nearest(from, least)
                        && from.distance_squared(point) < least
                    {
                        (least, best) = (from.distance_squared(point), Some((point, triangle)));
                    }
                }
            }
        }
        best.map(|(point, triangle)| self.contact(point.into(), triangle))
    }

    /// Where a ray first meets either face of a triangle.
    pub fn raycast(&self, from: Vec3, direction: Vec3) -> Option<Contact> {
        self.first_hit(from, direction, f32::MAX)
    }

    /// The same, within so many of the direction's lengths.
    pub(crate) fn first_hit(&self, from: Vec3, direction: Vec3, lengths: f32) -> Option<Contact> {
        let (nearest, mut hit) = (Cell::new(lengths), None);
        let crosses = ray_box_test(from, direction);
        self.any(&|bounds| crosses(bounds, nearest.get()), &mut |triangle| {
            if let Some(lengths) = ray_triangle(from.into(), direction.into(), triangle, nearest.get()) {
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
        self.any(&|bounds| crosses(bounds, lengths), &mut |triangle| {
            ray_triangle(from.into(), direction.into(), triangle, lengths).is_some()
        })
    }

    /// The corners of each triangle once, less what cut-outs leave out.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let mut seen = Vec::<Vec<bool>>::new();
        let is_new = move |&&Triangle { mesh, index, .. }: &&Triangle| {
            seen.resize(seen.len().max(mesh as usize + 1), Vec::new());
            let own = &mut seen[mesh as usize];
            own.resize(own.len().max(index as usize + 1), false);
            !std::mem::replace(&mut own[index as usize], true)
                || self
                    .cut_from
                    .binary_search_by_key(&(mesh, index), |whole| (whole.mesh, whole.index))
                    .is_ok()
        };
        self.triangles.iter().filter(is_new).map(|triangle| triangle.corners)
    }

    fn root(&self) -> Node {
        Node { index: 0, first: 0, count: self.triangles.len() as u32 }
    }

    #[inline(always)]
    fn triangles_of(&self, node: Node) -> &[Triangle] {
        &self.triangles[node.first as usize..][..node.count as usize]
    }

    fn any<'a>(
        &'a self,
        may_hold: &impl Fn(Aabb) -> bool,
        is: &mut impl FnMut(&'a Triangle) -> bool,
    ) -> bool {
        let (mut waiting, mut count) = ([self.root(); DEPTH], 1);
        while count > 0 {
            count -= 1;
            let mut node = waiting[count];
            while may_hold(self.boxes[node.index as usize]) {
                if node.is_leaf() {
                    if self.triangles_of(node).iter().any(&mut *is) {
                        return true;
                    }
                    break;
                }
                [node, waiting[count]] = node.children();
                count += 1;
            }
        }
        false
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
fn ray_triangle(from: Vec3A, direction: Vec3A, triangle: &Triangle, lengths: f32) -> Option<f32> {
    let [a, b, c] = triangle.wide_corners();
    let (a, b, c) = (a - from, b - from, c - from);
    let facing = cross(a, b).dot(c);
    let sides = Vec3::new(cross(a, b).dot(direction), cross(b, c).dot(direction), cross(c, a).dot(direction))
        * facing.signum();
    (facing != 0.0 && sides.min_element() >= 0.0 && facing.abs() <= lengths * sides.element_sum())
        .then(|| facing.abs() / sides.element_sum())
}

fn nearest_in_triangle(point: Vec3A, [a, b, c]: [Vec3A; 3]) -> Vec3A {
    let normal = cross(b - a, c - a);
    let (mut nearest, mut least) = (None, f32::INFINITY);
    // Only an edge that the point lies beyond can be nearest. With no area, it lies beyond them all.
    for &(from, to) in &[(a, b), (b, c), (c, a)] {
        if cross(to - from, point - from).dot(normal) <= 0.0 {
            let found = nearest_on_edge(point, from, to);
            if point.distance_squared(found) <= least {
                (nearest, least) = (Some(found), point.distance_squared(found));
            }
        }
    }
    nearest.unwrap_or_else(|| point - (point - a).project_onto(normal))
}

pub(crate) fn nearest_on_segment(point: Vec3, [from, to]: [Vec3; 2]) -> Vec3 {
    nearest_on_edge(point.into(), from.into(), to.into()).into()
}

#[inline(always)]
fn nearest_on_edge(point: Vec3A, from: Vec3A, to: Vec3A) -> Vec3A {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from + (to - from) * share.clamp(0.0, 1.0)
}
