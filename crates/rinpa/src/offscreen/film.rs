//! Which frames of a film to draw, and when each falls.

use std::ops::Range;

/// A run of frames from the scene's own camera. For a loop, give the scene a `period` of its length.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Film {
    /// As `[width, height]` pixels.
    pub size: [u32; 2],
    /// The time of frame 0, in seconds.
    pub start: f64,
    /// Frames in a second.
    pub fps: f64,
    /// Those to draw. Each is the same whichever others are drawn with it.
    pub frames: Range<u32>,
    /// For motion blur, the share of the time to the next frame that each one shows. At 0 it is sharp, and 0.5 is as in a cinema.
    pub shutter: f64,
}

impl Film {
    /// Starts at time 0, and lasts for the nearest whole number of frames, at least one.
    pub fn new(size: [u32; 2], seconds: f64, fps: f64) -> Self {
        Self { size, start: 0.0, fps, shutter: 0.0, frames: 0..((seconds * fps).round() as u32).max(1) }
    }

    /// The times that are averaged for a frame.
    pub(super) fn moments_of(&self, frame: u32) -> impl ExactSizeIterator<Item = f64> {
        const BLURRED: u32 = 8;
        let count = if self.shutter > 0.0 { BLURRED } else { 1 };
        let step = self.shutter.clamp(0.0, 1.0) / self.fps / f64::from(count);
        (0..count).map(move |moment| self.time_of(frame) + step * f64::from(moment))
    }

    /// In seconds.
    pub fn time_of(&self, frame: u32) -> f64 {
        self.start + f64::from(frame) / self.fps
    }
}
