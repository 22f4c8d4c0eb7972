//! Adds what has been painted to a document.

use anyhow::{Result, ensure};
use rinpa::scene::{MAX_SCENE_BYTES, MAX_STROKES, Stroke};
use serde_json::Value;

use super::{Change, Document, Edit, inline};
use crate::window::form::{STROKES, as_typed, pointer, value_at};

/// A scene is held to the limit with its preset's keys and every default written out, which need room too.
const MOST_BYTES: usize = MAX_SCENE_BYTES - (64 << 10);

impl Document {
    /// As one step to undo. Past a limit it changes nothing.
    pub fn paint(&mut self, strokes: &[Stroke]) -> Result<()> {
        if strokes.is_empty() {
            return Ok(());
        }
        let items: Vec<_> = strokes.iter().map(written).collect();
        let count = value_at(&self.values, STROKES).as_array().map_or(0, Vec::len);
        ensure!(count + items.len() <= MAX_STROKES, "a scene holds at most {MAX_STROKES} strokes");
        let bytes: usize = items.iter().map(|item| inline(item).len()).sum();
        ensure!(self.text.len() + bytes <= MOST_BYTES, "the scene's file would pass its limit of 1 MiB");

        self.begin_step();
        let vines = &self.values["vines"];
        let (is_absent, is_off) = (vines.is_null(), vines["enabled"] == false);
        if is_off {
            self.add("vines.enabled", Change::Set(true.into()));
        }
        // A bare host gets only what is painted on it.
        if (is_absent || is_off) && !self.says("vines.coverage") {
            self.add("vines.coverage", Change::Set(0.into()));
        }
        self.supply_list(STROKES);
        self.edits.extend(items.iter().map(|item| Edit::new(STROKES, Change::Push(item.clone()))));
        // Reading every earlier stroke back from the text would keep the new one waiting.
        match [&mut self.written, &mut self.values].map(|all| all.pointer_mut(&pointer(STROKES))) {
            [Some(Value::Array(written)), Some(Value::Array(values))] => {
                written.extend(items);
                values.extend(strokes.iter().map(|stroke| as_typed!(stroke)));
                self.text = self.revisions.text(&self.saved, &self.edits);
            }
            _ => self.compose(),
        }
        Ok(())
    }
}

fn written(stroke: &Stroke) -> Value {
    let mut item = as_typed!(stroke);
    if let Some(keys) = item.as_object_mut() {
        keys.retain(|_, value| !value.is_null());
    }
    item
}
