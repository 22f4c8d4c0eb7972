//! Rest, grow, hold and retract, in closed form.

use super::TREES;
use crate::math::random::Stream;
use crate::scene::VineLifeSettings;
use crate::{Looping, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Life {
    /// The seconds of rest, grow, hold and retract.
    pub durations: [f32; 4],
    /// Its age at time 0, as a share of a life.
    head_start: f64,
    looping: Looping,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// Which of its trees is growing.
    pub tree: usize,
    /// How much of the way from the ground to the last tip the front has come.
    pub grown: f32,
    /// How far its flowers' petals have left.
    pub shed: f32,
}

impl Life {
    /// At time 0 every vine is fully grown, and `order`, from 0 to 1, is how near it is to retracting.
    pub(super) fn new(
        settings: &VineLifeSettings,
        looping: Looping,
        order: f32,
        random: &mut Stream,
    ) -> Self {
        let durations = [settings.rest, settings.grow, settings.hold, settings.retract]
            .map(|[least, most]| random.between(least, most));
        let [rest, grow, hold, _] = durations;
        Self {
            durations,
            head_start: ((rest + grow + order * hold) / durations.iter().sum::<f32>()).into(),
            looping,
        }
    }

    /// `growth` is the scene's, which holds every vine back without changing its clock.
    pub fn stage(&self, time: f64, growth: f32) -> Stage {
        let [rest, grow, hold, retract] = self.durations;
        let total = rest + grow + hold + retract;
        let lives = self.looping.cycles(time, total.into()) + self.head_start;
        let in_loop = self
            .looping
            .period
            .map_or(TREES as f64, |period| self.looping.cycles(period, total.into()).round().max(1.0));
        let age = lives.rem_euclid(1.0) as f32 * total - rest;
        let leaving = ((age - grow - hold) / retract).clamp(0.0, 1.0);
        let unrisen = 1.0 - (age / grow).clamp(0.0, 1.0);
        Stage {
            tree: lives.floor().rem_euclid(in_loop) as usize % TREES,
            grown: ((1.0 - unrisen * unrisen) * (1.0 - smoothstep(0.25, 1.0, leaving))).min(growth),
            shed: (leaving / 0.5).min(1.0),
        }
    }
}
