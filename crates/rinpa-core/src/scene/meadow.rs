//! The `[meadow]` section.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Area;
use crate::Color;
use crate::plant::plant_names;

/// Grass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MeadowSettings {
    /// `false` turns off a meadow that came from a preset.
    pub enabled: bool,
    /// How many blades stand in the square that follows the camera, or within `bounds`.
    #[schemars(range(min = 1, max = 64_000_000))]
    pub blades: u32,
    /// The side of that square, rounded to whole cells. Towards its edge, blades give way to painted ground.
    #[schemars(range(min = 2, max = 2000))]
    pub size: f32,
    /// The square follows the camera in steps of this length.
    #[schemars(range(min = 0.5, max = 256))]
    pub cell_size: f32,
    /// Fills this rectangle and does not follow the camera.
    pub bounds: Option<Area>,
    pub density_map: Option<DensityMap>,
    /// How far the ground is bare round the host, the flowers and the pond, mostly on their +z side. Tufts then thicken into meadow.
    #[schemars(range(min = 0, max = 50))]
    pub clearing: f32,
    /// About how much of the field is left as bands of bare ground.
    #[schemars(range(min = 0, max = 0.9))]
    pub bare: f32,
    /// The shortest and tallest blade, before clumps and strays change them.
    #[schemars(inner(range(min = 0.01, max = 4)))]
    pub height: [f32; 2],
    /// A blade's width at its root.
    #[schemars(range(min = 0.001, max = 0.5))]
    pub width: f32,
    /// How early a blade narrows: 0 is a strap and 1 a spear.
    #[schemars(range(min = 0, max = 1))]
    pub taper: f32,
    /// How far blades arch with no wind, as a share of their height.
    #[schemars(range(min = 0, max = 1.5))]
    pub arch: f32,
    /// How far a tip sinks for each metre that it is pushed aside.
    #[schemars(range(min = 0, max = 1))]
    pub droop: f32,
    /// How much each blade trembles by itself in the wind.
    #[schemars(range(min = 0, max = 1))]
    pub flutter: f32,
    /// The distance between clumps.
    #[schemars(range(min = 0.2, max = 20))]
    pub clump_size: f32,
    /// How much the blades of a clump gather and share their height, heading and tone.
    #[schemars(range(min = 0, max = 1))]
    pub clumping: f32,
    /// The share of blades, in the lushest bands, that form tall stalks with pale plumes.
    #[schemars(range(min = 0, max = 0.1))]
    pub strays: f32,
    /// The strength of the broad bands of low, dry grass.
    #[schemars(range(min = 0, max = 1))]
    pub bands: f32,
    /// How much a gust pales the grass that it bends.
    #[schemars(range(min = 0, max = 1))]
    pub sheen: f32,
    /// How far distant blades merge into `far_color`, which stops them shimmering.
    #[schemars(range(min = 0, max = 1))]
    pub fade: f32,
    /// The tip's colour comes in with height to this power.
    #[schemars(range(min = 0.25, max = 8))]
    pub tip_power: f32,
    /// Each blade's colour is multiplied by a number in this range.
    #[schemars(inner(range(min = 0, max = 2)))]
    pub tone: [f32; 2],
    /// Above 1, blades keep their curves to a greater distance; below 1 they are cheaper.
    #[schemars(range(min = 0.1, max = 100))]
    pub detail: f32,
    /// The colour of the roots.
    pub root_color: Option<Color>,
    /// The colour of the tips.
    pub tip_color: Option<Color>,
    /// The colour of dry bands, plumes and the wind's sheen.
    pub dry_color: Option<Color>,
    /// The colour of grass too distant to show its blades.
    pub far_color: Option<Color>,
    /// Wild flowers, which stand in drifts among the grass.
    #[schemars(length(max = 16))]
    pub flowers: Vec<WildFlowers>,
}

impl Default for MeadowSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            blades: 1_000_000,
            size: 56.0,
            cell_size: 4.0,
            bounds: None,
            density_map: None,
            clearing: 0.0,
            bare: 0.0,
            height: [0.35, 0.65],
            width: 0.026,
            taper: 1.0,
            arch: 0.55,
            droop: 0.45,
            flutter: 0.3,
            clump_size: 1.5,
            clumping: 0.9,
            strays: 0.016,
            bands: 0.8,
            sheen: 0.6,
            fade: 0.85,
            tip_power: 4.0,
            tone: [0.88, 1.1],
            detail: 1.0,
            root_color: None,
            tip_color: None,
            dry_color: None,
            far_color: None,
            flowers: Vec::new(),
        }
    }
}

/// One kind of plant in the grass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WildFlowers {
    /// A built-in plant, or a plant's file relative to the scene file.
    #[schemars(extend("format" = "plant", "examples" = plant_names().collect::<Vec<_>>()))]
    pub plant: String,
    /// How many, within the meadow's `bounds`, or else in a circle as wide as its `size`, thickest at the host.
    #[schemars(range(max = 20_000))]
    pub count: u32,
    /// How tall they are. Without it, they have their own height, and at least that of the grass.
    #[schemars(range(min = 0.01, max = 20))]
    pub height: Option<f32>,
}

impl Default for WildFlowers {
    fn default() -> Self {
        Self { plant: "poppy".into(), count: 400, height: None }
    }
}

/// Thins the grass by a picture: every blade grows where it is white, and none where it is black.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DensityMap {
    /// A grey PNG, JPEG or WebP file, relative to the scene file. Its top is towards -z.
    #[schemars(extend("format" = "file"))]
    pub image: Option<PathBuf>,
    /// The ground that it covers. Beyond that, its edges carry on.
    pub area: Area,
}
