//! Files that the calling program holds.

use std::collections::HashMap;
use std::path::{Component, Path};
use std::sync::Arc;
use std::{fmt, io};

use super::over_limit;
use super::side_files::folded;

#[derive(Clone, Default)]
pub(crate) struct MemoryFiles(HashMap<Vec<String>, Arc<[u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.insert(key(path), bytes);
    }

    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files in memory");
        let bytes = self.0.get(&key(path)).ok_or_else(missing)?;
        if bytes.len() as u64 > limit { Err(over_limit(limit)) } else { Ok(bytes.to_vec()) }
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.0.keys().map(|steps| steps.join("/"))).finish()
    }
}

/// The same for every spelling of a path that would name one file on disk.
fn key(path: &Path) -> Vec<String> {
    let mut steps = Vec::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if steps.last().is_some_and(|last| last != "..") => drop(steps.pop()),
            step => steps.push(folded(step.as_os_str())),
        }
    }
    steps
}
