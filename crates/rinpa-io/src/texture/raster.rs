//! PNG, JPEG, WebP, BMP and TIFF, told apart by content, and TGA, which has no mark.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use rinpa_core::GreyImage;
use rinpa_core::model::Image;

use super::MOST_PIXELS_PER_OTHER_BYTE;
use crate::ModelError;
use crate::error::{Result, damaged};

pub fn size(bytes: &[u8], is_tga: bool) -> Result<[u32; 2]> {
    Ok(open(bytes, is_tga)?.dimensions().into())
}

pub fn decode(bytes: &[u8], is_tga: bool) -> Result<Image> {
    let decoder = open(bytes, is_tga)?;
    let (width, height) = decoder.dimensions();
    // The JPEG decoder would paint in all that is missing.
    let is_jpeg = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg);
    if is_jpeg && u64::from(width) * u64::from(height) > bytes.len() as u64 * MOST_PIXELS_PER_OTHER_BYTE {
        return Err(damaged!("it is too short for {width} by {height} pixels"));
    }
    let pixels = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgba8();
    Ok(Image { width: pixels.width(), height: pixels.height(), rgba: pixels.into_raw() })
}

pub fn decode_grey(bytes: &[u8]) -> Result<GreyImage> {
    let pixels = DynamicImage::from_decoder(open(bytes, false)?).map_err(undecodable)?.into_luma_alpha16();
    let on_black =
        |&[grey, alpha]: &[u16; 2]| (u32::from(grey) * u32::from(alpha) / u32::from(u16::MAX)) as u16;
    let values = pixels.as_chunks().0.iter().map(on_black).collect();
    Ok(GreyImage { width: pixels.width(), height: pixels.height(), values })
}

pub fn open(bytes: &[u8], is_tga: bool) -> Result<impl ImageDecoder> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        _ if is_tga => ImageFormat::Tga,
        guess => guess.map_err(undecodable)?,
    };
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(undecodable)
}

pub fn undecodable(error: ImageError) -> ModelError {
    match error {
        ImageError::Unsupported(_) => {
            damaged!("it is not a PNG, JPEG, WebP, TGA, BMP, TIFF or KTX2 of a kind that can be read")
        }
        ImageError::Limits(_) => ModelError::HugeTexture,
        error => damaged!("{error}"),
    }
}
