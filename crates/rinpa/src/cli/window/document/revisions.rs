//! Makes a list of edits on a text, and keeps the text after each so that only those that are new are made.

use std::sync::Arc;

use super::{Change, Edit, splice};

#[derive(Clone, Default)]
pub struct Revisions {
    original: String,
    /// Each run of edits, and the text that it left.
    made: Vec<(Vec<Arc<Edit>>, Arc<str>)>,
}

impl Revisions {
    pub fn text(&mut self, original: &str, edits: &[Arc<Edit>]) -> String {
        if self.original != original {
            *self = Self { original: original.into(), made: Vec::new() };
        }
        // Hundreds of strokes would otherwise each parse the text, and each keep a copy of it.
        let runs = edits.chunk_by(|one, next| one.key == next.key && one.is_push() && next.is_push());
        let kept = self.made.iter().zip(runs.clone()).take_while(|((made, _), run)| made == run).count();
        self.made.truncate(kept);
        for run in runs.skip(kept) {
            let (text, Edit { key, change }) = (self.last(), &*run[0]);
            let pushed = run.iter().filter_map(|edit| match &edit.change {
                Change::Push(item) => Some(item.clone()),
                _ => None,
            });
            let changed = match change {
                Change::Push(_) => splice::append(text, key, pushed.collect()),
                _ => splice::apply(text, key, change),
            };
            let changed = changed.map_or_else(|_| text.into(), Arc::from);
            self.made.push((run.into(), changed));
        }
        self.last().into()
    }

    fn last(&self) -> &str {
        self.made.last().map_or(&self.original, |(_, text)| text)
    }
}
