//! Colours the land for the season. Plants have their own colours for it, in their files.

use super::{Color, Palette};
use crate::smoothstep;

/// The seasons on either side of a time of year, and how far colours have turned to the second.
pub(crate) fn turning(season: f32) -> ([usize; 2], f32) {
    let earlier = season as usize % 4;
    // What comes up in spring is green from the start.
    let [from, to] = if earlier == 3 { [0.15, 0.6] } else { [0.3, 0.95] };
    ([earlier, (earlier + 1) % 4], smoothstep(from, to, season.fract()))
}

impl Palette {
    pub(super) fn turn_to(&mut self, season: f32) {
        /// For each season, what grass turns towards, and how far.
        const GRASS: [(u32, f32); 4] =
            [(0x9cc060, 0.25), (0x3c8450, 0.0), (0xc8963c, 0.72), (0xb8a484, 0.95)];
        let ([earlier, later], share) = turning(season);
        let (saturation, grass) = (self.saturation, &mut self.grass);
        let ([crest, body, foot], [_, cushion, lights]) = (&mut self.mound, &mut self.moss);
        let [dark_pad, pale_pad] = &mut self.pond.pads;
        let turned = [
            (&mut grass.root, 0.7),
            (&mut grass.tip, 1.0),
            (&mut grass.far, 1.0),
            (crest, 0.65),
            (body, 0.75),
            (foot, 0.9),
            (cushion, 0.3),
            (lights, 0.4),
            (dark_pad, 0.6),
            (pale_pad, 0.9),
        ];
        for (color, weight) in turned {
            let [from, to] = [earlier, later].map(|season| {
                // It keeps most of its own tone, so that a dark palette stays dark.
                let (toward, amount) = (Color::hex(GRASS[season].0).desaturated(saturation), GRASS[season].1);
                let lab = toward.to_oklab();
                let tone = (0.75 * color.to_oklab().x + 0.25 * lab.x) / lab.x;
                color.blend(Color::from_oklab(lab * tone), amount * weight)
            });
            *color = from.blend(to, share);
        }
    }
}
