//! One frame of the window, and what happens when the GPU fails in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2};
use winit::event_loop::ActiveEventLoop;

use super::Viewer;
use crate::window::input::Action;
use crate::window::notifications::{self, Notifications};
use crate::window::painting::Picker;
use crate::window::panel::{Shown, show_toolbar};
use crate::window::timings::Timings;

/// How soon to ask again when the surface had nothing to draw on.
const RETRY: Duration = Duration::from_millis(50);
/// A driver that is starting again may take seconds, so each try waits this much longer than the last.
const DEVICE_RETRY: Duration = Duration::from_millis(500);
const MOST_FAILURES: u32 = 7;

impl Viewer {
    /// Fails only when new devices have failed too.
    pub(super) fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.failures > 0 && self.retry_at.is_some_and(|due| due > Instant::now()) {
            return Ok(());
        }
        // egui and wgpu panic at some calls on a lost device.
        let drawn = catch_unwind(AssertUnwindSafe(|| {
            if self.failures > 0 {
                self.replace_device()?;
            }
            self.draw(event_loop)
        }));
        match drawn.unwrap_or_else(|_| Err(anyhow!("a frame could not be drawn"))) {
            Ok(()) => self.failures = 0,
            Err(error) if self.failures == MOST_FAILURES => return Err(error),
            Err(error) => {
                eprintln!("warning: {error:#}; starting the GPU again");
                self.retry_at = Some(Instant::now() + DEVICE_RETRY * self.failures);
                self.failures += 1;
            }
        }
        Ok(())
    }

    fn replace_device(&mut self) -> Result<()> {
        self.screen.replace_device()?;
        self.overlay = self.overlay.remade(&self.screen);
        self.panel.restyle();
        self.editor.move_to(self.screen.factory())?;
        self.set_timing(self.timings.is_some());
        self.follow_editor();
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // This is also when wgpu reports a loss.
        let polled = self.screen.gpu.device.poll(wgpu::PollType::Poll);
        self.screen.gpu.check()?;
        polled?;
        let acquired = self.screen.acquire()?;
        let now = Instant::now();
        self.retry_at = acquired.is_none().then_some(now + RETRY);
        let Some(output) = acquired else {
            self.editor.live.forget_pace();
            return Ok(());
        };

        let times = self.editor.live.canvas.take_times();
        self.follow_brush();
        for action in self.lay_out(now) {
            self.act(action, event_loop);
        }
        self.editor.live.speed = self.playback.speed();
        if let Some(step) = self.input.take_taps() {
            self.steer(step);
        }
        let framed = self.editor.live.frame(self.picture());
        let pointer = self.pointer();
        self.editor.live.canvas.point_at(&framed, pointer);
        // The picture is framed for its room, and runs on under the panel.
        let mut frame = self.editor.live.frame(self.screen.drawn_size(self.picture()));
        frame.tile.size = UVec2::new(output.texture.width(), output.texture.height());
        let target = output.texture.create_view(&Default::default());
        let resolution = self.editor.live.draw(frame, &target);
        self.screen.gpu.check()?;
        if let Some((timings, times)) = self.timings.as_mut().zip(times) {
            timings.record(&times, self.editor.live.canvas.stats(), resolution, now);
        }

        self.overlay.draw(&self.screen, &target);
        self.screen.present(output)?;
        if let Some(notice) = &mut self.notice {
            notice.mark_shown(Instant::now());
        }
        Ok(())
    }

    /// The pixel of the picture that is pointed at.
    fn pointer(&self) -> Option<Vec2> {
        self.input.hover().filter(|_| !self.overlay.has_pointer()).map(|pixel| pixel.as_vec2())
    }

    /// Returns what the user did in the panel.
    fn lay_out(&mut self, now: Instant) -> Vec<Action> {
        let (pointer, frame) = (self.pointer(), self.editor.live.frame(self.picture()));
        self.notice.take_if(|notice| notice.opacity(now) == 0.0);
        let notice = self.notice.as_ref().map(|notice| (notice.text.as_str(), notice.opacity(now)));
        let offer =
            self.is_offered_a_file.then_some(("Drop a model, a logo or a scene file to open it", 1.0));
        let growing = (self.editor.is_growing() && !self.panel.is_open).then_some(("Growing…", 1.0));
        let notifications = Notifications {
            error: self.editor.error.as_deref(),
            timings: self.timings.as_ref().and_then(Timings::table),
            notice: offer.or(notice).or(growing),
        };
        let (editor, playback, painting) = (&self.editor, &self.playback, &self.painting);
        let (shown, mut actions) = (Shown { editor, playback, painting, job: self.job.as_ref() }, Vec::new());
        self.overlay.run(&self.screen, |ui| {
            let room = self.panel.show(ui, shown, &mut actions);
            if let Some(picker) = Picker::new(self.editor.live.world(), &frame) {
                let listed =
                    self.panel.pointed_stroke.and_then(|index| frame.scene.vines()?.strokes.get(index));
                self.painting.draw(&ui.painter().with_clip_rect(room), &picker, pointer, listed);
            }
            let below_toolbar = show_toolbar(ui, room, &self.editor, &self.painting, &mut actions);
            notifications::paint(ui.painter(), below_toolbar, &notifications);
            room
        });
        self.playback.is_held = self.panel.holds_time();
        actions
    }
}
