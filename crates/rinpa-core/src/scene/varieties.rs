//! The `[[pond.varieties]]` sections. A variety of koi is a table of colours and numbers, and so are
//! the built-in ones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum VarietyName {
    #[default]
    Kohaku,
    Sanke,
    Showa,
    Ogon,
    Tancho,
    Asagi,
}

/// From one row for each number, makes the settings, in which it may be left out, and the coat, in which
/// it is filled in from a built-in variety.
macro_rules! varieties {
    ($(#[doc = $doc:literal] $(#[schemars $limits:tt])? $key:ident: $type:ty = $values:expr;)*) => {
        /// A kind of koi. Whatever is left out comes from `base`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct VarietySettings {
            /// The built-in variety to start from.
            pub base: VarietyName,
            /// Its share of the koi, against the other varieties'.
            #[schemars(range(min = 0, max = 1000))]
            pub weight: f32,
            /// The colour under all the others.
            pub skin: Option<Color>,
            /// The colour of the broad patches.
            pub patch: Option<Color>,
            /// The colour of the flecks that lie over them.
            pub accent: Option<Color>,
            /// The colour of the fins.
            pub fins: Option<Color>,
            $(#[doc = $doc] $(#[schemars $limits])? pub $key: Option<$type>,)*
        }

        impl Default for VarietySettings {
            fn default() -> Self {
                let [skin, patch, accent, fins] = [None; 4];
                Self { base: VarietyName::Kohaku, weight: 1.0, skin, patch, accent, fins, $($key: None),* }
            }
        }

        /// A variety's markings, with every number known.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
        pub struct Coat {
            $(#[doc = $doc] pub $key: $type,)*
        }

        impl Coat {
            pub fn of(settings: &VarietySettings) -> Self {
                Self { $($key: settings.$key.unwrap_or($values[settings.base as usize]),)* }
            }
        }
    };
}

// Kohaku, sanke, showa, ogon, tancho and asagi.
varieties! {
    /// The share of the back that patches cover.
    #[schemars(range(min = 0, max = 1))]
    patches: f32 = [0.56, 0.52, 0.5, 0.0, 0.0, 0.0];
    /// The share of the back that flecks cover.
    #[schemars(range(min = 0, max = 1))]
    accents: f32 = [0.0, 0.13, 0.42, 0.0, 0.0, 1.0];
    /// The size of a patch and of a fleck, as shares of the koi's length.
    #[schemars(inner(range(min = 0.02, max = 1)))]
    pattern_size: [f32; 2] = [[0.2, 0.1], [0.22, 0.085], [0.2, 0.15], [0.2, 0.1], [0.2, 0.1], [0.2, 0.1]];
    /// How far flecks keep off the head.
    #[schemars(range(min = 0, max = 1))]
    clear_head: f32 = [1.0, 1.0, 0.0, 1.0, 1.0, 1.0];
    /// The size of a round patch on the head, where 1 is as wide as the head.
    #[schemars(range(min = 0, max = 1))]
    crown: f32 = [0.0, 0.0, 0.0, 0.0, 0.62, 0.0];
    /// How far the patches' colour rises up the sides from the belly.
    #[schemars(range(min = 0, max = 1))]
    flanks: f32 = [0.0, 0.0, 0.0, 0.0, 0.0, 0.42];
    /// How plain the net of the scales is.
    #[schemars(range(min = 0, max = 1))]
    net: f32 = [0.25, 0.25, 0.2, 0.6, 0.35, 1.0];
    /// How much the back shines, in the patches' colour.
    #[schemars(range(min = 0, max = 1))]
    sheen: f32 = [0.0, 0.0, 0.0, 0.9, 0.0, 0.0];
}
