//! Where every organ of a plant is at one moment, as it grows and bends in the wind. The twin of `plant/pose.wesl`,
//! `plant/axis.wesl`, `plant/sheet.wesl` and `plant/head.wesl`.

use glam::{FloatExt, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{Attachment, Floret, Leaf, Segment, Sheet, Specimen, Stage, Stem};
use crate::math::random::{hash, unit_bytes};
use crate::smoothstep;

/// A shoot is about this thick from the start, and only thicker wood takes time to fill out.
const SHOOT_RADIUS: f32 = 0.004;

#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub stem: &'a Stem,
    /// Its specimen's.
    pub spine: f32,
    pub stage: Stage,
    /// The wind at its root.
    pub push: Vec2,
    pub flutter: f32,
    /// The unit vector towards the viewer, to whom blooms and leaves turn. At zero they do not.
    pub to_viewer: Vec3,
    /// Level ground may not be drawn, and so would not hide what dips into it.
    pub is_on_level_ground: bool,
}

/// Where a head is. `axes` turn and scale its baked vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub position: Vec3,
    pub axes: Mat3,
}

/// A point of a specimen, placed. `rise` is what its +y has become.
struct Placed {
    position: Vec3,
    rise: Vec3,
}

impl<'a> Pose<'a> {
    /// Full grown and in flower, with no wind and no viewer.
    pub fn still(stem: &'a Stem, specimen: &Specimen) -> Self {
        let stage = Stage { site: 0, stem: 1.0, risen: 1.0, bloom: 1.0, shed: 0.0 };
        Self {
            stem,
            spine: specimen.spine,
            stage,
            push: Vec2::ZERO,
            flutter: 0.0,
            to_viewer: Vec3::ZERO,
            is_on_level_ground: true,
        }
    }

    fn place(&self, position: Vec3, give: Vec3) -> Placed {
        let (stem, sway) = (self.stem, self.stem.swayed(self.push, self.flutter));
        let [middle, tangent] = stem.curve(position.y / self.spine, sway);
        let beat = Vec2::from_angle(2.0 * self.flutter + (stem.seed >> 24) as f32);
        let push = self.push.extend(0.0).xzy();
        let swing = (push * 0.4 + Vec3::Y * (0.3 * push.length())) * beat.dot(give.yz());
        let moved = stem.turned(position) + (push * give.x + swing) * stem.pliancy;
        Placed {
            position: middle + moved * stem.scales.spread,
            rise: tangent / (self.spine * stem.scales.spread),
        }
    }

    fn direction(&self, placed: &Placed, direction: Vec3) -> Vec3 {
        (self.stem.turned(direction) + placed.rise * direction.y).normalize_or(Vec3::Y)
    }

    pub fn above_ground(&self, position: Vec3) -> Vec3 {
        if self.is_on_level_ground {
            position.with_y(position.y.max(self.stem.root.y.min(0.0)))
        } else {
            position
        }
    }

    /// Differs from organ to organ, and between plants that share a specimen.
    pub fn seed(&self, tone: f32) -> u32 {
        hash(self.stem.seed ^ tone.to_bits())
    }

    /// A point of an axis's bark and its normal. `round` is the cosine and sine of the angle round it.
    pub fn bark(&self, segment: &Segment, round: Vec2, along: f32) -> [Vec3; 2] {
        let (grown, [from, to]) = (self.stage.stem, segment.ends);
        // Its rings slide out with its tip, so nothing is cut away.
        let along = along * ((grown - from.birth) / (to.birth - from.birth).max(1e-6)).clamp(0.0, 1.0);
        let ring = segment.ring(along);
        let placed = self.place(ring.position, ring.give);
        let tangent = ring.tangent.normalize_or(Vec3::Y);
        let side = tangent.cross(segment.reference).normalize_or(Vec3::X);
        let outward = side * round.x + tangent.cross(side) * round.y;

        let age = (grown - ring.birth).max(0.0);
        let girth =
            (ring.radius * age / (1.0 - ring.birth)).max(ring.radius.min(SHOOT_RADIUS) * grown.sqrt());
        let joint = 0.16 * segment.joints * smoothstep(0.4, 0.5, (along - 0.5).abs());
        let (rest, stout) = (ring.position + outward * ring.radius, smoothstep(0.06, 0.15, ring.radius));
        let lump = segment.knots * (1.25 * lumps(2.3 * rest) * (1.0 - stout) + lumps(rest) * stout);
        let radius = girth * (50.0 * age).min(1.0) * (1.0 + joint) * self.stem.scales.girth;
        // A foot is buried, to meet uneven ground.
        let middle = placed.position - Vec3::Y * if ring.birth == 0.0 { radius } else { 0.0 };
        let ahead = self.direction(&placed, tangent);
        let normal = (self.stem.turned(outward) + Vec3::Y * outward.y)
            .reject_from_normalized(ahead)
            .normalize_or(Vec3::X);
        [self.above_ground(middle + normal * (radius * (1.0 + lump))), normal]
    }

    /// How far an organ has unfolded.
    pub fn unfolded(&self, at: &Attachment) -> f32 {
        smoothstep(at.birth, at.birth + at.span, self.stage.stem)
    }

    /// A point of a leaf and its normal. `point` is in the plane of its outline.
    pub fn leaf(&self, sheet: &Sheet, leaf: &Leaf, point: Vec2) -> [Vec3; 2] {
        let (at, draws, unfolded) = (&leaf.at, unit_bytes(self.seed(leaf.tone)), self.unfolded(&leaf.at));
        let placed = self.place(at.position, at.give);
        let ahead = self.direction(&placed, at.direction);
        let across = ahead.cross(self.direction(&placed, at.normal)).normalize_or(Vec3::X);
        let up = across.cross(ahead);

        let tremble =
            self.push.length() * self.stem.flutter * libm::sinf(3.0 * self.flutter + 40.0 * draws[0]);
        let unwound = unfolded * at.open * 1.05;
        let (mut rib, mut angle) =
            midrib(point.y.min(unwound), leaf.arch * (0.75 + 0.5 * draws[1]) + 0.3 * tremble);
        // What has not unwound is a spiral.
        let wound = (point.y - unwound).max(0.0);
        let (turn, heading) = (sheet.coil * wound, Vec2::from_angle(angle));
        let spiral = Vec2::from_angle(turn) / (1.0 + 0.1 * turn);
        rib += (heading * spiral.y + heading.perp() * (1.0 - spiral.x)) / sheet.coil;
        angle += turn;

        let heading = Vec2::from_angle(angle);
        let (tangent, face) = (ahead * heading.x + up * heading.y, up * heading.x - ahead * heading.y);
        let roll = Vec2::from_angle(leaf.twist * point.y + 0.4 * tremble);
        let turned = face * roll.x + across * roll.y + self.to_viewer * leaf.facing;
        let side = tangent.cross(turned).normalize_or(across);
        let normal = side.cross(tangent);

        let fold = Vec2::from_angle(1.2.lerp(sheet.fold, unfolded));
        let width = point.x * (1.0 - 0.88 * smoothstep(0.0, 0.15, wound) * (sheet.coil / 12.0).min(1.0));
        let wave = 0.35 * sheet.wave * libm::sinf(8.0 * point.y + 6.0 * draws[2] + 4.0 * point.x);
        let offset =
            ahead * rib.x + up * rib.y + side * (width * fold.x) + normal * (width.abs() * (fold.y + wave));
        let length = at.size * self.stem.scales.leaf * unfolded.sqrt() * (0.9 + 0.2 * draws[3]);
        [self.above_ground(placed.position + offset * length), normal]
    }

    pub fn head(&self, floret: &Floret) -> Head {
        let (at, grown) = (&floret.at, self.stage.stem);
        let risen = 1.0.lerp((grown / at.birth.max(1e-4)).min(1.0), floret.rides);
        let placed = self.place(at.position.with_y(at.position.y * risen), at.give * (risen * risen));
        let beat = 3.0 * self.flutter + 40.0 * unit_bytes(self.seed(floret.tone))[0];
        let tremble = self.direction(&placed, at.normal)
            * (0.12 * self.push.length() * self.stem.flutter * libm::sinf(beat));
        let pointing = self.direction(&placed, at.direction);
        let up =
            (pointing + self.to_viewer * (floret.facing * self.stage.bloom) + tremble).normalize_or(pointing);
        let side = up.cross(self.direction(&placed, at.normal)).normalize_or(Vec3::X);
        let swollen = self.unfolded(at).lerp(smoothstep(0.0, 0.6, grown), floret.rides);
        let axes = Mat3::from_cols(side, up, side.cross(up)) * (at.size * self.stem.scales.flower * swollen);
        Head { position: placed.position, axes }
    }

    /// How far a flower has opened.
    pub fn opening(&self, floret: &Floret) -> f32 {
        floret.at.open * self.stem.opening * self.stage.bloom * self.unfolded(&floret.at).max(floret.rides)
    }

    /// The same plant in still air, before it began to sink.
    pub fn at_rest(&self) -> Self {
        Self { push: Vec2::ZERO, stage: Stage { stem: self.stage.risen, ..self.stage }, ..*self }
    }

    pub fn position(&self, at: &Attachment) -> Vec3 {
        self.place(at.position, at.give).position
    }
}

/// A point of an arching midrib, as how far it has gone ahead and up, and its angle there. It curves most near its tip.
pub(crate) fn midrib(along: f32, arch: f32) -> (Vec2, f32) {
    let angle = |along: f32| -arch * along * (0.3 + 0.7 * along.abs());
    let steps = [0.125, 0.375, 0.625, 0.875].map(|share| Vec2::from_angle(angle(along * share)));
    ((steps[0] + steps[1] + steps[2] + steps[3]) * (along / 4.0), angle(along))
}

/// Swellings on wood, as a share of its radius.
fn lumps(point: Vec3) -> f32 {
    let wave = |way: Vec3| libm::sinf(point.dot(way));
    let [a, b, c] =
        [Vec3::new(9.1, 3.3, -3.9), Vec3::new(-4.7, 5.7, 8.9), Vec3::new(9.3, -8.1, 11.3)].map(wave);
    let fine = wave(Vec3::new(23.0, 31.0, -13.0)) * wave(Vec3::new(-29.0, 17.0, 19.0));
    0.22 * a * b + 0.1 * c + 0.3 * smoothstep(0.3, 1.0, a * c) + 0.07 * fine
}
