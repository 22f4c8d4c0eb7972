//! The `[[flowers.species]]` sections: a plant, with some of its numbers changed.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Axis;
use crate::Color;
use crate::plant::plant_names;

/// From one row for each number, makes the settings, in which it may be left out, and the form of a whorl in a
/// plant's file, in which it has a default.
macro_rules! species {
    ($(#[doc = $doc:literal] #[$limits:meta] $key:ident: $type:ty = $default:expr;)*) => {
        /// A kind of flower. Whatever is left out comes from `base`. Unless it says otherwise, a pair of
        /// numbers is for the outermost petal and the innermost, and lengths are only proportions.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct SpeciesSettings {
            /// The plant to start from: a built-in one, or a plant's file relative to the scene file. Without it, that
            /// is `rose`. Vines take only its flower, and without it keep their own.
            #[schemars(extend("format" = "plant", "examples" = plant_names().collect::<Vec<_>>()))]
            pub base: Option<String>,
            /// Its share of the plants, against the other species'.
            #[schemars(range(min = 0, max = 1000))]
            pub weight: f32,
            /// Your own head, in place of one made from the numbers below: a glTF file, or the mesh or the
            /// JSON of a vertex animation texture, relative to the scene file.
            #[schemars(extend("format" = "model"))]
            pub bloom: Option<PathBuf>,
            /// The clip in which `bloom` opens, by name or by index.
            pub clip: Option<String>,
            /// Where in that animation it is a bud and where in full flower, from 0 at the start to 1 at the end.
            /// Without it, the bloom opens to where it is widest.
            #[schemars(inner(range(min = 0, max = 1)))]
            pub span: Option<[f32; 2]>,
            /// The axis that `bloom` faces along in its file.
            pub up: Axis,
            /// `bloom` and `leaf` keep their files' colours, if they have any. `colors` still paints a bloom.
            #[schemars(extend("x-live" = true))]
            pub own_colors: bool,
            /// Your own leaf, in place of the plant's first: a glTF file, relative to the scene file.
            #[schemars(extend("format" = "model"))]
            pub leaf: Option<PathBuf>,
            /// A petal's throat, middle and tip.
            pub colors: Option<[Color; 3]>,
            /// Multiplies petals that the sun does not reach.
            pub shade_tint: Option<Color>,
            /// The colour of rims and veins.
            pub ink: Option<Color>,
            /// Multiplies the size of its heads.
            #[schemars(range(min = 0.1, max = 10))]
            pub size: Option<f32>,
            /// Multiplies the length of its stems.
            #[schemars(range(min = 0.1, max = 10))]
            pub height: Option<f32>,
            /// How far its stems bow aside, as a share of their length.
            #[schemars(range(min = 0, max = 0.5))]
            pub bow: Option<f32>,
            /// A stem's radius at its tip, as a share of that at its base.
            #[schemars(range(min = 0, max = 2))]
            pub taper: Option<f32>,
            /// How much thicker a stem is towards its foot.
            #[schemars(range(min = 0, max = 4))]
            pub flare: Option<f32>,
            /// The width of a leaf, or of each of its lobes, as a share of its length.
            #[schemars(range(min = 0.02, max = 1.5))]
            pub leaf_width: Option<f32>,
            /// How deeply its edge is toothed.
            #[schemars(range(min = 0, max = 1))]
            pub leaf_teeth: Option<f32>,
            $(#[doc = $doc] #[$limits] pub $key: Option<$type>,)*
        }

        impl Default for SpeciesSettings {
            fn default() -> Self {
                Self {
                    base: None,
                    weight: 1.0,
                    bloom: None,
                    clip: None,
                    span: None,
                    up: Axis::Y,
                    own_colors: true,
                    leaf: None,
                    size: None,
                    height: None,
                    bow: None,
                    taper: None,
                    flare: None,
                    leaf_width: None,
                    leaf_teeth: None,
                    colors: None,
                    shade_tint: None,
                    ink: None,
                    $($key: None),*
                }
            }
        }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct Form {
            $(#[doc = $doc] #[$limits] pub $key: $type,)*
        }

        impl Default for Form {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Form {
            pub(crate) fn change(&mut self, settings: &SpeciesSettings) {
                $(self.$key = settings.$key.unwrap_or(self.$key);)*
            }
        }
    };
}

impl SpeciesSettings {
    /// What it starts from in the field.
    pub fn plant(&self) -> &str {
        self.base.as_deref().unwrap_or("rose")
    }
}

species! {
    /// How many petals.
    #[schemars(range(min = 1, max = 250))]
    petals: u32 = 5;
    /// The turn from each petal to the next: 137.5 for a spiral, or 360 / `petals` for a ring.
    #[schemars(range(min = -360, max = 360))]
    divergence: f32 = 72.0;
    /// Above 1, more petals are like the outermost; below 1, like the innermost.
    #[schemars(range(min = 0.2, max = 5))]
    crowding: f32 = 1.0;
    /// A petal's length.
    #[schemars(inner(range(min = 0.05, max = 4)))]
    length: [f32; 2] = [1.0, 1.0];
    /// Its width, as a share of its length.
    #[schemars(inner(range(min = 0.02, max = 2)))]
    width: [f32; 2] = [0.7, 0.7];
    /// How far from the axis it starts.
    #[schemars(inner(range(min = 0, max = 2)))]
    seat: [f32; 2] = [0.03, 0.03];
    /// How much higher the innermost starts.
    #[schemars(range(min = 0, max = 2))]
    dome: f32 = 0.0;
    /// Its angle from the axis where it starts, when open.
    #[schemars(inner(range(min = 0, max = 170)))]
    spread: [f32; 2] = [70.0, 70.0];
    /// How far it then turns back towards the axis. Below 0 it flares.
    #[schemars(inner(range(min = -170, max = 170)))]
    curl: [f32; 2] = [0.0, 0.0];
    /// How far its lip rolls outwards.
    #[schemars(inner(range(min = -170, max = 170)))]
    lip: [f32; 2] = [0.0, 0.0];
    /// `spread` and `curl` in the bud.
    #[schemars(inner(range(min = -170, max = 170)))]
    bud: [f32; 2] = [50.0, 80.0];
    /// How far its sides curve up, at its base and at its tip.
    #[schemars(inner(range(min = -170, max = 170)))]
    cup: [f32; 2] = [20.0, 20.0];
    /// How far its left and right edges roll inwards. Below 0 they roll back.
    #[schemars(inner(range(min = -1, max = 1)))]
    edge_curl: [f32; 2] = [0.0, 0.0];
    /// Tilts it about its length, so that each overlaps the next.
    #[schemars(range(min = -1, max = 1))]
    twist: f32 = 0.1;
    /// How far it curves sideways, like a pinwheel's blade.
    #[schemars(range(min = -180, max = 180))]
    sweep: f32 = 0.0;
    /// How wavy it is.
    #[schemars(range(min = 0, max = 1))]
    crumple: f32 = 0.15;
    /// How unlike its neighbours it is.
    #[schemars(range(min = 0, max = 1))]
    variety: f32 = 0.25;
    /// How far along it is widest.
    #[schemars(range(min = 0.1, max = 0.9))]
    widest: f32 = 0.62;
    /// Its tip, from round at 0 to sharp at 1.
    #[schemars(range(min = 0, max = 1))]
    point: f32 = 0.0;
    /// How ragged its edge is.
    #[schemars(range(min = 0, max = 1))]
    ragged: f32 = 0.0;
    /// How many ink veins fan from its base.
    #[schemars(range(max = 40))]
    veins: u32 = 0;
    /// How far along it the middle colour lies.
    #[schemars(range(min = 0.05, max = 0.95))]
    throat: f32 = 0.5;
    /// How far each plant's hue may turn either way.
    #[schemars(range(min = 0, max = 180))]
    hue_variety: f32 = 0.0;
    /// How squarely a petal must face the sun to be lit, as a cosine.
    #[schemars(range(min = -1, max = 1))]
    cut: f32 = 0.2;
    /// How many green sepals clasp the bud.
    #[schemars(range(max = 16))]
    sepals: u32 = 0;
}
