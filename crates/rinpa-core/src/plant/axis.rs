//! Grows one axis: a walk that winds, zigzags and droops, smoothed into segments.

use glam::{Vec3, Vec3Swizzles};

use super::file::{AxisShape, Organ};
use super::nodes::Seat;
use super::specimen::{Ring, Segment};
use crate::math::Rotation;
use crate::math::random::Stream;

/// Thinner axes are left open at the tip, where no one can see it.
const CAPPED_RADIUS: f32 = 0.002;

/// While a plant grows, a ring's `birth` is its distance from the ground along the wood.
pub(super) struct Limb {
    pub segments: Vec<Segment>,
    pub length: f32,
    /// What `sizes` has multiplied it by, and so multiplies the axes on it by.
    pub scale: f32,
    /// How many times longer it is than its organ's numbers allow, for a bough that was told where to reach.
    pub stretch: f32,
    pub seed: u32,
}

/// The points that an axis runs through, and its girth.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub points: &'a [Vec3],
    pub length: f32,
    pub radius: f32,
    pub taper: f32,
}

impl Limb {
    /// With a `target`, it ends there. It is cut back to where it `has_room`, but keeps its first segment.
    pub fn grow(
        organ: &Organ<AxisShape>,
        paint: u32,
        mut seat: Seat,
        scale: f32,
        target: Option<Vec3>,
        has_room: &dyn Fn(Vec3) -> bool,
    ) -> Self {
        let (shape, start) = (&organ.shape, seat.ring);
        let random = &mut seat.random.fork();
        let usual = (shape.length.pick(random) * scale).max(1e-4);
        let length = target.map_or(usual, |target| 1.15 * target.distance(start.position)).max(1e-4);
        let stretch = if target.is_some() { (length / usual).clamp(1.0, 4.0) } else { 1.0 };
        let steps = (shape.segments as f32 * stretch) as usize;
        let mut points = walk(organ, &seat, length, steps, random);
        // What hangs from high up ends before it trails on the ground.
        let least = if start.position.y > 0.5 && target.is_none() {
            random.between(0.08, 0.3) * start.position.y
        } else {
            0.0
        };
        let kept =
            points.iter().skip(2).take_while(|&&point| point.y >= least && has_room(point)).count() + 1;
        let (steps, length) = (kept, length * kept as f32 / steps as f32);
        if let Some(target) = target {
            let miss = target - points[steps];
            (0..=steps).for_each(|step| points[step] += miss * (step as f32 / steps as f32));
        }

        let thickest = start.radius * if seat.is_at_tip { 1.0 } else { 0.8 };
        let radius = (shape.radius * (scale * stretch).sqrt()).min(thickest);
        let course = Course { points: &points[..=steps], length, radius, taper: shape.taper };
        Self { scale, stretch, ..Self::through(organ, paint, &seat, course, random) }
    }

    /// One whose way has been found.
    pub fn through(
        organ: &Organ<AxisShape>,
        paint: u32,
        seat: &Seat,
        course: Course,
        random: &mut Stream,
    ) -> Self {
        let (shape, start, Course { points, length, radius, taper }) = (&organ.shape, seat.ring, course);
        let steps = points.len() - 1;
        let (swing, tone) = (random.direction(), random.unit());
        let way = |step: usize| (points[step + 1] - points[step]).normalize_or(seat.direction);
        // Short tangents turn a smooth curve into elbows.
        let slack = length / steps as f32 * (1.0 - 0.5 * (shape.kink / 30.0).min(1.0));
        let ring = |step: usize| {
            let (share, rest) = (step as f32 / steps as f32, 1.0 - step as f32 / steps as f32);
            // It leaves along the axis that bears it, so that a fork is a curve and not a corner.
            let tangent = match step {
                0 if seat.is_at_tip => start.tangent,
                0 => way(0) + 0.6 * start.tangent,
                _ => way(step - 1) + way(step.min(steps - 1)),
            };
            Ring {
                position: points[step],
                radius: radius * (rest + taper * share + shape.flare * rest * rest * rest),
                tangent: tangent.normalize_or(seat.direction) * slack,
                birth: start.birth + length * share,
                give: start.give + swing.extend(1.0).zxy() * (shape.flex * length * share * share),
                tone,
            }
        };
        let rings: Vec<_> = (0..=steps).map(ring).collect();
        let least_along =
            |way: &Vec3| rings.iter().map(|ring| ring.tangent.dot(*way).abs()).fold(0.0, f32::max);
        let ways =
            [Vec3::Z, Vec3::X, Vec3::Y, rings[0].tangent.cross(rings[steps].tangent).normalize_or(Vec3::Z)];
        let reference =
            ways.into_iter().min_by(|a, b| least_along(a).total_cmp(&least_along(b))).unwrap_or(Vec3::Z);
        let segment = |(index, &ends): (usize, &[Ring; 2])| Segment {
            ends,
            reference,
            paint,
            collar: if index == 0 { shape.collar.min(start.radius / radius - 1.0).max(0.0) } else { 0.0 },
            knots: shape.knots,
            joints: shape.joints,
            first_ink: f32::from(index > 0 || seat.is_at_tip || organ.parents.is_empty()),
        };
        let segments = rings.array_windows().enumerate().map(segment).collect();
        Self { segments, length, scale: 1.0, stretch: 1.0, seed: random.bits() }
    }

    /// One with no length, which is only a place for a sprig to start.
    pub fn stub(ring: Ring, seed: u32) -> Self {
        let reference = ring.tangent.any_orthonormal_vector();
        let segment = Segment {
            ends: [ring; 2],
            reference,
            paint: 0,
            collar: 0.0,
            knots: 0.0,
            joints: 0.0,
            first_ink: 0.0,
        };
        Self { segments: vec![segment], length: 0.0, scale: 1.0, stretch: 1.0, seed }
    }

    /// At a share of its length, with a tangent of unit length.
    pub fn ring(&self, along: f32) -> Ring {
        let at = along * self.segments.len() as f32;
        let index = (at as usize).min(self.segments.len() - 1);
        let ring = Segment { collar: 0.0, ..self.segments[index] }.ring(at - index as f32);
        Ring { tangent: ring.tangent.normalize_or(Vec3::Y), ..ring }
    }

    /// Closes its tip.
    pub fn cap(&self) -> Option<Segment> {
        let (last, tip) = (self.segments[self.segments.len() - 1], self.ring(1.0));
        let from = Ring { tangent: tip.tangent * (2.0 * tip.radius), ..tip };
        let to = Ring {
            position: tip.position + 0.6 * from.tangent,
            radius: 0.0,
            tangent: 0.1 * from.tangent,
            ..from
        };
        (tip.radius > CAPPED_RADIUS).then_some(Segment {
            ends: [from, to],
            collar: 0.0,
            joints: 0.0,
            first_ink: 1.0,
            ..last
        })
    }
}

fn walk(organ: &Organ<AxisShape>, seat: &Seat, length: f32, steps: usize, random: &mut Stream) -> Vec<Vec3> {
    let shape = &organ.shape;
    let [droop, nod] = [shape.droop.pick(random), shape.nod.pick(random)].map(f32::to_radians);
    let any_way = |random: &mut Stream| random.direction().extend(random.signed(1.0)).xzy();
    let (mut points, mut way) = (vec![seat.ring.position], seat.direction);
    let (mut winding, mut elbow) = (any_way(random), any_way(random));
    let nodded = |step: usize| ((step as f32 / steps as f32 - 0.6) / 0.4).max(0.0).powi(2);
    let mut hinge = None;
    for step in 0..steps {
        // It strays from its course and swings back, so that it makes an S and never falls over.
        let sideways = (any_way(random) - 0.5 * winding).reject_from_normalized(way).normalize_or_zero();
        winding = 0.5 * winding + sideways * random.between(0.5, 1.2);
        elbow = (0.6 * any_way(random) - elbow).normalize_or(elbow);
        let sag = droop / steps as f32 * (0.5 + (step as f32 + 0.5) / steps as f32);
        way = way.with_y(way.y * (1.0 - 0.5 * organ.place.level)).normalize_or(way);
        // It turns no further than straight down, or up.
        let goal = Vec3::NEG_Y * sag.signum();
        way = turned(
            way,
            goal + 0.02 * seat.radial,
            sag.abs().min(libm::acosf(way.dot(goal).clamp(-1.0, 1.0))),
        );
        // A nod keeps to one plane, so that a long one winds into a crozier.
        if nodded(step + 1) > 0.0 {
            let hinge =
                *hinge.get_or_insert(way.cross(Vec3::NEG_Y + 0.02 * seat.radial).normalize_or(Vec3::X));
            way = Rotation::from_axis_angle(hinge, nod * (nodded(step + 1) - nodded(step))) * way;
        }
        let wound = turned(way, winding, shape.wander.to_radians() * winding.length());
        let wound = wound.with_y(wound.y + (way.y - wound.y) * organ.place.level).normalize_or(wound);
        let stride = turned(wound, elbow, shape.kink.to_radians() * random.between(0.3, 1.2));
        let point = points[step] + stride * (length / steps as f32);
        points.push(point.with_y(point.y.max(0.0)));
    }
    points
}

fn turned(way: Vec3, towards: Vec3, angle: f32) -> Vec3 {
    way.cross(towards).try_normalize().map_or(way, |axis| Rotation::from_axis_angle(axis, angle) * way)
}
