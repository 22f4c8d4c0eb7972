//! Every output goes through here: written whole or not at all, and never over what must not be lost.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use super::sources::is_source;
use crate::Error;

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
pub struct Draft {
    folder: TempDir,
    output: PathBuf,
    /// Where any links lead.
    target: PathBuf,
    may_be_source: bool,
}

fn draft_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Draft {
    /// Fails if the output could not be written, or must not be.
    pub fn beside(output: &Path) -> Result<Self, Error> {
        Self::new(output, false)
    }

    /// The same for an edited scene, which is meant to replace the file that it came from.
    pub fn revising(scene_file: &Path) -> Result<Self, Error> {
        Self::new(scene_file, true)
    }

    fn new(output: &Path, may_be_source: bool) -> Result<Self, Error> {
        let failure = |cause| Error::Write { path: output.into(), cause };
        let target = followed(output).map_err(failure)?;
        check_replaceable(&target, may_be_source).map_err(failure)?;
        let mut folders = draft_folders();
        let folder = TempDir::with_prefix_in(".rinpa", target.parent().unwrap_or(Path::new("")))
            .map_err(|cause| failure(with_remedy(cause.kind())))?;
        folders.push(folder.path().into());
        Ok(Self { folder, output: output.into(), target, may_be_source })
    }

    /// The file to write. Working files may go beside it.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("draft")
    }

    /// Puts the file in its place, with the permissions of the one that it replaces.
    pub fn finish(self) -> Result<(), Error> {
        let attempt = || {
            let file = File::options().write(true).open(self.path())?;
            // Some file systems report a full disk only here.
            file.sync_all()?;
            check_replaceable(&self.target, self.may_be_source)?;
            if let Ok(old) = self.target.metadata() {
                keep_owner(&file, &old);
                // Where they cannot be set, as on a memory card, they mean nothing.
                _ = file.set_permissions(old.permissions());
            }
            drop(file);
            let _not_while_exiting = draft_folders();
            fs::rename(self.path(), &self.target)
        };
        attempt().map_err(|cause| Error::Write { path: self.output.clone(), cause })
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

/// Unlike `canonicalize`, it follows a link to a file that is yet to be made.
fn followed(output: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = output.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn check_replaceable(target: &Path, may_be_source: bool) -> io::Result<()> {
    let Ok(old) = target.metadata() else { return Ok(()) };
    let is_forbidden = || {
        File::options()
            .write(true)
            .open(target)
            .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    };
    Err(io::Error::other(match () {
        () if old.is_dir() => "it is a folder",
        () if !old.is_file() => "it is not a plain file",
        () if !may_be_source && is_source(target) => "the garden is grown from it; choose another name",
        () if old.permissions().readonly() || is_forbidden() => {
            "it is read-only; make it writable, or choose another name"
        }
        () => return Ok(()),
    }))
}

fn with_remedy(kind: ErrorKind) -> io::Error {
    match kind {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            io::Error::new(kind, "its folder does not exist, or takes no files; make it, or choose another")
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => io::Error::new(
            kind,
            "its folder is not writable; change that folder's permissions, or choose another",
        ),
        _ => kind.into(),
    }
}

/// As far as this user may give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}
