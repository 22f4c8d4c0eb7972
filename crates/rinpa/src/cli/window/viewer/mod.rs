//! An open window: what it shows, and when it draws.

mod actions;
mod brushing;
mod drawing;

use std::thread::JoinHandle;
use std::time::Instant;

use anyhow::Result;
use glam::{DVec2, UVec2};
use rinpa::Gesture;
use rinpa::scene::FovAcross;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use self::actions::Loss;
use super::document::Document;
use super::editor::Editor;
use super::input::{Input, Mode, hint};
use super::notice::Notice;
use super::output::OutputJob;
use super::overlay::Overlay;
use super::painting::Painting;
use super::panel::Panel;
use super::playback::Playback;
use super::screen::Screen;
use super::timings::Timings;
use super::{Message, MessageSender};

/// A stall must not carry a walker far.
const LONGEST_STRIDE_SECONDS: f64 = 0.5;

pub struct Viewer {
    editor: Editor,
    overlay: Overlay,
    screen: Screen,
    panel: Panel,
    playback: Playback,
    painting: Painting,
    /// Whether the camera is only where a brush stopped it, and not where the user put it.
    is_camera_held: bool,
    input: Input,
    sender: MessageSender,
    title: String,
    timings: Option<Timings>,
    notice: Option<Notice>,
    /// What the notice warns of. Asking for it again while that shows goes ahead.
    warned_of: Option<Loss>,
    is_offered_a_file: bool,
    screenshots: Vec<JoinHandle<()>>,
    job: Option<OutputJob>,
    advanced_at: Instant,
    retry_at: Option<Instant>,
    /// Frames in a row that the GPU has failed.
    failures: u32,
}

pub fn title(document: &Document) -> String {
    format!("{}{} - Rinpa", document.name(), if document.is_edited() { " *" } else { "" })
}

impl Viewer {
    pub fn new(screen: Screen, mut editor: Editor, sender: MessageSender, is_adaptive: bool) -> Self {
        editor.live.frame_rate = is_adaptive.then(|| screen.frame_rate());
        let keys = hint(editor.live.world(), editor.live.rig.is_walking);
        Self {
            title: title(editor.document()),
            editor,
            overlay: Overlay::new(&screen),
            panel: Panel::new(f64::from(screen.size.x) / screen.window.scale_factor()),
            screen,
            playback: Playback::new(),
            painting: Painting::new(),
            is_camera_held: false,
            notice: Some(keys),
            input: Input::default(),
            sender,
            timings: None,
            warned_of: None,
            is_offered_a_file: false,
            screenshots: Vec::new(),
            job: None,
            advanced_at: Instant::now(),
            retry_at: None,
            failures: 0,
        }
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        if matches!(event, WindowEvent::Destroyed) {
            self.rescue_edits();
            event_loop.exit();
            return Ok(());
        }
        // First, so that the time before a key was pressed passes as it was then.
        self.advance();
        self.screen.observe(event);
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(_)) {
            self.editor.live.forget_pace();
        }
        let has_keyboard = self.overlay.has_keyboard() || self.panel.awaits_typing();
        let is_for_panel = self.input.is_for_panel(event, self.overlay.has_pointer(), has_keyboard);
        let is_key_press =
            matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed());
        if is_for_panel || !is_key_press {
            self.overlay.hear(&self.screen.window, event);
        }
        let size = self.picture().as_dvec2().max(DVec2::ONE);
        let is_diagonal = self.editor.live.world().scene.camera.fov_across == FovAcross::Diagonal;
        let drag_unit = if is_diagonal { size.length() } else { size.min_element() };
        let mode = Mode {
            is_walking: self.editor.live.rig.is_walking,
            has_brush: self.painting.brush().is_some(),
            is_stroking: self.painting.is_stroking(),
        };
        if !is_for_panel && let Some(action) = self.input.read(event, drag_unit, mode) {
            self.act(action, event_loop);
        }
        // The brush's ring follows the pointer over a paused picture too.
        if mode.has_brush && matches!(event, WindowEvent::CursorMoved { .. } | WindowEvent::CursorLeft { .. })
        {
            self.screen.window.request_redraw();
        }
        match event {
            WindowEvent::RedrawRequested if !event_loop.exiting() => self.redraw(event_loop),
            _ => Ok(()),
        }
    }

    pub fn receive(&mut self, message: Message) {
        self.advance();
        match message {
            Message::SceneSaved => {
                let overruled = self.editor.reload_scene();
                if !overruled.is_empty() {
                    self.tell(format!(
                        "The file has changed {}, and its value is kept",
                        overruled.join(", ")
                    ));
                }
            }
            Message::AssetSaved => self.editor.reload_assets(),
            Message::Grown(grown) => {
                if let Err(error) = self.editor.receive(grown) {
                    self.tell(format!("{error:#}"));
                }
                self.set_timing(self.timings.is_some());
            }
            Message::PictureSaved(saved) => self.tell_of_saving(saved),
            Message::Made(saved) => {
                self.job = None;
                self.tell_of_saving(saved);
            }
        }
        self.follow_editor();
    }

    /// Asks for a frame if one is due, and says how long the event loop may sleep.
    pub fn schedule(&self) -> ControlFlow {
        let now = Instant::now();

        let awaits_times = self.timings.as_ref().is_some_and(|timings| timings.table().is_none());
        let moving = (self.is_moving() || awaits_times).then_some(now);
        let fading = self.notice.as_ref().map(|notice| notice.fades_at().unwrap_or(now));
        let soonest = [moving, fading, self.overlay.repaint_at].into_iter().flatten().min();
        match self.retry_at.or(soonest).filter(|_| self.screen.is_visible()) {
            Some(due) if due > now => return ControlFlow::WaitUntil(due),
            Some(_) => self.screen.window.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    /// For a window that cannot go on.
    pub fn rescue_edits(&self) {
        if self.editor.document().is_edited()
            && let Ok(path) = self.editor.document().save_copy()
        {
            eprintln!("Your unsaved changes are in {}", path.display());
        }
    }

    fn advance(&mut self) {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.advanced_at, now)).as_secs_f64();
        self.editor.live.speed = self.playback.speed();
        self.editor.live.advance(seconds);
        if let Some(pace) = self.input.pace() {
            let stride = Gesture::Walk(pace * seconds.min(LONGEST_STRIDE_SECONDS));
            self.steer(stride);
            self.screen.window.request_redraw();
        }
    }

    fn steer(&mut self, gesture: Gesture) {
        self.editor.live.steer(gesture);
        self.is_camera_held = false;
    }

    /// After anything that may have changed the document or the garden.
    fn follow_editor(&mut self) {
        let title = title(self.editor.document());
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
        self.screen.window.request_redraw();
    }

    fn set_timing(&mut self, on: bool) {
        self.editor.live.canvas.set_timing(on);
        self.timings = on.then(|| Timings::new(&self.screen.gpu));
    }

    fn is_moving(&self) -> bool {
        self.playback.speed() > 0.0 || self.editor.live.rig.is_walking && self.input.pace().is_some()
    }

    /// The size of what the panel leaves of the window.
    fn picture(&self) -> UVec2 {
        self.overlay.room(self.screen.size)
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.screenshots.drain(..).for_each(|saving| _ = saving.join());
    }
}
