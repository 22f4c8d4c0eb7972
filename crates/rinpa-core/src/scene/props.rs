//! The `[[props]]` sections.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ModelSource, Place, WORLD_REACH};
use crate::Color;

/// A plant, placed once or scattered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PropSettings {
    /// `false` leaves these plants out.
    pub enabled: bool,
    /// A built-in plant, such as `cherry`, or a plant's, a model's or a logo's file, relative to the scene file.
    pub model: ModelSource,
    /// The model is scaled to this height. Without it, the file's units are taken as metres.
    #[schemars(range(min = 0.01, max = 200))]
    pub height: Option<f32>,
    /// Multiplies its colours. Without it, a model with no colours takes the palette's bark and leaves.
    pub color: Option<Color>,
    /// Where it stands, or the middle of the scatter, as [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// Lets the composition place it, unless you give `position` or `scatter`: as one great `bough`, a `canopy` from above, a `grove`, `drifts` across the picture, on the water's `bank`, at the tree's `foot`, or `beside` the host.
    pub place: Option<Place>,
    /// Multiplies the size that the composition gives it, if it has no `height`.
    #[schemars(range(min = 0.1, max = 5))]
    pub scale: f32,
    /// Turns it anticlockwise, seen from above. Without it, scattered plants face every way.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: Option<f32>,
    /// How far a plant's crown stands from its foot, as [x, z]. It turns to suit, unless `rotation` is given.
    #[schemars(inner(range(min = -200, max = 200)))]
    pub lean: Option<[f32; 2]>,
    /// A plant that is placed once grows a bough to this point, as [x, y, z], with y from the ground at its foot.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub reach: Option<[f64; 3]>,
    /// How many. More than one needs `scatter` or `place`.
    #[schemars(range(min = 1, max = 100_000))]
    pub count: u32,
    /// Scatters them between these two distances from `position`, clear of the host.
    #[schemars(inner(range(min = 0, max = 2000)))]
    pub scatter: Option<[f32; 2]>,
    /// How much scattered plants differ in size, as a share of it.
    #[schemars(range(min = 0, max = 0.9))]
    pub variety: f32,
    /// How far the wind bends it, where 1 is as far as grass.
    #[schemars(range(min = 0, max = 1))]
    pub bend: f32,
    /// How far its leaves tremble in a wind of strength 1.
    #[schemars(range(min = 0, max = 1))]
    pub flutter: f32,
    pub masks: Masks,
}

impl Default for PropSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            model: ModelSource::Plant("tree".into()),
            height: None,
            color: None,
            position: [0.0; 2],
            place: None,
            scale: 1.0,
            rotation: None,
            lean: None,
            reach: None,
            count: 1,
            scatter: None,
            variety: 0.25,
            bend: 0.15,
            flutter: 0.06,
            masks: Masks::default(),
        }
    }
}

impl PropSettings {
    /// Its `place`, if it has been put nowhere else.
    pub(crate) fn arranged_as(&self) -> Option<Place> {
        self.place.filter(|_| self.position == [0.0; 2] && self.scatter.is_none())
    }
}

/// Which channels of the model's `COLOR_0` weigh its motion. A mesh without `COLOR_0` bends by height.
/// If no channel is named, `COLOR_0` is shown as colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Masks {
    /// How much each vertex follows the main bend.
    pub bend: MaskSource,
    /// How much it trembles.
    pub flutter: MaskSource,
    /// Its place in the tremble's cycle, so that branches move apart.
    pub phase: MaskSource,
}

impl Default for Masks {
    fn default() -> Self {
        Self { bend: MaskSource::R, flutter: MaskSource::G, phase: MaskSource::B }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MaskSource {
    R,
    G,
    B,
    A,
    Height,
    None,
}
