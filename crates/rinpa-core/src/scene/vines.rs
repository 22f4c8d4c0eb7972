//! The `[vines]` section.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{MAX_STROKES, Region, SpeciesSettings, Stroke, WORLD_REACH};
use crate::Color;
use crate::plant::CLIMBERS;

/// Climbers that grow over the hosts from the ground. Their lengths follow the host's size, unless
/// `leaf_length` is given. A pair of numbers is a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VineSettings {
    /// `false` turns off vines that came from a preset.
    pub enabled: bool,
    /// A climber or a list of them: `ivy`, `wisteria`, `morning-glory`, `climbing-rose`, `tendril`, or a plant's file relative to the scene file. Without it, that is `tendril` on the astronaut or with `count`, `climbing-rose` on words and logos, and otherwise ivy and morning glory.
    pub plant: Option<Climbers>,
    /// From a few sprigs at 0.1 to overgrown at 1.
    #[schemars(range(min = 0, max = 1))]
    pub coverage: f32,
    /// How many tendrils, or shoots, are awake. Without it, it follows `coverage` and the host's area.
    #[schemars(range(max = crate::vines::MAX_TENDRILS))]
    pub count: Option<u32>,
    /// Multiplies their girth.
    #[schemars(range(min = 0.2, max = 4))]
    pub thickness: f32,
    /// Multiplies how far they stray from side to side.
    #[schemars(range(min = 0, max = 2))]
    pub wobble: f32,
    /// How far round a limb a tendril wraps.
    #[schemars(inner(range(min = 10, max = 720)))]
    pub wrap: [f32; 2],
    /// How high they climb, as a share of the host's height.
    #[schemars(range(min = 0, max = 1))]
    pub climb: f32,
    /// The widest gap between parts that they cross, as a share of the host's size. Without it, that is 0.15, or any gap in words and logos.
    #[schemars(range(min = 0, max = 1))]
    pub bridge: Option<f32>,
    /// Keeps them off what looks like a face, on the +z side of a figure or an animal, until `coverage` nears 1.
    pub bare_face: bool,
    /// About how many leaves each tendril has. It thins or thickens the leaves of drifts in proportion.
    #[schemars(range(min = 0, max = 12))]
    pub leaves: f32,
    /// Multiplies a leaf's size.
    #[schemars(range(min = 0.2, max = 4))]
    pub leaf_size: f32,
    /// The length of a leaf in metres, which shoots and flowers follow. Without it, it follows the host's size.
    #[schemars(range(min = 0.0005, max = 20))]
    pub leaf_length: Option<f32>,
    /// How much spills over tops, hangs from overhangs and swags across gaps. Without it, each climber has its own.
    #[schemars(range(min = 0, max = 1))]
    pub hang: Option<f32>,
    /// The share of tendrils that bear flowers. Other climbers flower in proportion.
    #[schemars(range(min = 0, max = 1))]
    pub flowers: f32,
    /// The colour of the wood. Without it, each climber has its own.
    pub color: Option<Color>,
    /// The colours of the deepest leaves and the palest.
    pub leaf_colors: Option<[Color; 2]>,
    pub life: VineLifeSettings,
    pub species: SpeciesSettings,
    /// Where they start. With none, they start wherever the host meets the ground.
    #[schemars(length(max = 64))]
    pub roots: Vec<Root>,
    /// Places that they keep out of. `host.parts` keeps them off a named part.
    #[schemars(length(max = 64))]
    pub bare: Vec<Region>,
    /// If there are any, the only places where they bear leaves. Their wood finds its way there from the ground.
    #[schemars(length(max = 64))]
    pub within: Vec<Region>,
    /// Which way tendrils run in a place. Elsewhere that is found from the skeleton or the shape.
    #[schemars(length(max = 64))]
    pub guides: Vec<GuideSettings>,
    /// What has been painted on the hosts, in order.
    #[schemars(length(max = MAX_STROKES))]
    pub strokes: Vec<Stroke>,
}

impl VineSettings {
    /// At these, a climber grows as its file says.
    pub(crate) const USUAL_COVERAGE: f32 = 0.55;
    pub(crate) const USUAL_LEAVES: f32 = 2.5;
    pub(crate) const USUAL_FLOWERS: f32 = 0.15;
}

impl Default for VineSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            plant: None,
            coverage: Self::USUAL_COVERAGE,
            count: None,
            thickness: 1.0,
            wobble: 1.0,
            wrap: [90.0, 150.0],
            climb: 1.0,
            bridge: None,
            bare_face: true,
            leaves: Self::USUAL_LEAVES,
            leaf_size: 1.0,
            leaf_length: None,
            hang: None,
            flowers: Self::USUAL_FLOWERS,
            color: None,
            leaf_colors: None,
            life: VineLifeSettings::default(),
            species: SpeciesSettings::default(),
            roots: Vec::new(),
            bare: Vec::new(),
            within: Vec::new(),
            guides: Vec::new(),
            strokes: Vec::new(),
        }
    }
}

/// The names of climbers. A file may give one without a list round it.
#[derive(Clone, Debug, PartialEq)]
pub struct Climbers(pub Vec<String>);

impl Serialize for Climbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [only] = &self.0[..] { only.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

impl<'a> Deserialize<'a> for Climbers {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let names = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        Ok(Self(names.iter().filter_map(Value::as_str).map(String::from).collect()))
    }
}

impl JsonSchema for Climbers {
    fn schema_name() -> Cow<'static, str> {
        "Climbers".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let name = json_schema!({"type": "string", "format": "plant", "examples": CLIMBERS});
        json_schema!({"anyOf": [name, {"type": "array", "minItems": 1, "maxItems": 5, "items": name}]})
    }
}

/// How long each stage of a vine's life lasts. A tendril then comes back by another route. Climbers that grow in drifts stay for good until one of these is changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VineLifeSettings {
    /// Out of sight.
    #[schemars(inner(range(min = 0, max = 600)))]
    pub rest: [f32; 2],
    /// One front runs from the ground to every tip.
    #[schemars(inner(range(min = 0.2, max = 600)))]
    pub grow: [f32; 2],
    /// Fully grown.
    #[schemars(inner(range(min = 0, max = 3600)))]
    pub hold: [f32; 2],
    /// The petals leave and the front runs back.
    #[schemars(inner(range(min = 0.2, max = 600)))]
    pub retract: [f32; 2],
}

impl Default for VineLifeSettings {
    fn default() -> Self {
        Self { rest: [2.0, 5.0], grow: [7.0, 12.0], hold: [30.0, 60.0], retract: [6.0, 9.0] }
    }
}

/// A place on the ground that vines creep from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Root {
    /// As [x, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
}

/// A capsule, which steers the tendrils that start inside it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuideSettings {
    /// `radial` wraps round its axis, and `planar` makes strokes along it.
    pub kind: GuideKind,
    /// One end of its axis, as [x, y, z].
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub from: [f64; 3],
    /// The other.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub to: [f64; 3],
    /// How far from the axis it reaches.
    #[schemars(range(min = 0, max = 500))]
    pub radius: f32,
    /// Multiplies how thickly tendrils start there.
    #[schemars(range(min = 0, max = 100))]
    pub weight: f32,
}

impl Default for GuideSettings {
    fn default() -> Self {
        Self { kind: GuideKind::Radial, from: [0.0; 3], to: [0.0, 1.0, 0.0], radius: 0.3, weight: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GuideKind {
    Radial,
    Planar,
}
