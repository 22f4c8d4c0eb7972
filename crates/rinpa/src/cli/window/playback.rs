//! The window's controls for time: pause, and steps of speed.

const SCALES: [f64; 8] = [0.0, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NATURAL_STEP: usize = 4;

pub struct Playback {
    pub is_paused: bool,
    /// While the scrubber is held.
    pub is_held: bool,
    step: usize,
}

impl Playback {
    pub fn new() -> Self {
        Self { is_paused: false, is_held: false, step: NATURAL_STEP }
    }

    pub fn step_scale(&mut self, steps: isize) {
        self.step = self.step.saturating_add_signed(steps).min(SCALES.len() - 1);
    }

    pub fn scale(&self) -> f64 {
        SCALES[self.step]
    }

    /// The scene's seconds in a real one.
    pub fn speed(&self) -> f64 {
        if self.is_paused || self.is_held { 0.0 } else { self.scale() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_stops_at_zero_and_eight_and_a_pause_holds_it() {
        let mut playback = Playback::new();
        (0..20).for_each(|_| playback.step_scale(1));
        assert_eq!(playback.speed(), 8.0);
        assert_eq!(Playback { is_paused: true, ..playback }.speed(), 0.0);
        (0..20).for_each(|_| playback.step_scale(-1));
        assert_eq!(playback.speed(), 0.0);
    }
}
