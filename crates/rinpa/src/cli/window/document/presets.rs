//! Moves a document to another preset.

use rinpa::scene::preset;

use super::{Change, Document};

impl Document {
    /// The one that it extends.
    pub fn preset(&self) -> Option<&str> {
        self.written["extends"].as_str()
    }

    /// As one step to undo. The host and the other edits are kept, but for the old preset's plants and the view of them.
    pub fn choose_preset(&mut self, name: &str) {
        self.begin_step();
        let is_stale = |key: &str| ["props", "camera.position", "camera.target", "camera.fov"].contains(&key);
        self.edits.retain(|edit| !is_stale(edit.reach()));
        self.add("extends", Change::Set(name.into()));
        self.name_after_preset();
    }

    /// If it has no file yet, and is named after a preset rather than a model.
    pub(super) fn name_after_preset(&mut self) {
        if let Some(name) = self.preset().filter(|_| self.read_at.is_none() && preset(&self.name()).is_some())
        {
            let name = format!("{name}.toml");
            self.path.set_file_name(name);
        }
    }
}
