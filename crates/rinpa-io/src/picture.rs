//! Encodes finished pictures.

use std::io::{self, Write};

use rinpa_core::model::Image;

/// Writes a PNG tagged as sRGB, favouring speed over size. A fully opaque image is stored as RGB.
pub fn write_png(image: &Image, out: impl Write) -> io::Result<()> {
    let (pixels, _) = image.rgba.as_chunks::<4>();
    let rgb = pixels
        .iter()
        .all(|pixel| pixel[3] == u8::MAX)
        .then(|| pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened());
    let mut encoder = png::Encoder::new(out, image.width, image.height);
    encoder.set_color(if rgb.is_some() { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_ref().unwrap_or(&image.rgba))?;
    Ok(writer.finish()?)
}
