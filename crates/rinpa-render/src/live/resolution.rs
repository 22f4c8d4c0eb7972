//! Trades resolution for frame rate in a live view.
//!
//! Under vsync, frames that are on time say nothing of how much time is to spare, so the only way to find
//! out is to try. Each try that fails makes the next wait four times as long, and so the picture settles.

/// Shares of the full width and height. Each has about 0.7 of the pixels of the one before.
const LEVELS: [f32; 6] = [1.0, 0.85, 0.72, 0.6, 0.5, 0.42];

/// Frames are judged together, over at least this many seconds and frames.
const SPELL: (f64, u32) = (0.5, 4);

/// Frames that take this many times the budget are late.
const LATE: f64 = 1.15;

/// The seconds on time before the first try at a higher level, and the longest wait for one.
const PATIENCE: [f64; 2] = [3.0, 3600.0];

/// A higher level that has held this long did not fail: the load has changed.
const PROBATION: f64 = 10.0;

/// Chooses [`Frame::resolution`](crate::Frame::resolution) from the time between frames.
#[derive(Clone, Debug, PartialEq)]
pub struct AdaptiveResolution {
    budget: f64,
    level: usize,
    /// Of the frames not yet judged: their number, their seconds, and the longest.
    spell: (u32, f64, f64),
    /// The seconds at this level since frames were last late.
    on_time_for: f64,
    is_on_trial: bool,
    /// How long to wait before trying each level.
    patience: [f64; LEVELS.len()],
    /// The level and the time between frames before the present run of lowerings.
    before_lowering: Option<(usize, f64)>,
    /// A time between frames that lowering did not shorten, as under a slow display or a busy CPU.
    unavoidable: f64,
}

impl AdaptiveResolution {
    /// Aims for this many frames a second.
    pub fn new(frame_rate: f64) -> Self {
        Self {
            budget: frame_rate.recip(),
            level: 0,
            spell: (0, 0.0, 0.0),
            on_time_for: 0.0,
            is_on_trial: false,
            patience: [PATIENCE[0]; LEVELS.len()],
            before_lowering: None,
            unavoidable: 0.0,
        }
    }

    pub fn resolution(&self) -> f32 {
        LEVELS[self.level]
    }

    /// Takes the seconds between two frames that were drawn one straight after the other.
    pub fn record(&mut self, seconds: f64) {
        let (frames, total, longest) = &mut self.spell;
        (*frames, *total, *longest) = (*frames + 1, *total + seconds, longest.max(seconds));
        // One stall is no reason to change, so the longest frame is left out.
        let counted = *total - *longest;
        if counted >= SPELL.0 && *frames >= SPELL.1 {
            let mean = counted / f64::from(*frames - 1);
            self.spell = (0, 0.0, 0.0);
            match mean > LATE * self.budget.max(self.unavoidable) {
                true => self.lower(mean),
                false => self.hold(mean, counted),
            }
        }
    }

    fn lower(&mut self, mean: f64) {
        if std::mem::take(&mut self.is_on_trial) {
            self.patience[self.level] = (4.0 * self.patience[self.level]).min(PATIENCE[1]);
        }
        self.on_time_for = 0.0;
        let (first_level, first_mean) = *self.before_lowering.get_or_insert((self.level, mean));
        if self.level + 1 < LEVELS.len() {
            // Far behind, it skips a level.
            self.level = (self.level + 1 + usize::from(mean > 3.0 * self.budget)).min(LEVELS.len() - 1);
        } else if first_level < self.level && mean * LATE > first_mean {
            (self.level, self.unavoidable, self.before_lowering) = (first_level, mean.max(first_mean), None);
        } else {
            // It helped, so it stays.
            self.before_lowering = Some((self.level, mean));
        }
    }

    fn hold(&mut self, mean: f64, seconds: f64) {
        self.before_lowering = None;
        self.on_time_for += seconds;
        if mean < LATE * self.budget {
            self.unavoidable = 0.0;
        }
        if self.is_on_trial && self.on_time_for > PROBATION {
            self.is_on_trial = false;
        }
        if self.level > 0 && self.on_time_for > self.patience[self.level - 1] {
            (self.level, self.on_time_for, self.is_on_trial) = (self.level - 1, 0.0, true);
        }
    }
}
