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
    #[schemars(extend("x-live" = true))]
    pub mode: CameraMode,
    /// Where it starts, as [x, height above the ground, z]. Without it, it frames the host, flowers and pond.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    #[schemars(extend("x-live" = true))]
    pub position: Option<[f64; 3]>,
    /// What it looks at, as [x, height above the ground, z]. Without it, it looks at their middle.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    #[schemars(extend("x-live" = true))]
    pub target: Option<[f64; 3]>,
    /// The side that it frames them from: 0 is +x, and 90 is +z. Without it, that is the side that tells most of the host, which for most is 74. A composition is arranged again for it.
    #[schemars(range(min = -360, max = 360))]
    #[schemars(extend("x-live" = true))]
    pub azimuth: Option<f32>,
    /// How far above them it is then. Without it, that is 16 for a host that stands, 36 for one that lies, and 12 for words.
    #[schemars(range(min = 0, max = 90))]
    #[schemars(extend("x-live" = true))]
    pub elevation: Option<f32>,
    /// How much of the picture they then fill.
    #[schemars(range(min = 0.1, max = 4))]
    #[schemars(extend("x-live" = true))]
    pub fill: f32,
    /// It then looks up by this much, to show more of what lies behind them.
    #[schemars(range(min = -45, max = 45))]
    #[schemars(extend("x-live" = true))]
    pub tilt: f32,
    /// In a picture no wider than it is tall, it frames them from this much further round and higher up.
    #[schemars(inner(range(min = -180, max = 180)))]
    #[schemars(extend("x-live" = true))]
    pub tall_turn: [f32; 2],
    /// The field of view.
    #[schemars(range(min = 1, max = 120))]
    #[schemars(extend("x-live" = true))]
    pub fov: f32,
    /// What `fov` spans. Across the diagonal, every shape of picture shows a part of the same circle.
    #[schemars(extend("x-live" = true))]
    pub fov_across: FovAcross,
    /// Nothing nearer than this is drawn. Without `position`, it gives way to a very small host.
    #[schemars(range(min = 0.001, max = 1000))]
    #[schemars(extend("x-live" = true))]
    pub near: f32,
    /// Nothing farther than this is drawn. Without `position`, it gives way to a very large host.
    #[schemars(range(min = 0.1, max = 4000))]
    #[schemars(extend("x-live" = true))]
    pub far: f32,
    /// The time for one turn round the target in orbit mode. 0 holds still; below 0 turns the other way.
    #[schemars(range(min = -86400, max = 86400))]
    #[schemars(extend("x-live" = true))]
    pub orbit_period: f64,
    /// It swings this far to each side instead of turning round. 0 turns. Without it, it swings by 4 in a composition, and by 18 before words or a logo.
    #[schemars(range(min = 0, max = 180))]
    #[schemars(extend("x-live" = true))]
    pub swing: Option<f64>,
    /// How far it draws back, twice in each turn, as a share of its distance.
    #[schemars(range(min = 0, max = 2))]
    #[schemars(extend("x-live" = true))]
    pub breath: f64,
    /// How far it rises, three times in each turn, as a share of its distance.
    #[schemars(range(min = 0, max = 2))]
    #[schemars(extend("x-live" = true))]
    pub rise: f64,
    /// The camera and its target travel this far each second, as [x, z].
    #[schemars(inner(range(min = -1000, max = 1000)))]
    #[schemars(extend("x-live" = true))]
    pub velocity: [f64; 2],
    /// It also travels with the host.
    #[schemars(extend("x-live" = true))]
    pub follow: bool,
    /// Where the host is in the picture, as shares of it from its top left. The lens shifts, so the view of it is the same.
    #[schemars(inner(range(min = 0.1, max = 0.9)))]
    pub subject: Option<[f32; 2]>,
    /// A part of the picture to leave bare, as [left, top, right, bottom] in shares of it.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub keep_clear: Option<[f32; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CameraMode {
    Orbit,
    Walk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FovAcross {
    Shorter,
    Diagonal,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            mode: CameraMode::Orbit,
            position: None,
            target: None,
            azimuth: None,
            elevation: None,
            fill: 0.88,
            tilt: 0.0,
            tall_turn: [0.0; 2],
            fov: 40.0,
            fov_across: FovAcross::Shorter,
            near: 0.1,
            far: 500.0,
            orbit_period: 0.0,
            swing: None,
            breath: 0.0,
            rise: 0.0,
            velocity: [0.0; 2],
            follow: false,
            subject: None,
            keep_clear: None,
        }
    }
}
