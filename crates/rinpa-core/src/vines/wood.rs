//! Turns a strand's knots into a plant's segments. Old wood is lifted clear of the host, and twisted from its plies.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Strand;
use super::trellis::Trellis;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::plant::{Ring, Segment};
use crate::smoothstep;

impl Trellis<'_> {
    /// As a ring has it.
    pub fn give(&self, metres: f32, swing: Vec2) -> Vec3 {
        Vec3::new(1.0, swing.x, swing.y) * (metres / self.scale)
    }

    /// Joins a sprig to the surface under it, so that it does not float. It is given in metres, and returned at the file's scale.
    pub fn stalk(&self, foot: Vec3, normal: Vec3, top: Ring) -> Segment {
        let length = foot.distance(top.position);
        let below = Vec3::NEG_Y.reject_from_normalized(normal) * (0.7 * length);
        let foot = if self.host.surface.separates(top.position, foot + below) { foot } else { foot + below };
        let ring = |position: Vec3, tangent: Vec3, distance: f32| Ring {
            position: position / self.scale,
            radius: 0.75 * self.girth() / self.scale,
            tangent: tangent / self.scale,
            birth: distance / self.scale,
            tone: 2.0,
            ..Ring::default()
        };
        let ends = [
            ring(foot, 0.4 * length * normal - below, -self.leaf()),
            ring(top.position, top.tangent * length, 0.0),
        ];
        self.segment(ends, (top.position - foot).normalize_or(normal).any_orthonormal_vector(), 0.0)
    }

    fn segment(&self, ends: [Ring; 2], reference: Vec3, first_ink: f32) -> Segment {
        let knots = self.climber.anatomy.file.axes[0].shape.knots;
        Segment { ends, reference, paint: 0, collar: 0.0, knots, joints: 0.0, first_ink }
    }

    /// Buttress roots, which leave a stout trunk a little way up and sink into the ground.
    fn roots_of(&self, strand: &Strand, rings: &[Ring]) -> Vec<Segment> {
        let foot = strand.knots[0];
        let is_stout = strand.parent.is_none() && !self.is_painted() && foot.radius > 0.008 * self.size;
        let Some(&start) = rings
            .iter()
            .find(|ring| is_stout && (ring.position.y * self.scale - foot.position.y) > 1.1 * foot.radius)
        else {
            return Vec::new();
        };
        let random = &mut Stream::new(strand.seed, Purpose::Organ, u32::MAX - 1);
        let (radius, mut roots) = (foot.radius / self.scale, Vec::new());
        for _ in 0..6 {
            let (mut from, mut way) = (
                Ring { radius: radius * random.between(0.4, 0.62), ..start },
                random.direction().extend(0.0).xzy(),
            );
            from.tangent = (0.5 * way - Vec3::Y) * (2.0 * radius);
            let stride = radius * random.between(1.0, 2.0);
            // Each winds as it thins.
            for (step, share) in [0.6, 0.55, 0.2].into_iter().enumerate() {
                let end = (from.position + way * (stride + radius * f32::from(step == 0))) * self.scale;
                let end = end.with_y(self.floor(end));
                if self.host.surface.separates(
                    from.position * self.scale + Vec3::Y * (0.3 * foot.radius),
                    end + Vec3::Y * (0.3 * foot.radius),
                ) {
                    break;
                }
                let bend = Rotation::from_rotation_y(random.signed(0.7));
                way = bend * way;
                let to = Ring {
                    position: end / self.scale,
                    radius: share * from.radius,
                    tangent: way * stride,
                    birth: from.birth + stride,
                    ..from
                };
                roots.push(self.segment([from, to], way.cross(Vec3::Y), f32::from(step > 0)));
                (from, way) = (to, bend * way);
            }
        }
        roots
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
            segments.extend(
                self.roots_of(strand, if ply == 0 { &rings } else { &[] }).into_iter().map(|root| (0, root)),
            );
            let mut reference = Vec3::Z;
            for (index, [from, to]) in rings.array_windows().enumerate() {
                let (ways, length) =
                    ([heading(index), heading(index + 1)], from.position.distance(to.position));
                // Changed only when it must be, since the sides of two tubes then miss one another.
                if ways.iter().any(|way| way.dot(reference).abs() > 0.8) {
                    reference = (ways[0] + ways[1]).normalize_or(Vec3::Y).any_orthonormal_vector();
                }
                let ends =
                    [Ring { tangent: ways[0] * length, ..*from }, Ring { tangent: ways[1] * length, ..*to }];
                let segment = self.segment(ends, reference, f32::from(index > 0 || strand.parent.is_none()));
                segments.extend((length > 0.0).then_some((index, segment)));
            }
        }
        segments
    }
}
