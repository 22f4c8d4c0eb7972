//! Sets one line of text: its runs in the order they are seen, each shaped in a font that has its characters.

use std::ops::Range;

use glam::Vec2;
use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use skrifa::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::ShapeError;
use super::error::{Result, check_limit};
use super::font::{Font, InstalledFonts, Style};
use super::limits::MAX_TEXT_CHARACTERS;

/// Scripts whose letters are joined, and so cannot be spaced out.
const JOINED: [Script; 8] = [
    Script::Arabic,
    Script::Syriac,
    Script::Nko,
    Script::Mongolian,
    Script::Adlam,
    Script::Devanagari,
    Script::Bengali,
    Script::Gurmukhi,
];

/// Lengths are in ems.
#[derive(Default)]
pub(super) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub(super) struct Glyph {
    /// An index into [`Typesetter::fonts`].
    pub font: usize,
    pub id: GlyphId,
    pub origin: Vec2,
}

/// Characters that share a font and a script.
struct Run {
    bytes: Range<usize>,
    font: usize,
    script: Script,
}

pub(super) struct Typesetter<'a> {
    /// The chosen one, and then those that stood in for it.
    pub fonts: Vec<Font>,
    /// Characters that none of them has.
    pub missing: Vec<char>,
    pub installed: Option<&'a dyn InstalledFonts>,
    pub style: Style,
    pub letter_spacing: f32,
}

impl Typesetter<'_> {
    pub fn set(&mut self, text: &str) -> Result<Line> {
        let mut line = Line::default();
        if text.is_empty() {
            return Ok(line);
        }
        let (levels, spans) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for span in spans {
            let is_backwards = levels[span.start].is_rtl();
            let mut runs = self.runs(text, span);
            if is_backwards {
                runs.reverse();
            }
            for run in runs {
                self.shape(&text[run.bytes.clone()], &run, is_backwards, &mut line)?;
            }
        }
        Ok(line)
    }

    fn runs(&mut self, text: &str, span: Range<usize>) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for (offset, character) in text[span.clone()].char_indices() {
            let bytes = span.start + offset..span.start + offset + character.len_utf8();
            let script = character.script();
            let font = match runs.last() {
                // An accent stays with its letter.
                Some(run) if script == Script::Inherited => run.font,
                _ => self.font_for(character),
            };
            let is_shared = |script| matches!(script, Script::Common | Script::Inherited);
            match runs.last_mut() {
                Some(run)
                    if run.font == font
                        && (is_shared(script) || is_shared(run.script) || run.script == script) =>
                {
                    run.bytes.end = bytes.end;
                    run.script = if is_shared(script) { run.script } else { script };
                }
                _ => runs.push(Run { bytes, font, script }),
            }
        }
        runs
    }

    fn font_for(&mut self, character: char) -> usize {
        if character.is_whitespace() || self.missing.contains(&character) {
            return 0;
        }
        let known = self.fonts.iter().position(|font| font.draws(character));
        let found = || {
            self.fonts.push(self.installed?.with_character(character, self.style)?.styled(self.style));
            Some(self.fonts.len() - 1)
        };
        known.or_else(found).unwrap_or(0)
    }

    fn shape(&mut self, text: &str, run: &Run, is_backwards: bool, line: &mut Line) -> Result<()> {
        let face = &self.fonts[run.font].face;
        let spacing = if JOINED.contains(&run.script) { 0.0 } else { self.letter_spacing };
        let apart = [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let options = ShapeOptions::new().features(if spacing == 0.0 { &[] } else { &apart });
        harfrust::shape(&ShaperFont::new(face), &mut buffer, options).map_err(|_| ShapeError::NotAFont)?;
        check_limit(
            (line.glyphs.len() + buffer.len()) as u64,
            20 * MAX_TEXT_CHARACTERS as u64,
            "glyphs in a line",
        )?;

        let (em, mut cluster) = (f32::from(face.units_per_em()), None);
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if cluster.replace(info.cluster) != Some(info.cluster) && !line.glyphs.is_empty() {
                line.width += spacing;
            }
            let id = GlyphId::new(info.glyph_id);
            if id == GlyphId::NOTDEF {
                let rest = text.get(info.cluster as usize..).unwrap_or_default();
                let lacking = rest.chars().find(|&character| !self.fonts[run.font].draws(character));
                let is_new =
                    |character: &char| !character.is_whitespace() && !self.missing.contains(character);
                self.missing.extend(lacking.filter(is_new));
            } else {
                let offset = Vec2::new(position.x_offset as f32, position.y_offset as f32) / em;
                line.glyphs.push(Glyph { font: run.font, id, origin: Vec2::X * line.width + offset });
            }
            line.width += position.x_advance as f32 / em;
        }
        Ok(())
    }
}
