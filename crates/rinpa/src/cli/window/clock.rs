//! The scene's time, which can be paused, slowed and hurried.

use glam::DVec2;

const SCALES: [f64; 8] = [0.0, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NATURAL_STEP: usize = 4;

pub struct Clock {
    pub time: f64,
    /// Added up, so that a change of wind moves the gusts on from where they are.
    pub wind_travel: DVec2,
    pub is_paused: bool,
    /// While the scrubber is held.
    pub is_held: bool,
    step: usize,
}

impl Clock {
    pub fn new() -> Self {
        Self { time: 0.0, wind_travel: DVec2::ZERO, is_paused: false, is_held: false, step: NATURAL_STEP }
    }

    pub fn advance(&mut self, real_seconds: f64, wind_velocity: DVec2) {
        if self.is_running() {
            let seconds = real_seconds * self.scale();
            self.time += seconds;
            self.wind_travel += wind_velocity * seconds;
        }
    }

    /// Gusts go back or on with it.
    pub fn go_to(&mut self, time: f64, wind_velocity: DVec2) {
        self.wind_travel += wind_velocity * (time - self.time);
        self.time = time;
    }

    pub fn step_scale(&mut self, steps: isize) {
        self.step = self.step.saturating_add_signed(steps).min(SCALES.len() - 1);
    }

    pub fn scale(&self) -> f64 {
        SCALES[self.step]
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && !self.is_held && self.scale() > 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_wind_carries_on_from_where_the_old_one_got_to() {
        let mut clock = Clock::new();
        clock.advance(10.0, DVec2::X);
        clock.step_scale(1);
        clock.advance(1.0, DVec2::Y);
        assert_eq!((clock.time, clock.wind_travel), (12.0, DVec2::new(10.0, 2.0)));
    }

    #[test]
    fn going_back_to_a_time_brings_back_its_gusts() {
        let mut clock = Clock::new();
        clock.advance(10.0, DVec2::X);
        clock.go_to(4.0, DVec2::X);
        assert_eq!((clock.time, clock.wind_travel), (4.0, DVec2::new(4.0, 0.0)));
    }

    #[test]
    fn a_pause_holds_time_and_wind() {
        let mut clock = Clock { is_paused: true, ..Clock::new() };
        clock.advance(1.0, DVec2::X);
        assert_eq!((clock.time, clock.wind_travel), (0.0, DVec2::ZERO));
    }

    #[test]
    fn the_scale_stops_at_zero_and_eight() {
        let mut clock = Clock::new();
        (0..20).for_each(|_| clock.step_scale(1));
        assert_eq!(clock.scale(), 8.0);
        (0..20).for_each(|_| clock.step_scale(-1));
        assert_eq!((clock.scale(), clock.is_running()), (0.0, false));
    }
}
