//! Places to keep bare, or to grow in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;

/// A ball; or with `size`, a box; or with `normal`, everything on one side of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// Its middle, or a point of its plane, as [x, y, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub center: [f64; 3],
    /// How far a ball reaches.
    #[schemars(range(min = 0, max = 500))]
    pub radius: f32,
    /// A box's width, height and depth.
    #[schemars(inner(range(min = 0, max = 1000)))]
    pub size: Option<[f32; 3]>,
    /// Turns a box anticlockwise, seen from above.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: f32,
    /// Points from the plane into the region.
    #[schemars(inner(range(min = -1000, max = 1000)))]
    pub normal: Option<[f32; 3]>,
    /// The breadth of its edge, over which plants thin out. That lies outside a bare region, and inside one to grow in. Without it, it is a twentieth of the host's size.
    #[schemars(range(min = 0, max = 500))]
    pub soft: Option<f32>,
}

impl Default for Region {
    fn default() -> Self {
        Self { center: [0.0; 3], radius: 0.25, size: None, rotation: 0.0, normal: None, soft: None }
    }
}
