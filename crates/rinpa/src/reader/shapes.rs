//! Answers requests for words and logos.

use rinpa_core::model::Model;
use rinpa_core::{FontSource, LogoRequest, TextRequest};
use rinpa_io::Loaded;
use rinpa_io::shapes::limits::{MAX_BITMAP_BYTES, MAX_FONT_BYTES, MAX_SVG_BYTES};
use rinpa_io::shapes::{Font, ShapeError, Style, read_bitmap, read_svg, read_text};

use super::Reader;
use crate::Error;

impl Reader<'_> {
    pub(super) fn words(&mut self, request: &TextRequest) -> Result<Model, Error> {
        let style = Style::of(request);
        let (name, font) = match &request.font {
            FontSource::File(path) => {
                (path.display().to_string(), Font::read(self.file(path, MAX_FONT_BYTES)?, style))
            }
            FontSource::Family(family) => {
                let (name, font) = self.fonts.named(family, style)?;
                (name, Ok(font))
            }
        };
        let loaded = font.and_then(|font| read_text(request, &font, Some(&self.fonts)));
        self.shape(name, loaded)
    }

    pub(super) fn logo(
        &mut self,
        LogoRequest { path, extrusion, keep_all, .. }: &LogoRequest,
    ) -> Result<Model, Error> {
        let is_svg = path
            .extension()
            .is_some_and(|suffix| ["svg", "svgz"].iter().any(|svg| suffix.eq_ignore_ascii_case(svg)));
        let loaded = match is_svg {
            true => read_svg(&self.file(path, MAX_SVG_BYTES)?, extrusion, *keep_all, Some(&self.fonts)),
            false => read_bitmap(&self.file(path, MAX_BITMAP_BYTES)?, extrusion, *keep_all),
        };
        self.shape(path.display().to_string(), loaded)
    }

    fn shape(&mut self, name: String, loaded: Result<Loaded, ShapeError>) -> Result<Model, Error> {
        self.fonts.take_files().into_iter().for_each(|file| self.note(file));
        let loaded = loaded.map_err(|cause| Error::Shape { name: name.clone(), cause })?;
        self.warn(&name, &loaded.warnings);
        Ok(loaded.model)
    }
}
