//! The colours of koi, which are their variety's in any palette.

use serde::Serialize;

use super::Color;
use crate::scene::{Scene, VarietySettings};

/// Skin, patches, flecks and fins, in the order of [`crate::scene::VarietyName`].
const BUILT_IN: [[u32; 4]; 6] = [
    [0xf8f5ee, 0xe2452b, 0x201c20, 0xf8f5ee],
    [0xf6f3ec, 0xee6a26, 0x22243c, 0xf6f3ec],
    [0xece6da, 0xdc3c2c, 0x1f1c22, 0xece6da],
    [0xe9b33c, 0xf5d884, 0x201c20, 0xf3d27c],
    [0xfaf8f4, 0xdc3427, 0x201c20, 0xfaf8f4],
    [0xe6e8e4, 0xe8662e, 0x6685a6, 0xf3d9c4],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct KoiColors {
    pub skin: Color,
    pub patch: Color,
    pub accent: Color,
    pub fins: Color,
}

impl KoiColors {
    pub fn of(variety: &VarietySettings) -> Self {
        let [skin, patch, accent, fins] = BUILT_IN[variety.base as usize].map(Color::hex);
        Self {
            skin: variety.skin.unwrap_or(skin),
            patch: variety.patch.unwrap_or(patch),
            accent: variety.accent.unwrap_or(accent),
            fins: variety.fins.unwrap_or(fins),
        }
    }

    /// Indexed by [`crate::pond::koi::Koi::variety`].
    pub fn all_of(scene: &Scene) -> Vec<Self> {
        scene
            .pond()
            .map(|pond| pond.varieties_or_built_in().iter().map(Self::of).collect())
            .unwrap_or_default()
    }
}
