//! Turns the time into phases, fitting cycles to the scene's period so that it can loop.

/// The scene's period, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rhythm {
    pub period: Option<f64>,
}

impl Rhythm {
    /// Cycles gone by at `time`, each lasting about `cycle` seconds. One over twice as long as the
    /// period holds still, since fitting it would make it race.
    pub fn cycles(self, time: f64, cycle: f64) -> f64 {
        match self.period {
            Some(period) => time * (period / cycle).round() / period,
            None => time / cycle,
        }
    }

    /// How far through its cycle, in radians.
    pub fn phase(self, time: f64, cycle: f64) -> f32 {
        (self.cycles(time, cycle).rem_euclid(1.0) * std::f64::consts::TAU) as f32
    }
}
