//! The `[pond]` section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{VarietyName, VarietySettings, WORLD_REACH};
use crate::Color;

/// Water, with koi, lily pads and lotuses. Places are [x, z] on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PondSettings {
    /// `false` turns off a pond that came from a preset.
    pub enabled: bool,
    /// `ink` has lines, pooled pigment and painted currents. `toon` has clean, flat colour. `flat` is one deep colour with swirls and no bank, as a stream is.
    pub style: PondStyle,
    /// Lets the composition place and shape it, unless you give `position`, `gap` or `outline`.
    pub arranged: bool,
    /// Its middle.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// Slides it towards the host or away, until this much ground lies between them.
    #[schemars(range(min = 0, max = 100))]
    pub gap: Option<f32>,
    /// About how far it reaches along x and z.
    #[schemars(inner(range(min = 0.5, max = 200)))]
    pub size: [f32; 2],
    /// How far its shore strays from an ellipse.
    #[schemars(range(min = 0, max = 1))]
    pub irregularity: f32,
    /// Points round its shore, as [x, z] from `position`, in place of `size` and `irregularity`.
    #[schemars(length(max = 256))]
    #[schemars(extend("items" = {"type": "array", "items": {"type": "number", "minimum": -100, "maximum": 100}, "minItems": 2, "maxItems": 2}))]
    pub outline: Vec<[f32; 2]>,
    /// How much the corners of `outline` are rounded.
    #[schemars(range(min = 0, max = 1))]
    pub rounding: f32,
    /// How far the ground dips to the water. At 0 it is full to the brim.
    #[schemars(range(min = 0, max = 2))]
    pub sink: f32,
    /// Its depth in the middle.
    #[schemars(range(min = 0.1, max = 10))]
    pub depth: f32,
    /// The share of its shore that is set with stones.
    #[schemars(range(min = 0, max = 1))]
    pub stones: f32,
    /// The share of its shore where reeds stand, starting on its -z side.
    #[schemars(range(min = 0, max = 1))]
    pub reeds: f32,
    /// The share of its shore where irises stand in the shallows.
    #[schemars(range(min = 0, max = 1))]
    pub irises: f32,
    /// How many petals of each shedding flower ride the wind, to float if they reach the water.
    #[schemars(range(min = 0, max = 8))]
    pub petals: f32,
    /// How many koi.
    #[schemars(range(max = 2000))]
    pub koi: u32,
    /// The shortest and longest koi, from nose to tail.
    #[schemars(inner(range(min = 0.05, max = 3)))]
    pub koi_length: [f32; 2],
    /// The slowest and fastest koi's cruising speed, in its own lengths a second.
    #[schemars(inner(range(min = 0.05, max = 3)))]
    pub koi_speed: [f32; 2],
    /// The most that the stiffest and the nimblest koi turn in a second.
    #[schemars(inner(range(min = 20, max = 360)))]
    pub koi_turn: [f32; 2],
    /// The shallowest and deepest that koi cruise, as shares of `depth`.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub koi_depth: [f32; 2],
    /// Koi keep within the picture of the scene's own camera, whatever its shape.
    pub keep_in_view: bool,
    /// How many lily pads. Those that find no room are left out.
    #[schemars(range(max = 50_000))]
    pub pads: u32,
    /// The radius of the smallest and the largest.
    #[schemars(inner(range(min = 0.01, max = 2)))]
    pub pad_radius: [f32; 2],
    /// How many lotuses. Those that find no room are left out.
    #[schemars(range(max = 50_000))]
    pub lotuses: u32,
    /// The radius of the smallest and the largest.
    #[schemars(inner(range(min = 0.01, max = 2)))]
    pub lotus_radius: [f32; 2],
    /// Pads and lotuses gather in this many rafts.
    #[schemars(range(min = 1, max = 2000))]
    pub rafts: u32,
    /// Where the first raft and the last lie, from the pond's middle at 0 to its shore at 1.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub raft_ring: [f32; 2],
    /// The farthest that a raft drifts downwind.
    #[schemars(range(min = 0, max = 2))]
    pub drift: f32,
    /// How far calm water shifts what lies beneath it, in pixels of a picture whose shorter side is 1080.
    #[schemars(range(min = 0, max = 8))]
    pub refraction: f32,
    /// How bright foam and rings are.
    #[schemars(range(min = 0, max = 1))]
    pub foam: f32,
    /// How plain the painted currents of the `ink` style are.
    #[schemars(range(min = 0, max = 1))]
    pub currents: f32,
    /// How plainly gusts streak the water.
    #[schemars(range(min = 0, max = 1))]
    pub ruffle: f32,
    /// The shallows and the deep.
    pub water_colors: Option<[Color; 2]>,
    /// The colour of foam, rings and currents.
    pub foam_color: Option<Color>,
    /// The darkest lily pad and the palest.
    pub pad_colors: Option<[Color; 2]>,
    /// A lotus petal's base and tip, and the flower's heart.
    pub lotus_colors: Option<[Color; 3]>,
    /// The colour of the stones.
    pub stone_color: Option<Color>,
    /// The colour of a treat.
    pub treat_color: Option<Color>,
    /// The kinds of koi, dealt out in turn by their weights. Without any, there are the six built-in ones.
    #[schemars(length(max = 64))]
    pub varieties: Vec<VarietySettings>,
    /// Holds the first koi in these places until time 0.
    #[schemars(length(max = 2000))]
    pub starts: Vec<KoiStart>,
    /// Treats that fall by themselves.
    #[schemars(length(max = 10_000))]
    pub treats: Vec<TreatCue>,
    /// A pointer that moves by itself, straight from each of these to the next.
    #[schemars(length(max = 10_000))]
    pub pointer: Vec<PointerCue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PondStyle {
    Ink,
    Toon,
    Flat,
}

impl Default for PondSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            style: PondStyle::Ink,
            arranged: false,
            position: [0.0; 2],
            gap: None,
            size: [5.2, 4.4],
            irregularity: 0.7,
            outline: Vec::new(),
            rounding: 1.0,
            sink: 0.0,
            depth: 0.7,
            stones: 0.55,
            reeds: 0.0,
            irises: 0.0,
            petals: 1.0,
            koi: 9,
            koi_length: [0.46, 0.68],
            koi_speed: [0.5, 0.75],
            koi_turn: [75.0, 126.0],
            koi_depth: [0.18, 0.68],
            keep_in_view: false,
            pads: 48,
            pad_radius: [0.055, 0.17],
            lotuses: 6,
            lotus_radius: [0.1, 0.135],
            rafts: 5,
            raft_ring: [0.35, 0.75],
            drift: 0.15,
            refraction: 2.0,
            foam: 0.26,
            currents: 0.5,
            ruffle: 0.0,
            water_colors: None,
            foam_color: None,
            pad_colors: None,
            lotus_colors: None,
            stone_color: None,
            treat_color: None,
            varieties: Vec::new(),
            starts: Vec::new(),
            treats: Vec::new(),
            pointer: Vec::new(),
        }
    }
}

impl PondSettings {
    /// Whether it is `arranged`, and has been put nowhere else.
    pub(crate) fn is_arranged(&self) -> bool {
        self.arranged && self.position == [0.0; 2] && self.gap.is_none() && self.outline.is_empty()
    }

    pub(crate) fn varieties_or_built_in(&self) -> Vec<VarietySettings> {
        use VarietyName::*;
        let weights = [(Kohaku, 3.0), (Sanke, 2.0), (Showa, 1.0), (Ogon, 1.0), (Tancho, 1.0), (Asagi, 1.0)];
        let built_in = weights.map(|(base, weight)| VarietySettings { base, weight, ..Default::default() });
        if self.varieties.is_empty() { built_in.into() } else { self.varieties.clone() }
    }
}

/// The latest time in a script.
const DAY: f64 = 86_400.0;

/// Where a koi is at time 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct KoiStart {
    /// The place of its middle.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// Where it faces: 0 is towards +x, and 90 towards +z.
    #[schemars(range(min = -360, max = 360))]
    pub heading: f32,
}

/// A treat in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TreatCue {
    /// When it meets the water.
    #[schemars(range(min = 0, max = DAY))]
    pub time: f64,
    /// Where. One that misses the water is lost.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
}

/// A moment of the pointer in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PointerCue {
    /// When it is here.
    #[schemars(range(min = 0, max = DAY))]
    pub time: f64,
    /// Where it is.
    #[schemars(inner(range(min = -WORLD_REACH, max = WORLD_REACH)))]
    pub position: [f64; 2],
    /// Whether it pokes the water then, which startles koi and rocks plants.
    pub poke: bool,
}
