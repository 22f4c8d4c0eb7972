//! Everything that can go wrong, in words for the person who must mend it.

use std::io;
use std::path::PathBuf;

use rinpa_core::GrowError;
use rinpa_core::scene::{SceneError, preset_names};
use rinpa_io::ModelError;
use rinpa_render::RenderError;

use crate::MAX_PICTURE_SIDE;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("there is no preset or file \"{0}\"; the presets are: {presets}", presets = preset_names().collect::<Vec<_>>().join(", "))]
    UnknownScene(String),
    #[error(
        "\"{0}\" is a plant, not a scene. Name it in a scene file, to stand one or to sow a field:\n\n    \
         [[props]]\n    model = {quoted}\n\n    [[flowers.species]]\n    base = {quoted}\n\n\
         or try it in a preset: still --set flowers.species.0.base={quoted}",
        quoted = toml::Value::from(.0.as_str())
    )]
    PlantAsScene(String),
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("{path}: {cause}")]
    Model { path: PathBuf, cause: ModelError },
    /// `name` is that of a logo or a font.
    #[cfg(feature = "shapes")]
    #[error("{name}: {cause}")]
    Shape { name: String, cause: crate::ShapeError },
    #[error("no font named \"{family}\" is installed; {}", suggest_fonts(near))]
    UnknownFont { family: String, near: Vec<String> },
    #[error(
        "no fonts are installed. Set `host.font` to a font file, or install one such as Debian's fonts-dejavu-core"
    )]
    NoFonts,
    #[error("{0}")]
    Grow(String),
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "no graphics adapter was found. Install a GPU driver, or a software one such as Debian's mesa-vulkan-drivers.\n{0}"
    )]
    NoAdapter(String),
    #[error("the GPU failed: {0}")]
    Gpu(String),
    #[error(transparent)]
    Terrain(#[from] crate::TerrainError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("a picture of {0}x{1} cannot be drawn: each side must be from 1 to {MAX_PICTURE_SIDE} pixels")]
    Size(u32, u32),
    #[error(transparent)]
    Export(#[from] crate::export::ExportError),
    #[error("the time must be a number of seconds, and {0} is not")]
    Time(f64),
}

fn suggest_fonts(near: &[String]) -> String {
    let quoted: Vec<_> = near.iter().map(|name| format!("\"{name}\"")).collect();
    format!("the nearest are {}. `font` may also name a font file", quoted.join(", "))
}

impl From<GrowError<Error>> for Error {
    fn from(error: GrowError<Error>) -> Self {
        match error {
            GrowError::Read(error) => error,
            GrowError::Scene(error) => Self::Scene(error),
            other => Self::Grow(other.to_string()),
        }
    }
}
