//! What keys, clicks and the panel's controls do.

use std::path::{self, PathBuf};

use anyhow::Result;
use glam::UVec2;
use winit::event_loop::ActiveEventLoop;

use super::Viewer;
use crate::window::document::{Document, is_scene_file};
use crate::window::input::{Action, hint};
use crate::window::notice::Notice;
use crate::window::output::{Order, OutputJob, Product};
use crate::window::{Message, screenshot};

/// A way to lose unsaved changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    Closing,
    Opening,
}

impl Viewer {
    pub(super) fn act(&mut self, action: Action, event_loop: &ActiveEventLoop) {
        match action {
            Action::Move(gesture) => self.steer(gesture),
            Action::Click(pixel) => {
                let frame = self.editor.live.frame(self.picture());
                self.editor.live.canvas.click(&frame, pixel.as_vec2());
            }
            Action::Brush(action) => self.use_brush(action),
            Action::SwitchCamera => {
                self.editor.live.rig.is_walking ^= true;
                self.show(Notice::brief(if self.editor.live.rig.is_walking {
                    "Walk with WASD"
                } else {
                    "Orbit"
                }));
            }
            Action::ResetCamera => {
                let live = &mut self.editor.live;
                live.rig.reset(live.canvas.world());
            }
            Action::TogglePause => {
                self.playback.is_paused ^= true;
                self.announce_speed();
            }
            Action::StepTimeScale(steps) => {
                self.playback.step_scale(steps);
                self.announce_speed();
            }
            Action::Scrub(time) => self.editor.live.scrub(time),
            Action::ToggleTimings => self.set_timing(self.timings.is_none()),
            Action::ShowKeys => self.show(hint(self.editor.live.world(), self.editor.live.rig.is_walking)),
            Action::TogglePanel => self.panel.is_open ^= true,
            Action::Search => self.panel.search(),
            Action::Edit(key, change) => self.editor.change(|document| document.edit(&key, change)),
            Action::Reset(key) => self.editor.change(|document| document.reset(&key)),
            Action::ChoosePreset(name) => self.editor.change(|document| document.choose_preset(&name)),
            Action::Make(product) => self.make(product),
            Action::CancelJob => self.job.iter().for_each(OutputJob::cancel),
            Action::Undo => self.editor.change(Document::undo),
            Action::Redo => self.editor.change(Document::redo),
            Action::Save if self.panel.is_open => self.panel.save_after_typing(),
            Action::Save | Action::Write => self.save(),
            Action::Offer(is_offered) => self.is_offered_a_file = is_offered,
            Action::Open(file) => {
                self.is_offered_a_file = false;
                if (!is_scene_file(&file) || self.may_lose_edits(Loss::Opening))
                    && let Err(error) = self.editor.open(&file)
                {
                    self.tell(format!("Not opened: {error:#}"));
                }
                // A climber's file is named from the folder of the scene that was open.
                self.painting.plant.take_if(|plant| is_scene_file(&file) && is_scene_file(plant.as_ref()));
            }
            Action::AddKeyframe => {
                let live = &mut self.editor.live;
                let keyframe = live.rig.keyframe(live.canvas.world(), live.time());
                live.scrub(keyframe.time);
                live.rig.pose = None;
                self.show(Notice::brief(format!("Keyed the view at {} s", keyframe.time)));
                self.editor.change(|document| document.add_keyframe(keyframe));
            }
            Action::Screenshot => self.take_screenshot(),
            Action::ToggleFullScreen => self.screen.toggle_full_screen(),
            Action::LoseDevice => self.screen.gpu.device.destroy(),
            Action::LoseSurface => self.screen.lose_surface(),
            Action::Escape if self.painting.is_stroking() => self.painting.cancel(),
            Action::Escape if self.painting.brush().is_some() => self.painting.choose(None),
            Action::Escape if self.screen.window.fullscreen().is_some() => self.screen.toggle_full_screen(),
            Action::Escape | Action::Close if self.may_lose_edits(Loss::Closing) => return event_loop.exit(),
            Action::Escape | Action::Close => {}
        }
        self.follow_editor();
    }

    fn save(&mut self) {
        let view = self.chosen_view();
        let saved = self.editor.save(view);
        self.tell_of_saving(saved.map(|()| self.editor.document().path().into()));
    }

    /// In the window and on standard error.
    pub(super) fn tell(&mut self, text: String) {
        eprintln!("{text}");
        self.show(Notice::lasting(text));
    }

    pub(super) fn tell_of_saving(&mut self, saved: Result<PathBuf>) {
        self.tell(match saved {
            Ok(path) => format!("Saved {}", path::absolute(&path).unwrap_or(path).display()),
            Err(error) => format!("Not saved: {}", format!("{error:#}").lines().next().unwrap_or_default()),
        });
    }

    pub(super) fn show(&mut self, notice: Notice) {
        (self.notice, self.warned_of) = (Some(notice), None);
    }

    fn announce_speed(&mut self) {
        if !self.panel.is_open {
            let paused = if self.playback.is_paused { "Paused  ·  " } else { "" };
            self.show(Notice::brief(format!("{paused}Speed ×{}", self.playback.scale())));
        }
    }

    fn may_lose_edits(&mut self, loss: Loss) -> bool {
        let is_asked_again = self.warned_of == Some(loss) && self.notice.is_some();
        let is_cut_short = loss == Loss::Closing && self.job.is_some();
        if is_asked_again || !(self.editor.document().is_edited() || is_cut_short) {
            return true;
        }
        let again = if loss == Loss::Closing { "Close" } else { "Drop it" };
        let save = if cfg!(target_os = "macos") { "Cmd+S" } else { "Ctrl+S" };
        self.tell(match is_cut_short {
            true => {
                "A file is still being made. Close again to go on without it and any unsaved changes.".into()
            }
            false => {
                format!("There are unsaved changes. {save} saves them. {again} again to go on without them.")
            }
        });
        self.warned_of = Some(loss);
        false
    }

    fn make(&mut self, product: Product) {
        /// The longer side, when only the window gives the shape.
        const USUAL_SIDE: u32 = 1920;
        if self.editor.is_growing() || self.editor.error.is_some() {
            return self.tell("Not saved: the garden has yet to show your last change".into());
        }
        let (garden, format, shown) = (self.editor.garden().clone(), self.panel.format, self.picture());
        let mut scene = garden.world.scene.clone();
        if let Some(camera) = self.chosen_view() {
            scene.camera = camera;
            // A film starts from that view. By the time of a still, the camera would have moved on.
            if matches!(product, Product::Picture | Product::Glb) {
                (scene.camera.orbit_period, scene.camera.velocity, scene.camera.follow) =
                    (0.0, [0.0; 2], false);
            }
        }
        let size = format.size.unwrap_or((shown * USUAL_SIDE / shown.max_element()).max(UVec2::ONE).into());
        let (time, gpu) = (self.editor.live.time(), self.screen.gpu.clone());
        let beside = self.editor.document().path().into();
        let order = Order { product, size, format, garden, scene, time, gpu, beside };
        self.job = Some(OutputJob::start(order, self.sender.clone()));
    }

    fn take_screenshot(&mut self) {
        let frame = self.editor.live.frame(self.screen.drawn_size(self.picture()));
        let picture = screenshot::take(&mut self.editor.live.canvas, &frame, &self.screen.factory());
        let (scene, sender) = (self.editor.document().path().to_owned(), self.sender.clone());
        self.screenshots.retain(|saving| !saving.is_finished());
        self.screenshots.push(std::thread::spawn(move || {
            let saved = picture.and_then(|picture| screenshot::save(&picture, &scene));
            _ = sender.send_event(Message::PictureSaved(saved));
        }));
    }
}
