//! The `[sky]` and `[mount]` sections, which are painted on the picture and not in the garden.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// The most characters in a seal.
pub const MAX_SEAL_CHARACTERS: usize = 4;

/// What lies behind the garden, and the clouds before it. Places are shares of the picture, from its top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SkySettings {
    /// How strong a wash is at the top. It thins to nothing at the horizon.
    #[schemars(range(min = 0, max = 1))]
    pub wash: f32,
    /// The colour of that wash.
    pub color: Option<Color>,
    /// How far down the sky reaches. Without it, it reaches the true horizon, or 0.42 if that is out of the picture.
    #[schemars(range(min = 0.05, max = 1))]
    pub horizon: Option<f32>,
    /// How many far ridges stand on the horizon.
    #[schemars(range(max = 4))]
    pub ridges: u32,
    /// The colour of the nearest.
    pub ridge_color: Option<Color>,
    /// The middle of a full moon, as [x, y].
    #[schemars(inner(range(min = -0.5, max = 1.5)))]
    pub moon: Option<[f32; 2]>,
    /// Its width, as a share of the picture's shorter side.
    #[schemars(range(min = 0.01, max = 2))]
    pub moon_size: f32,
    /// Its colour.
    pub moon_color: Option<Color>,
    /// How far bands of cloud reach in from the picture's edges. They hide all but the host.
    #[schemars(range(min = 0, max = 1))]
    pub clouds: f32,
    /// How thickly gold dust is sprinkled.
    #[schemars(range(min = 0, max = 1))]
    pub dust: f32,
}

impl Default for SkySettings {
    fn default() -> Self {
        Self {
            wash: 0.0,
            color: None,
            horizon: None,
            ridges: 0,
            ridge_color: None,
            moon: None,
            moon_size: 0.26,
            moon_color: None,
            clouds: 0.0,
            dust: 0.0,
        }
    }
}

/// How the picture is mounted and signed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MountSettings {
    /// How plainly it is folded into panels, of which a wide picture has six.
    #[schemars(range(min = 0, max = 1), extend("x-live" = true))]
    pub folds: f32,
    /// The width of a brocade border in a lacquer frame, as a share of the picture's shorter side.
    #[schemars(range(min = 0, max = 0.12), extend("x-live" = true))]
    pub border: f32,
    /// The brocade's colour.
    pub border_color: Option<Color>,
    /// Up to four characters, such as initials, to stamp in a red seal.
    pub seal: Option<String>,
    /// Their font, as `host.font` is given.
    #[schemars(extend("format" = "font"))]
    pub font: String,
}

impl Default for MountSettings {
    fn default() -> Self {
        Self { folds: 0.0, border: 0.0, border_color: None, seal: None, font: "serif".into() }
    }
}
