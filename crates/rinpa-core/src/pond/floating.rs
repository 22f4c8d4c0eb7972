//! How pads and lotuses move: in closed form, from the wind, the time and the ripples that reach them.
//!
//! A raft drifts as one, and each plant strays only within its slack, so they keep apart with no collisions
//! to solve.

use std::f32::consts::TAU;

use glam::Vec2;

use super::ripples::{MOST_RIPPLES, Ripple};
use super::{Floater, Kind, Pond, Raft};
use crate::math::random::{hash, unit_bytes};
use crate::motion::wind::WindField;
use crate::plant::Presence;
use crate::{Looping, smoothstep};

/// A plant at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Afloat {
    pub place: Vec2,
    /// 0 before it has grown.
    pub radius: f32,
    /// The cosine and sine of its rotation.
    pub turn: Vec2,
    /// How far it rises for each metre along x and z.
    pub tilt: Vec2,
    /// How hard it is bobbing, from 0 to 1.
    pub stir: f32,
}

/// What moves the plants.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub time: f64,
    pub looping: Looping,
    pub wind: &'a WindField,
    pub growth: f32,
    pub season: Option<f32>,
    pub ripples: &'a [Ripple],
}

/// Ripples rock plants up to this far off.
const ROCKING_REACH: f32 = 0.45;

impl Pond {
    /// Tells `found` of every plant, in the order of [`Self::floaters`].
    pub fn float(&self, moment: Moment, mut found: impl FnMut(&Floater, Afloat)) {
        let swells = [23.0, 37.0, 4.3].map(|seconds| moment.looping.phase(moment.time, seconds));
        let in_season = |kind: Kind| {
            let range = if kind == Kind::Lotus { [0.45, 1.95] } else { [3.4, 2.8] };
            moment.season.map_or(1.0, |season| Presence::within(range, season, 0.5, 0.5).share())
        };
        let mut near = [Ripple::default(); MOST_RIPPLES];
        for raft in &self.rafts {
            let push = self.slow_push(raft, moment.wind);
            // Stalks hold it back, however hard the wind blows.
            let drift = push * (self.settings.drift / (0.16 + push.length_squared()).sqrt());
            let reaches =
                |ripple: &&Ripple| ripple.place.distance(raft.middle + drift) < raft.radius + ROCKING_REACH;
            let slots = near.iter_mut().zip(moment.ripples.iter().filter(reaches));
            let count = slots.map(|(slot, ripple)| *slot = *ripple).count();
            for floater in &raft.floaters {
                let home = floater.home + drift;
                let (shove, bob) = rocking(home, floater.radius, &near[..count], moment.time);
                let own = unit_bytes(hash(floater.seed)).map(|share| share * TAU);
                let sway = Vec2::new(libm::sinf(swells[0] + own[0]), libm::sinf(swells[1] + own[1]));
                let nod = push * (0.04 * libm::sinf(swells[2] + own[2]));
                let grown =
                    smoothstep(floater.age - 0.15, floater.age, moment.growth * in_season(floater.kind));
                let afloat = Afloat {
                    place: home + (0.6 * sway + 2.0 * shove).clamp_length_max(1.0) * floater.slack,
                    // From above, a bob shows only as a dip in size.
                    radius: floater.radius * grown * (1.0 - 0.07 * bob.x.abs().min(1.0)),
                    turn: Vec2::from_angle(own[3] + 0.22 * (sway.x - sway.y) + 0.12 * bob.x),
                    tilt: nod + 0.2 * shove.clamp_length_max(1.0),
                    stir: bob.y.min(1.0),
                };
                found(floater, afloat);
            }
        }
    }

    /// A raft is heavy, so it answers to the gusts of the last few seconds, which now lie downwind.
    fn slow_push(&self, raft: &Raft, wind: &WindField) -> Vec2 {
        const TAPS: u32 = 6;
        let downwind = wind.force.normalize_or_zero() * 1.25;
        let tap =
            |step: u32| wind.push(self.shore.center + (raft.middle + downwind * step as f32).as_dvec2());
        (0..TAPS).map(tap).sum::<Vec2>() / TAPS as f32
    }
}

/// The shove that ripples give a plant, and then its bob and the size of that.
fn rocking(place: Vec2, radius: f32, ripples: &[Ripple], time: f64) -> (Vec2, Vec2) {
    let (mut shove, mut bob) = (Vec2::ZERO, Vec2::ZERO);
    for ripple in ripples {
        let away = place - ripple.place;
        let gap = (away.length() - radius).max(0.0);
        let since = ripple.age(time) - gap / Ripple::SPEED;
        if gap < ROCKING_REACH && since > 0.0 {
            let calm = 1.0 - ripple.age(time) / Ripple::SECONDS;
            let size = ripple.strength * (1.0 - gap / ROCKING_REACH) * calm.max(0.0).powi(2);
            let wave = size * libm::sinf(8.0 * since);
            shove += away.normalize_or_zero() * wave;
            bob += Vec2::new(wave, size * (6.0 * since).min(1.0));
        }
    }
    (shove, bob)
}
