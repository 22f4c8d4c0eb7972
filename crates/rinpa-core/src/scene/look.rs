//! The `[look]` section. Widths are in pixels of a picture whose shorter side is 1080, and scale with the picture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DEFAULT_PALETTE, palette_names};
use crate::Color;

/// How every layer is painted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookSettings {
    /// Gives every colour that is not set by its own key: a built-in palette, or a `.toml` file, relative to the scene file.
    #[schemars(extend("format" = "palette", "examples" = palette_names().collect::<Vec<_>>()))]
    pub palette: String,
    /// Two or three colours, such as a brand's. A whole palette is made round them, in place of `palette`.
    #[schemars(length(min = 2, max = 3))]
    pub colors: Option<Vec<Color>>,
    /// The colour behind everything, and of the mist.
    pub background: Option<Color>,
    /// Whether the sun lights anything. Without it, surfaces show their own flat colours.
    pub lit: bool,
    /// The distance beyond the camera's target at which mist hides about half of a colour. 0 is clear air.
    #[schemars(range(min = 0, max = 4000))]
    pub mist: f32,
    /// How much of the garden lies in banks of mist, which erase all but the host.
    #[schemars(range(min = 0, max = 1))]
    pub mist_banks: f32,
    /// How plainly water mirrors what stands by it, in short strokes.
    #[schemars(range(min = 0, max = 1))]
    pub reflections: f32,
    /// Smooths edges, with four samples a pixel in a live view. A pond alone, seen from above, needs only one.
    pub antialias: bool,
    /// How much of their own colour the host and props keep. Without it, the palette decides.
    #[schemars(range(min = 0, max = 1))]
    pub saturation: Option<f32>,
    /// The wood of the built-in plants.
    pub bark_color: Option<Color>,
    /// The built-in tree's leaves, from deep in the crown to its tips.
    pub tree_colors: Option<[Color; 3]>,
    /// The built-in shrub's lower leaves, upper leaves and blossom.
    pub shrub_colors: Option<[Color; 3]>,
    pub toon: ToonSettings,
    pub outline: OutlineSettings,
    pub wash: WashSettings,
    pub contour: ContourSettings,
    pub weave: WeaveSettings,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            palette: DEFAULT_PALETTE.into(),
            colors: None,
            background: None,
            lit: true,
            mist: 40.0,
            mist_banks: 0.0,
            reflections: 0.5,
            antialias: true,
            saturation: None,
            bark_color: None,
            tree_colors: None,
            shrub_colors: None,
            toon: ToonSettings::default(),
            outline: OutlineSettings::default(),
            wash: WashSettings::default(),
            contour: ContourSettings::default(),
            weave: WeaveSettings::default(),
        }
    }
}

/// Light in flat bands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ToonSettings {
    /// How many bands there are, from shade to full light.
    #[schemars(range(min = 2, max = 8))]
    pub bands: u32,
    /// How squarely a surface must face the sun to be lit, as a cosine. Petals have their own.
    #[schemars(range(min = -1, max = 1))]
    pub cut: f32,
    /// How far noise moves that cut, which roughens the edge of the shade.
    #[schemars(range(min = 0, max = 1))]
    pub noise: f32,
    /// That noise's blotches in a metre.
    #[schemars(range(min = 0.1, max = 200))]
    pub noise_scale: f32,
    /// Multiplies whatever the sun does not reach.
    pub shade_tint: Option<Color>,
    /// Multiplies whatever the sun reaches.
    pub highlight_tint: Option<Color>,
}

impl Default for ToonSettings {
    fn default() -> Self {
        Self { bands: 2, cut: 0.25, noise: 0.02, noise_scale: 16.0, shade_tint: None, highlight_tint: None }
    }
}

/// The ink line round the host, petals, stems and leaves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OutlineSettings {
    /// In pixels of a picture whose shorter side is 1080. 0 draws none, and no creases.
    #[schemars(range(min = 0, max = 20))]
    pub width: f32,
    /// How much the host's line swells, tapers and breaks. At 0 it is even.
    #[schemars(range(min = 0, max = 1))]
    pub swell: f32,
    /// How plainly the host's creases, folds and highlights are painted inside that line.
    #[schemars(range(min = 0, max = 1))]
    pub creases: f32,
    /// The host's line. Flowers have their own.
    pub color: Option<Color>,
}

impl Default for OutlineSettings {
    fn default() -> Self {
        Self { width: 1.4, swell: 0.7, creases: 0.7, color: None }
    }
}

/// Shadows on the ground, as thinned ink.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WashSettings {
    /// `false` leaves shadows off the ground, with their contour. Things still shade one another.
    pub enabled: bool,
    /// The ink.
    pub color: Option<Color>,
    /// How much of the ground it hides where it is thickest.
    #[schemars(range(min = 0, max = 1))]
    pub strength: f32,
    /// How far the shadow is blurred before it is painted, in metres.
    #[schemars(range(min = 0, max = 0.2))]
    pub blur: f32,
    /// The depth of blurred shadow at which the wash begins.
    #[schemars(range(min = 0, max = 1))]
    pub start: f32,
    /// How much deeper the shadow must get for the wash to be full.
    #[schemars(range(min = 0.01, max = 1))]
    pub softness: f32,
    /// How far noise moves its edge.
    #[schemars(range(min = 0, max = 2))]
    pub bleed: f32,
    /// How far noise thins its inside.
    #[schemars(range(min = 0, max = 2))]
    pub mottle: f32,
    /// That noise's blotches in a metre.
    #[schemars(range(min = 0.1, max = 200))]
    pub noise_scale: f32,
}

impl Default for WashSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            color: None,
            strength: 0.44,
            blur: 0.035,
            start: 0.16,
            softness: 0.6,
            bleed: 0.36,
            mottle: 0.7,
            noise_scale: 3.0,
        }
    }
}

/// The broken line at the edge of the wash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ContourSettings {
    /// The ink.
    pub color: Option<Color>,
    /// How much of the ground it hides. 0 draws none.
    #[schemars(range(min = 0, max = 1))]
    pub strength: f32,
    /// The depth of blurred shadow that it follows.
    #[schemars(range(min = 0, max = 1))]
    pub at: f32,
    /// In pixels of a picture whose shorter side is 1080.
    #[schemars(range(min = 0, max = 20))]
    pub width: f32,
    /// How far noise moves it, and how much it breaks it into flecks.
    #[schemars(range(min = 0, max = 4))]
    pub wobble: f32,
    /// That noise's blotches in a metre.
    #[schemars(range(min = 0.1, max = 200))]
    pub noise_scale: f32,
}

impl Default for ContourSettings {
    fn default() -> Self {
        Self { color: None, strength: 0.4, at: 0.35, width: 1.3, wobble: 1.0, noise_scale: 16.0 }
    }
}

/// The cloth that the whole picture is painted on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeaveSettings {
    /// `false` leaves out threads, tint, stains and gold leaf, so that colours come out exactly.
    pub enabled: bool,
    /// Threads in the picture's height. Those too fine for its pixels blend into one tone.
    #[schemars(range(min = 20, max = 4000))]
    pub threads: f32,
    /// How dark the gaps between threads are.
    #[schemars(range(min = 0, max = 1))]
    pub strength: f32,
    /// From round, soft threads at 0 to flat ones with narrow gaps at 1. It shows in a large picture.
    #[schemars(range(min = 0, max = 1))]
    pub sharpness: f32,
    /// How much threads differ in tone.
    #[schemars(range(min = 0, max = 0.5))]
    pub tone: f32,
    /// How far threads stray from their places, as a share of their spacing.
    #[schemars(range(min = 0, max = 1))]
    pub irregularity: f32,
    /// Multiplies the whole picture.
    pub tint: Option<Color>,
    /// How dark the stains are.
    #[schemars(range(min = 0, max = 1))]
    pub stains: f32,
    /// Stains in the picture's height.
    #[schemars(range(min = 0.5, max = 100))]
    pub stain_scale: f32,
    /// How plainly squares of metal leaf show in the background. Without it, the palette decides.
    #[schemars(range(min = 0, max = 1))]
    pub leaf: Option<f32>,
}

impl Default for WeaveSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            threads: 815.0,
            strength: 0.3,
            sharpness: 0.6,
            tone: 0.09,
            irregularity: 0.35,
            tint: None,
            stains: 0.13,
            stain_scale: 2.2,
            leaf: None,
        }
    }
}
