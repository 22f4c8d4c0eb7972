//! The state of one koi, and how it carries out its wishes in a step.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Koi;
use super::spine::{JOINTS, Pose, SPACING, Spine};
use super::steering::Wish;
use crate::math::random::{Purpose, Stream};
use crate::pond::{STEP, Shore};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::pond) struct Swimmer {
    pub spine: Spine,
    pub heading: Vec2,
    /// In radians a second.
    turning: f32,
    speed: f32,
    /// In metres a second.
    diving: f32,
    /// The phase of its tail, in turns.
    beat: f32,
    /// How hard its tail beats: 0 in a glide, and 1 at a cruise.
    effort: f32,
    mouth: f32,
    /// Added to the heading that it wanders on, in radians.
    pub bearing: f32,
    /// The seconds until it minds food again.
    pub sated: f32,
}

impl Swimmer {
    pub fn at(koi: &Koi, middle: Vec2, heading: Vec2, depth: f32) -> Self {
        let head = middle + heading * (0.41 * koi.length);
        Self {
            spine: Spine::straight(head.extend(depth), heading, koi.length),
            heading,
            turning: 0.0,
            speed: koi.speed,
            diving: 0.0,
            beat: koi.own().y,
            effort: 1.0,
            mouth: 0.0,
            bearing: heading.to_angle(),
            sated: 0.0,
        }
    }

    /// Somewhere in the water: the first of many places that `is_free`.
    pub fn seeded(koi: &Koi, shore: &Shore, is_free: impl Fn(Vec2) -> bool) -> Self {
        let mut random = Stream::new(koi.seed, Purpose::Koi, 0);
        let mut places = (0..64).map(|_| shore.towards(random.unit(), random.unit().sqrt()));
        let middle = places.find(|&place| shore.inside(place) > 0.7 * koi.length && is_free(place));
        let depth = shore.depth * random.between(0.2, 0.6);
        Self::at(koi, middle.unwrap_or(shore.heart), random.direction(), depth)
    }

    pub fn head(&self) -> Vec3 {
        self.spine.0[0]
    }

    pub fn middle(&self) -> Vec3 {
        self.spine.0[4]
    }

    pub fn lips(&self, koi: &Koi) -> Vec3 {
        self.head() + (self.heading * (1.2 * SPACING * koi.length)).extend(0.0)
    }

    pub fn step(&mut self, koi: &Koi, wish: &Wish, shore: &Shore) {
        let ease =
            |value: &mut f32, wanted: f32, seconds: f32| *value += (wanted - *value) * (STEP / seconds);
        // No wish at all leaves the heading as it is.
        let off = if wish.way == Vec2::ZERO { 0.0 } else { self.heading.angle_to(wish.way) };
        let most =
            (koi.agility * (0.55 + 0.45 * wish.urgency)).min(self.speed / (wish.tightest * koi.length));
        ease(
            &mut self.turning,
            ((1.5 + 3.0 * wish.urgency) * off).clamp(-most, most),
            0.3 - 0.2 * wish.urgency,
        );
        self.heading = self.heading.rotate(Vec2::from_angle(self.turning * STEP)).normalize();

        let wanted = wish.pace * koi.speed;
        let is_coasting = wanted < self.speed;
        let shortfall = (wanted - self.speed) / koi.speed;
        ease(&mut self.effort, (0.9 * wish.pace + 2.0 * shortfall - 0.15).clamp(0.08, 1.4), 0.25);
        ease(&mut self.speed, wanted, if is_coasting { 1.4 - 1.15 * wish.urgency } else { 0.45 });
        self.beat = (self.beat + (0.35 + 1.35 * self.speed / koi.length) * STEP).fract();
        ease(&mut self.mouth, wish.mouth, 0.08);
        self.sated = (self.sated - STEP).max(0.0);
        self.bearing = (self.bearing + wish.veer * STEP) % TAU;

        let head = self.head();
        let inside = shore.inside(head.truncate());
        let least = 0.035 * koi.length;
        let deepest = (shore.depth_at(inside) - 0.1 * koi.length).max(least);
        let steepest = koi.speed * (0.18 + 0.5 * wish.urgency);
        let diving = (2.5 * (wish.depth.clamp(least, deepest) - head.z)).clamp(-steepest, steepest);
        ease(&mut self.diving, diving, 0.2);
        let depth = (head.z + self.diving * STEP).clamp(least, deepest);
        let place = head.truncate() + self.heading * (self.speed * STEP);
        self.spine.follow(place.extend(depth), self.heading, koi.length);
        if inside < koi.length + koi.clearance() {
            self.keep_off(shore, koi.clearance());
        }
    }

    /// Steering only makes leaving the water unlikely. This slides the whole fish back from the shore.
    pub fn keep_off(&mut self, shore: &Shore, clearance: f32) {
        for joint in [JOINTS - 1, JOINTS / 2, 0] {
            let place = self.spine.0[joint].truncate();
            let short = clearance - shore.inside(place);
            if short > 0.0 {
                let shift = (shore.inwards(place) * short).extend(0.0);
                self.spine.0.iter_mut().for_each(|joint| *joint += shift);
            }
        }
    }

    /// Its pose at a share of the way from an earlier state to this one.
    pub fn pose_since(&self, earlier: &Self, share: f32, koi: &Koi) -> Pose {
        let between = |from: f32, to: f32| from + (to - from) * share;
        let spine =
            Spine(std::array::from_fn(|joint| earlier.spine.0[joint].lerp(self.spine.0[joint], share)));
        let beat = earlier.beat + (self.beat - earlier.beat).rem_euclid(1.0) * share;
        let (effort, turning) =
            (between(earlier.effort, self.effort), between(earlier.turning, self.turning));
        // Fins fold at speed, paddle in turn, and spread on the inside of a bend.
        let fold = 0.45 * between(earlier.speed, self.speed) / koi.speed - 0.12;
        let folds = [1.0, -1.0].map(|side| {
            let paddle = 0.16 * libm::sinf(TAU * beat + side);
            (fold + paddle + 0.35 * side * turning / koi.agility).clamp(-0.2, 1.0)
        });
        Pose::new(spine.beating(beat, effort, koi.length), between(earlier.mouth, self.mouth), folds)
    }
}
