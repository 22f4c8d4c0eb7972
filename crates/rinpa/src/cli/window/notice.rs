//! A few words that show for a moment and fade.

use std::time::{Duration, Instant};

const FADE: Duration = Duration::from_millis(500);

pub struct Notice {
    pub text: String,
    hold: Duration,
    /// Counted from the first frame that shows it, which may be slow to come.
    fades_at: Option<Instant>,
}

impl Notice {
    pub fn brief(text: impl Into<String>) -> Self {
        Self { text: text.into(), hold: Duration::from_millis(1200), fades_at: None }
    }

    pub fn lasting(text: String) -> Self {
        Self { text, hold: Duration::from_secs(5), fades_at: None }
    }

    /// A list of keys, parted by dots. A line may break only after a dot.
    pub fn keys(list: &str) -> Self {
        Self::lasting(list.replace(' ', "\u{a0}").replace("·\u{a0}\u{a0}", "·  "))
    }

    /// Call once a frame that shows it has been drawn.
    pub fn mark_shown(&mut self, now: Instant) {
        self.fades_at.get_or_insert(now + self.hold);
    }

    pub fn fades_at(&self) -> Option<Instant> {
        self.fades_at
    }

    pub fn opacity(&self, now: Instant) -> f32 {
        let fading = self.fades_at.map_or(Duration::ZERO, |start| now.saturating_duration_since(start));
        (1.0 - fading.div_duration_f32(FADE)).max(0.0)
    }
}
