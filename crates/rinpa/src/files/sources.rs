//! The files that living gardens were grown from, which no output may replace.

use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use same_file::Handle;

use crate::World;

type Sources = Vec<(Weak<World>, Vec<PathBuf>)>;

/// A picture does not know its garden, so the list is the process's.
fn sources() -> MutexGuard<'static, Sources> {
    static SOURCES: Mutex<Sources> = Mutex::new(Vec::new());
    let mut sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    sources.retain(|(world, _)| world.strong_count() > 0);
    sources
}

/// Until the last clone of `world` is dropped.
pub(crate) fn protect(world: &Arc<World>, files: &[PathBuf]) {
    // The working directory may change.
    let files = files.iter().filter(|file| file.is_file()).filter_map(|file| path::absolute(file).ok());
    sources().push((Arc::downgrade(world), files.collect()));
}

/// Goes by what a file is, so no link, and no other spelling of its name, gets past. It must be a plain file.
pub(super) fn is_source(file: &Path) -> bool {
    let length = |path: &Path| path.metadata().ok().map(|metadata| metadata.len());
    let (own_length, Ok(own)) = (length(file), Handle::from_path(file)) else { return false };
    let is_same = |source: &PathBuf| {
        length(source) == own_length && Handle::from_path(source).is_ok_and(|source| source == own)
    };
    sources().iter().flat_map(|(_, files)| files).any(is_same)
}
