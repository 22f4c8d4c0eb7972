//! Questions about a model's triangles, answered through a bounding volume hierarchy.

use glam::Vec3;

use crate::Bounds;
use crate::model::Model;

const LEAF_TRIANGLES: usize = 4;

/// Each node halves its triangles along their longest side, so the tree is a heap and needs no links.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    triangles: Vec<Triangle>,
    /// Node n's children are 2n + 1 and 2n + 2.
    boxes: Vec<Bounds>,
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
    /// An index into [`Model::meshes`].
    pub mesh: usize,
}

impl Surface {
    pub fn new(model: &Model) -> Self {
        let mut triangles = Vec::with_capacity(model.triangle_count());
        for (index, mesh) in (0..).zip(&model.meshes) {
            triangles.extend(mesh.corners().map(|corners| Triangle { corners, mesh: index }));
        }
        let mut boxes = vec![Bounds::EMPTY; 2 * triangles.len().div_ceil(LEAF_TRIANGLES).next_power_of_two()];
        split(&mut triangles, &mut boxes, 0);
        Self { triangles, boxes }
    }

    /// Whether any of it is within `distance` of a point.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let is_near = |other: Vec3| point.distance_squared(other) <= distance * distance;
        let near_box = |bounds: Bounds| is_near(bounds.nearest(point));
        self.any(0, &self.triangles, &near_box, &|corners| is_near(nearest_in_triangle(point, corners)))
    }

    /// Its nearest point, if that is within reach. A short reach makes the search quick.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Contact> {
        let mut best = (reach * reach, None);
        self.approach(0, &self.triangles, point, &mut best);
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
        let crosses_box = |bounds: Bounds| {
            let [a, b] = [bounds.min - from, bounds.max - from];
            let (a, b) = (a / direction, b / direction);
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
        may_hold: &impl Fn(Bounds) -> bool,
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
    fn approach(&self, node: usize, triangles: &[Triangle], from: Vec3, best: &mut (f32, Option<Contact>)) {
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
        let child =
            |node: usize, triangles| (from.distance_squared(self.boxes[node].nearest(from)), node, triangles);
        let (low, high) = (child(2 * node + 1, low), child(2 * node + 2, high));
        for (distance, node, triangles) in if low.0 <= high.0 { [low, high] } else { [high, low] } {
            if distance < best.0 {
                self.approach(node, triangles, from, best);
            }
        }
    }
}

fn split(triangles: &mut [Triangle], boxes: &mut [Bounds], node: usize) {
    /// Enough to tell which way the triangles spread.
    const SAMPLES: usize = 32;
    if triangles.len() <= LEAF_TRIANGLES {
        boxes[node] = triangles.iter().flat_map(|triangle| triangle.corners).collect();
        return;
    }
    let samples = triangles.iter().step_by(triangles.len().div_ceil(SAMPLES));
    let spread: Bounds = samples.map(|Triangle { corners: [a, b, c], .. }| a + b + c).collect();
    let (axis, half) = (spread.extent().max_position(), triangles.len() / 2);
    let place = |Triangle { corners: [a, b, c], .. }: &Triangle| a[axis] + b[axis] + c[axis];
    triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
    let (low, high) = triangles.split_at_mut(half);
    split(low, boxes, 2 * node + 1);
    split(high, boxes, 2 * node + 2);
    boxes[node] = boxes[2 * node + 1].join(boxes[2 * node + 2]);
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
