//! The `[[streams]]`, `[[mounds]]` and `[[rocks]]` sections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;

/// Water in one flat colour, with swirls that flow along it. Streams that meet, and a `flat` pond, join as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StreamSettings {
    /// The points that it winds through, as [x, z], in the way that it flows.
    #[schemars(length(max = 64))]
    #[schemars(extend("items" = {"type": "array", "items": {"type": "number", "minimum": -WORLD_REACH, "maximum": WORLD_REACH}, "minItems": 2, "maxItems": 2}))]
    pub path: Vec<[f64; 2]>,
    /// Its widths, spread evenly from the first point to the last. One number holds all along it.
    #[schemars(length(max = 64), inner(range(min = 0, max = 500)))]
    pub widths: Vec<f32>,
}

impl Default for StreamSettings {
    fn default() -> Self {
        Self { path: vec![[-1.0, -6.0], [1.5, -3.5], [-1.5, -1.0], [1.0, 3.0]], widths: vec![0.0, 0.8, 1.6] }
    }
}

/// A low green hill, which plants stand on. It is level under the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MoundSettings {
    /// Its middle, as [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// How far it reaches along its axis, and across it.
    #[schemars(inner(range(min = 0.001, max = 2000)))]
    pub radius: [f32; 2],
    /// Its height in the middle.
    #[schemars(range(min = 0, max = 500))]
    pub height: f32,
    /// Where its axis points: 0 is along x, and 90 along z.
    #[schemars(range(min = -360, max = 360))]
    pub angle: f32,
}

impl Default for MoundSettings {
    fn default() -> Self {
        Self { position: [0.0; 2], radius: [2.5, 1.4], height: 0.6, angle: 0.0 }
    }
}

/// A group of dark rocks: a tall one, with lower ones at its foot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RockSettings {
    /// Its middle, as [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// About how wide the group is, and how tall.
    #[schemars(inner(range(min = 0.001, max = 500)))]
    pub size: [f32; 2],
    /// Which way it is strung out: 0 is along x, and 90 along z.
    #[schemars(range(min = -360, max = 360))]
    pub angle: f32,
}

impl Default for RockSettings {
    fn default() -> Self {
        Self { position: [0.0; 2], size: [1.0, 0.55], angle: 0.0 }
    }
}
