//! The colours of a scene: a named palette, with whatever the scene overrides.

use crate::Color;
use crate::scene::{PaletteName, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub background: Color,
    pub ground: Color,
    /// Multiplies whatever the sun does not reach.
    pub shade: Color,
    /// Multiplies whatever it does.
    pub light: Color,
    pub grass: GrassColors,
    pub bark: Color,
    /// From deep in the crown to its brightest tips.
    pub tree_leaves: [Color; 3],
    pub shrub_leaves: [Color; 2],
    pub shrub_blossom: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GrassColors {
    pub root: Color,
    pub tip: Color,
    pub dry: Color,
    pub far: Color,
}

impl Palette {
    pub(crate) fn of(scene: &Scene) -> Self {
        let mut palette = Self::named(scene.look.palette);
        let set = |color: &mut Color, chosen: Option<Color>| *color = chosen.unwrap_or(*color);
        set(&mut palette.background, scene.look.background);
        set(&mut palette.shade, scene.look.shade_tint);
        set(&mut palette.light, scene.look.light_tint);
        palette.ground = palette.background;
        if let Some(meadow) = scene.meadow() {
            set(&mut palette.grass.root, meadow.root_color);
            set(&mut palette.grass.tip, meadow.tip_color);
            set(&mut palette.grass.dry, meadow.dry_color);
            set(&mut palette.grass.far, meadow.far_color);
        }
        set(&mut palette.ground, scene.ground.color);
        palette
    }

    fn named(name: PaletteName) -> Self {
        let hex = Color::hex;
        match name {
            PaletteName::Silk => Self {
                background: hex(0xede4d3),
                ground: hex(0xede4d3),
                shade: hex(0xbfc8dc),
                light: hex(0xffffff),
                grass: GrassColors {
                    root: hex(0x425e5c),
                    tip: hex(0xbfcca6),
                    dry: hex(0xe9dcab),
                    far: hex(0x93a98e),
                },
                bark: hex(0x4a4548),
                tree_leaves: [0xa8382f, 0xd65a38, 0xee9a58].map(hex),
                shrub_leaves: [0x476660, 0x7d9a88].map(hex),
                shrub_blossom: hex(0xfbf6ec),
            },
        }
    }
}
