//! Reads files within a limit, and writes them whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::{Error, Image};

pub(crate) fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
    }
    fs::read(path)
}

/// Refuses a long model file that is past a limit. Any other fault is left for the reading to name.
pub(crate) fn survey_model(path: &Path) -> Result<(), Error> {
    // Opening a pipe would wait for its writer.
    let file = fs::metadata(path)
        .ok()
        .filter(Metadata::is_file)
        .and_then(|metadata| Some((metadata.len(), File::open(path).ok()?)));
    let Some((length, file)) = file else { return Ok(()) };
    rinpa_io::check_model_size(&path.to_string_lossy(), length, file)
        .map_err(|cause| Error::Model { path: path.into(), cause })
}

/// Saves a picture. If that fails, whatever was at `path` is left as it was.
pub fn save_png(picture: &Image, path: impl AsRef<Path>) -> Result<(), Error> {
    write_whole(path.as_ref(), |file| rinpa_io::write_png(picture, file))
}

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let draft = Draft::beside(path)?;
    let attempt = || {
        let mut out = BufWriter::new(File::create(draft.path())?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|cause| Error::Write { path: path.into(), cause })?;
    draft.finish()
}

/// An output in the making, in a hidden folder beside its place. Dropping it removes the folder.
#[doc(hidden)]
pub struct Draft {
    folder: TempDir,
    output: PathBuf,
}

fn draft_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Draft {
    pub fn beside(output: &Path) -> Result<Self, Error> {
        let mut folders = draft_folders();
        let folder = TempDir::with_prefix_in(".rinpa", output.parent().unwrap_or(Path::new("")))
            .map_err(|cause| Error::Write { path: output.into(), cause: cause.kind().into() })?;
        folders.push(folder.path().into());
        Ok(Self { folder, output: output.into() })
    }

    /// The file to write. Working files may go beside it.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("draft")
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        // Some file systems report a full disk only here.
        let synced = File::options().write(true).open(self.path()).and_then(|file| file.sync_all());
        let moved = synced.and_then(|()| {
            let _not_while_exiting = draft_folders();
            fs::rename(self.path(), &self.output)
        });
        moved.map_err(|cause| Error::Write { path: self.output.clone(), cause })
    }

    /// Removes every draft and ends the process, as for Ctrl-C.
    pub fn discard_all_and_exit(status: i32) -> ! {
        let folders = draft_folders();
        for folder in folders.iter() {
            // Once more if its file was made meanwhile.
            _ = fs::remove_dir_all(folder).or_else(|_| fs::remove_dir_all(folder));
        }
        std::process::exit(status)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut folders = draft_folders();
        _ = fs::remove_dir_all(self.folder.path());
        folders.retain(|folder| folder != self.folder.path());
    }
}
