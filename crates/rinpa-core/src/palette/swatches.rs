//! A palette as a small texture, with one ramp of colours in each row. Models that take their colours from the
//! palette hold only uvs into it.

use glam::{UVec2, Vec2};

use super::{Color, Palette};
use crate::model::Image;

const COLUMNS: u32 = 32;
const ROWS: u32 = 4;

/// The rows. The first two are neighbours, so that a uv between them blends wood into leaf.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Bark,
    Leaves,
    Tree,
    Shrub,
}

impl Swatch {
    /// `tone` runs from 0 to 1 along its ramp.
    pub fn uv(self, tone: f32) -> Vec2 {
        Vec2::new(tone.clamp(0.0, 1.0), (self as u32 as f32 + 0.5) / ROWS as f32)
    }
}

impl Palette {
    pub const SWATCH_SIZE: UVec2 = UVec2::new(COLUMNS, ROWS);

    pub fn swatches(&self) -> Image {
        let texel = |index: u32| {
            let tone = (index % COLUMNS) as f32 / (COLUMNS - 1) as f32;
            let [red, green, blue] = along(self.ramps()[(index / COLUMNS) as usize], tone).to_srgb8();
            [red, green, blue, u8::MAX]
        };
        Image { width: COLUMNS, height: ROWS, rgba: (0..COLUMNS * ROWS).flat_map(texel).collect() }
    }

    /// What filtering [`Self::swatches`] gives.
    pub fn swatch_at(&self, uv: Vec2) -> Color {
        let row = (uv.y * ROWS as f32 - 0.5).clamp(0.0, (ROWS - 1) as f32);
        let [above, below] = [row.floor(), row.ceil()].map(|row| along(self.ramps()[row as usize], uv.x));
        above.mix(below, row.fract())
    }

    fn ramps(&self) -> [[Color; 3]; ROWS as usize] {
        let [low, high, _] = self.shrub;
        [[self.bark; 3], [0.5, 0.75, 1.0].map(|share| low.mix(high, share)), self.tree, self.shrub]
    }
}

fn along(ramp: [Color; 3], tone: f32) -> Color {
    let at = 2.0 * tone.clamp(0.0, 1.0);
    ramp[at as usize].mix(ramp[at.ceil() as usize], at.fract())
}
