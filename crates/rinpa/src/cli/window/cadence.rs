//! Times the window's frames, to choose their resolution.

use std::time::Instant;

use rinpa::AdaptiveResolution;
use winit::window::Window;

/// A faster display is welcome to more, but not at the cost of sharpness.
const FRAME_RATE: f64 = 60.0;

pub struct Cadence {
    frame_rate: f64,
    /// `None` keeps the full resolution.
    adaptive: Option<AdaptiveResolution>,
    /// When the last frame began, if the next was to follow at once.
    last_frame: Option<Instant>,
}

impl Cadence {
    pub fn new(is_adaptive: bool, window: &Window) -> Self {
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let frame_rate =
            millihertz.map_or(FRAME_RATE, |rate| (f64::from(rate) / 1e3).clamp(20.0, FRAME_RATE));
        Self {
            frame_rate,
            adaptive: is_adaptive.then(|| AdaptiveResolution::new(frame_rate)),
            last_frame: None,
        }
    }

    /// Forgets what was learnt, since frames now cost something else.
    pub fn restart(&mut self) {
        self.adaptive = self.adaptive.as_ref().map(|_| AdaptiveResolution::new(self.frame_rate));
        self.last_frame = None;
    }

    /// For a frame that begins now. A picture at rest is always sharp.
    pub fn resolution(&mut self, now: Instant, is_moving: bool) -> f32 {
        let last_frame = std::mem::replace(&mut self.last_frame, is_moving.then_some(now));
        let Some(adaptive) = self.adaptive.as_mut().filter(|_| is_moving) else { return 1.0 };
        if let Some(last_frame) = last_frame {
            adaptive.record((now - last_frame).as_secs_f64());
        }
        adaptive.resolution()
    }
}
