//! In a scene with a period, each koi swims a closed path once or more in each, at about its own speed.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Koi;
use super::spine::{Pose, SPACING, Spine};
use crate::Looping;
use crate::math::random::{Purpose, Stream};
use crate::pond::Pond;

/// A circle, or a figure of eight, given by its heading along the way, so that it is swum at an even speed.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::pond) struct Circuit {
    /// At equal distances, as (x, z, depth).
    points: [Vec3; POINTS],
    perimeter: f32,
    /// 0 for a koi that treads water, since the loop is too short for it to come round.
    laps: f64,
}

const POINTS: usize = 96;

impl Circuit {
    /// `room` tells how far a place is from where koi may not go. Of several paths that fit, it takes the
    /// one on which it is least hidden by plants and by the koi on the `earlier` circuits.
    #[inline(never)]
    pub fn new(pond: &Pond, earlier: &[Self], period: f64, room: impl Fn(Vec2) -> f32) -> Self {
        /// In a larger school there is no keeping clear.
        const MOST_CHOOSY: usize = 48;
        let koi = &pond.koi[earlier.len()];
        let mut random = Stream::new(koi.seed, Purpose::Koi, 1);
        let tightest = 1.8 * koi.length;
        let distance = 0.8 * koi.speed * period as f32;
        let [least, most] = pond.settings.koi_depth;
        let depth =
            pond.settings.depth * (least + (most - least) * (earlier.len() as f32 * 0.618_034).fract());
        let choices = if pond.koi.len() <= MOST_CHOOSY { 40 } else { 1 };
        let fewest_laps = (distance / (5.0 * pond.shore.widest)).ceil().max(1.0);
        let (mut best, mut fits, mut misfits) = (None, 0, 0);
        for _ in 0..160 + 8 * choices {
            // More laps make a smaller path, until one fits.
            let laps = (fewest_laps * (1.0 + (misfits / 20).min(7) as f32 * 0.5))
                .round()
                .min((distance / tightest).floor().max(1.0));
            let perimeter = (distance / laps).max(tightest);
            let middle = pond.shore.towards(random.unit(), 0.8 * random.unit());
            let points = path(perimeter, perimeter / tightest, &mut random)
                .map(|point| (middle + point).extend(depth));
            let laps = if distance < 0.4 * tightest { 0.0 } else { laps.into() };
            let circuit = Self { points, perimeter, laps };
            let clearance =
                points.iter().step_by(4).map(|point| room(point.truncate())).fold(f32::MAX, f32::min);
            let shortfall = (1.5 * koi.clearance() - clearance).max(0.0);
            let is_choosing = shortfall == 0.0 && choices > 1;
            let faults =
                (shortfall, if is_choosing { circuit.hiddenness(pond, earlier, &room) } else { 0.0 });
            if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
                best = Some((faults, circuit));
            }
            fits += u32::from(shortfall == 0.0);
            misfits += u32::from(fits == 0);
            if fits == choices {
                break;
            }
        }
        best.expect("a path was tried").1
    }

    fn hiddenness(&self, pond: &Pond, earlier: &[Self], room: impl Fn(Vec2) -> f32) -> f32 {
        const MOMENTS: u32 = 48;
        let koi = &pond.koi[earlier.len()];
        let nearness = |distance: f32, reach: f32| (1.0 - distance / reach).max(0.0);
        let at_moment = |moment: u32| {
            let share = f64::from(moment) / f64::from(MOMENTS);
            let middle =
                |circuit: &Self, koi: &Koi| circuit.at(circuit.swum(share) - 0.4 * koi.length).truncate();
            let place = middle(self, koi);
            let others = earlier.iter().zip(&pond.koi).map(|(circuit, other)| {
                nearness(place.distance(middle(circuit, other)), 0.5 * (koi.length + other.length))
            });
            let rafts = pond.rafts.iter().map(|raft| nearness(place.distance(raft.middle), raft.radius));
            12.0 * others.map(|near| near * near).sum::<f32>()
                + rafts.sum::<f32>()
                + nearness(room(place), 1.2 * koi.length)
        };
        (0..MOMENTS).map(at_moment).sum()
    }

    /// How far along it the koi's head is, at a share of the period.
    fn swum(&self, share: f64) -> f32 {
        (share * self.laps).rem_euclid(1.0) as f32 * self.perimeter
    }

    fn at(&self, distance: f32) -> Vec3 {
        let at = (distance / self.perimeter).rem_euclid(1.0) * POINTS as f32;
        self.points[at as usize % POINTS].lerp(self.points[(at as usize + 1) % POINTS], at.fract())
    }

    #[inline(never)]
    pub fn pose(&self, koi: &Koi, time: f64, period: f64) -> Pose {
        let looping = Looping { period: Some(period) };
        let surge =
            if self.laps == 0.0 { 0.0 } else { looping.phase(time, 4.0 + 2.0 * f64::from(koi.own().y)) };
        let surge = Vec2::from_angle(surge + TAU * koi.own().x);
        let head = self.swum(time / period) + 0.1 * koi.length * surge.y;
        let spine = Spine(std::array::from_fn(|joint| self.at(head - joint as f32 * SPACING * koi.length)));
        let beat = looping.phase(time, f64::from(koi.length / (0.35 * koi.length + koi.speed)).min(period))
            + TAU * koi.own().y;
        let gulps = looping.cycles(time, koi.gulp_every) + f64::from(koi.own().x);
        let mouth = 0.7 * Koi::gulp((gulps.rem_euclid(1.0) * koi.gulp_every) as f32);
        let folds = [1.0, -1.0].map(|side| 0.25 + 0.16 * libm::sinf(beat + side));
        Pose::new(spine.beating(beat / TAU, 0.6 + 0.3 * surge.x, koi.length), mouth, folds)
    }
}

/// The second half of the way turns as the first did, which closes it. `ease` is 1 for the tightest circle.
fn path(perimeter: f32, ease: f32, random: &mut Stream) -> [Vec2; POINTS] {
    /// A heading that swings this far each way brings a swimmer back: the first zero of Bessel's J0.
    const EIGHT: f32 = 2.404_825_6;
    let (facing, sense) = (random.unit() * TAU, random.signed(1.0).signum());
    let is_eight = ease > 2.5 && random.unit() < 0.5;
    let (oval, start) = (random.unit() * (0.5 * (ease - 1.0)).min(0.6), random.unit());
    let mut place = Vec2::ZERO;
    let points = std::array::from_fn(|index| {
        let angle = (index as f32 / POINTS as f32 + start) * TAU;
        let heading =
            if is_eight { EIGHT * libm::sinf(angle) } else { angle + oval * libm::sinf(2.0 * angle) };
        place += Vec2::from_angle(facing + sense * heading) * (perimeter / POINTS as f32);
        place
    });
    let middle = points.iter().sum::<Vec2>() / POINTS as f32;
    points.map(|point| point - middle)
}
