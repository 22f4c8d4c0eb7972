//! The `[moss]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// Moss on the hosts, where they face up and in their creases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MossSettings {
    /// `false` turns off moss that came from a preset.
    pub enabled: bool,
    /// From a few patches at 0.1 to every top and crease at 1.
    #[schemars(range(min = 0, max = 1))]
    pub coverage: f32,
    /// The colours of its rim, its body and its lights.
    pub colors: Option<[Color; 3]>,
}

impl Default for MossSettings {
    fn default() -> Self {
        Self { enabled: true, coverage: 0.5, colors: None }
    }
}
