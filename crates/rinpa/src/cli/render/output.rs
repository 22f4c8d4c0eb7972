//! What `-o` names, by its suffix.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Picture,
    Pictures(Numbering),
    Video(Container),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
    Mov,
    Gif,
}

/// A file name split at its `%04d`.
#[derive(Clone)]
pub struct Numbering {
    before: String,
    digits: usize,
    after: String,
}

impl Output {
    pub fn parse(text: &str) -> Result<Self, String> {
        let path = PathBuf::from(text);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Numbering::find(&name).map_or(Kind::Picture, Kind::Pictures),
            Some("mp4") => Kind::Video(Container::Mp4),
            Some("webm") => Kind::Video(Container::WebM),
            Some("mov") => Kind::Video(Container::Mov),
            Some("gif") => Kind::Video(Container::Gif),
            Some("glb") => return Err("`rinpa export` writes .glb files".into()),
            _ => return Err("its name must end in .png, .mp4, .webm, .mov or .gif".into()),
        };
        Ok(Self { path, kind })
    }
}

impl Numbering {
    fn find(name: &str) -> Option<Self> {
        name.match_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
            // In "my%20dog.png" it is an escaped space.
            (digits < 20).then(|| Self { before: name[..at].into(), digits, after: after.into() })
        })
    }

    pub fn path(&self, pattern: &Path, frame: u32) -> PathBuf {
        let Self { before, digits, after } = self;
        pattern.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }
}
