//! Rest, grow, hold and retract, in closed form.

use crate::math::random::Stream;
use crate::plant::Stage;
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

impl Life {
    /// At time 0 every vine is fully grown, and its `number` says how near it is to retracting.
    pub(super) fn new(
        settings: &VineLifeSettings,
        looping: Looping,
        number: usize,
        random: &mut Stream,
    ) -> Self {
        let durations = [settings.rest, settings.grow, settings.hold, settings.retract]
            .map(|[least, most]| random.between(least, most));
        let ([rest, grow, hold, _], order) = (durations, (number * 7 % 10) as f32 / 10.0);
        Self {
            durations,
            head_start: ((rest + grow + order * hold) / durations.iter().sum::<f32>()).into(),
            looping,
        }
    }

    /// It lives through so many `trees` in turn. `growth` is the scene's, which holds it back without changing its clock.
    pub(crate) fn stage(&self, trees: usize, time: f64, growth: f32) -> Stage {
        let [rest, grow, hold, retract] = self.durations;
        let total = rest + grow + hold + retract;
        let lives = self.looping.cycles(time, total.into()) + self.head_start;
        let in_loop = self
            .looping
            .period
            .map_or(trees as f64, |period| self.looping.cycles(period, total.into()).round().max(1.0));
        let age = lives.rem_euclid(1.0) as f32 * total - rest;
        let leaving = ((age - grow - hold) / retract).clamp(0.0, 1.0);
        let unrisen = 1.0 - (age / grow).clamp(0.0, 1.0);
        // Wood is all there well before its leaves, so it starts slowly.
        let risen = (1.0 - unrisen * unrisen).min(growth * (0.6 + 0.4 * growth));
        Stage {
            site: lives.floor().rem_euclid(in_loop) as usize % trees,
            stem: risen * (1.0 - smoothstep(0.25, 1.0, leaving)),
            risen,
            bloom: smoothstep(0.3, 1.0, risen),
            shed: leaving,
        }
    }
}
