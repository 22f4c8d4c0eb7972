//! The `[[flowers.species]]` sections. A species is a table of numbers, and so are the built-in ones.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Axis;
use crate::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SpeciesName {
    #[default]
    Rose,
    Dahlia,
    Plumeria,
}

/// From one row for each number, makes the settings, in which it may be left out, and the form, in
/// which it is filled in from a built-in species.
macro_rules! species {
    ($(#[doc = $doc:literal] #[$limits:meta] $key:ident: $type:ty = $rose:expr, $dahlia:expr, $plumeria:expr;)*) => {
        /// A kind of flower. Whatever is left out comes from `base`. Unless it says otherwise, a pair of
        /// numbers is for the outermost petal and the innermost, and lengths are only proportions.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct SpeciesSettings {
            /// The built-in species to start from. Without it, that is `rose`, or `plumeria` on vines.
            pub base: Option<SpeciesName>,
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
            /// `bloom` keeps its file's colours, if it has any and `colors` is not set.
            #[schemars(extend("x-live" = true))]
            pub own_colors: bool,
            /// A petal's throat, middle and tip.
            pub colors: Option<[Color; 3]>,
            /// Multiplies petals that the sun does not reach.
            pub shade_tint: Option<Color>,
            /// The colour of rims and veins.
            pub ink: Option<Color>,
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
                    colors: None,
                    shade_tint: None,
                    ink: None,
                    $($key: None),*
                }
            }
        }

        /// A species with every number known.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub struct Form {
            $(#[doc = $doc] pub $key: $type,)*
        }

        impl Form {
            pub fn of(settings: &SpeciesSettings, base: SpeciesName) -> Self {
                Self { $($key: settings.$key.unwrap_or([$rose, $dahlia, $plumeria][base as usize]),)* }
            }
        }
    };
}

species! {
    /// Multiplies the size of its heads.
    #[schemars(range(min = 0.1, max = 10))]
    size: f32 = 1.0, 1.15, 0.75;
    /// Multiplies the length of its stems.
    #[schemars(range(min = 0.1, max = 10))]
    height: f32 = 1.0, 1.0, 1.0;
    /// How far its stems bow aside, as a share of their length.
    #[schemars(range(min = 0, max = 0.5))]
    bow: f32 = 0.075, 0.075, 0.075;
    /// How many petals.
    #[schemars(range(min = 1, max = 250))]
    petals: u32 = 30, 104, 5;
    /// The turn from each petal to the next: 137.5 for a spiral, or 360 / `petals` for a ring.
    #[schemars(range(min = -360, max = 360))]
    divergence: f32 = 137.5, 137.5, 72.0;
    /// Above 1, more petals are like the outermost; below 1, like the innermost.
    #[schemars(range(min = 0.2, max = 5))]
    crowding: f32 = 0.85, 1.25, 1.0;
    /// A petal's length.
    #[schemars(inner(range(min = 0.05, max = 4)))]
    length: [f32; 2] = [1.22, 0.86], [1.0, 0.3], [1.0, 1.0];
    /// Its width, as a share of its length.
    #[schemars(inner(range(min = 0.02, max = 2)))]
    width: [f32; 2] = [1.12, 0.72], [0.42, 0.6], [0.72, 0.72];
    /// How far from the axis it starts.
    #[schemars(inner(range(min = 0, max = 2)))]
    seat: [f32; 2] = [0.07, 0.015], [0.08, 0.015], [0.02, 0.02];
    /// How much higher the innermost starts.
    #[schemars(range(min = 0, max = 2))]
    dome: f32 = 0.1, 0.26, 0.0;
    /// Its angle from the axis where it starts, when open.
    #[schemars(inner(range(min = 0, max = 170)))]
    spread: [f32; 2] = [98.0, 17.0], [122.0, 32.0], [12.0, 12.0];
    /// How far it then turns back towards the axis. Below 0 it flares.
    #[schemars(inner(range(min = -170, max = 170)))]
    curl: [f32; 2] = [64.0, 21.0], [16.0, 62.0], [-74.0, -74.0];
    /// How far its lip rolls outwards.
    #[schemars(inner(range(min = -170, max = 170)))]
    lip: [f32; 2] = [112.0, 10.0], [14.0, -25.0], [16.0, 16.0];
    /// `spread` and `curl` in the bud.
    #[schemars(inner(range(min = -170, max = 170)))]
    bud: [f32; 2] = [62.0, 92.0], [75.0, 135.0], [20.0, 30.0];
    /// How far its sides curve up, at its base and at its tip.
    #[schemars(inner(range(min = -170, max = 170)))]
    cup: [f32; 2] = [8.0, 8.0], [165.0, 62.0], [25.0, 8.0];
    /// How far its left and right edges roll inwards. Below 0 they roll back.
    #[schemars(inner(range(min = -1, max = 1)))]
    edge_curl: [f32; 2] = [-0.5, -0.5], [0.0, 0.0], [0.0, 0.75];
    /// Tilts it about its length, so that each overlaps the next.
    #[schemars(range(min = -1, max = 1))]
    twist: f32 = 0.11, 0.0, 0.3;
    /// How far it curves sideways, like a pinwheel's blade.
    #[schemars(range(min = -180, max = 180))]
    sweep: f32 = 0.0, 0.0, 30.0;
    /// How wavy it is.
    #[schemars(range(min = 0, max = 1))]
    crumple: f32 = 0.3, 0.1, 0.08;
    /// How unlike its neighbours it is.
    #[schemars(range(min = 0, max = 1))]
    variety: f32 = 0.35, 0.35, 0.06;
    /// How far along it is widest.
    #[schemars(range(min = 0.1, max = 0.9))]
    widest: f32 = 0.76, 0.62, 0.62;
    /// Its tip, from round at 0 to sharp at 1.
    #[schemars(range(min = 0, max = 1))]
    point: f32 = 0.0, 0.8, 0.18;
    /// How ragged its edge is.
    #[schemars(range(min = 0, max = 1))]
    ragged: f32 = 0.4, 0.1, 0.0;
    /// How many ink veins fan from its base.
    #[schemars(range(max = 40))]
    veins: u32 = 11, 5, 0;
    /// How far along it the middle colour lies.
    #[schemars(range(min = 0.05, max = 0.95))]
    throat: f32 = 0.66, 0.56, 0.5;
    /// How far each plant's hue may turn either way.
    #[schemars(range(min = 0, max = 180))]
    hue_variety: f32 = 0.0, 7.0, 0.0;
    /// How squarely a petal must face the sun to be lit, as a cosine.
    #[schemars(range(min = -1, max = 1))]
    cut: f32 = 0.19, 0.21, 0.23;
    /// How many green sepals clasp the bud.
    #[schemars(range(max = 16))]
    sepals: u32 = 5, 8, 0;
    /// A leaf's width, as a share of its length.
    #[schemars(range(min = 0.02, max = 1.5))]
    leaf_width: f32 = 0.48, 0.36, 0.24;
    /// How deeply its edge is toothed.
    #[schemars(range(min = 0, max = 1))]
    leaf_teeth: f32 = 0.22, 0.45, 0.0;
}
