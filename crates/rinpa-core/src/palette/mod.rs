//! The colours of a frame: a palette, with whatever the scene overrides. Layers hold only roles, which are
//! looked up here.

mod brand;
mod color;
mod file;
mod hours;
mod koi;
mod models;
mod oklch;
pub(crate) mod seasons;
mod swatches;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::color::{Color, linear_from_srgb, srgb_from_linear};
pub use self::hours::Daylight;
pub use self::koi::KoiColors;
pub use self::models::ModelPaint;
pub(crate) use self::swatches::Swatch;
use crate::plant::file::Role;
use crate::scene::Scene;

/// `palettes/silk.toml` says what each colour is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Palette {
    pub background: Color,
    /// The background, unless the scene says.
    #[serde(skip)]
    pub ground: Color,
    pub shade: Color,
    pub light: Color,
    pub outline: Color,
    pub wash: Color,
    pub contour: Color,
    pub cloth: Color,
    #[schemars(range(min = 0, max = 1))]
    pub metal_leaf: f32,
    #[schemars(range(min = 0, max = 1))]
    pub paper: f32,
    #[schemars(range(min = 0, max = 1))]
    pub brushwork: f32,
    pub gold: Color,
    pub words: Color,
    pub mound: [Color; 3],
    pub rock: [Color; 3],
    pub lichen: Color,
    pub stream: [Color; 2],
    pub sky: SkyColors,
    pub border: Color,
    pub seal: Color,
    #[schemars(range(min = 0, max = 1))]
    pub saturation: f32,
    pub grass: GrassColors,
    pub bark: Color,
    pub tree: [Color; 3],
    pub shrub: [Color; 3],
    pub stem: Color,
    pub stem_ink: Color,
    pub vine_leaves: [Color; 2],
    pub ivy: [Color; 3],
    pub moss: [Color; 3],
    pub pond: PondColors,
    petals: Petals,
    /// The hour's, which the colours above already have, and the snow's in it.
    #[serde(skip)]
    pub daylight: Daylight,
    #[serde(skip)]
    pub snow: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SkyColors {
    pub wash: Color,
    pub ridges: Color,
    pub moon: Color,
    pub clouds: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GrassColors {
    pub root: Color,
    pub tip: Color,
    pub dry: Color,
    pub far: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PondColors {
    pub water: [Color; 2],
    pub veil: Color,
    pub shadow: Color,
    pub foam: Color,
    pub pads: [Color; 2],
    pub lotus: [Color; 3],
    pub stone: Color,
    pub treat: Color,
    pub koi_light: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PetalColors {
    pub colors: [Color; 3],
    pub shade: Color,
    pub ink: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Petals {
    rose: PetalColors,
    dahlia: PetalColors,
    plumeria: PetalColors,
}

fn set<T: Copy>(value: &mut T, chosen: Option<T>) {
    *value = chosen.unwrap_or(*value);
}

impl Palette {
    /// `file` is the palette in the file that `look.palette` names, if it names one.
    pub fn of(scene: &Scene, file: Option<&Self>) -> Self {
        let look = &scene.look;
        let named = || Self::built_in(&look.palette).or(file).unwrap_or(Self::usual()).clone();
        let mut palette = look.colors.as_deref().and_then(Self::round_colors).unwrap_or_else(named);
        set(&mut palette.sky.clouds, look.background.filter(|&own| own != palette.background));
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
        set(&mut palette.sky.wash, scene.sky.color);
        set(&mut palette.sky.ridges, scene.sky.ridge_color);
        set(&mut palette.sky.moon, scene.sky.moon_color);
        set(&mut palette.border, scene.mount.border_color);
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
            set(&mut palette.stream[0], pond.water_colors.map(|[_, deep]| deep));
            set(&mut palette.stream[1], pond.foam_color);
            set(&mut palette.pond.pads, pond.pad_colors);
            set(&mut palette.pond.lotus, pond.lotus_colors);
            set(&mut palette.pond.stone, pond.stone_color);
            set(&mut palette.pond.treat, pond.treat_color);
        }
        set(&mut palette.moss, scene.moss().and_then(|moss| moss.colors));
        if let Some(season) = scene.season() {
            palette.turn_to(season);
        }
        palette.light_for(scene);
        palette
    }

    /// So much of the way to another.
    pub(crate) fn mixed(&self, other: &Self, share: f32) -> Self {
        let (mut mixed, mut other) = (self.clone(), other.clone());
        let numbers = |own: &Self| [own.metal_leaf, own.paper, own.brushwork, own.saturation];
        [mixed.metal_leaf, mixed.paper, mixed.brushwork, mixed.saturation] = std::array::from_fn(|index| {
            numbers(self)[index] * (1.0 - share) + numbers(&other)[index] * share
        });
        for (own, other) in mixed.colors_mut().into_iter().zip(other.colors_mut()) {
            *own = own.blend(*other, share);
        }
        mixed
    }

    fn colors_mut(&mut self) -> Vec<&mut Color> {
        let Self { sky, grass, pond, petals: Petals { rose, dahlia, plumeria }, .. } = self;
        #[rustfmt::skip]
        let mut colors = vec![
            &mut self.background, &mut self.ground, &mut self.shade, &mut self.light, &mut self.outline, &mut self.wash,
            &mut self.contour, &mut self.cloth, &mut self.gold, &mut self.words, &mut self.lichen, &mut self.border,
            &mut self.seal, &mut self.bark, &mut self.stem, &mut self.stem_ink, &mut self.snow,
            &mut sky.wash, &mut sky.ridges, &mut sky.moon, &mut sky.clouds,
            &mut grass.root, &mut grass.tip, &mut grass.dry, &mut grass.far,
            &mut pond.veil, &mut pond.shadow, &mut pond.foam, &mut pond.stone, &mut pond.treat, &mut pond.koi_light,
            &mut rose.ink, &mut dahlia.ink, &mut plumeria.ink,
        ];
        #[rustfmt::skip]
        let lists: [&mut [Color]; 14] = [
            &mut self.mound, &mut self.rock, &mut self.stream, &mut self.tree, &mut self.shrub, &mut self.vine_leaves,
            &mut self.ivy, &mut self.moss, &mut pond.water, &mut pond.pads, &mut pond.lotus,
            &mut rose.colors, &mut dahlia.colors, &mut plumeria.colors,
        ];
        colors.extend(lists.into_iter().flatten());
        colors
    }

    /// The colours that a plant's file asks for by name.
    pub(crate) fn colors_of(&self, role: Role) -> PetalColors {
        let times = |color: Color, by: f32| Color::from_linear((color.linear() * by).min(glam::Vec3::ONE));
        let [low, high, blossom] = self.shrub;
        let colors = match role {
            Role::Rose => return self.petals.rose,
            Role::Dahlia => return self.petals.dahlia,
            Role::Plumeria => return self.petals.plumeria,
            Role::Stem => [0.85, 1.0, 1.15].map(|by| times(self.stem, by)),
            Role::Leaves => [
                times(self.stem, 0.7),
                times(self.stem, 1.15),
                times(self.stem, 1.7).mix(self.background, 0.06),
            ],
            Role::Bark => [times(self.bark, 0.35), self.bark, times(self.bark, 1.6).mix(self.gold, 0.27)],
            Role::Tree => self.tree,
            Role::Tendril => {
                [0.0, 0.25, 1.0].map(|share| self.vine_leaves[0].mix(self.vine_leaves[1], share))
            }
            Role::Ivy => self.ivy,
            Role::Shoots => [
                self.ivy[0].mix(self.ivy[1], 0.45),
                self.ivy[1].mix(self.ivy[2], 0.4),
                self.ivy[2].mix(self.moss[2], 0.6),
            ],
            Role::Shrub => [low, low.mix(high, 0.5), high],
            Role::Blossom => [blossom.mix(high, 0.3), blossom, blossom],
            Role::Reeds => [low, high, high.mix(self.grass.dry, 0.6)],
        };
        let ink = if matches!(role, Role::Bark | Role::Tree | Role::Ivy | Role::Shoots) {
            times(colors[0], 0.35)
        } else {
            self.stem_ink
        };
        PetalColors { colors, shade: self.shade, ink }
    }
}
