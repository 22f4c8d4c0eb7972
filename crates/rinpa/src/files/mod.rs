//! The file system: what may be read, and what may be written.

mod draft;
mod memory;
mod side_files;
mod sources;

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use rinpa_core::scene::MAX_SCENE_BYTES;
use rinpa_io::{PictureFormat, PictureOptions};

pub use self::draft::Draft;
pub(crate) use self::draft::write_whole;
pub(crate) use self::memory::MemoryFiles;
pub(crate) use self::side_files::SideFolder;
pub(crate) use self::sources::protect;
use crate::{Error, Image};

pub(crate) fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > limit {
        return Err(over_limit(limit));
    }
    fs::read(path)
}

fn over_limit(limit: u64) -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", limit >> 20))
}

/// A scene file's text, from UTF-8 or from UTF-16 with a byte order mark. The mark is kept, for saving it again.
pub fn read_scene_text(path: &Path) -> Result<String, Error> {
    read_limited(path, MAX_SCENE_BYTES as u64)
        .and_then(|bytes| decode_text(&bytes))
        .map_err(|cause| Error::Read { path: path.into(), cause })
}

pub(crate) fn decode_text(bytes: &[u8]) -> io::Result<String> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.map(String::from).ok_or_else(|| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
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

/// Saves a picture as a PNG, whatever its name. If that fails, whatever was at `path` is left as it was.
pub fn save_png(picture: &Image, path: impl AsRef<Path>) -> Result<(), Error> {
    write_whole(path.as_ref(), |file| rinpa_io::write_png(picture, file))
}

/// The same as a PNG, JPEG or WebP, by the suffix of `path`.
pub fn save_picture(picture: &Image, path: impl AsRef<Path>, options: PictureOptions) -> Result<(), Error> {
    let path = path.as_ref();
    let unknown = || Error::Write {
        path: path.into(),
        cause: io::Error::other("its name must end in .png, .jpg or .webp"),
    };
    let format = PictureFormat::of(path).ok_or_else(unknown)?;
    write_whole(path, |file| rinpa_io::write_picture(picture, format, options, file))
}
