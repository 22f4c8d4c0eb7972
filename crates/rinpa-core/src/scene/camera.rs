//! The `[camera]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WORLD_REACH;

/// The point of view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CameraSettings {
    /// How it moves, by itself and under the mouse.
    pub mode: CameraMode,
    /// Where it starts, as [x, height above the ground, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 3],
    /// What it looks at, as [x, height above the ground, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub target: [f64; 3],
    /// The field of view across the picture's shorter side.
    #[schemars(range(min = 1, max = 120))]
    pub fov: f32,
    /// Nothing nearer than this is drawn.
    #[schemars(range(min = 0.001, max = 1000))]
    pub near: f32,
    /// Nothing farther than this is drawn.
    #[schemars(range(min = 0.1, max = 4000))]
    pub far: f32,
    /// The time for one turn round the target in orbit mode. 0 holds still; below 0 turns the other way.
    #[schemars(range(min = -86400, max = 86400))]
    pub orbit_period: f64,
    /// The camera and its target travel this far each second, as [x, z].
    #[schemars(inner(range(min = -1000, max = 1000)))]
    pub velocity: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CameraMode {
    Orbit,
    Walk,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            mode: CameraMode::Orbit,
            position: [0.0, 2.0, 5.5],
            target: [0.0, 0.9, 0.0],
            fov: 40.0,
            near: 0.1,
            far: 500.0,
            orbit_period: 0.0,
            velocity: [0.0; 2],
        }
    }
}
