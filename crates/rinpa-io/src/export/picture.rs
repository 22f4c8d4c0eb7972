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
    /// A PNG, unless it is a large photograph, which as a PNG would outweigh the garden.
    pub fn of(image: &Image) -> Self {
        const SMALL: usize = 1 << 20;
        const NEVER_FAILS: &str = "an image has pixels, and memory takes any write";
        let (pixels, mut bytes) = (image.rgba.as_chunks::<4>().0, Vec::new());
        crate::write_png(image, &mut bytes).expect(NEVER_FAILS);
        if bytes.len() <= SMALL.max(pixels.len() / 2) || pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
            return Self { media_type: PNG, bytes };
        }
        let view = ImageBuffer::<Rgba<u8>, _>::from_raw(image.width, image.height, &image.rgba[..]);
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 92)
            .encode_image(&view.expect(NEVER_FAILS))
            .expect(NEVER_FAILS);
        Self { media_type: JPEG, bytes }
    }
}
