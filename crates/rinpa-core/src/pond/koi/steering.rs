//! What a koi wants: a weighted sum of urges, of which the greatest wins without silencing the others.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Koi;
use super::swimmer::Swimmer;
use crate::pond::treats::Treat;
use crate::pond::{Pond, Raft};
use crate::smoothstep;

const WANDERING: f32 = 1.0;
const CONTAINMENT: f32 = 5.0;
const AVOIDANCE: f32 = 7.0;
const SEEKING: f32 = 6.0;
const CURIOSITY: f32 = 3.0;
const SEPARATION: f32 = 4.5;
const HOMING: f32 = 1.0;

/// In its own lengths.
const ALARM_REACH: f32 = 0.85;
const SCENT_REACH: f32 = 3.5;
pub(in crate::pond) const COMPANY_REACH: f32 = 1.3;

pub(in crate::pond) struct Wish {
    /// Where to head. Its length does not matter.
    pub way: Vec2,
    /// As a multiple of its cruising speed.
    pub pace: f32,
    pub depth: f32,
    /// From 0 when idle to 1 when it turns, dives and brakes as hard as it can.
    pub urgency: f32,
    pub mouth: f32,
    /// The radius of the tightest turn that it will make, in its own lengths.
    pub tightest: f32,
    /// How fast its bearing changes.
    pub veer: f32,
    /// Whether it has come up to sip at the surface.
    pub is_sipping: bool,
}

/// What every koi can sense in a step.
pub(in crate::pond) struct Senses<'a> {
    pub pond: &'a Pond,
    pub time: f64,
    pub treats: &'a [Treat],
    /// What has just landed on the water.
    pub sights: &'a [Vec2],
    /// Where the danger is, and how great.
    pub threat: Option<(Vec2, f32)>,
    /// The sides of the picture, each as its inward normal and its distance from the pond's middle.
    pub frame: &'a [Vec3],
}

impl Senses<'_> {
    pub fn wish<'a>(
        &self,
        koi: &Koi,
        own: &Swimmer,
        company: impl Iterator<Item = &'a Swimmer> + Clone,
    ) -> Wish {
        let mut wish = self.idle(koi, own);
        let food = self.nearest_treat(koi, own);
        // Food draws a koi out of the picture, and into a crowd.
        let manners = if food.is_some() { 0.4 } else { 1.0 };
        let inwards = self.containment(koi, own, food.is_none());
        let apart = separation(koi, own, company.clone()) * manners;
        // A koi that is turned back takes up the new course, or it would nose along the edge for ever.
        wish.veer = wish.way.angle_to(own.heading) * inwards.length().min(1.0) * 2.0;
        wish.urgency = inwards.length().max(apart.truncate().length()).min(1.0);
        // It hangs back from a koi that is in its way, and hurries from one behind.
        wish.pace *= 1.0 + (apart.truncate().dot(own.heading)).clamp(-0.6, 0.3);
        if food.is_none() && self.pond.settings.keep_in_view {
            wish.way += HOMING * self.homewards(koi, own);
        }
        wish.way += CONTAINMENT * inwards * manners + SEPARATION * apart.truncate().clamp_length_max(1.0);
        wish.depth += apart.z.clamp(-1.0, 1.0) * 0.5 * koi.length;

        if let Some(treat) = food {
            let to_treat = treat.place - own.head().truncate();
            let (lengths, way) = (to_treat.length() / koi.length, to_treat.normalize_or_zero());
            // It slows for a treat that is beside or above it, which it would otherwise circle.
            let aim = smoothstep(0.5, 1.0, way.dot(own.heading))
                * smoothstep(
                    1.0,
                    0.3,
                    (treat.depth - own.head().z).abs() / (to_treat.length() + 0.05 * koi.length),
                );
            wish.pace =
                0.25 + (0.6 + 0.9 * smoothstep(0.2, 1.0, lengths)) * aim.max(smoothstep(0.5, 1.5, lengths));
            wish.way += SEEKING * way;
            // Those that are beaten to it hang back, and pass under the first.
            let is_ahead = |other: &&Swimmer| {
                other.sated == 0.0 && other.head().truncate().distance(treat.place) < to_treat.length()
            };
            let behind = company.filter(is_ahead).take(3).count() as f32;
            wish.pace /= 1.0 + 0.5 * behind * smoothstep(1.5, 0.5, lengths);
            wish.depth = treat.depth + (0.06 * lengths + 0.2 * behind) * koi.length;
            wish.mouth = wish.mouth.max(smoothstep(0.7, 0.3, lengths));
            (wish.urgency, wish.tightest, wish.is_sipping) = (1.0, 0.05, false);
        } else if let Some(sight) = self.nearest_sight(koi, own) {
            // It glides up, mouths the petal, and loses interest.
            let to_sight = sight - own.head().truncate();
            let lengths = to_sight.length() / koi.length;
            wish.way += CURIOSITY * to_sight.normalize_or_zero();
            wish.pace = wish.pace.min(0.12 + 0.7 * lengths);
            wish.depth = wish.depth.min(0.15 * (lengths - 0.8).max(0.0) * koi.length);
            wish.mouth = smoothstep(0.3, 0.05, lengths);
            (wish.urgency, wish.tightest, wish.is_sipping) = (wish.urgency.max(0.7), 0.1, true);
        }
        if let Some((place, danger)) = self.threat {
            let away = own.spine.0[1].truncate() - place;
            let alarm = danger * smoothstep(ALARM_REACH, 0.3 * ALARM_REACH, away.length() / koi.length);
            wish.way += AVOIDANCE * alarm * away.normalize_or(own.heading);
            wish.pace += 2.5 * alarm;
            wish.depth += alarm * koi.length;
            wish.urgency = wish.urgency.max(alarm);
            wish.tightest *= 1.0 - 0.7 * alarm;
        }
        wish
    }

    /// It wanders on an absolute heading, since a relative one would lead it in circles.
    fn idle(&self, koi: &Koi, own: &Swimmer) -> Wish {
        const BURST_SECONDS: f32 = 0.9;
        const SIP_SECONDS: f32 = 6.0;
        let (settings, time) = (&self.pond.settings, self.time);
        let is_gliding = koi.whim(1, 2.6, time) < -0.08;
        let pace = match koi.since(koi.burst_every, time) < BURST_SECONDS {
            true => 1.7,
            false if is_gliding => 0.35,
            false => 1.0 + 0.25 * koi.whim(2, 5.0, time),
        };
        let [least, most] = settings.koi_depth;
        let level = (koi.own().y + 0.9 * koi.whim(3, 14.0, time)).clamp(0.0, 1.0);
        let is_sipping = koi.since(koi.sip_every, time) < SIP_SECONDS && own.sated == 0.0;
        Wish {
            way: WANDERING * Vec2::from_angle(own.bearing + 0.45 * TAU * koi.whim(0, 7.0, time)),
            pace,
            depth: if is_sipping { 0.0 } else { settings.depth * (least + (most - least) * level) },
            urgency: 0.0,
            tightest: 0.45,
            mouth: Koi::gulp(koi.since(koi.gulp_every, time)) * 0.7,
            veer: 0.0,
            is_sipping,
        }
    }

    /// The way back from the edges that lie ahead, with a length of 1 at one of them.
    fn containment(&self, koi: &Koi, own: &Swimmer, minds_frame: bool) -> Vec2 {
        let shore = &self.pond.shore;
        let margin = (0.7 * koi.length).min(0.4 * shore.widest);
        let ahead = own.head().truncate() + own.heading * (0.6 * margin);
        let nearness = smoothstep(margin, 0.0, shore.inside(ahead) - koi.clearance() - 0.3 * margin);
        let from_shore = if nearness > 0.0 { shore.inwards(ahead) * nearness } else { Vec2::ZERO };
        let from_side = |side: &Vec3| {
            side.truncate() * smoothstep(1.15 * margin, -0.5 * margin, side.dot(ahead.extend(1.0)))
        };
        let from_frame: Vec2 = self.frame.iter().filter(|_| minds_frame).map(from_side).sum();
        from_shore + from_frame.clamp_length_max(1.0) * (1.0 - nearness)
    }

    /// Towards the middle of the picture, and out from under the first few rafts. Without it, koi gather
    /// in the corners that turn them back.
    fn homewards(&self, koi: &Koi, own: &Swimmer) -> Vec2 {
        let ahead = own.head().truncate() + own.heading * (0.4 * koi.length);
        let from_side = |side: &Vec3| side.truncate() / (side.dot(ahead.extend(1.0)) / koi.length).max(1.0);
        let cover = |raft: &Raft| {
            smoothstep(raft.radius + 0.3 * koi.length, 0.5 * raft.radius, ahead.distance(raft.middle))
        };
        let from_raft = |raft: &Raft| -2.0 * cover(raft) * own.head().truncate().normalize_or_zero();
        // The middle of the picture may be dry land.
        let shore = &self.pond.shore;
        let from_shore = shore.inwards(ahead)
            * (1.2 * smoothstep(0.9 * koi.length, 0.3 * koi.length, shore.inside(ahead)));
        from_shore
            + self
                .frame
                .iter()
                .map(from_side)
                .chain(self.pond.rafts.iter().take(8).map(from_raft))
                .sum::<Vec2>()
    }

    /// A koi is curious only now and then, and will not nose into the shallows.
    fn nearest_sight(&self, koi: &Koi, own: &Swimmer) -> Option<Vec2> {
        let distance =
            |sight: &Vec2| sight.distance(own.head().truncate() + own.heading * (0.3 * koi.length));
        let is_in_reach = |sight: &Vec2| {
            distance(sight) < SCENT_REACH * koi.length && self.pond.shore.inside(*sight) > 0.8 * koi.length
        };
        let nearest = self
            .sights
            .iter()
            .copied()
            .filter(is_in_reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|_| own.sated == 0.0 && koi.whim(4, 11.0, self.time) > -0.1)
    }

    fn nearest_treat(&self, koi: &Koi, own: &Swimmer) -> Option<&Treat> {
        let distance = |treat: &Treat| treat.place.distance_squared(own.head().truncate());
        let nearest = self.treats.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|treat| own.sated == 0.0 && distance(treat).sqrt() < SCENT_REACH * koi.length)
    }
}

/// The way clear of other koi, as (x, z, depth). They swerve a little, and pass over or under.
fn separation<'a>(koi: &Koi, own: &Swimmer, company: impl Iterator<Item = &'a Swimmer>) -> Vec3 {
    let ahead = |swimmer: &Swimmer| swimmer.head().truncate() + swimmer.heading * (0.4 * koi.length);
    let from = |other: &Swimmer| {
        // From the nearest point of the other's body, or of the water that it is about to swim through.
        let (tail, course) = (other.spine.0[7].truncate(), ahead(other) - other.spine.0[7].truncate());
        let off_course = |point: Vec2| {
            point - tail - course * ((point - tail).dot(course) / course.length_squared()).clamp(0.0, 1.0)
        };
        let [soon, now] = [ahead(own), own.head().truncate()].map(off_course);
        let away =
            if soon.length_squared() < now.length_squared() && soon.dot(now) > 0.0 { soon } else { now }
                / koi.length;
        let beside = (own.middle() - other.middle()) / koi.length;
        let level = smoothstep(0.34, 0.14, beside.z.abs());
        let near = smoothstep(0.7, 0.15, away.length());
        let crossing = smoothstep(COMPANY_REACH, 0.5, beside.truncate().length());
        (away.normalize_or_zero() * near * (0.7 + 0.3 * level)).extend(beside.z.signum() * level * crossing)
    };
    company.map(from).sum()
}
