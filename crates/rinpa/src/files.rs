//! Reads files within a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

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

/// Saves a picture. If that fails, whatever was at `path` is left as it was.
pub fn save_png(picture: &Image, path: impl AsRef<Path>) -> Result<(), Error> {
    write_whole(path.as_ref(), |file| rinpa_io::write_png(picture, file))
}

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let attempt = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        // Made by `File`, so that it gets a new file's usual permissions and not a secret's.
        let temporary =
            tempfile::Builder::new().prefix(".rinpa").make_in(folder, |name| File::create_new(name))?;
        let mut out = BufWriter::new(temporary);
        write(&mut out)?;
        out.into_inner()?.persist(path)?;
        Ok(())
    };
    attempt().map_err(|cause| Error::Write { path: path.into(), cause })
}
