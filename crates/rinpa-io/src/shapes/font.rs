//! Fonts: from a file's bytes, or from whoever knows what is installed.

use std::sync::Arc;

use rinpa_core::TextRequest;
use skrifa::font::Variation;
use skrifa::raw::TableRecord;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::ShapeError;
use super::error::{Result, check_limit};
use super::limits::MAX_FONT_BYTES;
use crate::contain::contained;

/// Which of a family's fonts is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Style {
    /// As in CSS.
    pub weight: u16,
    pub italic: bool,
}

impl Style {
    pub fn of(request: &TextRequest) -> Self {
        Self { weight: request.font_weight.min(1000) as u16, italic: request.italic }
    }
}

/// The fonts of a computer, for the characters that a font lacks and for the text in an SVG.
pub trait InstalledFonts: Sync {
    /// `family` may be one of CSS's generic names, such as `serif`.
    fn of_family(&self, family: &str, style: Style) -> Option<Font>;

    /// One for which [`Font::would_draw`] holds.
    fn with_character(&self, character: char, style: Style) -> Option<Font>;
}

/// One face of a font file.
#[derive(Clone)]
pub struct Font {
    pub(super) data: usvg::FontData,
    pub(super) face: skrifa::Font,
}

impl Font {
    /// Reads a TTF, OTF, TTC, WOFF or WOFF2 file. Of a collection, it takes the face nearest in style.
    pub fn read(bytes: Vec<u8>, style: Style) -> Result<Self> {
        let bytes = unpacked(bytes)?;
        let unlikeness = |face: FontRef| {
            let own = face.attributes();
            let is_italic = own.style != skrifa::attribute::Style::Normal;
            (is_italic != style.italic, (own.weight.value() as u16).abs_diff(style.weight))
        };
        let faces = (0..1000).zip(FontRef::fonts(&bytes));
        let nearest = faces.filter_map(|(index, face)| Some((unlikeness(face.ok()?), index))).min();
        nearest.and_then(|(_, index)| Self::at(bytes, index)).ok_or(ShapeError::NotAFont)
    }

    /// A face of a TTF, OTF or TTC file. `None` if it is damaged.
    pub fn at(bytes: Vec<u8>, index: u32) -> Option<Self> {
        // A file that was cut short would otherwise only lose its last letters.
        let records = FontRef::from_index(&bytes, index).ok()?.table_directory.table_records();
        let end = |table: &TableRecord| u64::from(table.offset()) + u64::from(table.length());
        if records.iter().map(end).max()? > bytes.len() as u64 {
            return None;
        }
        let data = usvg::FontData { data: Arc::new(bytes), index };
        let face = skrifa::Font::new(data.data.clone(), index).filter(|face| face.units_per_em() > 0)?;
        Some(Self { data, face })
    }

    /// Whether that face has an outline for a character. It reads little of the file.
    pub fn would_draw(bytes: &[u8], index: u32, character: char) -> bool {
        FontRef::from_index(bytes, index).is_ok_and(|face| {
            face.charmap().map(character).is_some_and(|glyph| {
                // A colour glyph's own outline is mostly empty.
                face.outline_glyphs().get(glyph).is_some() && face.color_glyphs().get(glyph).is_none()
            })
        })
    }

    pub(super) fn draws(&self, character: char) -> bool {
        Self::would_draw(self.data.as_bytes(), self.data.index, character)
    }

    /// Sets the axes of a variable font.
    pub(super) fn styled(mut self, style: Style) -> Self {
        let axes = [(b"wght", style.weight.into()), (b"ital", f32::from(u8::from(style.italic)))];
        let variations = axes.map(|(tag, value)| Variation::new(Tag::new(tag), value));
        self.face = self.face.instance_builder().variations(variations).build();
        self
    }
}

fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let check = |size: u64| check_limit(size, MAX_FONT_BYTES, "bytes in a font");
    check(bytes.len() as u64)?;
    let unpack = match bytes.first_chunk() {
        Some(b"wOFF") => {
            check(woff_size(&bytes))?;
            wuff::decompress_woff1
        }
        // It keeps to the same limit by itself.
        Some(b"wOF2") => wuff::decompress_woff2,
        _ => return Ok(bytes),
    };
    contained("font", || Ok(unpack(&bytes).ok())).ok().flatten().ok_or(ShapeError::NotAFont)
}

/// What the tables of a WOFF file claim to unpack to.
fn woff_size(bytes: &[u8]) -> u64 {
    const HEADER: usize = 44;
    let Some((header, directory)) = bytes.split_first_chunk::<HEADER>() else { return 0 };
    let tables =
        directory.as_chunks::<20>().0.iter().take(u16::from_be_bytes([header[12], header[13]]).into());
    tables.map(|table| u64::from(u32::from_be_bytes(table.as_chunks().0[3]))).sum()
}
