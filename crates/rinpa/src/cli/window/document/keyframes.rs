//! Adds a keyframe to a document.

use rinpa::scene::Keyframe;
use serde_json::Value;

use super::{Change, Document};

impl Document {
    /// As one step to undo. One at the same time keeps its other keys.
    pub fn add_keyframe(&mut self, keyframe: Keyframe) {
        self.begin_step();
        // An orbit would carry the camera off the view that was keyed.
        if self.values["camera"]["orbit_period"] != 0.0 {
            self.add("camera.orbit_period", Change::Set(0.into()));
        }
        let mut others = self.values["keyframes"].as_array().into_iter().flatten();
        match others.position(|other| other["time"] == keyframe.time) {
            Some(index) => {
                for (key, value) in keyframe.keys {
                    self.add(&format!("keyframes.{index}.{key}"), Change::Set(value));
                }
            }
            None => self.add("keyframes", Change::Push(Value::from(keyframe))),
        }
    }
}
