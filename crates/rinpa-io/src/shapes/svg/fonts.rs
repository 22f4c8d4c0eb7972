//! Finds fonts for the text in an SVG, and remembers what could not be found.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use usvg::{FontData, FontFamily, FontKey, FontResolver, FontStyle};

use crate::limits::short_name;
use crate::shapes::error::lacks;
use crate::shapes::{Font, InstalledFonts, Style};

pub(super) struct SvgFonts<'a> {
    installed: Option<&'a dyn InstalledFonts>,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    /// A key is an index into these.
    fonts: Vec<Font>,
    families: HashMap<(String, Style), Option<FontKey>>,
    missing: BTreeSet<char>,
    warnings: BTreeSet<String>,
}

impl Found {
    /// The same font may be come to by many names, and is kept once.
    fn keep(&mut self, font: Font) -> FontKey {
        let is_same =
            |own: &Font| own.data.index == font.data.index && own.data.as_bytes() == font.data.as_bytes();
        let index = self.fonts.iter().position(is_same).unwrap_or(self.fonts.len());
        if index == self.fonts.len() {
            self.fonts.push(font);
        }
        FontKey(index as u64)
    }
}

impl<'a> SvgFonts<'a> {
    pub fn new(installed: Option<&'a dyn InstalledFonts>) -> Self {
        Self { installed, found: Mutex::default() }
    }

    pub fn warnings(&self) -> Vec<String> {
        let found = self.found();
        let missing: Vec<_> = found.missing.iter().copied().collect();
        found.warnings.iter().cloned().chain((!missing.is_empty()).then(|| lacks(&missing))).collect()
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn of_family(&self, family: String, style: Style) -> Option<FontKey> {
        let (mut found, wanted) = (self.found(), (family, style));
        if let Some(&known) = found.families.get(&wanted) {
            return known;
        }
        let key = self.installed?.of_family(&wanted.0, style).map(|font| found.keep(font));
        found.families.insert(wanted, key);
        key
    }
}

fn style_of(font: &usvg::Font) -> Style {
    Style { weight: font.weight(), italic: font.style() != FontStyle::Normal }
}

impl FontResolver for SvgFonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        const MOST_TRIED: usize = 16;
        let mut names = font.families().iter().take(MOST_TRIED).map(|family| match family {
            FontFamily::Named(name) => short_name(name),
            generic => generic.to_string(),
        });
        let first = names.clone().next().unwrap_or_default();
        names.find_map(|name| self.of_family(name, style_of(font))).or_else(|| {
            let serif = self.of_family("serif".into(), style_of(font));
            self.found().warnings.insert(match serif {
                Some(_) => format!("the font \"{first}\" is not installed, so a serif stands in for it"),
                None => "its text is left out, for want of a font; convert the text to paths".into(),
            });
            serif
        })
    }

    fn select_fallback(&self, character: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let mut found = self.found();
        let mut kept = (0..).map(FontKey).zip(&found.fonts);
        let known = kept.find(|(key, own)| !used.contains(key) && own.draws(character)).map(|(key, _)| key);
        if known.is_some() || found.missing.contains(&character) {
            return known;
        }
        let key = self.installed?.with_character(character, style_of(font)).map(|font| found.keep(font));
        found.missing.extend(key.is_none().then_some(character));
        key
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.found().fonts.get(key.0 as usize).map(|font| font.data.clone())
    }
}
