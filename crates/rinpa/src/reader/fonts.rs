//! The fonts installed on this computer.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use rinpa_io::shapes::{Font, InstalledFonts, Style};
use usvg::fontdb::{self, Database, FaceInfo, Family, Query, Source, Stretch, Weight};

use crate::Error;

/// The families tried for each of CSS's generic names, before the system's own choice. Between them
/// they come with macOS, Windows and most of Linux.
const GENERIC: [(&str, Family, &[&str]); 5] = [
    (
        "serif",
        Family::Serif,
        &["Georgia", "Noto Serif", "DejaVu Serif", "Liberation Serif", "Times New Roman"],
    ),
    ("sans-serif", Family::SansSerif, &["Helvetica", "Arial", "Noto Sans", "DejaVu Sans", "Liberation Sans"]),
    ("monospace", Family::Monospace, &["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono"]),
    ("cursive", Family::Cursive, &[]),
    ("fantasy", Family::Fantasy, &[]),
];

/// They are listed when first asked for, which most scenes never do.
#[derive(Default)]
pub(crate) struct SystemFonts {
    database: OnceLock<Database>,
    used: Mutex<BTreeSet<PathBuf>>,
}

impl SystemFonts {
    /// A family's font, and the name that it is installed under.
    pub fn named(&self, family: &str, style: Style) -> Result<(String, Font), Error> {
        let found =
            self.face(family, style).and_then(|face| Some((family_of(face).into(), self.load(face)?)));
        found.ok_or_else(|| match self.nearest(family) {
            near if near.is_empty() => Error::NoFonts,
            near => Error::UnknownFont { family: family.chars().take(128).collect(), near },
        })
    }

    /// The files of those that have been loaded.
    pub fn take_files(&mut self) -> BTreeSet<PathBuf> {
        std::mem::take(self.used.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn database(&self) -> &Database {
        self.database.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        })
    }

    fn face(&self, family: &str, style: Style) -> Option<&FaceInfo> {
        let Some((_, generic, usual)) = GENERIC.iter().find(|(name, ..)| name.eq_ignore_ascii_case(family))
        else {
            return self.face_named(family, style);
        };
        let mut names = usual.iter().copied().chain([self.database().family_name(generic)]);
        names.find_map(|name| self.face_named(name, style)).or_else(|| self.face_with('a', style))
    }

    /// Case, spaces and hyphens do not matter, and one face may be named, as in "Georgia Bold".
    fn face_named(&self, name: &str, style: Style) -> Option<&FaceInfo> {
        let (database, wanted) = (self.database(), plain(name));
        let mut families = database.faces().flat_map(|face| &face.families);
        let Some((family, _)) = families.find(|(family, _)| plain(family) == wanted) else {
            return database.faces().find(|face| plain(&face.post_script_name) == wanted);
        };
        database.face(database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(style.weight),
            stretch: Stretch::Normal,
            style: if style.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
        })?)
    }

    /// The nearest in style, and then the first by name, so that the order of a folder does not matter.
    fn face_with(&self, character: char, style: Style) -> Option<&FaceInfo> {
        let mut faces: Vec<_> = self.database().faces().collect();
        faces.sort_by_key(|face| {
            let is_italic = face.style != fontdb::Style::Normal;
            let is_unusual = face.monospaced || face.stretch != Stretch::Normal;
            (
                is_italic != style.italic,
                is_unusual,
                face.weight.0.abs_diff(style.weight),
                &face.post_script_name,
            )
        });
        let has_it = |bytes: &[u8], index| Font::would_draw(bytes, index, character);
        faces.into_iter().find(|face| self.database().with_face_data(face.id, has_it) == Some(true))
    }

    fn load(&self, face: &FaceInfo) -> Option<Font> {
        if let Source::File(path) | Source::SharedFile(path, _) = &face.source {
            self.used.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        }
        self.database().with_face_data(face.id, |bytes, index| Font::at(bytes.to_vec(), index))?
    }

    fn nearest(&self, family: &str) -> Vec<String> {
        let wanted: String = plain(family).chars().take(64).collect();
        let names: BTreeSet<_> = self.database().faces().map(family_of).collect();
        let likeness = |name: &str| {
            let name = plain(name);
            strsim::jaro_winkler(&wanted, &name) + f64::from(u8::from(name.contains(&wanted)))
        };
        let mut names: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).collect();
        names.sort_by(|a, b| b.0.total_cmp(&a.0));
        names.into_iter().take(3).map(|(_, name)| name.into()).collect()
    }
}

impl InstalledFonts for SystemFonts {
    fn of_family(&self, family: &str, style: Style) -> Option<Font> {
        self.load(self.face(family, style)?)
    }

    fn with_character(&self, character: char, style: Style) -> Option<Font> {
        self.load(self.face_with(character, style)?)
    }
}

fn family_of(face: &FaceInfo) -> &str {
    face.families.first().map_or(&face.post_script_name, |(name, _)| name)
}

fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
