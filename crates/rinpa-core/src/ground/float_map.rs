//! Values laid over a rectangle of the ground, and read as the GPU reads a texture.

use glam::{DVec2, UVec2, Vec2};

use crate::scene::Area;

/// A grey picture that a scene lays on the ground, with rows from -z to +z.
#[derive(Clone, Debug, PartialEq)]
pub struct GreyImage {
    pub width: u32,
    pub height: u32,
    pub values: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FloatMap {
    pub corner: DVec2,
    pub size: Vec2,
    pub side: usize,
    pub texels: Vec<f32>,
}

impl FloatMap {
    /// Values run from 0 for black to 1. `None` for an empty image.
    #[inline(never)]
    pub(crate) fn of_image(image: &GreyImage, area: Area, side: usize) -> Option<Self> {
        let pixels = UVec2::new(image.width, image.height);
        if image.values.is_empty() || image.values.len() as u64 != pixels.as_u64vec2().element_product() {
            return None;
        }
        // A tent filter, as wide as a texel or a pixel, both shrinks and enlarges smoothly.
        let stride = (pixels - 1).as_vec2() / (side - 1) as f32;
        let taps = |texel: usize, axis: usize| {
            let (middle, reach) = (texel as f32 * stride[axis], stride[axis].max(1.0));
            let last = ((middle + reach) as usize).min(pixels[axis] as usize - 1);
            ((middle - reach).max(0.0) as usize..=last)
                .map(move |pixel| (pixel, (1.0 - (pixel as f32 - middle).abs() / reach).max(0.0)))
        };
        let texel = |index: usize| {
            let mut sum = Vec2::ZERO;
            for (y, down) in taps(index / side, 1) {
                for (x, across) in taps(index % side, 0) {
                    let value = image.values[y * image.width as usize + x];
                    sum += Vec2::new(f32::from(value) / f32::from(u16::MAX), 1.0) * (down * across);
                }
            }
            sum.x / sum.y
        };
        Some(Self::over(area, side, (0..side * side).map(texel).collect()))
    }

    /// The outermost texels lie on the area's edge.
    pub(super) fn over(area: Area, side: usize, texels: Vec<f32>) -> Self {
        let step = (DVec2::from(area.max) - DVec2::from(area.min)) / (side - 1) as f64;
        Self { corner: DVec2::from(area.min) - step / 2.0, size: step.as_vec2() * side as f32, side, texels }
    }

    /// Beyond its edge, the nearest value.
    pub fn at(&self, point: DVec2) -> f32 {
        filtered(&self.texels, self.side, (point - self.corner).as_vec2() / self.size)
    }

    /// Whether it reads as 0 everywhere between two corners.
    pub(crate) fn is_zero_within(&self, least: DVec2, most: DVec2) -> bool {
        let texel = |point: DVec2| ((point - self.corner).as_vec2() / self.texel_size() - 0.5).as_usizevec2();
        let [first, last] =
            [texel(least), texel(most) + 1].map(|texel| texel.map(|at| at.min(self.side - 1)));
        (first.y..=last.y)
            .all(|row| self.texels[row * self.side..][first.x..=last.x].iter().all(|&value| value == 0.0))
    }

    pub fn texel_size(&self) -> Vec2 {
        self.size / self.side as f32
    }

    /// Scales its values to run from -1 to 1 round `base`. Returns what they must now be multiplied by.
    pub(super) fn normalize(&mut self, base: f32) -> f32 {
        let range = self.texels.iter().map(|value| (value - base).abs()).fold(0.0, f32::max);
        self.texels.iter_mut().for_each(|value| *value = (*value - base) / range.max(1e-6));
        range
    }

    /// The rise over run that it never exceeds.
    pub(crate) fn steepest(&self) -> f32 {
        let most = |stride: usize| {
            let neighbours = (stride..self.texels.len()).filter(|index| stride > 1 || index % self.side > 0);
            neighbours
                .map(|index| (self.texels[index] - self.texels[index - stride]).abs())
                .fold(0.0, f32::max)
        };
        (Vec2::new(most(1), most(self.side)) / self.texel_size()).length()
    }
}

/// Reads a square of texels at a place from (0, 0) to (1, 1).
#[inline]
pub(crate) fn filtered(texels: &[f32], side: usize, place: Vec2) -> f32 {
    let at = (place * side as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat((side - 1) as f32));
    let low = at.as_uvec2().min(UVec2::splat(side as u32 - 2));
    let (share, first) = (at - low.as_vec2(), low.y as usize * side + low.x as usize);
    let row = |first: usize| texels[first] * (1.0 - share.x) + texels[first + 1] * share.x;
    row(first) * (1.0 - share.y) + row(first + side) * share.y
}
