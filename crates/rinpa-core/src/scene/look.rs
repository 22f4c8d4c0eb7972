//! The `[look]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// How every layer is painted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookSettings {
    /// Gives every colour that is not set by its own key.
    pub palette: PaletteName,
    /// The colour behind everything, and of the mist.
    pub background: Option<Color>,
    /// Whether the sun lights anything. Without it, surfaces show their own flat colours.
    pub lit: bool,
    /// Multiplies whatever the sun does not reach.
    pub shade_tint: Option<Color>,
    /// Multiplies whatever the sun reaches.
    pub light_tint: Option<Color>,
    /// The distance beyond the camera's target at which mist hides half of a colour. 0 is clear air.
    #[schemars(range(min = 0, max = 4000))]
    pub mist: f32,
    /// Smooths edges with four samples a pixel.
    pub antialias: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PaletteName {
    Silk,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            palette: PaletteName::Silk,
            background: None,
            lit: true,
            shade_tint: None,
            light_tint: None,
            mist: 40.0,
            antialias: true,
        }
    }
}
