//! The colours of a plant's organs in one frame: its file's, or the palette's, with whatever the scene overrides.

use glam::Vec3;

use super::Species;
use super::file::{Pigment, Role, SeasonColors};
use super::species::Listing;
use crate::Color;
use crate::palette::seasons::turning;
use crate::palette::{Palette, PetalColors};
use crate::scene::{Scene, SpeciesSettings};

/// The fields are those of a plant file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub colors: [Color; 3],
    pub shade: Color,
    pub ink: Color,
    pub mark: Color,
    pub line: f32,
    pub mottle: f32,
    pub streak: f32,
    pub spots: f32,
    pub throat: f32,
    /// A petal's count of them, or how plain a leaf's are.
    pub veins: f32,
    pub cut: f32,
    /// In radians.
    pub hue_variety: f32,
    /// An artist's mesh is painted in its own file's colours.
    pub is_own: bool,
}

impl Species {
    /// In the order that [`super::Anatomy`] numbers them.
    pub fn paints(&self, scene: &Scene, palette: &Palette) -> Vec<Paint> {
        let (anatomy, file, settings) = (&self.anatomy, &self.anatomy.file, self.settings(scene));
        // The field's own green stands for that of every plant in it.
        let in_field = scene.flowers().filter(|_| matches!(self.listing, Listing::Field(_)));
        let is_recolored = in_field.is_some_and(|flowers| flowers.stem_color.is_some());
        let (mut paints, lit) = (Vec::<Paint>::new(), |color: Color| palette.daylight.on(color));
        let green = |paints: &[Paint], pigment: &Pigment, parents: &[usize], usual: Role| {
            let inherited = parents.first().map(|&parent| paints[parent]).filter(|_| !is_recolored);
            let own =
                if is_recolored { &Pigment { line: pigment.line, ..Pigment::default() } } else { pigment };
            let paint = Paint::of(own, inherited, usual, palette);
            Paint {
                cut: scene.look.toon.cut,
                ink: in_field.and_then(|flowers| flowers.stem_ink).unwrap_or(paint.ink),
                ..paint
            }
        };
        let season = scene.season().filter(|_| !is_recolored);
        for axis in &file.axes {
            paints.push(green(&paints, &axis.pigment, &axis.parents, Role::Stem).turned(
                &axis.seasons,
                season,
                palette,
            ));
        }
        for leaf in &file.leaves {
            paints.push(Paint {
                veins: leaf.shape.veins,
                ..green(&paints, &leaf.pigment, &leaf.parents, Role::Leaves).turned(
                    &leaf.seasons,
                    season,
                    palette,
                )
            });
        }
        if let Some(vines) = scene.vines().filter(|_| self.listing == Listing::Vines) {
            let (wood, leaves) = paints.split_at_mut(file.axes.len());
            if let Some(color) = vines.color.map(lit) {
                let colors =
                    [0.6, 1.0, 1.2].map(|by| Color::from_linear((color.linear() * by).min(Vec3::ONE)));
                wood.iter_mut().for_each(|paint| paint.colors = colors);
            }
            if let Some([deep, pale]) = vines.leaf_colors.map(|colors| colors.map(lit)) {
                leaves.iter_mut().for_each(|paint| paint.colors = [deep, deep.mix(pale, 0.35), pale]);
            }
        }
        let main = paints.len();
        for flower in &file.flowers {
            for whorl in &flower.whorls {
                // A logo gets its roses unasked, so they flower in the brand's colour.
                let is_branded = self.listing == Listing::Vines
                    && scene.look.colors.is_some()
                    && whorl.pigment.palette.is_none()
                    && !whorl.shape.stays;
                let branded =
                    Pigment { line: whorl.pigment.line, mottle: whorl.pigment.mottle, ..Pigment::default() };
                let pigment = if is_branded { &branded } else { &whorl.pigment };
                let (form, mut paint) = (&whorl.form, Paint::of(pigment, None, Role::Rose, palette));
                if let Some(settings) = settings.filter(|_| !whorl.shape.stays || paints.len() == main) {
                    paint.colors = settings.colors.map_or(paint.colors, |colors| colors.map(lit));
                    paint.shade = settings.shade_tint.unwrap_or(paint.shade);
                    paint.ink = settings.ink.unwrap_or(paint.ink);
                }
                let (veins, hue_variety) = (form.veins as f32, form.hue_variety.to_radians());
                paints.push(Paint { throat: form.throat, veins, cut: form.cut, hue_variety, ..paint });
            }
            let sepals = green(&paints, &Pigment::default(), &flower.parents, Role::Stem);
            paints.push(Paint { colors: [sepals.colors[1]; 3], ..sepals });
        }
        for head in anatomy.heads.iter().filter(|head| head.bloom.has_colors()) {
            let (_, paint, is_leaf) = head.whorls[0];
            paints[paint].is_own =
                settings.is_none_or(|own| own.own_colors && (is_leaf || own.colors.is_none()));
        }
        if let Listing::Prop(index) = self.listing
            && let Some(tint) = scene.props.get(index).and_then(|prop| prop.color)
        {
            for paint in &mut paints {
                paint.colors = paint.colors.map(|color| Color::from_linear(color.linear() * tint.linear()));
            }
        }
        paints
    }

    /// That of its first flower's main whorl.
    pub fn petal_paint(&self, scene: &Scene, palette: &Palette) -> Option<Paint> {
        let head = self.anatomy.heads.first().filter(|_| !self.anatomy.file.flowers.is_empty())?;
        Some(self.paints(scene, palette)[head.whorls[0].1])
    }

    fn settings<'a>(&self, scene: &'a Scene) -> Option<&'a SpeciesSettings> {
        match self.listing {
            Listing::Field(index) => scene.flowers()?.species.get(index),
            Listing::Vines => Some(&scene.vines()?.species),
            Listing::Prop(_) | Listing::Wild(_) => None,
        }
    }
}

impl Paint {
    fn of(pigment: &Pigment, inherited: Option<Self>, usual: Role, palette: &Palette) -> Self {
        let own = |color: Color| palette.daylight.on(color.desaturated(palette.saturation));
        let from_file = |colors: [Color; 3]| {
            let (colors, darkest) = (colors.map(own), colors[0].linear().min(colors[1].linear()));
            let ink = own(Color::from_linear(0.22 * darkest));
            PetalColors { colors, shade: palette.shade.mix(palette.light, 0.45), ink }
        };
        let base = match (pigment.palette, pigment.colors, inherited) {
            (Some(role), ..) => palette.colors_of(role),
            (_, Some(colors), _) => from_file(colors),
            (.., Some(Self { colors, shade, ink, .. })) => PetalColors { colors, shade, ink },
            _ => palette.colors_of(usual),
        };
        let ink = pigment.ink.map_or(base.ink, own);
        Self {
            colors: base.colors,
            shade: pigment.shade_tint.map_or(base.shade, |tint| tint.desaturated(palette.saturation)),
            ink,
            mark: pigment.mark.map_or(ink, own),
            line: pigment.line,
            mottle: pigment.mottle,
            streak: pigment.streak,
            spots: pigment.spots,
            throat: 0.5,
            veins: 0.0,
            cut: 0.2,
            hue_variety: 0.0,
            is_own: false,
        }
    }

    fn turned(self, seasons: &SeasonColors, season: Option<f32>, palette: &Palette) -> Self {
        let Some((ends, share)) = season.map(turning) else { return self };
        let all = [seasons.spring, seasons.summer, seasons.autumn, seasons.winter.or(seasons.autumn)];
        let [from, to] = ends.map(|season| {
            let own = |colors| {
                Self::of(&Pigment { colors: Some(colors), ..Pigment::default() }, None, Role::Leaves, palette)
            };
            all[season].map_or(self, own)
        });
        let ink = from.ink.mix(to.ink, share);
        Self {
            colors: [0, 1, 2].map(|index| from.colors[index].blend(to.colors[index], share)),
            mark: if self.mark == self.ink { ink } else { self.mark },
            ink,
            ..self
        }
    }

    /// Its colour from 0 at the base to 1 at the tip, mixed as pigments look and not as light adds.
    pub fn ramp(&self, along: f32) -> Vec3 {
        let [base, middle, tip] = self.colors.map(|color| color.linear().map(f32::sqrt));
        let lower = base.lerp(middle, crate::smoothstep(0.1 * self.throat, self.throat, along));
        let root = lower.lerp(tip, crate::smoothstep(self.throat, 1.0, along));
        root * root
    }
}
