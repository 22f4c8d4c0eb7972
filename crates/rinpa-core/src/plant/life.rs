//! Delay, Grow, Keep and Die in closed form.
//!
//! Time is a 32-bit fraction of a long era, and each plant lives a whole number of lives in an era.
//! Its age is then one wrapping multiplication, as exact after a year as at the start.

use crate::math::random::Stream;
use crate::motion::looping::whole_cycles;
use crate::scene::LifeSettings;
use crate::{Looping, smoothstep};

/// Places that each plant has to come up in.
pub const SITES: usize = 8;

/// About four and a half hours, which makes a tick about 4 µs.
const ERA_SECONDS: f64 = 16_384.0;
const TICKS: f64 = 4_294_967_296.0;

/// The field's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calendar {
    era: f64,
    is_loop: bool,
    /// Hearts move on once a season, and a plant takes the site for the season that it is born in.
    pub seasons: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Life {
    /// The seconds of delay, grow, keep and die.
    pub durations: [f32; 4],
    /// Lives in an era. At 0 it holds its age.
    pub lives: u32,
    /// Its age at time 0, as a 32-bit fraction of a life.
    pub head_start: u32,
    /// The scene's growth at which it first shows, from 0 to 1.
    pub lateness: f32,
}

/// Each part's progress, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub site: usize,
    pub stem: f32,
    /// What `stem` was before it began to sink.
    pub risen: f32,
    pub bloom: f32,
    pub shed: f32,
}

impl Calendar {
    pub(crate) fn new(settings: &LifeSettings, looping: Looping) -> Self {
        let era = looping.period.unwrap_or(ERA_SECONDS);
        // A season is shorter than any life, so a plant does not come up where it just stood.
        let shortest = f64::from(settings.delay[0] + settings.grow[0] + settings.keep[0] + settings.die[0]);
        Self {
            era,
            is_loop: looping.period.is_some(),
            seasons: (1.05 * era / shortest / SITES as f64).ceil() as u32 * SITES as u32,
        }
    }

    pub fn tick(&self, time: f64) -> u32 {
        ((time / self.era).rem_euclid(1.0) * TICKS) as u32
    }
}

impl Life {
    /// `order` spreads ages evenly over the plants, so that the field never blooms or dies all at once.
    pub(crate) fn new(
        settings: &LifeSettings,
        calendar: &Calendar,
        order: u32,
        lateness: f32,
        random: &mut Stream,
    ) -> Self {
        let [delay, grow, mut keep, die] = [settings.delay, settings.grow, settings.keep, settings.die]
            .map(|[least, most]| random.between(least, most));
        let lives = whole_cycles(calendar.era / f64::from(delay + grow + keep + die));
        if calendar.is_loop && lives > 0.0 {
            // Its time in flower gives way, so that it grows and sheds at its own pace.
            keep = ((calendar.era / lives) as f32 - delay - grow - die).max(0.25 * keep);
        }
        let share = |age: f32| f64::from(age / (delay + grow + keep + die));
        let in_flower = share(delay + grow + 0.5 * keep);
        let apart = f64::from(order.wrapping_mul(0x9e37_79b9) as i32) / TICKS * f64::from(settings.stagger);
        let age = (in_flower + apart).rem_euclid(1.0);
        // Held while it sheds, its petals would hang in the air.
        let would_hang = lives == 0.0 && age > share(delay + grow + keep);
        Self {
            durations: [delay, grow, keep, die],
            lives: lives as u32,
            head_start: (if would_hang { in_flower } else { age } * TICKS) as u32,
            lateness,
        }
    }

    /// The seconds since it last began to die, and from then to the next time. `None` if it holds its age.
    pub(crate) fn since_dying(&self, calendar: &Calendar, time: f64) -> Option<[f32; 2]> {
        let ticks = calendar.tick(time).wrapping_mul(self.lives).wrapping_add(self.head_start);
        let dying = self.durations[3] / self.durations.iter().sum::<f32>();
        let lifetime = (calendar.era / f64::from(self.lives)) as f32;
        (self.lives > 0).then_some([(ticks as f32 / TICKS as f32 + dying).fract() * lifetime, lifetime])
    }

    /// `growth` is the scene's, which holds every plant back without changing its clock.
    pub fn stage(&self, calendar: &Calendar, time: f64, growth: f32) -> Stage {
        let ticks = u64::from(calendar.tick(time)) * u64::from(self.lives) + u64::from(self.head_start);
        let lives = self.lives.max(1);
        let born = ((ticks >> 32) as u32 % lives + lives) * calendar.seasons
            - (((self.head_start >> 24) * calendar.seasons) >> 8);

        let [delay, grow, keep, die] = self.durations;
        let age = ticks as u32 as f32 / TICKS as f32 * (delay + grow + keep + die) - delay;
        let allowed = ((growth - 0.55 * self.lateness) / 0.45).clamp(0.0, 1.0);
        let youth = age.min(allowed * (grow + 0.3 * keep));
        let dying = ((age - grow - keep) / die).clamp(0.0, 1.0);
        let unrisen = 1.0 - (youth / grow).clamp(0.0, 1.0);
        let risen = 1.0 - unrisen * unrisen;
        // In a garden that is growing, buds open last, and only then does a petal fall.
        let ripeness = smoothstep(0.4 + 0.3 * self.lateness, 0.8 + 0.2 * self.lateness.min(0.99), growth);
        Stage {
            site: (born / lives) as usize % SITES,
            stem: risen * (1.0 - smoothstep(0.375, 1.0, dying)),
            risen,
            bloom: smoothstep(0.23 * grow, grow + 0.3 * keep, youth).min(ripeness),
            shed: dying * smoothstep(0.8, 1.0, growth),
        }
    }
}
