//! The `[[vines.strokes]]` sections: what an artist has painted on the host.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;
use crate::plant::CLIMBERS;

/// The most strokes in a scene.
pub const MAX_STROKES: usize = 1000;

/// The most points in one stroke.
pub const MAX_STROKE_POINTS: usize = 500;

/// One stroke of a brush. Each works on what the strokes before it have left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stroke {
    /// `vine` grows one along the stroke, `thicken` adds leaves and flowers under it, and `clear` takes away all that is there.
    pub brush: Brush,
    /// The climber that it grows. Without it, that is the first of `vines.plant`.
    #[schemars(extend("format" = "plant", "examples" = CLIMBERS))]
    pub plant: Option<String>,
    /// How far the brush reaches from the points.
    #[schemars(range(min = 0.0001, max = 100))]
    pub radius: f32,
    /// Places on or near the host, each as [x, y, z].
    #[schemars(length(max = MAX_STROKE_POINTS))]
    #[schemars(extend("items" = {"type": "array", "items": {"type": "number", "minimum": -WORLD_REACH, "maximum": WORLD_REACH}, "minItems": 3, "maxItems": 3}))]
    pub points: Vec<[f64; 3]>,
}

impl Default for Stroke {
    fn default() -> Self {
        Self { brush: Brush::Vine, plant: None, radius: 0.1, points: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Brush {
    Vine,
    Thicken,
    Clear,
}
