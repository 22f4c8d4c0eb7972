//! Questions about a model's triangles, answered through a bounding volume hierarchy.

mod build;

use glam::{Vec3, Vec3A};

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
}

/// A point of the surface, found from somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub point: Vec3,
    /// An index into the model's meshes.
    pub mesh: usize,
}

impl Surface {
    /// Whether any of it is within `distance` of a point.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let is_near = |other: Vec3| point.distance_squared(other) <= distance * distance;
        let near_box = |bounds: Aabb| bounds.distance_squared(point) <= distance * distance;
        self.any(0, &self.triangles, &near_box, &|corners| is_near(nearest_in_triangle(point, corners)))
    }

    /// Its nearest point, if that is within reach. A short reach makes the search quick.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Contact> {
        self.near_enough(point, reach, 0.0)
    }

    /// The same, but it settles for any point that is nearer than `enough`.
    pub(crate) fn near_enough(&self, point: Vec3, reach: f32, enough: f32) -> Option<Contact> {
        let mut best = (reach * reach, None);
        self.approach(0, &self.triangles, point, enough * enough, &mut best);
        best.1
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
        // Finite even along an axis, and the box is given some slack, so that no hit is lost to rounding.
        let (start, inverse) =
            (Vec3A::from(from), Vec3A::from(direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30))));
        let crosses_box = |Aabb { min, max }: Aabb| {
            let (a, b) = ((min - start - SLACK) * inverse, (max - start + SLACK) * inverse);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(lengths)
        };
        self.any(0, &self.triangles, &crosses_box, &|[a, b, c]| {
            let (a, b, c) = (a - from, b - from, c - from);
            let facing = a.cross(b).dot(c);
            let sides =
                Vec3::new(a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction))
                    * facing.signum();
            facing != 0.0 && sides.min_element() >= 0.0 && facing.abs() <= lengths * sides.element_sum()
        })
    }

    fn any(
        &self,
        node: usize,
        triangles: &[Triangle],
        may_hold: &impl Fn(Aabb) -> bool,
        is: &impl Fn([Vec3; 3]) -> bool,
    ) -> bool {
        if !may_hold(self.boxes[node]) {
            return false;
        }
        if triangles.len() <= LEAF_TRIANGLES {
            return triangles.iter().any(|triangle| is(triangle.corners));
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        self.any(2 * node + 1, low, may_hold, is) || self.any(2 * node + 2, high, may_hold, is)
    }

    /// `best` is the square of the least distance so far, and what is there.
    fn approach(
        &self,
        node: usize,
        triangles: &[Triangle],
        from: Vec3,
        enough: f32,
        best: &mut (f32, Option<Contact>),
    ) {
        if triangles.len() <= LEAF_TRIANGLES {
            for triangle in triangles {
                let point = nearest_in_triangle(from, triangle.corners);
                if from.distance_squared(point) < best.0 {
                    *best =
                        (from.distance_squared(point), Some(Contact { point, mesh: triangle.mesh as usize }));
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
