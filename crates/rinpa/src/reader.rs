//! Answers a scene's requests from the file system.

use std::io;
use std::path::{Path, PathBuf};

use rinpa_core::bloom::{Bloom, BloomRequest};
use rinpa_core::model::Model;
use rinpa_core::{FontSource, GreyImage, LogoRequest, ModelRequest, TextRequest};
use rinpa_io::blooms::read_bloom;
use rinpa_io::limits::MAX_FILE_BYTES;
use rinpa_io::shapes::limits::{MAX_BITMAP_BYTES, MAX_FONT_BYTES, MAX_SVG_BYTES};
use rinpa_io::shapes::{Font, ShapeError, Style, read_bitmap, read_svg, read_text};
use rinpa_io::{Loaded, Pose, find_subject, read_map, read_model};

use crate::Error;
use crate::files::{SideFolder, read_limited, survey_model};
use crate::fonts::SystemFonts;

#[derive(Default)]
pub(crate) struct Reader {
    /// The scene's `assets`.
    pub assets: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Those that were read, or sought.
    pub files: Vec<PathBuf>,
    pub fonts: SystemFonts,
}

impl Reader {
    pub fn model(&mut self, request: &ModelRequest) -> Result<Loaded, Error> {
        let (path, pose) = (&request.path, Pose { clip: request.clip.clone(), time: request.time });
        survey_model(path)?;
        let (name, bytes) = (path.to_string_lossy(), self.file(path, MAX_FILE_BYTES)?);
        let mut loaded =
            read_model(&name, &bytes, &pose, &mut self.side_files(SideFolder::of(path, &self.assets)))
                .map_err(|cause| Error::Model { path: path.clone(), cause })?;
        drop(bytes);
        find_subject(&mut loaded, &name, request.keep_all);
        self.warn(&name, &loaded.warnings);
        Ok(loaded)
    }

    pub fn bloom(&mut self, request: &BloomRequest) -> Result<Bloom, Error> {
        let path = &request.path;
        let bytes = self.file(path, MAX_FILE_BYTES)?;
        let loaded =
            read_bloom(request, &bytes, &mut self.side_files(SideFolder::of_bloom(path, &self.assets)))
                .map_err(|cause| Error::Model { path: path.clone(), cause })?;
        self.warn(&path.to_string_lossy(), &loaded.warnings);
        Ok(loaded.bloom)
    }

    pub fn map(&mut self, path: &Path) -> Result<GreyImage, Error> {
        read_map(&self.file(path, MAX_FILE_BYTES)?).map_err(|cause| Error::Model { path: path.into(), cause })
    }

    pub fn text(&mut self, request: &TextRequest) -> Result<Model, Error> {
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

    pub fn logo(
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
        let loaded = loaded.map_err(|cause| Error::Shape { name: name.clone(), cause })?;
        self.warn(&name, &loaded.warnings);
        Ok(loaded.model)
    }

    fn file(&mut self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        self.files.push(path.into());
        read_limited(path, limit).map_err(|cause| Error::Read { path: path.into(), cause })
    }

    fn side_files<'a>(&'a mut self, mut folder: SideFolder<'a>) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
        move |name| {
            let file = folder.locate(name);
            self.files.push(file.clone());
            read_limited(&folder.admit(&file)?, MAX_FILE_BYTES)
        }
    }

    pub fn warn(&mut self, name: &str, warnings: &[String]) {
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
    }
}
