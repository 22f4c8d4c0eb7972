//! The colours of a scene: a named palette, with whatever the scene overrides.

use crate::Color;
use crate::scene::{PaletteName, Scene, SpeciesName, SpeciesSettings};

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub background: Color,
    pub ground: Color,
    /// Multiplies whatever the sun does not reach.
    pub shade: Color,
    /// Multiplies whatever it does.
    pub light: Color,
    pub outline: Color,
    pub wash: Color,
    pub contour: Color,
    /// Multiplies the whole picture, with the weave.
    pub cloth: Color,
    pub metal_leaf: f32,
    /// How much of their own colour models keep.
    pub saturation: f32,
    pub grass: GrassColors,
    pub bark: Color,
    /// From deep in the crown to its brightest tips.
    pub tree: [Color; 3],
    /// Lower leaves, upper leaves and blossom.
    pub shrub: [Color; 3],
    pub stem: Color,
    pub stem_ink: Color,
    pub vine: Color,
    /// The deepest leaves of a vine, and the palest.
    pub vine_leaves: [Color; 2],
    pub pond: PondColors,
    /// In the order of [`crate::scene::SpeciesName`].
    petals: [PetalColors; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct GrassColors {
    pub root: Color,
    pub tip: Color,
    pub dry: Color,
    pub far: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PondColors {
    /// The shallows and the deep.
    pub water: [Color; 2],
    /// What depth tints a koi towards.
    pub veil: Color,
    /// Multiplies what lies in shadow.
    pub shadow: Color,
    pub foam: Color,
    /// The darkest pad and the palest.
    pub pads: [Color; 2],
    /// A petal's base and tip, and the heart.
    pub lotus: [Color; 3],
    pub stone: Color,
    pub treat: Color,
    /// Multiplies the koi.
    pub koi_light: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PetalColors {
    /// Throat, middle and tip.
    pub ramp: [Color; 3],
    pub shade: Color,
    pub ink: Color,
}

fn set<T: Copy>(value: &mut T, chosen: Option<T>) {
    *value = chosen.unwrap_or(*value);
}

impl Palette {
    pub(crate) fn of(scene: &Scene) -> Self {
        let look = &scene.look;
        let mut palette = Self::named(look.palette);
        set(&mut palette.background, look.background);
        palette.ground = scene.ground.color.unwrap_or(palette.background);
        set(&mut palette.shade, look.toon.shade_tint);
        set(&mut palette.light, look.toon.highlight_tint);
        set(&mut palette.outline, look.outline.color);
        set(&mut palette.wash, look.wash.color);
        set(&mut palette.contour, look.contour.color);
        set(&mut palette.cloth, look.weave.tint);
        set(&mut palette.metal_leaf, look.weave.leaf);
        set(&mut palette.saturation, look.saturation);
        set(&mut palette.bark, look.bark_color);
        set(&mut palette.tree, look.tree_colors);
        set(&mut palette.shrub, look.shrub_colors);
        if let Some(meadow) = scene.meadow() {
            set(&mut palette.grass.root, meadow.root_color);
            set(&mut palette.grass.tip, meadow.tip_color);
            set(&mut palette.grass.dry, meadow.dry_color);
            set(&mut palette.grass.far, meadow.far_color);
        }
        if let Some(flowers) = scene.flowers() {
            set(&mut palette.stem, flowers.stem_color);
            set(&mut palette.stem_ink, flowers.stem_ink);
        }
        if let Some(pond) = scene.pond() {
            set(&mut palette.pond.water, pond.water_colors);
            set(&mut palette.pond.foam, pond.foam_color);
            set(&mut palette.pond.pads, pond.pad_colors);
            set(&mut palette.pond.lotus, pond.lotus_colors);
            set(&mut palette.pond.stone, pond.stone_color);
            set(&mut palette.pond.treat, pond.treat_color);
        }
        palette.vine = scene.vines().and_then(|vines| vines.color).unwrap_or(palette.stem);
        set(&mut palette.vine_leaves, scene.vines().and_then(|vines| vines.leaf_colors));
        palette
    }

    pub fn petals(&self, species: &SpeciesSettings, base: SpeciesName) -> PetalColors {
        let mut colors = self.petals[base as usize];
        set(&mut colors.ramp, species.colors);
        set(&mut colors.shade, species.shade_tint);
        set(&mut colors.ink, species.ink);
        colors
    }

    fn named(name: PaletteName) -> Self {
        let hex = Color::hex;
        let grass = |[root, tip, dry, far]: [u32; 4]| GrassColors {
            root: hex(root),
            tip: hex(tip),
            dry: hex(dry),
            far: hex(far),
        };
        let petals = |[throat, middle, tip, shade, ink]: [u32; 5]| PetalColors {
            ramp: [throat, middle, tip].map(hex),
            shade: hex(shade),
            ink: hex(ink),
        };
        let pond = |water: [u32; 2],
                    [veil, shadow, foam, stone, koi_light]: [u32; 5],
                    pads: [u32; 2],
                    lotus: [u32; 3]| PondColors {
            water: water.map(hex),
            veil: hex(veil),
            shadow: hex(shadow),
            foam: hex(foam),
            pads: pads.map(hex),
            lotus: lotus.map(hex),
            stone: hex(stone),
            treat: hex(0xd9a25c),
            koi_light: hex(koi_light),
        };
        let silk = Self {
            background: hex(0xede4d3),
            ground: hex(0xede4d3),
            shade: hex(0xc6c6e0),
            light: hex(0xffffff),
            outline: hex(0x2a181c),
            wash: hex(0x4c5b7e),
            contour: hex(0x232a42),
            cloth: hex(0xf5f2ec),
            metal_leaf: 0.0,
            saturation: 1.0,
            grass: grass([0x425e5c, 0xbfcca6, 0xe9dcab, 0x93a98e]),
            bark: hex(0x4a4548),
            tree: [0xa8382f, 0xd65a38, 0xee9a58].map(hex),
            shrub: [0x476660, 0x7d9a88, 0xfbf6ec].map(hex),
            stem: hex(0x5a7578),
            stem_ink: hex(0x1c2a31),
            vine: hex(0x5a7578),
            vine_leaves: [0x557472, 0xb4c3ac].map(hex),
            pond: pond(
                [0x6c9f99, 0x295c6b],
                [0x4f8c9c, 0x9db4c8, 0xc2ecdf, 0x8f979e, 0xffffff],
                [0x527d6c, 0xa6b990],
                [0xe2799c, 0xfdf7f4, 0xeebe4a],
            ),
            petals: [
                [0x9d96a3, 0xf5f2ec, 0xffffff, 0xe8eaf5, 0x4a383e],
                [0x4f2c8c, 0xb59ad6, 0xf8f1f8, 0xd6cce8, 0x3a2a43],
                [0xf0b030, 0xfff7da, 0xffffff, 0xeceaf0, 0x4a4a44],
            ]
            .map(petals),
        };
        match name {
            PaletteName::Silk => silk,
            // One hue, the maple's and the koi's, carries the colour.
            PaletteName::Autumn => Self {
                pond: PondColors {
                    water: [0x8fada3, 0x3f6672].map(hex),
                    lotus: [0xe2806e, 0xfdf7f4, 0xeebe4a].map(hex),
                    ..silk.pond
                },
                petals: [
                    silk.petals[0],
                    petals([0xa8302a, 0xee8f6a, 0xfdf0e4, 0xe6d0d8, 0x5a2a28]),
                    silk.petals[2],
                ],
                ..silk
            },
            PaletteName::Night => Self {
                background: hex(0x12100e),
                shade: hex(0x8f98c4),
                light: hex(0xeef1ff),
                outline: hex(0x0b0a10),
                wash: hex(0x465273),
                contour: hex(0x465273),
                saturation: 0.8,
                grass: grass([0x131a20, 0x5d7480, 0x8f9484, 0x2f4049]),
                bark: hex(0x45424e),
                tree: [0x6e2226, 0xa83c2c, 0xd0764a].map(hex),
                shrub: [0x22363c, 0x48626a, 0xe6e8f0].map(hex),
                stem: hex(0x4c6873),
                stem_ink: hex(0x121b21),
                vine_leaves: [0x35505c, 0x7c9aa0].map(hex),
                pond: pond(
                    [0x286866, 0x14324a],
                    [0x26587a, 0x8a98b8, 0x9db8d0, 0x4a5060, 0xe2e6f6],
                    [0x2f5858, 0x6a8e84],
                    [0xb4608e, 0xeeeaf6, 0xdcae52],
                ),
                petals: [
                    [0x747a96, 0xd5d8e4, 0xffffff, 0xbfc5e2, 0x2e2c40],
                    [0x45258c, 0x9b7ad2, 0xe6dcf5, 0xb3a8dc, 0x231a38],
                    [0xdc9c2c, 0xf6e6b4, 0xffffff, 0xbfc3d6, 0x2e3440],
                ]
                .map(petals),
                ..silk
            },
            PaletteName::Gold => Self {
                background: hex(0xdfc383),
                cloth: hex(0xfffcf2),
                shade: hex(0xc4bccc),
                light: hex(0xfffaf0),
                wash: hex(0x5c4838),
                contour: hex(0x3d2817),
                metal_leaf: 0.8,
                grass: grass([0x2b4640, 0x97aa84, 0xdcc68a, 0x66806c]),
                bark: hex(0x38302c),
                tree: [0x8c2420, 0xbe3c28, 0xde6a3c].map(hex),
                shrub: [0x27493f, 0x54806a, 0xfffaf0].map(hex),
                stem: hex(0x44665c),
                stem_ink: hex(0x172a26),
                vine_leaves: [0x465f56, 0x9faa8c].map(hex),
                pond: pond(
                    [0x35587c, 0x18244c],
                    [0x2c4680, 0x9ca4c4, 0xffd982, 0x6c6a62, 0xfffaf0],
                    [0x3f6c5e, 0x8ca684],
                    [0xdc7488, 0xfffaf0, 0xe8b440],
                ),
                petals: [
                    [0xb3aa9c, 0xf1ebdd, 0xfffef8, 0xe2dfe2, 0x52402f],
                    [0x1a2350, 0x4f68aa, 0xd3ddf0, 0xbcc0e0, 0x131a3c],
                    [0xe08a28, 0xfff0c8, 0xfffef8, 0xdedad6, 0x52402f],
                ]
                .map(petals),
                ..silk
            },
            PaletteName::Ink => Self {
                background: hex(0xe9e6de),
                shade: hex(0xb9bcc4),
                outline: hex(0x1b1b1f),
                wash: hex(0x3c3e45),
                contour: hex(0x1b1b1f),
                cloth: hex(0xf1f1ef),
                saturation: 0.0,
                grass: grass([0x3a3c42, 0xc4c4c0, 0xe4e1d9, 0xa2a3a2]),
                bark: hex(0x2c2c31),
                tree: [0x34353b, 0x5f6067, 0x9c9c9e].map(hex),
                shrub: [0x36383e, 0x77797d, 0xfcfbf7].map(hex),
                stem: hex(0x575a60),
                stem_ink: hex(0x1b1b1f),
                vine_leaves: [0x404248, 0xa8a9a8].map(hex),
                pond: pond(
                    [0xe2e0d9, 0xb2b4b5],
                    [0xb2b4b5, 0xd0d2d6, 0x34363c, 0x77787c, 0xffffff],
                    [0x3c3e44, 0x808284],
                    [0x9c9ca0, 0xffffff, 0x55565c],
                ),
                petals: [
                    [0x9b9b9e, 0xeae9e5, 0xffffff, 0xdedfe3, 0x2c2c31],
                    [0x1d1d23, 0x74757c, 0xecebe8, 0xc6c8ce, 0x1b1b1f],
                    [0x77777b, 0xe9e8e3, 0xffffff, 0xdadbdf, 0x2c2c31],
                ]
                .map(petals),
                ..silk
            },
        }
    }
}
