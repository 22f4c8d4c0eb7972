//! Turns a strand's knots into a plant's segments. Old wood is lifted clear of the host, and twisted from its plies.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Strand;
use super::trellis::Trellis;
use crate::plant::{Ring, Segment};
use crate::smoothstep;

impl Trellis<'_> {
    /// As a ring has it.
    pub fn give(&self, metres: f32, swing: Vec2) -> Vec3 {
        Vec3::new(1.0, swing.x, swing.y) * (metres / self.scale)
    }

    /// At the file's scale, each with the knot that it starts from.
    pub fn wood(&self, strand: &Strand, swing: Vec2) -> Vec<(usize, Segment)> {
        let (knots, habit, girth) = (&strand.knots, self.climber.habit(), self.girth());
        let around = |index: usize, reach: usize| {
            &knots[index.saturating_sub(reach)..(index + reach + 1).min(knots.len())]
        };
        let age = |index: usize| smoothstep(1.8 * girth, 3.2 * girth, knots[index].radius);
        let pitch = 9.0 * knots[0].radius;
        let mut segments = Vec::new();
        for ply in 0..habit.plies {
            let ring = |index: usize| {
                let (knot, near, twisted) =
                    (knots[index], around(index, 3), age(index) * f32::from(habit.plies > 1));
                let mut position = knot.position;
                if knot.radius > 0.8 * self.standoff() || twisted > 0.0 {
                    let normal = near.iter().map(|knot| knot.normal).sum::<Vec3>().normalize_or(knot.normal);
                    let side =
                        (near[near.len() - 1].position - near[0].position).cross(normal).normalize_or_zero();
                    let phase = knot.distance / pitch.max(5.0 * self.step());
                    let turn = Vec2::from_angle(
                        TAU * (phase
                            + 0.13 * libm::sinf(3.7 * phase + ply as f32)
                            + ply as f32 / habit.plies as f32),
                    );
                    let offset = normal * (0.85 * knot.radius - 0.7 * self.standoff()).max(0.0)
                        + (side * turn.x + 0.7 * normal * turn.y) * (0.62 * twisted * knot.radius);
                    // At its foot it spreads into roots, and stays on the ground.
                    let foot = smoothstep(3.5 * knot.radius, 0.0, knot.distance);
                    position +=
                        offset * Vec3::new(1.0 + 0.7 * foot * foot, 1.0 - foot, 1.0 + 0.7 * foot * foot);
                }
                Ring {
                    position: position / self.scale,
                    radius: knot.radius * (1.0 - twisted * (0.3 + 0.12 * ply as f32)) / self.scale,
                    tangent: Vec3::ZERO,
                    birth: knot.distance / self.scale,
                    give: self.give(knot.give, swing),
                    // Young wood takes the last of the axis's colours.
                    tone: 0.3 + 1.7 * smoothstep(1.5 * girth, 0.8 * girth, knot.radius),
                }
            };
            let is_shown = |index: &usize| ply == 0 || age(index.saturating_sub(2)) > 0.0;
            let rings: Vec<_> = (0..knots.len()).take_while(is_shown).map(ring).collect();
            let heading = |index: usize| {
                (rings[(index + 1).min(rings.len() - 1)].position - rings[index.saturating_sub(1)].position)
                    .normalize_or(Vec3::Y)
            };
            let mut reference = Vec3::Z;
            for (index, [from, to]) in rings.array_windows().enumerate() {
                let (ways, length) =
                    ([heading(index), heading(index + 1)], from.position.distance(to.position));
                // Changed only when it must be, since the sides of two tubes then miss one another.
                if ways.iter().any(|way| way.dot(reference).abs() > 0.8) {
                    reference = (ways[0] + ways[1]).normalize_or(Vec3::Y).any_orthonormal_vector();
                }
                let segment = Segment {
                    ends: [
                        Ring { tangent: ways[0] * length, ..*from },
                        Ring { tangent: ways[1] * length, ..*to },
                    ],
                    reference,
                    paint: 0,
                    collar: 0.0,
                    knots: self.climber.anatomy.file.axes[0].shape.knots,
                    joints: 0.0,
                    first_ink: f32::from(index > 0 || strand.parent.is_none()),
                };
                segments.extend((length > 0.0).then_some((index, segment)));
            }
        }
        segments
    }
}
