//! A tendril beyond its hitch. Its guide gives each next candidate, which is projected onto the host.

use glam::Vec3;

use super::Shoot;
use super::cling::{CurvePoint, Relaxing};
use super::guides::Guide;
use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::math::Rotation;
use crate::math::random::Stream;

/// The share of curls that leave the surface. The rest are scrolls on it.
const STRAYS: f32 = 0.28;

/// A growing tip.
struct Tip<'a> {
    trellis: &'a Trellis<'a>,
    curve: &'a mut Vec<CurvePoint>,
    hold: CurvePoint,
    heading: Vec3,
}

impl Trellis<'_> {
    /// The distance between a vine's points, but in a curl.
    pub fn step(&self) -> f32 {
        0.009 * self.size
    }

    /// Adds a wrap to a curve of at least two points.
    pub fn wrap_evenly(
        &self,
        curve: &mut Vec<CurvePoint>,
        guide: Guide,
        wobble: Swirl,
        random: &mut Stream,
    ) -> Shoot {
        let (hitch, uncurled) = (curve.len() - 1, self.wrap(curve, guide, wobble, random));
        let even = Relaxing { standoff: self.standoff(), pull: 0.4, sweeps: 2, firmness: 1.0 };
        self.relax(&mut curve[hitch - 1..uncurled], 1 + usize::from(hitch < 2), even, |_, _| Vec3::ZERO);
        Shoot::Wrap(guide)
    }

    /// Returns the curve's length in points without the last curl.
    fn wrap(&self, curve: &mut Vec<CurvePoint>, guide: Guide, wobble: Swirl, random: &mut Stream) -> usize {
        let [before, hold] = [2, 1].map(|back| curve[curve.len() - back]);
        let heading = flatten(hold.position - before.position, hold.normal);
        let mut tip = Tip { trellis: self, curve, hold, heading };
        let [least, most] = self.settings.wrap.map(f32::to_radians);
        let length = match guide {
            Guide::Radial { radius, .. } => {
                (random.between(least, most) * radius).min(0.11 * most * self.size).max(0.05 * self.size)
            }
            Guide::Planar { .. } => random.between(0.06, 0.15) * self.size,
        };
        let habit = self.climber.habit();
        let length = if habit.drifts > 0.0 { length.min(9.0 * self.leaf()) } else { length };
        let (pitch, sway, start) = (random.signed(0.55), random.signed(1.0), random.unit());
        let course = |normal: Vec3| match guide {
            Guide::Radial { axis, .. } => Some(axis.cross(normal) + axis * pitch),
            Guide::Planar { along } => along,
        };
        let sense = course(hold.normal).map_or(1.0, |way| way.dot(heading).signum());

        let (steps, mut turn) = ((length / self.step()).ceil() as u32, 0.0);
        for step in 0..steps {
            let (normal, side) = (tip.hold.normal, tip.hold.normal.cross(tip.heading));
            let steer =
                course(normal).map_or(0.09 * sway, |way| 0.32 * flatten(way * sense, normal).dot(side));
            let meander = libm::sinf(std::f32::consts::TAU * (start + step as f32 / 13.0));
            turn = steer
                + self.settings.wobble * (0.11 * meander + 0.14 * wobble.at(tip.hold.position).dot(side));
            if !tip.creep(turn, self.step()) {
                return tip.curve.len();
            }
        }
        let (uncurled, ending, reach) =
            (tip.curve.len(), random.unit(), random.between(0.7, 1.25) * self.step());
        if ending < STRAYS * habit.curls {
            tip.stray(reach, random);
        } else if ending < habit.curls {
            let _ = spiral(reach).all(|(turned, step)| tip.creep(turned * turn.signum(), step));
        }
        uncurled
    }
}

/// Turns and steps that tighten to a point, in about a turn and a quarter.
fn spiral(first_step: f32) -> impl Iterator<Item = (f32, f32)> {
    (0..13).map(move |step| (0.24 + 0.056 * step as f32, first_step * (1.0 - 0.06 * step as f32)))
}

fn flatten(way: Vec3, normal: Vec3) -> Vec3 {
    way.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector())
}

impl Tip<'_> {
    /// Turns about the normal and takes a step along the surface. Returns whether it could.
    fn creep(&mut self, turn: f32, step: f32) -> bool {
        let CurvePoint { normal, .. } = self.hold;
        let heading = Rotation::from_axis_angle(normal, turn) * self.heading;
        let has_moved =
            self.reach_for(self.hold.settled(self.trellis.standoff(), 0.9) + heading * step, step);
        // Carried over each fold, so that it goes round an edge and up a wall.
        self.heading =
            flatten(Rotation::from_rotation_arc(normal, self.hold.normal) * heading, self.hold.normal);
        // It may touch the ground, but not set off across it.
        has_moved
            && self
                .trellis
                .host
                .surface
                .is_near(self.hold.position, self.trellis.standoff() + self.trellis.step())
    }

    fn stray(&mut self, reach: f32, random: &mut Stream) {
        let away = (self.hold.normal + Vec3::Y * 0.7).normalize();
        for _ in 0..2 {
            self.heading = (self.heading + away * 0.4).normalize();
            if !self.reach_for(self.hold.position + self.heading * reach, reach) {
                return;
            }
        }
        let rising = self.heading.cross(away).normalize_or(Vec3::X);
        let axis = Rotation::from_axis_angle(self.heading, random.signed(1.3)) * rising;
        for (turn, step) in spiral(0.8 * reach) {
            self.heading = Rotation::from_axis_angle(axis, turn) * self.heading;
            if !self.reach_for(self.hold.position + (self.heading + axis * 0.15) * step, step) {
                return;
            }
        }
    }

    fn reach_for(&mut self, candidate: Vec3, step: f32) -> bool {
        let next = self.trellis.slide(&self.hold, candidate);
        let is_welcome = self.trellis.welcomes(next.position, next.attachment.mesh(), self.trellis.step())
            && (self.trellis.is_painted()
                || self.trellis.weight(next.attachment.mesh())
                    >= 0.2 * self.trellis.weight(self.hold.attachment.mesh()));
        let has_moved = is_welcome && next.position.distance(self.hold.position) > 0.45 * step;
        if has_moved {
            self.curve.push(next);
            self.hold = next;
        }
        has_moved
    }
}
