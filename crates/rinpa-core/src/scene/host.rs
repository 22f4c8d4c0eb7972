//! The `[host]` section, and the names of models.

use std::borrow::Cow;
use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt;
use std::path::PathBuf;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;
use crate::has_suffix;
use crate::math::Rotation;
use crate::plant::built_in_name;
use crate::{Color, Extrusion, FontSource, LogoRequest, ModelRequest, Request, TextRequest};

/// The most characters in a host's text.
pub const MAX_TEXT_CHARACTERS: usize = 500;

/// The model, words or logo that the garden grows round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HostSettings {
    /// `false` turns off a host that came from a preset.
    pub enabled: bool,
    /// A model's, a logo's or a plant's file, relative to the scene file, or `astronaut`, `lantern` or a built-in plant.
    pub model: ModelSource,
    /// Words to stand in place of `model`, up to 500 characters. They may run to several lines.
    pub text: Option<String>,
    /// An installed family's name, or a TTF, OTF, TTC, WOFF or WOFF2 file, relative to the scene file.
    #[schemars(extend("format" = "font"))]
    pub font: String,
    /// From thin at 100, through regular at 400, to black at 900. The nearest that the font has is taken.
    #[schemars(range(min = 1, max = 1000))]
    pub font_weight: u32,
    /// Takes the font's italic, if it has one.
    pub italic: bool,
    /// Room added between letters, as a share of the font's size.
    #[schemars(range(min = -0.3, max = 2))]
    pub letter_spacing: f32,
    /// From one line to the next, as a share of the font's size.
    #[schemars(range(min = 0.3, max = 4))]
    pub line_spacing: f32,
    /// Multiplies the size of each line, from the first. Lines past the end of the list have 1.
    #[schemars(length(max = 32), inner(range(min = 0.1, max = 10)))]
    pub line_sizes: Vec<f32>,
    /// How lines of unequal length are ranged.
    pub align: Align,
    /// Breaks a long phrase into lines, unless it has line breaks of its own.
    pub wrap: bool,
    /// How thick words or a logo are, from front to back. Without it, it follows the breadth of their strokes.
    #[schemars(range(min = 0.001, max = 200))]
    pub depth: Option<f32>,
    /// Multiplies the breadth of the bevel on their edges.
    #[schemars(range(min = 0, max = 3))]
    pub bevel: f32,
    /// The colour of words, or of the whole of a logo. It multiplies any other model's colours.
    pub color: Option<Color>,
    /// `false` ignores the colours on its vertices, for a file that keeps masks there.
    pub vertex_colors: bool,
    /// Keeps what is otherwise set aside: a backdrop, a far helper object, a logo's background.
    pub keep_all: bool,
    /// The model is scaled until its longest side is this long.
    #[schemars(range(min = 0.01, max = 200))]
    pub size: f32,
    /// Where its middle stands, as [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// The file's axis that points up. Without it, the format says, or else the way that the model rests.
    pub up: Option<Axis>,
    /// Turns it anticlockwise, seen from above.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: f32,
    /// How far its lowest point lies below the ground. Below 0 it floats.
    #[schemars(range(min = -200, max = 200))]
    pub sink: f32,
    /// Shading flows over folds gentler than this angle. At 0 it follows the file's normals.
    #[schemars(range(min = 0, max = 90))]
    pub smooth: f32,
    /// How far its own colours are thinned, as paint is. At 0 they are the file's. Words and logos are thinned far less. Without it, that is 0 for those, 0.7 for the astronaut or a plant, and otherwise 0.04.
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("x-live" = true))]
    pub pale: Option<f32>,
    /// How much the wash's ink soils it near the ground. Without it, that is 0.4, or 0 for words and logos.
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("x-live" = true))]
    pub dirt: Option<f32>,
    /// The animation clip to pose it from, by name or by index. Without one it keeps its file's pose.
    pub clip: Option<String>,
    /// The moment in that clip.
    #[schemars(range(min = 0, max = 86400))]
    pub time: f32,
    /// Plays `clip` over and over from `time`, or the file's first clip if none is named. What grows on it moves with it.
    #[schemars(extend("x-live" = true))]
    pub play: bool,
    /// Multiplies how fast it plays. Below 0 it plays backwards.
    #[schemars(range(min = -20, max = 20), extend("x-live" = true))]
    pub speed: f32,
    /// It travels this far over the ground each second, as [x, z], and parts the grass. In a loop it stays where it is.
    #[schemars(inner(range(min = -100, max = 100)), extend("x-live" = true))]
    pub velocity: [f64; 2],
    /// In `[[hosts]]`: it keeps its place beside the first host, as in their files, and needs no placing.
    pub attached: bool,
    /// Multiplies how thickly vines grow on it. At 0 it is kept bare.
    #[schemars(range(min = 0, max = 10))]
    pub weight: f32,
    /// Weights for its named parts, which `rinpa info` lists.
    #[schemars(length(max = 256))]
    pub parts: Vec<Part>,
}

impl Default for HostSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            model: ModelSource::Astronaut,
            text: None,
            font: "serif".into(),
            font_weight: 700,
            italic: false,
            letter_spacing: 0.0,
            line_spacing: 1.1,
            line_sizes: Vec::new(),
            align: Align::Center,
            wrap: true,
            depth: None,
            bevel: 1.0,
            color: None,
            vertex_colors: true,
            keep_all: false,
            size: 2.0,
            position: [0.0; 2],
            up: None,
            rotation: 0.0,
            sink: 0.0,
            smooth: 50.0,
            pale: None,
            dirt: None,
            clip: None,
            time: 0.0,
            play: false,
            speed: 1.0,
            velocity: [0.0; 2],
            attached: false,
            weight: 1.0,
            parts: Vec::new(),
        }
    }
}

impl HostSettings {
    /// `None` for a built-in model.
    #[doc(hidden)]
    pub fn request(&self) -> Option<Request> {
        let depth = self.depth.map(|depth| depth / self.size);
        let extrusion = Extrusion { depth, bevel: self.bevel };
        if let Some(text) = &self.text {
            return Some(Request::Text(TextRequest {
                text: if self.wrap { crate::host::sign::wrapped(text) } else { text.clone() },
                font: FontSource::named(&self.font),
                font_weight: self.font_weight,
                italic: self.italic,
                letter_spacing: self.letter_spacing,
                line_spacing: self.line_spacing,
                line_sizes: self.line_sizes.clone(),
                align: self.align,
                extrusion,
            }));
        }
        let ModelSource::File(path) = &self.model else { return None };
        let (path, keep_all) = (path.clone(), self.keep_all);
        Some(match self.model.is_logo() {
            true => Request::Logo(LogoRequest { path, extrusion, keep_all }),
            false => {
                Request::Model(ModelRequest { path, clip: self.clip.clone(), time: self.time, keep_all })
            }
        })
    }

    /// Whether it is words or a logo, of which each separate piece is a mesh.
    pub fn is_extruded(&self) -> bool {
        self.text.is_some() || self.model.is_logo()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Every mesh of a host that has one name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// In upper or lower case.
    pub name: String,
    /// Multiplies how thickly vines grow on it. At 0 it is kept bare.
    #[schemars(range(min = 0, max = 10))]
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Axis {
    /// The turn that takes it to +y.
    pub fn upright(self) -> Rotation {
        match self {
            Self::X => Rotation::from_rotation_z(FRAC_PI_2),
            Self::Y => Rotation::IDENTITY,
            Self::Z => Rotation::from_rotation_x(-FRAC_PI_2),
            Self::MinusX => Rotation::from_rotation_z(-FRAC_PI_2),
            Self::MinusY => Rotation::from_rotation_x(PI),
            Self::MinusZ => Rotation::from_rotation_x(FRAC_PI_2),
        }
    }
}

/// A model generated by Rinpa, or one in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
#[non_exhaustive]
pub enum ModelSource {
    Astronaut,
    /// A stone lantern.
    Lantern,
    /// A built-in plant's name, or the path of a plant's file.
    Plant(String),
    File(PathBuf),
}

impl ModelSource {
    pub(crate) fn plant(&self) -> Option<&str> {
        if let Self::Plant(name) = self { Some(name) } else { None }
    }

    pub(crate) fn is_logo(&self) -> bool {
        const SUFFIXES: [&str; 6] = ["svg", "svgz", "png", "jpg", "jpeg", "webp"];
        matches!(self, Self::File(path) if has_suffix(&path.to_string_lossy(), &SUFFIXES))
    }
}

impl From<String> for ModelSource {
    fn from(name: String) -> Self {
        match name.as_str() {
            "astronaut" => Self::Astronaut,
            "lantern" => Self::Lantern,
            _ if built_in_name(&name).is_some() || has_suffix(&name, &["toml"]) => Self::Plant(name),
            _ => Self::File(name.into()),
        }
    }
}

impl From<ModelSource> for String {
    fn from(source: ModelSource) -> Self {
        source.to_string()
    }
}

impl fmt::Display for ModelSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Astronaut => f.write_str("astronaut"),
            Self::Lantern => f.write_str("lantern"),
            Self::Plant(name) => f.write_str(name),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl JsonSchema for ModelSource {
    fn schema_name() -> Cow<'static, str> {
        "Model".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "model", "minLength": 1})
    }
}
