//! Shoots that leave the host: those that hang, swag, arch and run over the ground.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use super::Shoot;
use super::cling::CurvePoint;
use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::math::Rotation;
use crate::math::random::Stream;

/// The shortest that is worth having, in leaves.
const SHORTEST: f32 = 2.0;

impl Trellis<'_> {
    /// The scene's `hang`, or the climber's.
    pub fn hang(&self) -> f32 {
        self.settings.hang.unwrap_or(self.climber.habit().hang)
    }

    /// The longest that a hanging shoot may be.
    pub fn longest_fall(&self) -> f32 {
        (0.2 + 0.35 * self.hang()) * self.size.min(60.0 * self.leaf())
    }

    /// Adds a shoot to a curve, and says which kind it became. If there is no room, the curve is left as it was.
    pub fn set_free(
        &self,
        curve: &mut Vec<CurvePoint>,
        shoot: Shoot,
        holds: &[CurvePoint],
        random: &mut Stream,
    ) -> Option<Shoot> {
        let (from, leaf) = (curve[curve.len() - 1], self.leaf());
        let outward =
            (from.normal.xz() + 0.3 * random.in_disc()).normalize_or(random.direction()).extend(0.0).xzy();
        let swag = || holds.iter().find_map(|&to| self.swag(from, to, random));
        let (points, shoot) = match (shoot, (shoot == Shoot::Swag).then(swag).flatten()) {
            (_, Some(points)) => (points, shoot),
            (Shoot::Runner, _) => (self.runner(from, outward, random), shoot),
            (Shoot::Cane, _) => {
                let launch = from.normal
                    + Vec3::Y * random.between(0.3, 1.2)
                    + 0.7 * outward.cross(Vec3::Y) * random.signed(1.0);
                let length = (6.5 * leaf).min(0.26 * self.size) * random.between(0.55, 1.0);
                (self.arc(from, launch, 0.55 * length, length, random), shoot)
            }
            _ => {
                // Neighbours are of a length, so that they make curtains with a ragged hem.
                let together = 0.5
                    + 0.5 * Swirl { cell: 0.14 * self.size, seed: self.plot.scene.seed }.at(from.position).y;
                let share = together * random.between(0.35, 1.0) + 0.35 * random.unit().powi(4);
                let drop = from.position.y - self.floor(from.position);
                let length =
                    (SHORTEST * leaf + share * self.longest_fall()).min(drop * random.between(0.6, 0.9));
                // From a wall it must first come out past the leaves.
                let stiffness = 0.3 * leaf
                    + (0.3 * leaf + 0.5 * self.billow()) * crate::smoothstep(-0.7, -0.1, from.normal.y);
                (
                    self.arc(from, outward + Vec3::Y * from.normal.y.min(0.3), stiffness, length, random),
                    Shoot::Hanging,
                )
            }
        };
        let length: f32 = points.array_windows().map(|[a, b]| a.position.distance(b.position)).sum();
        (length > 0.75 * SHORTEST * leaf).then(|| {
            curve.extend(&points[1..]);
            shoot
        })
    }

    /// The next point of a free shoot, if it has room.
    fn free_point(&self, last: &CurvePoint, position: Vec3, normal: Vec3, give: f32) -> Option<CurvePoint> {
        let (surface, reach) = (&self.host.surface, (2.0 * give).max(self.standoff()));
        let gap = surface.nearest(position, reach).map_or(reach, |contact| contact.point.distance(position));
        let is_clear = gap > (0.5 * self.standoff()).min(0.9 * last.gap)
            && position.y > self.floor(position) + 0.25 * self.standoff()
            && self.welcomes(position, last.attachment.mesh(), self.step())
            && !surface.separates(last.position, position);
        // The wind may not swing it into the host.
        is_clear.then_some(CurvePoint { position, normal, gap, give: give.min(0.5 * gap), ..*last })
    }

    fn flex(&self) -> f32 {
        self.climber.anatomy.file.axes[0].shape.flex
    }

    /// It sets off along `launch`, and its weight turns it plumb over about `stiffness`.
    pub fn arc(
        &self,
        from: CurvePoint,
        launch: Vec3,
        stiffness: f32,
        length: f32,
        random: &mut Stream,
    ) -> Vec<CurvePoint> {
        let (mut points, mut heading, mut along) = (vec![from], launch.normalize_or(Vec3::NEG_Y), 0.0);
        let normal =
            (from.normal.with_y(from.normal.y.max(0.0)) + 0.3 * heading.with_y(0.0)).normalize_or(Vec3::Z);
        let (wander, leaf) = (Swirl { cell: 1.6 * self.leaf(), seed: random.bits() }, self.leaf());
        while along < length.min(2.0 * self.size) {
            let (last, is_plumb) = (points[points.len() - 1], heading.y < -0.9);
            let step =
                if is_plumb { 0.7 * leaf } else { (0.5 * stiffness).min(0.6 * leaf) }.min(3.0 * self.step());
            heading = (heading - Vec3::Y * (step / stiffness)).normalize_or(Vec3::NEG_Y);
            along += step;
            let astray = wander.at(last.position).with_y(0.0) * (0.22 * self.settings.wobble);
            let (position, give) =
                (last.position + (heading + astray) * step, self.flex() * along * (along / length).sqrt());
            let Some(next) = self.free_point(&last, position, normal, give) else { break };
            points.push(next);
        }
        points
    }

    /// A parabola, which is near enough to a catenary.
    fn swag(&self, from: CurvePoint, to: CurvePoint, random: &mut Stream) -> Option<Vec<CurvePoint>> {
        let (chord, longest) = (to.position - from.position, self.longest_fall());
        let span = chord.length();
        if !(0.5 * longest..1.3 * longest).contains(&span) || chord.y.abs() > 0.4 * span {
            return None;
        }
        let normal = (from.normal + to.normal).with_y(0.0).normalize_or(Vec3::Y);
        let belly = normal * (0.6 * self.leaf()) - Vec3::Y * (span * random.between(0.25, 0.5));
        if self.host.surface.is_near(from.position + 0.5 * chord + belly, 0.9 * self.leaf()) {
            return None;
        }
        let (mut points, steps) = (vec![from], (0.7 * span / self.step()).ceil().max(8.0));
        for share in (1..=steps as u32).map(|step| step as f32 / steps) {
            let position = from.position + chord * share + belly * (4.0 * share * (1.0 - share));
            let give = 0.4 * self.flex() * span * libm::sinf(PI * share).max(0.0);
            points.push(self.free_point(&points[points.len() - 1], position, normal, give)?);
        }
        Some(points)
    }

    fn runner(&self, from: CurvePoint, mut heading: Vec3, random: &mut Stream) -> Vec<CurvePoint> {
        let (mut points, step) = (vec![from], (0.5 * self.leaf()).min(2.0 * self.step()));
        let length = (0.07 + 0.25 * random.unit().powi(2)) * self.size.min(60.0 * self.leaf());
        let (mut turn, wobble) = (random.signed(0.15), self.settings.wobble);
        for _ in 0..(length / step) as u32 {
            turn = 0.75 * turn + random.signed(0.16 * wobble);
            heading = Rotation::from_rotation_y(turn) * heading;
            let last = points[points.len() - 1];
            let ahead = last.position + heading * step;
            let position = ahead.with_y((self.floor(ahead) + self.standoff()).max(ahead.y - step));
            let Some(next) =
                self.free_point(&last, position, Vec3::Y, 0.0).filter(|_| self.is_ashore(position))
            else {
                break;
            };
            points.push(next);
        }
        points
    }
}
