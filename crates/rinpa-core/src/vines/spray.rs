//! Words and logos are dressed as a florist would: with two sprays that start behind them and follow their outline, so
//! that nothing crosses a letter or runs between lines.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cling::CurvePoint;
use super::laying::Patch;
use super::swirl::Swirl;
use super::trellis::Trellis;
use super::{Shoot, Strand};
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream, join};
use crate::scene::{Axis, VineSettings};
use crate::{Bounds, smoothstep};

/// In letters: the radius of the ball that finds the outline, and how far it rolls at a time.
const BALL: f32 = 1.3;
const STEP: f32 = 0.07;

pub(super) struct Spray {
    /// From the ground. Each point is given with the way out from the letters.
    spine: Vec<(CurvePoint, Vec3)>,
    pub patches: Vec<Patch>,
    seed: u32,
}

pub(super) fn suits(trellis: &Trellis) -> bool {
    let stands = trellis.host.members.iter().all(|member| member.up == Axis::Y);
    trellis.host.sign_span.is_some() && stands && !trellis.plot.regions.has_within()
}

/// The host as seen from the front: x runs along it, y up, and z towards the reader.
struct Front {
    turn: Rotation,
    /// A sample of its surface, with the node of each point.
    points: Vec<(Vec2, usize)>,
    bounds: Bounds,
    /// About the height of a letter.
    letter: f32,
}

/// For a trellis that it [`suits`].
#[inline(never)]
pub(super) fn plan(trellis: &Trellis, seed: u32) -> Vec<Spray> {
    let turn = Rotation::from_rotation_y(trellis.rotation().to_radians());
    let (nodes, local) =
        (&trellis.graph.nodes, |node: usize| turn.inverse() * trellis.graph.nodes[node].foot());
    let sample = (0..nodes.len()).step_by(nodes.len().div_ceil(5000).max(1));
    let sample: Vec<_> = sample.filter(|&node| trellis.weight(nodes[node].attachment.mesh()) > 0.0).collect();
    let front = Front {
        turn,
        points: sample.iter().map(|&node| (local(node).xy(), node)).collect(),
        bounds: sample.iter().map(|&node| local(node)).collect(),
        letter: 0.3 * trellis.size,
    };
    let fullness = trellis.settings.coverage / VineSettings::USUAL_COVERAGE;
    let random = &mut Stream::new(seed, Purpose::Heart, u32::MAX);
    let (side, extent) = (random.signed(1.0).signum(), front.bounds.extent());
    // One climbs an end and arches over. A smaller one answers it at the other end.
    let lengths = [extent.y + random.between(0.36, 0.5) * extent.x, (0.62 * extent.y).max(front.letter)];
    let spray = |(number, length): (u32, f32)| {
        let outline = front.outline(if number == 0 { side } else { -side }, length * fullness.min(1.5));
        front.spray(trellis, &outline, fullness.sqrt() * (1.0 - 0.1 * number as f32), join(seed, number))
    };
    (0..).zip(lengths).filter(|_| !sample.is_empty()).filter_map(spray).collect()
}

impl Front {
    fn nearest(&self, point: Vec2) -> (Vec2, usize) {
        let distance = |other: &&(Vec2, usize)| other.0.distance_squared(point);
        self.points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied().unwrap_or_default()
    }

    /// Rolls a ball up one end and over the top, which is too large to fall between words or lines. Returns the points
    /// that it passes, each with the way out and the middle of the ball.
    fn outline(&self, side: f32, length: f32) -> Vec<[Vec2; 3]> {
        let (radius, step) = (BALL * self.letter, STEP * self.letter);
        let foot = self.bounds.min.y.max(0.0) + 0.1 * self.letter;
        let mut ball =
            Vec2::new(self.bounds.center().x + side * (self.bounds.extent().x / 2.0 + radius), foot);
        for _ in 0..12 {
            ball.x -= side * (ball.distance(self.nearest(ball).0) - radius);
        }
        let (mut outline, mut along) = (Vec::<[Vec2; 3]>::new(), 0.0);
        let mut outward = (ball - self.nearest(ball).0).normalize_or(Vec2::X * side);
        for _ in 0..1500 {
            let touched = self.nearest(ball).0;
            let away = (ball - touched).normalize_or(outward);
            (ball, outward) = (touched + away * radius, outward.lerp(away, 0.25).normalize_or(away));
            // It trails the point of contact, which jumps from letter to letter.
            let last = outline.last().map_or(touched, |last| last[0]);
            let point = last + (touched - last).clamp_length_max(1.3 * step);
            if outline.is_empty() || point.distance(last) > 0.3 * step {
                along += point.distance(last);
                outline.push([point, outward, ball]);
            }
            if along > length || ball.y < foot - radius {
                break;
            }
            ball += away.perp() * (side * step);
        }
        for _ in 0..6 {
            for index in 1..outline.len().saturating_sub(1) {
                for part in [0, 1] {
                    outline[index][part] =
                        (outline[index - 1][part] + outline[index][part] + outline[index + 1][part]) / 3.0;
                }
            }
        }
        outline
    }

    fn spray(&self, trellis: &Trellis, outline: &[[Vec2; 3]], breadth: f32, seed: u32) -> Option<Spray> {
        let (leaf, side) = (trellis.leaf() * trellis.settings.leaf_size, trellis.graph.spacing);
        let (behind, normal) = (self.bounds.min.z - 3.0 * trellis.standoff(), self.turn * Vec3::Z);
        let node = self.nearest(outline.first()?[0]).1;
        let hold = |position: Vec3| CurvePoint {
            position,
            normal,
            gap: trellis.standoff(),
            ..trellis.graph.nodes[node].into()
        };
        let place = |point: Vec2, depth: f32| self.turn * point.extend(depth);
        // Wherever the ball has been is outside the letters.
        let outside = |point: Vec2| {
            BALL * self.letter
                - outline
                    .iter()
                    .map(|[.., ball]| ball.distance_squared(point))
                    .fold(f32::MAX, f32::min)
                    .sqrt()
        };
        let top = place(outline[0][0], behind - 0.9 * leaf);
        let root = trellis.roots().into_iter().min_by(|a, b| a.distance(top).total_cmp(&b.distance(top)));
        let root = top + root.map_or(Vec3::ZERO, |root| (root - top).clamp_length_max(trellis.size));
        let (root, lead) = (root.with_y(trellis.floor(root)), self.turn * outline[0][1].extend(0.0));
        let steps = (root.distance(top) / (2.0 * trellis.step())).ceil().clamp(1.0, 200.0);
        let mut spine: Vec<_> =
            (0..steps as u32).map(|step| (hold(root.lerp(top, step as f32 / steps)), lead)).collect();
        let beside = |&[point, outward, _]: &[Vec2; 3]| {
            // Smoothing has cut the corners.
            let point = point + outward * (-outside(point)).max(0.0);
            let wave = Swirl { cell: 0.5 * self.letter, seed }.at(point.extend(0.0)).y;
            (
                hold(place(point + outward * ((0.35 + 0.7 * wave) * leaf), behind - 0.9 * leaf)),
                self.turn * outward.extend(0.0),
            )
        };
        let (first, mesh) = (spine.len(), trellis.graph.nodes[node].attachment.mesh());
        spine.extend(outline.iter().map(beside));
        spine.truncate(spine.iter().take_while(|(hold, _)| trellis.allows(hold.position, mesh, 0.0)).count());
        let outline = outline.get(..spine.len().checked_sub(first).filter(|&kept| kept > 2)?)?;

        // Full at its foot and again over the shoulder, and then running out to a point.
        let noise = Swirl { cell: 0.45 * self.letter, seed };
        let width = |share: f32| {
            let swellings =
                0.68 + 0.32 * libm::cosf(PI * share * (1.0 + 0.045 * outline.len() as f32).min(3.8));
            0.62 * self.letter * breadth * swellings * (0.25 + 0.75 * smoothstep(1.0, 0.65, share))
        };
        let bounds: Bounds = outline.iter().map(|[point, ..]| point.extend(0.0)).collect();
        let bounds = bounds.padded(Vec3::splat(self.letter * breadth));
        let (mut patches, counts) = (Vec::new(), (bounds.extent() / side).as_uvec3());
        for number in 0..counts.x * counts.y {
            let point =
                bounds.min.xy() + Vec2::new((number % counts.x) as f32, (number / counts.x) as f32) * side;
            let distance = |index: &usize| outline[*index][0].distance_squared(point);
            let index = (0..outline.len()).step_by(2).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let ([_, outward, _], off) = (outline[index], distance(&index).sqrt());
            let out = outside(point).min(off);
            let reach =
                width(index as f32 / outline.len() as f32) * (1.0 + 0.6 * noise.at(point.extend(0.0)).x);
            // It is tucked only a little way behind the letters, and comes forward once it is clear of them.
            let depth = (reach - off).min(3.0 * (out + 0.06 * self.letter));
            let forward = smoothstep(0.2 * leaf, 1.3 * leaf, out) * (0.7 * self.bounds.extent().z + leaf);
            let position = place(point, behind - 1.3 * leaf + forward);
            if depth > 0.0 && position.y > trellis.floor(position) {
                let distance = root.distance(top) + STEP * self.letter * index as f32 + 1.3 * off;
                let ahead = (outline[(index + 1).min(outline.len() - 1)][0]
                    - outline[index.saturating_sub(1)][0])
                    .normalize_or_zero();
                let (flow, seed) =
                    (0.7 * ahead + outward * (0.3 + out / reach) - 0.3 * Vec2::Y, join(seed, number));
                patches.push(Patch {
                    point: position,
                    normal,
                    depth,
                    node,
                    is_on_host: false,
                    flow: Some(self.turn * flow.extend(0.0)),
                    distance,
                    vine: 0,
                    seed,
                });
            }
        }
        Some(Spray { spine, patches, seed })
    }
}

impl Spray {
    /// Its spine, and canes that reach out from it.
    #[inline(never)]
    pub fn wood(&self, trellis: &Trellis) -> Vec<Strand> {
        let (random, leaf) = (&mut Stream::new(self.seed, Purpose::Vine, 0), trellis.leaf());
        let mut curve: Vec<_> = self.spine.iter().map(|(hold, _)| *hold).collect();
        let (last, ahead) = (curve.len() - 1, |index: usize| {
            (self.spine[index].0.position - self.spine[index - 1].0.position).normalize_or_zero()
        });
        let tip =
            trellis.arc(curve[last], ahead(last) + 0.7 * self.spine[last].1, 4.5 * leaf, 3.0 * leaf, random);
        curve.extend(&tip[1..]);
        let mut strands = vec![Strand::new(&[], None, &curve, (last, Shoot::Cane), random.bits())];
        let mut next = 0.0;
        for index in 1..last {
            let (distance, (hold, outward)) = (strands[0].knots[index].distance, self.spine[index]);
            if distance > next {
                next = distance + (leaf * random.between(0.9, 2.2)).max(0.02 * trellis.size);
                let launch = outward
                    + ahead(index) * random.between(0.3, 1.6)
                    + Vec3::Y * 0.3
                    + hold.normal * random.between(-0.2, 0.15);
                // One that set off upwards would fall back over the letters if it were long.
                let length = leaf * random.between(1.7, 3.3);
                let cane =
                    trellis.arc(hold, launch, length * (0.45 + 0.35 * outward.y.max(0.0)), length, random);
                strands.extend((cane.len() > 2).then(|| {
                    Strand::new(&strands, Some((0, index)), &cane, (0, Shoot::Cane), random.bits())
                }));
            }
        }
        trellis.thicken(&mut strands, 60.0);
        strands
    }
}
