//! A garden that someone is watching: its clock, its camera, the pointer, and a resolution that keeps up.

mod clock;
mod pointer;
mod resolution;

use std::sync::Arc;

use glam::{DVec2, UVec2};
use rinpa_core::World;
use rinpa_core::camera::rig::{Gesture, Rig};

pub use self::clock::local_time;
pub use self::resolution::AdaptiveResolution;
use crate::{Canvas, Frame, RenderError, Upload, Uploader};

/// Runs a [`Canvas`] in real time. Each frame, [`advance`](Self::advance) it, take its [`frame`](Self::frame), and
/// [`draw`](Self::draw) that.
pub struct LiveView {
    /// Change its world through [`Self::set_world`], so that the wind and the camera follow.
    pub canvas: Canvas,
    /// The camera under the user's hands.
    pub rig: Rig,
    /// The scene's seconds in a real one. 0 pauses it.
    pub speed: f64,
    /// The frames a second to keep by lowering the resolution. `None` keeps that full.
    pub frame_rate: Option<f64>,
    /// The time of the keyframes, for playing them apart from the wind and the koi. `None` is the clock's.
    pub key_time: Option<f64>,
    time: f64,
    has_jumped: bool,
    /// Added to the wind's travel, so that a change of wind moves the gusts on from where they are.
    wind_offset: DVec2,
    /// What has been learnt, for one size of output and one frame rate.
    adaptive: Option<(UVec2, f64, AdaptiveResolution)>,
    /// Real seconds since the last frame, if that was moving.
    interval: Option<f64>,
    has_walked: bool,
}

impl LiveView {
    /// It starts at time 0, and keeps 60 frames a second.
    pub fn new(mut canvas: Canvas) -> Self {
        canvas.renderer.is_watched = true;
        Self {
            rig: Rig::new(canvas.world()),
            canvas,
            speed: 1.0,
            frame_rate: Some(60.0),
            key_time: None,
            time: 0.0,
            has_jumped: false,
            wind_offset: DVec2::ZERO,
            adaptive: None,
            interval: None,
            has_walked: false,
        }
    }

    pub fn world(&self) -> &Arc<World> {
        self.canvas.world()
    }

    /// As [`Renderer::set_world`](crate::Renderer::set_world). Gusts, and a view that the user chose, carry on too.
    pub fn set_world(&mut self, world: Arc<World>) -> Result<(), RenderError> {
        self.install(self.uploader().upload(world)?)
    }

    /// For doing the slow half of that on another thread.
    pub fn uploader(&self) -> Uploader {
        self.canvas.renderer.uploader()
    }

    /// The quick half.
    pub fn install(&mut self, upload: Upload) -> Result<(), RenderError> {
        let (old, uploads) = (Arc::clone(self.world()), self.canvas.stats().uploads);
        self.canvas.renderer.install(upload)?;
        let new = self.canvas.world();
        self.wind_offset += (old.wind.velocity() - new.wind.velocity()) * self.time;
        self.rig.change_world(&old, new);
        if self.canvas.stats().uploads != uploads {
            self.forget_pace();
        }
        Ok(())
    }

    /// Carries on with a canvas of the same world, as after a device has been lost.
    pub fn replace_canvas(&mut self, canvas: Canvas) {
        let mut earlier = std::mem::replace(&mut self.canvas, canvas);
        self.canvas.renderer.continue_pond(earlier.pond().as_deref());
        self.forget_pace();
    }

    /// In the scene's seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Lets real seconds pass.
    pub fn advance(&mut self, seconds: f64) {
        self.time += seconds * self.speed;
        self.interval = self.interval.map(|interval| interval + seconds);
    }

    /// Moves the clock either way, as a scrubber does. Koi catch up as well as they quickly can.
    pub fn scrub(&mut self, time: f64) {
        self.time = time;
    }

    /// Sets the clock so that the next frame is just what a picture rendered at that time would be.
    pub fn seek(&mut self, time: f64) {
        (self.time, self.has_jumped, self.wind_offset, self.interval) = (time, true, DVec2::ZERO, None);
    }

    /// Takes the camera over from the scene.
    pub fn steer(&mut self, gesture: Gesture) {
        self.has_walked |= matches!(gesture, Gesture::Walk(_));
        self.rig.apply(gesture, self.canvas.world(), self.time);
    }

    /// What is to be seen now. Give it to the canvas's `point_at` and `click` as well as to [`Self::draw`].
    pub fn frame(&mut self, size: impl Into<UVec2>) -> Frame {
        let mut frame = Frame::new(self.canvas.world(), self.time, size);
        if let Some(time) = self.key_time {
            frame.take_keys(self.canvas.world(), time);
        }
        self.rig.aspect = frame.aspect();
        frame.camera = self.rig.steered(frame.camera);
        if frame.scene.follows_clock() {
            frame.scene.set_clock(local_time());
        }
        frame.wind_travel += self.wind_offset;
        frame.is_live = !self.has_jumped;
        frame
    }

    /// Returns the share of the width and height that was drawn. A picture at rest is always sharp.
    pub fn draw(&mut self, mut frame: Frame, output: &wgpu::TextureView) -> f32 {
        let is_moving = std::mem::take(&mut self.has_walked) || self.speed != 0.0;
        let rate = self.frame_rate.filter(|_| is_moving);
        let interval = std::mem::replace(&mut self.interval, rate.map(|_| 0.0));
        if let Some(rate) = rate {
            let size = frame.tile.size;
            self.adaptive.take_if(|learnt| (learnt.0, learnt.1) != (size, rate));
            let (.., adaptive) =
                self.adaptive.get_or_insert_with(|| (size, rate, AdaptiveResolution::new(rate)));
            if let Some(seconds) = interval.filter(|&seconds| seconds > 0.0) {
                adaptive.record(seconds);
            }
            frame.resolution = adaptive.resolution();
        }
        self.canvas.draw(&frame, output);
        self.has_jumped = false;
        frame.resolution
    }

    /// Starts again from the full resolution, for when frames will cost something else or have been held up.
    pub fn forget_pace(&mut self) {
        (self.adaptive, self.interval) = (None, None);
    }
}
