//! Averages the pictures of one frame's moments, for motion blur.

use rinpa_core::{linear_from_srgb, srgb_from_linear};

use crate::Image;

/// Light is added in linear units, each colour weighed by its alpha.
pub(super) struct Exposure {
    moments: u32,
    taken: u32,
    sums: Vec<[f32; 4]>,
}

impl Exposure {
    pub fn new(moments: u32) -> Self {
        Self { moments, taken: 0, sums: Vec::new() }
    }

    /// Returns the frame once it has all its moments.
    pub fn add(&mut self, mut picture: Image) -> Option<Image> {
        if self.moments == 1 {
            return Some(picture);
        }
        let light: [f32; 256] = std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0));
        let pixels = picture.rgba.as_chunks_mut::<4>().0;
        self.sums.resize(pixels.len(), [0.0; 4]);
        for (sum, &[red, green, blue, alpha]) in self.sums.iter_mut().zip(&*pixels) {
            let own = [light[usize::from(red)], light[usize::from(green)], light[usize::from(blue)], 1.0];
            sum.iter_mut().zip(own).for_each(|(sum, own)| *sum += own * f32::from(alpha));
        }
        self.taken = (self.taken + 1) % self.moments;
        if self.taken > 0 {
            return None;
        }
        for (pixel, [red, green, blue, alpha]) in pixels.iter_mut().zip(self.sums.drain(..)) {
            let [red, green, blue] =
                [red, green, blue].map(|sum| 255.0 * srgb_from_linear(sum / alpha.max(1.0)));
            *pixel = [red, green, blue, alpha / self.moments as f32].map(|level| level.round() as u8);
        }
        Some(picture)
    }
}
