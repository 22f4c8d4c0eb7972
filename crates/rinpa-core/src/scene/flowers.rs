//! The `[flowers]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SpeciesSettings, WORLD_REACH};
use crate::Color;

/// A field of flowers that grow, bloom, shed and come up again elsewhere. A pair of numbers is a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FlowerSettings {
    /// `false` turns off flowers that came from a preset.
    pub enabled: bool,
    /// How many plants, in every stage of life.
    #[schemars(range(min = 0, max = 50_000))]
    pub count: u32,
    /// Multiplies every length here but the anchors'. Without it, it follows the host's size and height.
    #[schemars(range(min = 0.005, max = 100))]
    pub scale: Option<f32>,
    /// A stem's length. Most are near the least, with a few spires.
    #[schemars(inner(range(min = 0.02, max = 4)))]
    pub height: [f32; 2],
    /// A stem's radius.
    #[schemars(inner(range(min = 0.0005, max = 0.1)))]
    pub thickness: [f32; 2],
    /// The width of an open head. Thick stems carry big ones.
    #[schemars(inner(range(min = 0.01, max = 2)))]
    pub head_size: [f32; 2],
    /// How far a stem leans away from the host.
    #[schemars(inner(range(min = 0, max = 60)))]
    pub lean: [f32; 2],
    /// How far a head nods beyond that.
    #[schemars(inner(range(min = 0, max = 90)))]
    pub nod: [f32; 2],
    /// Leaves on a stem. A plant that is not one stalk has its own, multiplied by a third of this.
    #[schemars(range(max = 8))]
    pub leaves: u32,
    /// A leaf's length.
    #[schemars(range(min = 0.01, max = 2))]
    pub leaf_size: f32,
    /// How far the wind bends a stem, where 1 is as far as grass.
    #[schemars(range(min = 0, max = 1))]
    pub sway: f32,
    /// The ground that each plant is given when anchors are found, in square metres.
    #[schemars(range(min = 0.0001, max = 4))]
    pub room: f32,
    /// Plants that gather round one heart.
    #[schemars(range(min = 1, max = 1000))]
    pub plants_per_heart: u32,
    /// How far a heart wanders.
    #[schemars(range(min = 0, max = 10))]
    pub wander: f32,
    /// How far from its heart a plant comes up.
    #[schemars(inner(range(min = 0, max = 10)))]
    pub hop: [f32; 2],
    /// How far noise bends the anchors' ellipses, as a share of their size.
    #[schemars(range(min = 0, max = 2))]
    pub warp: f32,
    /// About how much of the field is left as bare patches.
    #[schemars(range(min = 0, max = 0.9))]
    pub bare: f32,
    /// The least gap between a plant and the host.
    #[schemars(range(min = 0, max = 2))]
    pub clearance: f32,
    /// The colour of stems and leaves.
    pub stem_color: Option<Color>,
    /// The colour of their lines.
    pub stem_ink: Option<Color>,
    pub life: LifeSettings,
    pub shed: ShedSettings,
    /// The kinds that grow, mixed by weight.
    #[schemars(length(max = 16))]
    pub species: Vec<SpeciesSettings>,
    /// Where flowers gather. With none, they are found from where the host meets the ground.
    #[schemars(length(max = 64))]
    pub anchors: Vec<Anchor>,
}

impl FlowerSettings {
    /// The species that have any plants, each with its place in the list.
    pub(crate) fn growing(&self) -> impl Iterator<Item = (usize, &SpeciesSettings)> {
        (0..).zip(&self.species).filter(|(_, species)| species.weight > 0.0)
    }
}

impl Default for FlowerSettings {
    fn default() -> Self {
        let species = |base: &str, weight| SpeciesSettings {
            base: Some(base.into()),
            weight,
            ..SpeciesSettings::default()
        };
        Self {
            enabled: true,
            count: 150,
            scale: None,
            height: [0.3, 1.0],
            thickness: [0.003, 0.0058],
            head_size: [0.165, 0.3],
            lean: [5.0, 18.0],
            nod: [4.0, 32.0],
            leaves: 3,
            leaf_size: 0.15,
            sway: 0.22,
            room: 0.02,
            plants_per_heart: 7,
            wander: 0.2,
            hop: [0.06, 0.28],
            warp: 0.5,
            bare: 0.2,
            clearance: 0.04,
            stem_color: None,
            stem_ink: None,
            life: LifeSettings::default(),
            shed: ShedSettings::default(),
            species: vec![species("rose", 3.0), species("dahlia", 1.0)],
            anchors: Vec::new(),
        }
    }
}

/// How long each stage of a plant's life lasts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LifeSettings {
    /// Out of sight.
    #[schemars(inner(range(min = 0, max = 600)))]
    pub delay: [f32; 2],
    /// The stem rises and the bud begins to open.
    #[schemars(inner(range(min = 0.2, max = 600)))]
    pub grow: [f32; 2],
    /// In flower.
    #[schemars(inner(range(min = 0, max = 3600)))]
    pub keep: [f32; 2],
    /// The petals leave and the stem sinks.
    #[schemars(inner(range(min = 0.2, max = 600)))]
    pub die: [f32; 2],
    /// How far apart plants are in their lives. At 0, every one is in full flower at time 0.
    #[schemars(range(min = 0, max = 1))]
    pub stagger: f32,
}

impl Default for LifeSettings {
    fn default() -> Self {
        Self { delay: [0.2, 1.2], grow: [5.0, 10.0], keep: [20.0, 32.0], die: [8.0, 10.0], stagger: 1.0 }
    }
}

/// How petals leave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShedSettings {
    /// How far they rise before they settle, in stem lengths. Below 0 they drop at once.
    #[schemars(range(min = -1, max = 5))]
    pub rise: f32,
    /// How far they fan out, in stem lengths.
    #[schemars(range(min = 0, max = 5))]
    pub spread: f32,
    /// How far apart in time they let go. At 0 they leave together.
    #[schemars(range(min = 0, max = 0.9))]
    pub stagger: f32,
}

impl Default for ShedSettings {
    fn default() -> Self {
        Self { rise: 1.2, spread: 0.6, stagger: 0.68 }
    }
}

/// An ellipse in which flowers gather, thickest at its middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Anchor {
    /// A part of a host to lie under and along. `position` and `angle` are then counted from that part's own.
    pub part: Option<String>,
    /// Its middle, as [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// How far it reaches along its axis, and across it.
    #[schemars(inner(range(min = 0.001, max = 500)))]
    pub radius: [f32; 2],
    /// Where its axis points: 0 is along x, and 90 along z.
    #[schemars(range(min = -360, max = 360))]
    pub angle: f32,
    /// Its share of the plants, against the other anchors'.
    #[schemars(range(min = 0.001, max = 1000))]
    pub weight: f32,
}

impl Default for Anchor {
    fn default() -> Self {
        Self { part: None, position: [0.0; 2], radius: [0.8, 0.5], angle: 0.0, weight: 1.0 }
    }
}
