//! A texture as one of the two kinds of file that every glTF reader takes.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageBuffer, Rgba};
use rinpa_core::model::Image;

const PNG: &str = "image/png";
const JPEG: &str = "image/jpeg";

pub struct Picture {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// A PNG, unless it is a large photograph, which as a PNG would outweigh the garden. When `is_tight`, smaller ones
    /// count as large.
    pub fn of(image: &Image, is_tight: bool) -> Self {
        const NEVER_FAILS: &str = "an image has pixels, and memory takes any write";
        let (small, quality) = if is_tight { (1 << 13, 85) } else { (1 << 20, 92) };
        let (pixels, mut bytes) = (image.rgba.as_chunks::<4>().0, Vec::new());
        crate::write_png(image, &mut bytes).expect(NEVER_FAILS);
        if bytes.len() <= small.max(pixels.len() / 2) || pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
            return Self { media_type: PNG, bytes };
        }
        let view = ImageBuffer::<Rgba<u8>, _>::from_raw(image.width, image.height, &image.rgba[..]);
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, quality)
            .encode_image(&view.expect(NEVER_FAILS))
            .expect(NEVER_FAILS);
        Self { media_type: JPEG, bytes }
    }
}

/// Box-filtered by a whole factor, so that neither side is longer than `side`. `None` if neither is already.
pub fn shrunk(image: &Image, side: u32) -> Option<Image> {
    let factor = Some(image.width.max(image.height).div_ceil(side)).filter(|&factor| factor > 1)?;
    let [width, height] = [image.width, image.height].map(|length| length.div_ceil(factor));
    // Colours are weighted by alpha, so that what is cut away does not tint an edge.
    let mut sums = vec![[0_u64; 5]; (width * height) as usize];
    for (y, row) in (0..).zip(image.rgba.as_chunks::<4>().0.chunks(image.width as usize)) {
        let sums = &mut sums[(y * height / image.height * width) as usize..];
        for (x, pixel) in (0..).zip(row) {
            let ([r, g, b, alpha], sum) =
                (pixel.map(u64::from), &mut sums[(x * width / image.width) as usize]);
            let weight = alpha + 1;
            *sum =
                [sum[0] + r * weight, sum[1] + g * weight, sum[2] + b * weight, sum[3] + alpha, sum[4] + 1];
        }
    }
    let mean = |[r, g, b, alpha, count]: [u64; 5]| {
        let [r, g, b] = [r, g, b].map(|sum| (sum + (alpha + count) / 2) / (alpha + count));
        [r, g, b, (alpha + count / 2) / count].map(|level| level as u8)
    };
    Some(Image { width, height, rgba: sums.into_iter().flat_map(mean).collect() })
}
