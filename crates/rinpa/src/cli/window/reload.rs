//! Notices when files change.
//!
//! Files are polled by name. A watch on the file itself would be lost when an editor saves by
//! renaming another over it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const POLL_PERIOD: Duration = Duration::from_millis(100);
/// Some editors take the old file away before they write the new one.
const POLLS_WHILE_MISSING: u32 = 10;

/// Each file's modification time and length, or `None` if it is missing.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

#[derive(Default)]
pub struct Watcher {
    /// The files as they were when last read.
    read: Stamps,
    /// The files at the last poll, and for how many polls they have been so.
    polled: (Stamps, u32),
}

impl Watcher {
    /// Watches only these from now on. A save made since they began to be read counts as a change.
    pub fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>, read_at: SystemTime) {
        let as_read = |path: PathBuf| {
            let if_untouched = || stamp(&path).filter(|&(modified, _)| modified <= read_at);
            let stamp = self.read.get(&path).copied().unwrap_or_else(if_untouched);
            (path, stamp)
        };
        self.read = files.into_iter().map(as_read).collect();
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.read.keys().cloned().collect()
    }

    /// True once for each change, when it has settled, so that half a save is not read.
    pub fn poll(&mut self) -> bool {
        let now: Stamps = self.read.keys().map(|path| (path.clone(), stamp(path))).collect();
        let has_lost_a_file = now.iter().any(|(path, stamp)| stamp.is_none() && self.read[path].is_some());
        let steady_polls = if now == self.polled.0 { self.polled.1.saturating_add(1) } else { 0 };
        let is_due =
            now != self.read && steady_polls >= if has_lost_a_file { POLLS_WHILE_MISSING } else { 1 };
        if is_due {
            self.read.clone_from(&now);
        }
        self.polled = (now, steady_polls);
        is_due
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
impl Watcher {
    pub fn changes_in(&mut self, polls: u32) -> usize {
        (0..polls).filter(|_| self.poll()).count()
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn watch(read_at: impl Fn() -> SystemTime) -> (TempDir, PathBuf, Watcher) {
        let folder = TempDir::new().unwrap();
        let scene = folder.path().join("scene.toml");
        fs::write(&scene, "seed = 1").unwrap();
        let mut watcher = Watcher::default();
        watcher.watch([scene.clone()], read_at());
        (folder, scene, watcher)
    }

    #[test]
    fn a_save_is_noticed_once_and_only_when_it_is_whole() {
        let (_folder, scene, mut watcher) = watch(SystemTime::now);
        assert_eq!(watcher.changes_in(5), 0);
        fs::write(&scene, "seed =").unwrap();
        assert_eq!(watcher.changes_in(1), 0);
        fs::write(&scene, "seed = 22").unwrap();
        assert_eq!(watcher.changes_in(20), 1);
    }

    #[test]
    fn a_missing_file_is_a_change_only_if_it_stays_away() {
        let (_folder, scene, mut watcher) = watch(SystemTime::now);
        fs::remove_file(&scene).unwrap();
        assert_eq!(watcher.changes_in(5), 0);
        assert_eq!(watcher.changes_in(40), 1);
        fs::write(&scene, "seed = 22").unwrap();
        assert_eq!(watcher.changes_in(20), 1);
    }

    #[test]
    fn a_save_made_while_it_was_being_read_is_a_change() {
        let (_folder, _, mut watcher) = watch(|| SystemTime::now() - Duration::from_secs(60));
        assert_eq!(watcher.changes_in(20), 1);
    }
}
