//! The `[composition]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Arranges a picture round the host, for the seed and the picture's shape. It also places each prop that has a `place`, a pond that is `arranged`, and the meadow's drifts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CompositionSettings {
    /// `false` turns off a composition that came from a preset, and leaves out what it would have placed.
    pub enabled: bool,
    /// Where the tree, the host and the water go. Without it, the seed chooses.
    pub scheme: Option<Scheme>,
    /// How far the ground is tipped up. A host that stands tall is seen from a little lower.
    #[schemars(range(min = 18, max = 60))]
    pub elevation: f32,
    /// Multiplies how much of the picture the host takes.
    #[schemars(range(min = 0.3, max = 1.6))]
    pub host_scale: f32,
    /// How many streams wind through it.
    #[schemars(range(max = 2))]
    pub streams: u32,
    /// How many green mounds it has. Without it, a model gets one to stand on.
    #[schemars(range(max = 4))]
    pub mounds: Option<u32>,
    /// How many groups of rocks.
    #[schemars(range(max = 12))]
    pub rocks: u32,
    /// Composes for this width over height alone. Without it, a picture of another shape is arranged afresh.
    #[schemars(range(min = 0.2, max = 5))]
    pub aspect: Option<f32>,
}

impl Default for CompositionSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            scheme: None,
            elevation: 24.0,
            host_scale: 1.0,
            streams: 0,
            mounds: None,
            rocks: 0,
            aspect: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scheme {
    Arch,
    Diagonal,
    Overhang,
    Shore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    Bough,
    Canopy,
    Grove,
    Drifts,
    Bank,
    Foot,
    Beside,
}
