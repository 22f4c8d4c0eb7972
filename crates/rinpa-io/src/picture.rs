//! Decodes textures and encodes finished pictures.

use std::io::{self, Cursor, Write};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use rinpa_core::model::Image;

use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::{MAX_TEXTURE_PIXELS, MAX_TEXTURE_SIDE};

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

/// Decodes a PNG or JPEG and adds its size to `pixels_used`.
pub(crate) fn decode_texture(bytes: &[u8], pixels_used: &mut u64) -> Result<Image> {
    // Deflate packs at most 1032 bytes into one, and a byte holds at most eight pixels.
    const MOST_PIXELS_PER_BYTE: u64 = 1032 * 8;
    // Below this a false size costs little, and the decoder reports it as damage.
    const HARMLESS_PIXELS: u64 = 2048 * 2048;

    let undecodable = |error: ImageError| match error {
        ImageError::Unsupported(_) => damaged!("it is not a PNG or JPEG of a kind that can be read"),
        ImageError::Limits(_) => ModelError::HugeTexture,
        error => damaged!("{error}"),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes));
    reader.set_format(image::guess_format(bytes).map_err(undecodable)?);
    let decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    check_limit(width.max(height).into(), MAX_TEXTURE_SIDE, "pixels along a texture's side")?;
    let possible = (bytes.len() as u64 * MOST_PIXELS_PER_BYTE).max(HARMLESS_PIXELS);
    check_limit(pixels, possible, "pixels from a texture too short to hold them")?;
    *pixels_used += pixels;
    check_limit(*pixels_used, MAX_TEXTURE_PIXELS, "pixels of textures")?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgba8().into_raw();
    Ok(Image { width, height, rgba })
}
