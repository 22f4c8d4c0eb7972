//! Guesses whether y or z is up, in a format that does not say.
//!
//! Two things tell: on which of the two the model could be put down without falling over, and on which its
//! lowest point is at 0. Where they leave a doubt, y stays up.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rinpa_core::model::Model;
use rinpa_core::scene::Axis;

/// Points this near the lowest touch the floor, as a share of the model's longest side.
const CONTACT: f64 = 0.006;

/// `is_mostly_y_up` is for a format whose files mostly are, which then needs both signs.
pub(super) fn guess_up(model: &Model, is_mostly_y_up: bool) -> Axis {
    let bounds = model.bounds();
    let (least, extent) = (bounds.min.as_dvec3(), bounds.extent().as_dvec3());
    let size = extent.max_element();
    let [y_at_zero, z_at_zero] = [1, 2].map(|axis| (least + model.origin)[axis].abs() < 0.002 * size);
    if extent.z < 0.005 * size || (y_at_zero && !z_at_zero) {
        return Axis::Y;
    }
    let center = center_of_area(model);
    let on_y = firmness(model, center, least.y + CONTACT * size, |point| (point.xz(), point.y));
    let on_z = firmness(model, center, least.z + CONTACT * size, |point| (point.xy(), point.z));
    // A sign or a relief has a flat back too, and stands to be seen.
    let is_thin = extent.z < 0.35 * extent.x.min(extent.y);
    let rests_only_on_z = (on_z > 0.05 && on_y < 0.0) || (on_z > 0.6 && on_y < 0.2);
    let is_z = match z_at_zero && !y_at_zero {
        true => rests_only_on_z || (!is_thin && (on_y < 0.0 || on_z > 0.9 * on_y)),
        false => rests_only_on_z && !is_thin && (z_at_zero || !is_mostly_y_up),
    };
    if is_z { Axis::Z } else { Axis::Y }
}

fn center_of_area(model: &Model) -> DVec3 {
    let (mut moment, mut area) = (DVec3::ZERO, 0.0);
    for [a, b, c] in
        model.meshes.iter().flat_map(|mesh| mesh.corners()).map(|corners| corners.map(|at| at.as_dvec3()))
    {
        let own = (b - a).cross(c - a).length();
        moment += own * (a + b + c) / 3.0;
        area += own;
    }
    moment / area
}

/// How far the contact reaches out from under the centre, on its worst side, as a share of how far the model
/// does. A box has 1, a ball nearly 0, and what would fall over less. `split` gives a point's place and height.
fn firmness(model: &Model, center: DVec3, floor: f64, split: fn(DVec3) -> (DVec2, f64)) -> f64 {
    const WAYS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    // Along each way and against it: the whole model's reach, and the contact's.
    let mut reaches = [[DVec2::NEG_INFINITY; 2]; WAYS.len()];
    for position in model.meshes.iter().flat_map(|mesh| &mesh.positions) {
        let (place, height) = split(position.as_dvec3());
        for (way, [whole, contact]) in WAYS.iter().zip(&mut reaches) {
            let out = (place - split(center).0).dot((*way).into()) * DVec2::new(1.0, -1.0);
            *whole = whole.max(out);
            if height <= floor {
                *contact = contact.max(out);
            }
        }
    }
    reaches.iter().map(|[whole, contact]| (contact / whole).min_element()).fold(1.0, f64::min)
}
