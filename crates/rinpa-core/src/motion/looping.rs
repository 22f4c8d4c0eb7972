//! Turns the time into phases, fitting cycles to the scene's period so that it can loop.

use crate::scene::Scene;

/// The scene's period, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Looping {
    pub period: Option<f64>,
}

impl Looping {
    pub(crate) fn of(scene: &Scene) -> Self {
        Self { period: Some(scene.period).filter(|&period| period > 0.0) }
    }

    /// Cycles gone by at `time`, each lasting about `cycle` seconds. One much longer than the period
    /// holds still.
    pub fn cycles(self, time: f64, cycle: f64) -> f64 {
        match self.period {
            Some(period) => time * whole_cycles(period / cycle) / period,
            None => time / cycle,
        }
    }

    /// How far through its cycle, in radians.
    pub fn phase(self, time: f64, cycle: f64) -> f32 {
        (self.cycles(time, cycle).rem_euclid(1.0) * std::f64::consts::TAU) as f32
    }

    /// The length of a cycle that must keep moving, however short the period is.
    pub fn at_most_the_period(self, cycle: f64) -> f64 {
        cycle.min(self.period.unwrap_or(cycle))
    }
}

/// The nearest whole number, or 0 if that would mean racing at over one and a half times the speed.
pub(crate) fn whole_cycles(natural: f64) -> f64 {
    if natural < 2.0 / 3.0 { 0.0 } else { natural.round() }
}
