//! The keys that shape each kind of organ.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Between, Pigment};
use crate::scene::species::Form;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AxisShape {
    /// What other organs call it in `on`.
    pub name: String,
    /// Its length. On an axis that `sizes` has shortened, it is shorter too.
    pub length: Between<0, 100>,
    /// Its radius where it starts, if the axis that bears it is thick enough.
    #[schemars(range(min = 0.0001, max = 5))]
    pub radius: f32,
    /// Its radius at the tip, as a share of that.
    #[schemars(range(min = 0, max = 4))]
    pub taper: f32,
    /// How much thicker it is towards its base.
    #[schemars(range(min = 0, max = 4))]
    pub flare: f32,
    /// How much it swells where it leaves the ground or another axis.
    #[schemars(range(min = 0, max = 4))]
    pub collar: f32,
    /// How many pieces it can bend in.
    #[schemars(range(min = 1, max = 48))]
    pub segments: u32,
    /// How far it winds from its course.
    #[schemars(range(min = 0, max = 90))]
    pub wander: f32,
    /// How sharply it zigzags there.
    #[schemars(range(min = 0, max = 90))]
    pub kink: f32,
    /// How far it turns downwards along its length. Below 0 it rises.
    pub droop: Between<-360, 720>,
    /// How far it bows, or winds, just before its tip.
    pub nod: Between<0, 900>,
    /// How lumpy it is.
    #[schemars(range(min = 0, max = 1))]
    pub knots: f32,
    /// How plainly a ring marks the end of each piece.
    #[schemars(range(min = 0, max = 1))]
    pub joints: f32,
    /// How far the wind bends it, as a share of its length.
    #[schemars(range(min = 0, max = 1))]
    pub flex: f32,
}

impl Default for AxisShape {
    fn default() -> Self {
        Self {
            name: String::new(),
            length: Between([0.5; 2]),
            radius: 0.004,
            taper: 0.6,
            flare: 0.0,
            collar: 0.0,
            segments: 4,
            wander: 0.0,
            kink: 0.0,
            droop: Between([0.0; 2]),
            nod: Between([0.0; 2]),
            knots: 0.0,
            joints: 0.0,
            flex: 0.08,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LeafShape {
    /// Its length.
    pub length: Between<0, 20>,
    /// One blade, lobes that spread from one point, or leaflets along a midrib. Wide lobes merge, and thin ones are needles.
    pub outline: LeafOutline,
    /// How many lobes or leaflets.
    #[schemars(range(min = 1, max = 99))]
    pub lobes: u32,
    /// The angle between the outermost lobes, or between two opposite leaflets.
    #[schemars(range(min = 0, max = 360))]
    pub fan: f32,
    /// The length of the lobes nearest the base, those between, and those at the tip, as shares of the leaf's.
    #[schemars(inner(range(min = 0.01, max = 1)))]
    pub lobe_lengths: [f32; 3],
    /// The width of the blade, or of each lobe, as a share of its length.
    #[schemars(range(min = 0.004, max = 1.5))]
    pub width: f32,
    /// How far along it is widest.
    #[schemars(range(min = 0.1, max = 0.9))]
    pub widest: f32,
    /// Its width at the base, as a share of the greatest.
    #[schemars(range(min = 0, max = 1))]
    pub claw: f32,
    /// Its tip, from round at 0, through sharp at 1, to drawn out at 3.
    #[schemars(range(min = 0, max = 3))]
    pub point: f32,
    /// How deeply its edge is toothed.
    #[schemars(range(min = 0, max = 1))]
    pub teeth: f32,
    /// Teeth along each side.
    #[schemars(range(min = 1, max = 24))]
    pub tooth_count: u32,
    /// The share of its length that is a bare stalk.
    #[schemars(range(min = 0, max = 0.8))]
    pub petiole: f32,
    /// Pairs of veins on the blade or each lobe. At 0 it has only a midrib.
    #[schemars(range(max = 16))]
    pub ribs: u32,
    /// How plain its veins are.
    #[schemars(range(min = 0, max = 1))]
    pub veins: f32,
    /// How far it curves back along its length.
    pub arch: Between<-270, 270>,
    /// How far it may twist either way.
    #[schemars(range(min = 0, max = 360))]
    pub twist: f32,
    /// How far its halves are raised.
    #[schemars(range(min = -80, max = 80))]
    pub fold: f32,
    /// How wavy its edge is.
    #[schemars(range(min = 0, max = 1))]
    pub wave: f32,
    /// How far round it is wound before it unfolds.
    #[schemars(range(min = 1, max = 1800))]
    pub coil: f32,
    /// How far it unwinds.
    pub open: Between<0, 1>,
    /// How much it turns its face to the viewer.
    #[schemars(range(min = 0, max = 1))]
    pub facing: f32,
    /// At 0 its colours run from base to tip. At 1 each leaf takes one of them, the last on the outside of the plant.
    #[schemars(range(min = 0, max = 1))]
    pub color_variety: f32,
    /// How many are falling or lying on the ground.
    #[schemars(range(max = 2000))]
    pub falls: u32,
    /// The seasons from its first bud until the last has dropped, as [from, to]. Seven times `falls` then lie on the ground. Without it, it is evergreen.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub in_season: Option<[f32; 2]>,
    /// Leaves it out of a scene with no `season`, as a cherry in blossom lacks its summer leaves.
    pub needs_season: bool,
}

impl Default for LeafShape {
    fn default() -> Self {
        Self {
            length: Between([0.1; 2]),
            outline: LeafOutline::Simple,
            lobes: 5,
            fan: 120.0,
            lobe_lengths: [0.5, 0.8, 1.0],
            width: 0.45,
            widest: 0.42,
            claw: 0.0,
            point: 1.0,
            teeth: 0.0,
            tooth_count: 10,
            petiole: 0.0,
            ribs: 0,
            veins: 0.6,
            arch: Between([20.0, 60.0]),
            twist: 30.0,
            fold: 15.0,
            wave: 0.1,
            coil: 200.0,
            open: Between([1.0; 2]),
            facing: 0.3,
            color_variety: 0.6,
            falls: 0,
            in_season: None,
            needs_season: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LeafOutline {
    Simple,
    Palmate,
    Pinnate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FlowerShape {
    /// Its width when open.
    pub size: Between<0, 5>,
    /// How far it opens, from a bud at 0 to full at 1.
    pub open: Between<0, 1>,
    /// The share that stay in bud.
    #[schemars(range(min = 0, max = 1))]
    pub buds: f32,
    /// The share that have dropped some or all of their petals.
    #[schemars(range(min = 0, max = 1))]
    pub spent: f32,
    /// The share of the nodes, from the last one down, that are less and less open, as on a spike.
    #[schemars(range(min = 0, max = 1))]
    pub unripe: f32,
    /// How much it turns to the viewer. Some turn less, and show their profiles.
    #[schemars(range(min = 0, max = 1))]
    pub facing: f32,
    /// How many of its petals are falling or lying on the ground.
    #[schemars(range(max = 2000))]
    pub falls: u32,
    /// The seasons from its first bud until the last has fallen, as [from, to]. Without it, it flowers all year.
    #[schemars(inner(range(min = 0, max = 4)))]
    pub in_season: Option<[f32; 2]>,
}

impl Default for FlowerShape {
    fn default() -> Self {
        let (size, open) = (Between([0.1; 2]), Between([0.8, 1.0]));
        Self { size, open, buds: 0.0, spent: 0.0, unripe: 0.0, facing: 0.4, falls: 0, in_season: None }
    }
}

#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub struct Whorl {
    #[schemars(flatten)]
    pub form: Form,
    #[schemars(flatten)]
    pub shape: WhorlShape,
    #[schemars(flatten)]
    pub pigment: Pigment,
}

/// What a whorl has besides the keys that a scene's species may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WhorlShape {
    /// Turns the whole whorl round the axis.
    #[schemars(range(min = -360, max = 360))]
    pub turn: f32,
    /// Moves it up the axis.
    #[schemars(range(min = -2, max = 2))]
    pub rise: f32,
    /// A petal's width at its base, as a share of the greatest.
    #[schemars(range(min = 0, max = 1))]
    pub claw: f32,
    /// Above 1 it widens late, like a spoon or a stamen.
    #[schemars(range(min = 0.3, max = 40))]
    pub neck: f32,
    /// How deeply its tip is notched, as a share of its length.
    #[schemars(range(min = 0, max = 0.5))]
    pub notch: f32,
    /// It stays when the petals fall, as stamens, sepals and pods do.
    pub stays: bool,
    /// Its petals are joined edge to edge, into a trumpet or a bell.
    pub fused: bool,
}

impl Default for WhorlShape {
    fn default() -> Self {
        Self { turn: 0.0, rise: 0.0, claw: 0.16, neck: 1.1, notch: 0.0, stays: false, fused: false }
    }
}
