//! Grows the scene again when any of its files changes.
//!
//! Files are polled by name. A watch on the file itself would be lost when an editor saves by
//! renaming another over it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rinpa::{Error, World};

use crate::args::SceneArgs;

const POLL_PERIOD: Duration = Duration::from_millis(100);
/// Some editors take the old file away before they write the new one.
const POLLS_WHILE_MISSING: u32 = 10;

pub type Reloaded = Result<Arc<World>, Error>;

/// Each file's modification time and length, or `None` if it is missing.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub struct Watcher {
    scene: SceneArgs,
    /// The files as they were when last read.
    read: Stamps,
    /// The files at the last poll, and for how many polls they have been so.
    polled: (Stamps, u32),
}

impl Watcher {
    pub fn open(scene: SceneArgs) -> Result<(Arc<World>, Self), Error> {
        let mut watcher = Self { scene, read: Stamps::new(), polled: Default::default() };
        Ok((watcher.grow()?, watcher))
    }

    /// Watches until `deliver` returns false.
    pub fn run(mut self, deliver: impl Fn(Reloaded) -> bool) {
        while self.poll().is_none_or(&deliver) {
            std::thread::sleep(POLL_PERIOD);
        }
    }

    /// Reloads once a change has settled, so that half a save is not read.
    fn poll(&mut self) -> Option<Reloaded> {
        let now = self.stamps();
        let has_lost_a_file = now.iter().any(|(path, stamp)| stamp.is_none() && self.read[path].is_some());
        let steady_polls = if now == self.polled.0 { self.polled.1.saturating_add(1) } else { 0 };
        let is_due =
            now != self.read && steady_polls >= if has_lost_a_file { POLLS_WHILE_MISSING } else { 1 };
        self.polled = (now, steady_polls);
        is_due.then(|| self.grow())
    }

    fn grow(&mut self) -> Reloaded {
        // Stamped first, so that a save made while growing counts as another change.
        let (started, before) = (SystemTime::now(), self.stamps());
        let grown = self.scene.open();
        let files = match &grown {
            Ok(garden) => garden.files.clone(),
            // Mending the file at fault is a change too.
            Err(Error::Read { path, .. } | Error::Model { path, .. }) => {
                before.keys().chain([path]).cloned().collect()
            }
            Err(_) => before.keys().cloned().collect(),
        };
        let as_read = |path: PathBuf| {
            let if_untouched = || stamp(&path).filter(|&(modified, _)| modified <= started);
            let stamp = before.get(&path).copied().unwrap_or_else(if_untouched);
            (path, stamp)
        };
        self.read = files.into_iter().map(as_read).collect();
        grown.map(|garden| garden.world)
    }

    fn stamps(&self) -> Stamps {
        self.read.keys().map(|path| (path.clone(), stamp(path))).collect()
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use tempfile::TempDir;

    use super::*;
    use crate::args::Cli;

    fn watch() -> (TempDir, PathBuf, Watcher) {
        let folder = TempDir::new().unwrap();
        let scene = folder.path().join("scene.toml");
        fs::write(&scene, "seed = 1").unwrap();
        let cli = Cli::parse_from([Path::new("rinpa"), &scene]);
        (folder, scene, Watcher::open(cli.view.scene).unwrap().1)
    }

    /// The seed or the error from each reload.
    fn reloads(watcher: &mut Watcher, polls: u32) -> Vec<Result<u32, Error>> {
        (0..polls).filter_map(|_| watcher.poll()).map(|grown| grown.map(|world| world.scene.seed)).collect()
    }

    #[test]
    fn a_save_is_read_once_and_only_when_it_is_whole() {
        let (_folder, scene, mut watcher) = watch();
        assert!(reloads(&mut watcher, 5).is_empty());
        fs::write(&scene, "seed =").unwrap();
        assert!(reloads(&mut watcher, 1).is_empty());
        fs::write(&scene, "seed = 22").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Ok(22)]));
    }

    #[test]
    fn a_missing_file_is_an_error_only_if_it_stays_away() {
        let (_folder, scene, mut watcher) = watch();
        fs::remove_file(&scene).unwrap();
        assert!(reloads(&mut watcher, 5).is_empty());
        assert!(matches!(reloads(&mut watcher, 40)[..], [Err(Error::Read { .. })]));
        fs::write(&scene, "seed = 22").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Ok(22)]));
    }

    #[test]
    fn a_models_side_file_is_watched() {
        const TRIANGLE: &str = r#"{
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "corners.bin", "byteLength": 36}]
        }"#;
        let (folder, scene, mut watcher) = watch();
        let corners = [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
        fs::write(folder.path().join("corners.bin"), &corners).unwrap();
        fs::write(folder.path().join("triangle.gltf"), TRIANGLE).unwrap();
        fs::write(&scene, "host.model = 'triangle.gltf'").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Ok(_)]));
        fs::write(folder.path().join("corners.bin"), &corners[..8]).unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Err(Error::Model { .. })]));
        fs::write(folder.path().join("corners.bin"), &corners).unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Ok(_)]));
    }

    #[test]
    fn a_model_that_could_not_be_read_is_watched_beside_the_scene() {
        let (folder, scene, mut watcher) = watch();
        fs::write(&scene, "host.model = 'late.glb'").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Err(Error::Read { .. })]));
        fs::write(folder.path().join("late.glb"), "not a model").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Err(Error::Model { .. })]));
        fs::write(&scene, "seed = 22").unwrap();
        assert!(matches!(reloads(&mut watcher, 20)[..], [Ok(22)]));
    }
}
