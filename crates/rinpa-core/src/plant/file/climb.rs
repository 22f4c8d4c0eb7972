//! The `[climb]` section: how a climber takes to a host.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How it grows in a scene's `[vines]`. There its first axis follows the host, and shares are of the host's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Habit {
    /// The length of its first leaf, as a share. The whole plant is scaled to match.
    #[schemars(range(min = 0.002, max = 0.5))]
    pub leaf: f32,
    /// How much of a host its drifts cover at the usual `coverage`. At 0 it has no drifts, and its wood wanders everywhere.
    #[schemars(range(min = 0, max = 0.95))]
    pub drifts: f32,
    /// How much those keep to the top.
    #[schemars(range(min = 0, max = 1))]
    pub crown: f32,
    /// How far they swell out from the surface.
    #[schemars(range(min = 0, max = 2))]
    pub billow: f32,
    /// The radius of its oldest wood, as a share. The stouter it is, the fewer its roots.
    #[schemars(range(min = 0.0005, max = 0.04))]
    pub trunk: f32,
    /// How many stems are twisted together in that wood.
    #[schemars(range(min = 1, max = 4))]
    pub plies: u32,
    /// How much it winds on its way up.
    #[schemars(range(min = 0, max = 3))]
    pub twine: f32,
    /// How thickly young shoots creep out from its drifts.
    #[schemars(range(min = 0, max = 4))]
    pub shoots: f32,
    /// The share of those that end in a curl.
    #[schemars(range(min = 0, max = 1))]
    pub curls: f32,
    /// How thickly canes arch out from the surface.
    #[schemars(range(min = 0, max = 4))]
    pub canes: f32,
    /// How thickly runners creep over the ground.
    #[schemars(range(min = 0, max = 4))]
    pub runners: f32,
    /// Its own `vines.hang`.
    #[schemars(range(min = 0, max = 1))]
    pub hang: f32,
}

impl Default for Habit {
    fn default() -> Self {
        Self {
            leaf: 0.05,
            drifts: 0.3,
            crown: 0.0,
            billow: 1.0,
            trunk: 0.005,
            plies: 1,
            twine: 1.0,
            shoots: 1.0,
            curls: 0.0,
            canes: 0.0,
            runners: 1.0,
            hang: 0.5,
        }
    }
}
