//! Plant files: lists of axes, leaves and flowers. The schema, the reference page and every error come from these types.

mod between;
mod climb;
mod organs;
mod read;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::between::Between;
pub use self::climb::Habit;
pub use self::organs::{AxisShape, FlowerShape, LeafOutline, LeafShape, Whorl, WhorlShape};
pub use self::read::MAX_ORGANS;
use crate::Color;

/// The newest version of the plant format that can be read.
const VERSION: u32 = 1;

/// A Rinpa plant. Lengths are in metres and angles in degrees.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub struct PlantFile {
    #[schemars(flatten)]
    pub heading: Heading,
    /// Stems, trunks, branches, twigs and roots. Each grows on the ground or on one that comes before it.
    #[schemars(rename = "axis", length(max = 12))]
    pub axes: Vec<Organ<AxisShape>>,
    /// Leaves, fronds, tufts of needles and plumes.
    #[schemars(rename = "leaf", length(max = 6))]
    pub leaves: Vec<Organ<LeafShape>>,
    /// Flowers, florets, buds and pods.
    #[schemars(rename = "flower", length(max = 4))]
    pub flowers: Vec<Flower>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Heading {
    /// The version of the plant format.
    #[schemars(range(min = 1, max = VERSION))]
    pub version: u32,
    /// What `rinpa plants` lists it as. Only a climber can be a `vines.plant`.
    pub kind: PlantKind,
    /// The seasons from when it comes up until it has died back, as [from, to]. Spring is 0 and winter 3, and it may run on past 4 to 0. Without it, it stands all year.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub in_season: Option<[f32; 2]>,
    pub field: FieldFit,
    pub climb: Habit,
}

impl Default for Heading {
    fn default() -> Self {
        Self {
            version: VERSION,
            kind: PlantKind::Flower,
            in_season: None,
            field: FieldFit::default(),
            climb: Habit::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PlantKind {
    Flower,
    Climber,
    Tree,
}

/// How it grows in a scene's `[flowers]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FieldFit {
    /// It is one upright stem under one head, and takes the field's own height, thickness, head size and leaf size.
    /// Any other plant keeps its proportions.
    pub stalk: bool,
    /// Multiplies the size of its heads.
    #[schemars(range(min = 0.1, max = 10))]
    pub size: f32,
    /// How far it bows aside, as a share of its height.
    #[schemars(range(min = 0, max = 0.5))]
    pub bow: f32,
}

impl Default for FieldFit {
    fn default() -> Self {
        Self { stalk: false, size: 1.0, bow: 0.04 }
    }
}

/// An axis or a leaf.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub struct Organ<Shape> {
    #[schemars(flatten)]
    pub place: Placement,
    #[schemars(flatten)]
    pub shape: Shape,
    #[schemars(flatten)]
    pub pigment: Pigment,
    #[schemars(flatten)]
    pub seasons: SeasonColors,
    /// The axes that `on` names.
    #[schemars(skip)]
    pub parents: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub struct Flower {
    #[schemars(flatten)]
    pub place: Placement,
    #[schemars(flatten)]
    pub shape: FlowerShape,
    /// Rings or spirals of petals, stamens or sepals. The first is the main one. Unless it says otherwise, a pair of
    /// numbers is for the outermost petal and the innermost, and lengths are only proportions.
    #[schemars(rename = "whorl", length(max = 6))]
    pub whorls: Vec<Whorl>,
    #[schemars(skip)]
    pub parents: Vec<usize>,
}

impl Flower {
    /// Whether it is one open ring of a few petals, which needs few triangles.
    pub(crate) fn is_plain(&self) -> bool {
        let (main, rest) = (&self.whorls[0].form, &self.whorls[1..]);
        main.petals <= 5
            && !self.whorls[0].shape.fused
            && main.curl[0].abs() < 90.0
            && rest.iter().all(|whorl| whorl.shape.stays)
    }
}

/// Where an organ grows, and which way it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Placement {
    /// The axes that it grows on, by name, with commas between. Without it, it grows from the ground.
    pub on: String,
    /// How many nodes bear it on each of them.
    pub count: Between<0, 2000>,
    /// The distance between nodes, in place of `count`.
    #[schemars(range(min = 0.001, max = 100))]
    pub spacing: Option<f32>,
    /// On a host, it also grows all over a climber's drifts, at least this far apart.
    #[schemars(range(min = 0.001, max = 100))]
    pub cover: Option<f32>,
    /// The stretch that has the nodes, from 0 at the axis's base to 1 at its tip.
    pub at: Between<0, 1>,
    /// From the ground, how far from the plant's middle it may come up.
    #[schemars(range(min = 0, max = 20))]
    pub scatter: f32,
    /// The share of nodes that bear it.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f32,
    /// How many at each node: 1 for alternate, 2 for opposite, and more for a cluster.
    pub per_node: Between<1, 400>,
    /// How those of one node spread: round the axis, in one plane, or evenly over `angle`.
    pub cluster: Cluster,
    /// The turn round the axis from each node to the next.
    #[schemars(range(min = -360, max = 360))]
    pub divergence: f32,
    /// Its angle from the axis, or from upright.
    pub angle: Between<0, 180>,
    /// Turns it towards the horizontal.
    #[schemars(range(min = 0, max = 1))]
    pub level: f32,
    /// Turns it upwards, or downwards below 0.
    #[schemars(range(min = -5, max = 5))]
    pub lift: f32,
    /// Turns it away from the plant's middle.
    #[schemars(range(min = 0, max = 5))]
    pub outward: f32,
    /// Multiplies its size at the first node, the middle one and the last.
    #[schemars(inner(range(min = 0.02, max = 4)))]
    pub sizes: [f32; 3],
    /// The length of a leaf's or a flower's own stalk.
    pub stalk: Between<0, 5>,
}

impl Placement {
    /// What `sizes` multiplies by, from 0 at the first node to 1 at the last.
    pub(crate) fn size_at(&self, rank: f32) -> f32 {
        super::outline::along_three(self.sizes, rank)
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            on: String::new(),
            count: Between([1.0; 2]),
            spacing: None,
            cover: None,
            at: Between([1.0; 2]),
            scatter: 0.0,
            chance: 1.0,
            per_node: Between([1.0; 2]),
            cluster: Cluster::Whorl,
            divergence: 137.5,
            angle: Between([0.0; 2]),
            level: 0.0,
            lift: 0.0,
            outward: 0.0,
            sizes: [1.0; 3],
            stalk: Between([0.0; 2]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cluster {
    Whorl,
    Fan,
    Dome,
}

/// How an organ is painted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pigment {
    /// From base to tip, or for an axis from dark to light.
    pub colors: Option<[Color; 3]>,
    /// Takes its colours from the scene's palette. With neither key, it is painted as the axis that it grows on.
    pub palette: Option<Role>,
    /// Multiplies what the sun does not reach.
    pub shade_tint: Option<Color>,
    /// The colour of its line.
    pub ink: Option<Color>,
    /// The weight of that line.
    #[schemars(range(min = 0, max = 2))]
    pub line: f32,
    /// How much its colours pool, wet into wet.
    #[schemars(range(min = 0, max = 1))]
    pub mottle: f32,
    /// The colour of a leaf's veins, of a petal's streak and spots, or of lichen.
    pub mark: Option<Color>,
    /// How far a streak runs up the middle of a petal, or how plainly bands cross an axis.
    #[schemars(range(min = 0, max = 1))]
    pub streak: f32,
    /// How thickly a petal is spotted, or an axis dotted with lichen.
    #[schemars(range(min = 0, max = 1))]
    pub spots: f32,
}

impl Default for Pigment {
    fn default() -> Self {
        let [shade_tint, ink, mark] = [None; 3];
        Self {
            colors: None,
            palette: None,
            shade_tint,
            ink,
            line: 1.0,
            mottle: 0.2,
            mark,
            streak: 0.0,
            spots: 0.0,
        }
    }
}

/// What takes the place of an organ's own colours in a scene with a `season`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SeasonColors {
    /// Its colours in spring, if they are not its own.
    pub spring: Option<[Color; 3]>,
    /// The same in summer.
    pub summer: Option<[Color; 3]>,
    /// The same in autumn.
    pub autumn: Option<[Color; 3]>,
    /// The same in winter. Without it, it keeps those of autumn.
    pub winter: Option<[Color; 3]>,
}

/// Colours that a palette gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Stem,
    Leaves,
    Bark,
    Tree,
    Shrub,
    Blossom,
    Reeds,
    Tendril,
    Ivy,
    Shoots,
    Rose,
    Dahlia,
    Plumeria,
}
