//! Text and a font, to a model.

use glam::{DVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use rinpa_core::TextRequest;
use rinpa_core::scene::Align;
use skrifa::DrawMemory;
use skrifa::font::glyph::outline::{DrawOptions, PathSink};
use usvg::tiny_skia_path::{Path, PathBuilder, Transform};

use super::error::{Result, check_limit, lacks};
use super::font::{Font, InstalledFonts, Style};
use super::grid::{Grid, moved};
use super::limits::{MAX_POINTS, MAX_TEXT_CHARACTERS};
use super::region::Region;
use super::shaping::{Line, Typesetter};
use super::solid::{Fill, extrude};
use super::{ShapeError, crossings};
use crate::Loaded;

/// In ems. How far a curve may be missed by.
const TOLERANCE: f64 = 0.0006;
/// The share of a line's height that lies above its baseline. The web's `lettering.ts` has the same.
const ASCENT: f32 = 0.75;

/// Sets the request's words in `font`, or in one of the `installed` where that lacks a character.
/// The model is measured in ems, and the first baseline is at y = 0.
pub fn read_text(
    request: &TextRequest,
    font: &Font,
    installed: Option<&dyn InstalledFonts>,
) -> Result<Loaded> {
    check_limit(request.text.chars().count() as u64, MAX_TEXT_CHARACTERS as u64, "characters")?;
    let style = Style::of(request);
    let mut setter = Typesetter {
        fonts: vec![font.clone().styled(style)],
        missing: Vec::new(),
        installed,
        style,
        letter_spacing: request.letter_spacing,
    };
    let lines = lines_of(&request.text).iter().map(|line| setter.set(line)).collect::<Result<Vec<_>>>()?;
    let outlines = outlines(&lines, &setter.fonts, request)?;

    let points = outlines.iter().flat_map(|(path, at)| path.points().iter().map(|&point| moved(point, *at)));
    let Some(mut grid) = Grid::round(points.filter(|point: &DVec2| point.is_finite())) else {
        return Err(match setter.missing.is_empty() {
            true => ShapeError::BlankText,
            false => ShapeError::MissingCharacters(setter.missing),
        });
    };
    let smallest = (0..lines.len()).map(|row| size_of_line(request, row)).fold(f32::MAX, f32::min);
    grid.tolerance = TOLERANCE * f64::from(smallest) * grid.scale;
    let glyphs = outlines.iter().map(|(path, at)| grid.rings(path, *at)).collect::<Result<Vec<_>>>()?;
    crossings::check(glyphs.iter().flatten())?;
    // Filled one by one, since fonts wind their outlines either way.
    let glyphs: Vec<_> = glyphs.iter().map(|rings| Region::within(rings, FillRule::NonZero)).collect();
    let model = extrude(&[Fill::of_text(Region::union(&glyphs))], &grid, &request.extrusion)?;
    let left_out =
        (!setter.missing.is_empty()).then(|| format!("{}, so that is left out", lacks(&setter.missing)));
    Ok(Loaded { model, clips: Vec::new(), warnings: left_out.into_iter().collect() })
}

/// Split at any kind of line break, with spaces for tabs and no other control characters.
fn lines_of(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\t', " ");
    let lines = text.trim().split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    lines.map(|line| line.trim_end().chars().filter(|character| !character.is_control()).collect()).collect()
}

fn size_of_line(request: &TextRequest, row: usize) -> f32 {
    request.line_sizes.get(row).copied().unwrap_or(1.0)
}

/// Each glyph's outline in its font's units, and where it goes.
fn outlines(lines: &[Line], fonts: &[Font], request: &TextRequest) -> Result<Vec<(Path, Transform)>> {
    let widths = lines.iter().enumerate().map(|(row, line)| line.width * size_of_line(request, row));
    let widest = widths.fold(0.0, f32::max);
    let indent = match request.align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    };
    let (mut outlines, mut verbs, mut baseline) = (Vec::new(), 0, 0.0);
    for (row, line) in lines.iter().enumerate() {
        let size = size_of_line(request, row);
        let start = Vec2::new(indent * (widest - line.width * size), -request.line_spacing * baseline);
        baseline += (1.0 - ASCENT) * size + ASCENT * size_of_line(request, row + 1);
        for glyph in &line.glyphs {
            let (face, mut pen) = (&fonts[glyph.font].face, Pen(PathBuilder::new()));
            let outline = face.outline_glyphs().get(glyph.id).ok_or(ShapeError::NotAFont)?;
            outline
                .draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen)
                .map_err(|_| ShapeError::NotAFont)?;
            verbs += pen.0.len() as u64;
            check_limit(verbs, MAX_POINTS, "points in its outlines")?;
            let (scale, at) = (size / f32::from(face.units_per_em()), start + glyph.origin * size);
            outlines.extend(
                pen.0.finish().map(|path| (path, Transform::from_row(scale, 0.0, 0.0, scale, at.x, at.y))),
            );
        }
    }
    Ok(outlines)
}

struct Pen(PathBuilder);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, via_x: f32, via_y: f32, x: f32, y: f32) {
        self.0.quad_to(via_x, via_y, x, y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.cubic_to(first_x, first_y, second_x, second_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
