//! What `-o` names, by its suffix.

use std::path::{Path, PathBuf};

use rinpa::PictureFormat;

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
            _ if PictureFormat::of(&path).is_some() => {
                Numbering::find(&name).map_or(Kind::Picture, Kind::Pictures)
            }
            Some("mp4") => Kind::Video(Container::Mp4),
            Some("webm") => Kind::Video(Container::WebM),
            Some("mov") => Kind::Video(Container::Mov),
            Some("gif") => Kind::Video(Container::Gif),
            Some("glb") => return Err("`rinpa export` writes .glb files".into()),
            _ => return Err("its name must end in .png, .jpg, .webp, .mp4, .webm, .mov or .gif".into()),
        };
        Ok(Self { path, kind })
    }
}

impl Numbering {
    fn find(name: &str) -> Option<Self> {
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
            // In "100%done.png" and "my%20dog.png" the d starts a word.
            let is_word = after.starts_with(char::is_alphabetic) && !width.starts_with('0');
            (digits < 20 && !is_word).then(|| Self { before: name[..at].into(), digits, after: after.into() })
        })
    }

    pub fn path(&self, pattern: &Path, frame: u32) -> PathBuf {
        let Self { before, digits, after } = self;
        pattern.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }

    /// The frames that are there already, in order.
    pub fn existing(&self, pattern: &Path) -> Vec<u32> {
        let entries = Path::new(".").join(pattern).parent().and_then(|folder| folder.read_dir().ok());
        let number = |name: &str| {
            let digits = name.get(self.before.len()..name.len().checked_sub(self.after.len())?)?;
            // The file system says whether another case is the same name.
            digits.parse().ok().filter(|&frame| self.path(pattern, frame).exists())
        };
        let mut frames: Vec<_> = entries
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| number(entry.file_name().to_str()?))
            .collect();
        frames.sort_unstable();
        frames.dedup();
        frames
    }
}
