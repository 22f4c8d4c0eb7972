//! An open window: what it shows, and when it draws.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec2;
use rinpa::scene::FovAcross;
use rinpa::{Canvas, Frame, World};
use rinpa_core::rig::{Gesture, Rig};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::cadence::Cadence;
use super::clock::Clock;
use super::input::{Action, Input, hint};
use super::notice::Notice;
use super::overlay::{Overlay, Slips};
use super::reload::Reloaded;
use super::screen::Screen;
use super::timings::Timings;

/// How soon to ask again when the surface had nothing to draw on.
const RETRY: Duration = Duration::from_millis(50);
/// A stall must not carry a walker far.
const LONGEST_STRIDE_SECONDS: f64 = 0.5;

pub struct Viewer {
    canvas: Canvas,
    overlay: Overlay,
    screen: Screen,
    clock: Clock,
    cadence: Cadence,
    rig: Rig,
    input: Input,
    /// Why the scene's files are not what is shown.
    error: Option<String>,
    timings: Option<Timings>,
    notice: Option<Notice>,
    advanced_at: Instant,
    retry_at: Option<Instant>,
}

impl Viewer {
    pub fn new(screen: Screen, world: Arc<World>, is_adaptive: bool) -> Result<Self> {
        let rig = Rig::new(&world);
        let notice = Some(Notice::lasting(hint(rig.is_walking, world.pond.is_some())));
        Ok(Self {
            canvas: canvas(&screen, world)?,
            overlay: Overlay::new(&screen),
            cadence: Cadence::new(is_adaptive, &screen.window),
            screen,
            clock: Clock::new(),
            notice,
            rig,
            input: Input::default(),
            error: None,
            timings: None,
            advanced_at: Instant::now(),
            retry_at: None,
        })
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        // First, so that the time before a key was pressed passes as it was then.
        self.advance();
        self.screen.observe(event);
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(_)) {
            self.cadence.restart();
        }
        let size = self.screen.size.as_dvec2().max(DVec2::ONE);
        let is_diagonal = self.canvas.world().scene.camera.fov_across == FovAcross::Diagonal;
        let drag_unit = if is_diagonal { size.length() } else { size.min_element() };
        if let Some(action) = self.input.read(event, drag_unit, self.rig.is_walking) {
            self.act(action, event_loop);
        }
        match event {
            WindowEvent::RedrawRequested if !event_loop.exiting() => self.draw(),
            _ => Ok(()),
        }
    }

    pub fn reload(&mut self, reloaded: Reloaded) {
        self.advance();
        match reloaded.and_then(|world| canvas(&self.screen, world)) {
            Ok(mut canvas) => {
                if let Some((pond, earlier)) = canvas.pond().zip(self.canvas.pond()) {
                    pond.continue_from(earlier);
                }
                self.cadence.restart();
                self.rig.change_world(self.canvas.world(), canvas.world());
                self.canvas = canvas;
                self.error = None;
                self.set_timing(self.timings.is_some());
                eprintln!("Reloaded");
            }
            Err(error) => eprintln!("{}", self.error.insert(format!("error: {error}"))),
        }
        self.screen.window.request_redraw();
    }

    /// Asks for a frame if one is due, and says how long the event loop may sleep.
    pub fn schedule(&self) -> ControlFlow {
        let now = Instant::now();

        let awaits_times = self.timings.as_ref().is_some_and(|timings| timings.table().is_none());
        let moving = (self.is_moving() || awaits_times).then_some(now);
        let fading = self.notice.as_ref().map(|notice| notice.fades_at().unwrap_or(now));
        match self.retry_at.or(moving).or(fading).filter(|_| self.screen.is_visible()) {
            Some(due) if due > now => return ControlFlow::WaitUntil(due),
            Some(_) => self.screen.window.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    fn advance(&mut self) {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.advanced_at, now)).as_secs_f64();
        let world = self.canvas.world();
        self.clock.advance(seconds, world.wind.velocity());
        if let Some(pace) = self.input.pace() {
            self.rig.apply(Gesture::Walk(pace * seconds.min(LONGEST_STRIDE_SECONDS)), world, self.clock.time);
            self.screen.window.request_redraw();
        }
    }

    fn act(&mut self, action: Action, event_loop: &ActiveEventLoop) {
        match action {
            Action::Move(gesture) => self.rig.apply(gesture, self.canvas.world(), self.clock.time),
            Action::Click(pixel) => {
                _ = self.canvas.click(&self.frame(self.screen.size.into()), pixel.as_vec2())
            }
            Action::SwitchCamera => {
                self.rig.is_walking ^= true;
                self.notice =
                    Some(Notice::brief(if self.rig.is_walking { "Walk with WASD" } else { "Orbit" }));
            }
            Action::ResetCamera => self.rig = Rig::new(self.canvas.world()),
            Action::TogglePause => {
                self.clock.is_paused ^= true;
                self.announce_clock();
            }
            Action::StepTimeScale(steps) => {
                self.clock.step_scale(steps);
                self.announce_clock();
            }
            Action::ToggleTimings => self.set_timing(self.timings.is_none()),
            Action::ShowKeys => {
                self.notice = Some(Notice::lasting(hint(self.rig.is_walking, self.canvas.pond().is_some())))
            }
            Action::Close => return event_loop.exit(),
        }
        self.screen.window.request_redraw();
    }

    fn announce_clock(&mut self) {
        let paused = if self.clock.is_paused { "Paused  ·  " } else { "" };
        self.notice = Some(Notice::brief(format!("{paused}Speed ×{}", self.clock.scale())));
    }

    fn set_timing(&mut self, on: bool) {
        self.canvas.set_timing(on);
        self.timings = on.then(|| Timings::new(&self.screen.gpu));
    }

    fn is_moving(&self) -> bool {
        self.clock.is_running() || self.rig.is_walking && self.input.pace().is_some()
    }

    fn frame(&self, size: [u32; 2]) -> Frame {
        let world = self.canvas.world();
        let mut frame = Frame::new(world, self.clock.time, size);
        frame.camera = self.rig.camera(world, self.clock.time);
        (frame.wind_travel, frame.is_live) = (self.clock.wind_travel, true);
        frame
    }

    fn draw(&mut self) -> Result<()> {
        let acquired = self.screen.acquire()?;
        let now = Instant::now();
        self.retry_at = acquired.is_none().then_some(now + RETRY);
        let resolution = self.cadence.resolution(now, acquired.is_some() && self.is_moving());
        let Some(output) = acquired else { return Ok(()) };

        if let Some(timings) = &mut self.timings {
            self.screen.gpu.device.poll(wgpu::PollType::Poll)?;
            if let Some(times) = self.canvas.take_times() {
                timings.record(&times, self.canvas.stats(), resolution, now);
            }
        }
        let world = self.canvas.world();
        if let Some(step) = self.input.take_taps() {
            self.rig.apply(step, world, self.clock.time);
        }
        let hover = self
            .input
            .hover()
            .and_then(|pixel| self.frame(self.screen.size.into()).on_water(pixel.as_vec2()));
        if let Some(pond) = self.canvas.pond() {
            pond.point_at(hover);
        }
        let mut frame = self.frame([output.texture.width(), output.texture.height()]);
        frame.resolution = resolution;
        let target = output.texture.create_view(&Default::default());
        self.canvas.draw(&frame, &target);

        self.notice.take_if(|notice| notice.opacity(now) == 0.0);
        let slips = Slips {
            error: self.error.as_deref(),
            timings: self.timings.as_ref().and_then(Timings::table),
            notice: self.notice.as_ref().map(|notice| (notice.text.as_str(), notice.opacity(now))),
        };
        self.overlay.draw(&self.screen, &target, &slips);
        self.screen.present(output)?;
        if let Some(notice) = &mut self.notice {
            notice.mark_shown(Instant::now());
        }
        Ok(())
    }
}

fn canvas(screen: &Screen, world: Arc<World>) -> Result<Canvas, rinpa::Error> {
    let gpu = &screen.gpu;
    Ok(Canvas::new(&gpu.device, &gpu.queue, world, gpu.tier, screen.format())?)
}
