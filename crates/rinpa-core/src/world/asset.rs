//! What a scene needs from outside. Core opens no files, so whoever grows a scene answers its requests.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::bloom::{Bloom, BloomRequest};
use crate::ground::GreyImage;
use crate::model::Model;
use crate::scene::{Align, ModelSource};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// Answered with an [`Asset::Model`].
    Model(ModelRequest),
    /// Answered with an [`Asset::Model`].
    Text(TextRequest),
    /// Answered with an [`Asset::Model`].
    Logo(LogoRequest),
    /// Answered with an [`Asset::Bloom`].
    Bloom(BloomRequest),
    /// An image file, answered with an [`Asset::Map`].
    Map(PathBuf),
    /// A palette's file, answered with an [`Asset::Text`].
    Palette(PathBuf),
    /// A plant's file, answered with an [`Asset::Text`]. In wasm, it may be a built-in plant's name.
    Plant(PathBuf),
}

/// A model file, and the pose to read it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelRequest {
    pub path: PathBuf,
    pub clip: Option<String>,
    pub time: f32,
    /// Nothing is set aside as a backdrop or a helper.
    pub keep_all: bool,
}

/// Words to set in a font and make solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TextRequest {
    pub text: String,
    pub font: FontSource,
    /// As in CSS.
    pub font_weight: u32,
    pub italic: bool,
    /// In ems.
    pub letter_spacing: f32,
    /// From baseline to baseline, in ems.
    pub line_spacing: f32,
    /// Multiplies the size of each line. Lines past the end of the list have 1.
    pub line_sizes: Vec<f32>,
    pub align: Align,
    pub extrusion: Extrusion,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FontSource {
    File(PathBuf),
    /// An installed family, or one of CSS's generic names such as `serif`.
    Family(String),
}

/// An SVG or a bitmap to make solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LogoRequest {
    pub path: PathBuf,
    pub extrusion: Extrusion,
    /// Its background is kept too.
    pub keep_all: bool,
}

/// How a flat drawing becomes a solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extrusion {
    /// As a share of the drawing's longer side. `None` suits it to the breadth of the strokes.
    pub depth: Option<f32>,
    /// Multiplies the breadth of the bevel.
    pub bevel: f32,
}

impl Default for Extrusion {
    fn default() -> Self {
        Self { depth: None, bevel: 1.0 }
    }
}

/// The answer to a [`Request`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Asset {
    Model(Model),
    Bloom(Box<Bloom>),
    Map(GreyImage),
    Text(String),
}

impl Request {
    /// A prop's model, as its file has it. `None` for a built-in one.
    pub(crate) fn of(source: &ModelSource) -> Option<Self> {
        let ModelSource::File(path) = source else { return None };
        let path = path.clone();
        Some(match source.is_logo() {
            true => Self::Logo(LogoRequest { path, extrusion: Extrusion::default(), keep_all: false }),
            false => Self::Model(ModelRequest { path, clip: None, time: 0.0, keep_all: true }),
        })
    }
}

impl FontSource {
    /// A name with a font's suffix or a folder in it is a file's.
    pub(crate) fn named(name: &str) -> Self {
        const SUFFIXES: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];
        match name.contains(['/', '\\']) || has_suffix(name, &SUFFIXES) {
            true => Self::File(name.into()),
            false => Self::Family(name.trim().into()),
        }
    }
}

pub(crate) fn has_suffix(name: &str, suffixes: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| suffixes.iter().any(|suffix| suffix.eq_ignore_ascii_case(own)))
}
