//! Questions about a model's triangles, answered through a bounding volume hierarchy.

use glam::Vec3;

use crate::Bounds;
use crate::model::Model;

const LEAF_TRIANGLES: usize = 8;

/// Each node halves its triangles along their longest side, so the tree is a heap and needs no links.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    triangles: Vec<[Vec3; 3]>,
    /// Node n's children are 2n + 1 and 2n + 2.
    boxes: Vec<Bounds>,
}

impl Surface {
    pub fn new(model: &Model) -> Self {
        let mut triangles: Vec<_> = model.meshes.iter().flat_map(|mesh| mesh.corners()).collect();
        let mut boxes = vec![Bounds::EMPTY; 2 * triangles.len().div_ceil(LEAF_TRIANGLES).next_power_of_two()];
        split(&mut triangles, &mut boxes, 0, model.bounds());
        Self { triangles, boxes }
    }

    /// Whether any of it is within `distance` of a point.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let near_box = |bounds: Bounds| bounds.distance_to(point) <= distance;
        self.any(0, &self.triangles, &near_box, &|corners| distance_to_triangle(point, corners) <= distance)
    }

    /// Whether a ray meets either face of any triangle.
    pub fn blocks(&self, from: Vec3, direction: Vec3) -> bool {
        let crosses_box = |bounds: Bounds| {
            let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - from) / direction);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element()
        };
        self.any(0, &self.triangles, &crosses_box, &|corners| {
            let [a, b, c] = corners.map(|corner| corner - from);
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|normal| normal.dot(direction));
            let facing = a.cross(b).dot(c);
            facing != 0.0 && sides.iter().all(|side| side * facing.signum() >= 0.0)
        })
    }

    fn any(
        &self,
        node: usize,
        triangles: &[[Vec3; 3]],
        may_hold: &impl Fn(Bounds) -> bool,
        is: &impl Fn([Vec3; 3]) -> bool,
    ) -> bool {
        if !may_hold(self.boxes[node]) {
            return false;
        }
        if triangles.len() <= LEAF_TRIANGLES {
            return triangles.iter().copied().any(is);
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        self.any(2 * node + 1, low, may_hold, is) || self.any(2 * node + 2, high, may_hold, is)
    }
}

/// `region` roughly holds the triangles' middles; it only chooses the axis.
fn split(triangles: &mut [[Vec3; 3]], boxes: &mut [Bounds], node: usize, region: Bounds) {
    if triangles.len() <= LEAF_TRIANGLES {
        boxes[node] = triangles.as_flattened().iter().copied().collect();
        return;
    }
    let (axis, half) = (region.extent().max_position(), triangles.len() / 2);
    let middle = |[a, b, c]: &[Vec3; 3]| (a[axis] + b[axis] + c[axis]) / 3.0;
    let cut = middle(triangles.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b))).1);
    let (low, high) = triangles.split_at_mut(half);
    let (mut below, mut above) = (region, region);
    (below.max[axis], above.min[axis]) = (cut, cut);
    split(low, boxes, 2 * node + 1, below);
    split(high, boxes, 2 * node + 2, above);
    boxes[node] = boxes[2 * node + 1].join(boxes[2 * node + 2]);
}

fn distance_to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let edges = [(a, b), (b, c), (c, a)];
    if let Some(normal) = (b - a).cross(c - a).try_normalize()
        && edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f32::INFINITY, f32::min)
}
