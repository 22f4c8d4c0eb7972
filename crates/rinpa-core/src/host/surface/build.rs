//! Builds the hierarchy over what can be seen of a model.
//!
//! The box round a long, thin, slanting triangle is nearly all air, and CAD programs write little else. Such a
//! triangle is entered once for each of several slices, with the box of that slice (early split clipping).

use glam::Vec3;

use super::{Aabb, LEAF_TRIANGLES, Node, Surface, Triangle};
use crate::Bounds;
use crate::model::{Alpha, Model};

/// Slices of a triangle that is as long as the model.
const SLICES: f32 = 32.0;

/// Past this many slices in all, they are made longer.
const MOST_SLICES: f32 = 2e6;

/// Cut-outs are followed to this share of the model's size, unless that would make too many triangles.
const CUT_OUT_FINENESS: f32 = 1.0 / 160.0;
const MOST_CUT_OUT_TRIANGLES: f32 = 1e6;

#[derive(Clone, Copy)]
struct Slice {
    /// Three times its middle.
    place: Vec3,
    triangle: u32,
    index: u16,
    count: u16,
}

impl Surface {
    /// Leaves out what textures cut away, and faces with no area.
    pub fn new(model: &Model) -> Self {
        let size = model.bounds().extent().max_element();
        let (triangles, cut_from) = visible(model, size);
        let more: Vec<_> = triangles.iter().map(|triangle| slices_wanted(triangle, size) - 1.0).collect();
        let share = (MOST_SLICES / more.iter().sum::<f32>().max(1.0)).min(1.0);
        let mut slices = Vec::with_capacity(triangles.len());
        for ((index, triangle), more) in (0..).zip(&triangles).zip(more) {
            let ([a, b, c], count) = (triangle.corners, 1 + (more * share) as u16);
            slices.extend((0..count).map(|slice| {
                let slice = Slice { place: a + b + c, triangle: index, index: slice, count };
                if count == 1 {
                    slice
                } else {
                    let Aabb { min, max } = slice.bounds(triangle);
                    Slice { place: (3.0 * ((min + max) / 2.0)).into(), ..slice }
                }
            }));
        }
        sort(&mut slices, true);
        let mut surface = Self {
            triangles: slices.iter().map(|slice| triangles[slice.triangle as usize]).collect(),
            boxes: vec![Aabb::EMPTY; 2 * slices.len().div_ceil(LEAF_TRIANGLES).next_power_of_two()],
            cut_from,
        };
        surface.enclose(surface.root(), &slices);
        surface
    }

    fn enclose(&mut self, node: Node, slices: &[Slice]) -> Aabb {
        let bounds = if node.is_leaf() {
            let held = self.triangles_of(node).iter().zip(&slices[node.first as usize..]);
            held.map(|(triangle, slice)| slice.bounds(triangle)).fold(Aabb::EMPTY, Aabb::join)
        } else {
            let [low, high] = node.children();
            self.enclose(low, slices).join(self.enclose(high, slices))
        };
        self.boxes[node.index as usize] = bounds;
        bounds
    }
}

/// What can be seen, and the triangles of which that is only parts.
fn visible(model: &Model, size: f32) -> (Vec<Triangle>, Vec<Triangle>) {
    let twice_area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length();
    let cut = model.meshes.iter().filter(|mesh| model.materials[mesh.material].alpha != Alpha::Opaque);
    let cut_area: f32 = cut.flat_map(|mesh| mesh.corners()).map(twice_area).sum();
    let fineness = (CUT_OUT_FINENESS * size).max((4.0 * cut_area / MOST_CUT_OUT_TRIANGLES).sqrt());
    let (mut triangles, mut cut_from) = (Vec::with_capacity(model.triangle_count()), Vec::<Triangle>::new());
    for (mesh, own) in (0..).zip(&model.meshes) {
        model.visible_triangles(own, fineness, &mut |index, corners @ [a, b, c]| {
            if twice_area(corners) > 1e-6 * a.distance_squared(b).max(a.distance_squared(c)) {
                triangles.push(Triangle { corners, mesh, index });
                if model.materials[own.material].alpha == Alpha::Opaque {
                    return;
                }
                let whole = own.triangles[index as usize].map(|corner| own.positions[corner as usize]);
                let whole = Triangle { corners: whole, mesh, index };
                cut_from
                    .extend((whole.corners != corners && cut_from.last() != Some(&whole)).then_some(whole));
            }
        });
    }
    (triangles, cut_from)
}

/// At least 1.
fn slices_wanted(triangle: &Triangle, size: f32) -> f32 {
    let corners @ [a, b, c] = triangle.wide_corners();
    let extent = Aabb::round(corners).max - Aabb::round(corners).min;
    let sides = extent.x * extent.y + extent.y * extent.z + extent.z * extent.x;
    let fills_its_box = 16.0 * crate::math::cross(b - a, c - a).length() > sides;
    if fills_its_box { 1.0 } else { (SLICES * extent.length() / size).max(1.0) }
}

impl Slice {
    /// The triangle is cut across the axis along which it is longest.
    fn bounds(self, triangle: &Triangle) -> Aabb {
        if self.count == 1 {
            return Aabb::round(triangle.wide_corners());
        }
        let corners = triangle.corners;
        let whole: Bounds = corners.into_iter().collect();
        let axis = whole.extent().max_position();
        let step = whole.extent()[axis] / f32::from(self.count);
        // The slices overlap a little, so that rounding leaves no crack between them.
        let [low, high] = [-1e-3, 1.001].map(|end| whole.min[axis] + step * (f32::from(self.index) + end));
        let mut bounds = Bounds::EMPTY;
        for side in 0..3 {
            let (from, to) = (corners[side], corners[(side + 1) % 3]);
            if from[axis].max(to[axis]) >= low && from[axis].min(to[axis]) <= high {
                for level in [from[axis], to[axis]] {
                    let share = (level.max(low).min(high) - from[axis]) / (to[axis] - from[axis]);
                    let point = if share.is_finite() { from.lerp(to, share) } else { from };
                    bounds = bounds.join(Bounds { min: point, max: point });
                }
            }
        }
        let Bounds { min, max } = bounds.padded(Vec3::splat(1e-4 * step));
        Aabb { min: min.into(), max: max.into() }
    }
}

/// Into the order of the leaves.
fn sort(slices: &mut [Slice], is_root: bool) {
    /// Enough to tell which way the triangles spread.
    const SAMPLES: usize = 32;
    if slices.len() <= LEAF_TRIANGLES {
        return;
    }
    let (mut spread, step, mut sample) = (Aabb::EMPTY, slices.len().div_ceil(SAMPLES), 0);
    while let Some(Slice { place, .. }) = slices.get(sample) {
        spread = spread.join(Aabb { min: (*place).into(), max: (*place).into() });
        sample += step;
    }
    let (axis, half) = (Vec3::from(spread.max - spread.min).max_position(), slices.len() / 2);
    slices.select_nth_unstable_by(half, |a, b| a.place.as_ref()[axis].total_cmp(&b.place.as_ref()[axis]));
    let (low, high) = slices.split_at_mut(half);
    if is_root {
        crate::util::parallel::join(|| sort(low, false), || sort(high, false));
    } else {
        sort(low, false);
        sort(high, false);
    }
}
