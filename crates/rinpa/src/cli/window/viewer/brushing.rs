//! What the brushes do in the window, and the camera that holds still for them.

use std::sync::Arc;

use rinpa::scene::CameraSettings;
use rinpa_core::camera::rig::Pose;

use super::Viewer;
use crate::window::notice::Notice;
use crate::window::painting::{BrushAction, Picker};

const HINT: &str = "drag on the host to paint  ·  right-drag turn  ·  [ ] size  ·  esc done";

impl Viewer {
    pub(super) fn use_brush(&mut self, action: BrushAction) {
        let (world, frame) = (Arc::clone(self.editor.live.world()), self.editor.live.frame(self.picture()));
        let Some(picker) = Picker::new(&world, &frame) else {
            self.painting.choose(None);
            return self.show(Notice::brief("There is no host to paint on"));
        };
        match action {
            BrushAction::Toggle(brush) if self.painting.brush() != Some(brush) => {
                if self.painting.brush().is_none() {
                    self.show(Notice::keys(HINT));
                }
                self.painting.choose(Some(brush));
                self.hold_camera();
            }
            BrushAction::Toggle(_) | BrushAction::PutDown => self.painting.choose(None),
            BrushAction::ChoosePlant(plant) => self.painting.plant = plant,
            BrushAction::Resize(size) => self.painting.resize(size),
            BrushAction::StepSize(steps) => self.painting.step_size(steps),
            BrushAction::Press(pixel) => {
                self.painting.press(&picker, pixel);
                if self.painting.is_stroking() {
                    self.input.end_drag();
                }
            }
            BrushAction::Drag(pixel) => self.painting.drag(&picker, pixel),
            BrushAction::Release => self.finish_stroke(),
        }
    }

    fn finish_stroke(&mut self) {
        let strokes = self.painting.release();
        match self.editor.paint(&strokes) {
            Ok(()) => self.painting.growing.extend(strokes),
            Err(error) => self.tell(format!("Not painted: {error:#}")),
        }
    }

    /// Before each frame, since the garden or the camera may have been changed under the brush.
    pub(super) fn follow_brush(&mut self) {
        if self.editor.live.world().layers.host.is_none() {
            self.painting.choose(None);
        }
        self.editor.expect_strokes(self.painting.brush().is_some());
        if !self.editor.is_growing() {
            self.painting.growing.clear();
        }
        self.hold_camera();
    }

    /// Stops the scene's own camera where it is. It stays there afterwards, so that the work can be seen.
    fn hold_camera(&mut self) {
        let live = &mut self.editor.live;
        if self.painting.brush().is_some() && live.rig.pose.is_none() {
            let camera = live.rig.camera(live.world(), live.time());
            live.rig.pose = Some(Pose { eye: camera.eye, target: camera.target });
            self.is_camera_held = true;
        }
    }

    /// The camera to save. One that was only held still for a brush has not been moved.
    pub(super) fn chosen_view(&mut self) -> Option<CameraSettings> {
        let live = &mut self.editor.live;
        let held = live.rig.pose.take_if(|_| self.is_camera_held);
        let view = live.rig.settings(live.world(), live.time());
        live.rig.pose = live.rig.pose.or(held);
        view
    }
}
