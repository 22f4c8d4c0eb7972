//! Encodes finished pictures, each tagged as sRGB.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use image::ImageEncoder;
use image::codecs::jpeg::{JpegEncoder, PixelDensity};
use rinpa_core::model::Image;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    Png,
    Jpeg,
    WebP,
}

/// How to write a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Pixels to the inch, recorded for printing. It does not change the pixels.
    pub dpi: Option<u16>,
    /// From 1 to 100, for JPEG and WebP. At 100 a WebP is lossless.
    pub quality: u8,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { dpi: None, quality: 92 }
    }
}

impl PictureFormat {
    /// By the suffix, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "webp" => Some(Self::WebP),
            _ => None,
        }
    }

    /// Why it cannot hold such a picture, if it cannot.
    pub fn objection(self, size: [u32; 2], has_alpha: bool) -> Option<&'static str> {
        match self {
            Self::Jpeg if has_alpha => {
                Some("a JPEG has no alpha; save a transparent picture as .png or .webp")
            }
            Self::WebP if size[0].max(size[1]) > 16_383 => {
                Some("a WebP has at most 16,383 pixels a side; save it as .png or .jpg")
            }
            _ => None,
        }
    }
}

/// A fully opaque image is stored without alpha.
pub fn write_picture(
    image: &Image,
    format: PictureFormat,
    options: PictureOptions,
    out: impl Write,
) -> io::Result<()> {
    let (pixels, has_alpha) = samples(image);
    if let Some(objection) = format.objection([image.width, image.height], has_alpha) {
        return Err(io::Error::other(objection));
    }
    let (dpi, quality) = (options.dpi.filter(|&dpi| dpi > 0), options.quality.clamp(1, 100));
    let srgb = || moxcms::ColorProfile::new_srgb().encode().map_err(io::Error::other);
    match format {
        PictureFormat::Png => png(image, &pixels, dpi, out),
        PictureFormat::Jpeg => {
            let mut encoder = JpegEncoder::new_with_quality(out, quality);
            encoder.set_pixel_density(dpi.map_or_else(PixelDensity::default, PixelDensity::dpi));
            encoder.set_icc_profile(srgb()?).map_err(io::Error::other)?;
            encoder
                .write_image(&pixels, image.width, image.height, image::ExtendedColorType::Rgb8)
                .map_err(io::Error::other)
        }
        PictureFormat::WebP => {
            let (mut encoder, mut params) =
                (image_webp::WebPEncoder::new(out), image_webp::EncoderParams::default());
            (params.use_lossy, params.lossy_quality) = (quality < 100, quality);
            encoder.set_params(params);
            encoder.set_icc_profile(srgb()?);
            encoder.set_exif_metadata(dpi.map(exif_resolution).unwrap_or_default());
            let color = if has_alpha { image_webp::ColorType::Rgba8 } else { image_webp::ColorType::Rgb8 };
            encoder.encode(&pixels, image.width, image.height, color).map_err(io::Error::other)
        }
    }
}

/// Favours speed over size.
pub fn write_png(image: &Image, out: impl Write) -> io::Result<()> {
    png(image, &samples(image).0, None, out)
}

/// RGB if the image is opaque, and otherwise RGBA, with whether it is that.
fn samples(image: &Image) -> (Cow<'_, [u8]>, bool) {
    let (pixels, _) = image.rgba.as_chunks::<4>();
    match pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
        true => (image.rgba.as_slice().into(), true),
        false => {
            (pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened().into(), false)
        }
    }
}

fn png(image: &Image, pixels: &[u8], dpi: Option<u16>, out: impl Write) -> io::Result<()> {
    const INCHES_IN_A_METRE: f64 = 1.0 / 0.0254;
    let mut encoder = png::Encoder::new(out, image.width, image.height);
    encoder.set_color(if pixels.len() < image.rgba.len() {
        png::ColorType::Rgb
    } else {
        png::ColorType::Rgba
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    let per_metre = dpi.map(|dpi| (f64::from(dpi) * INCHES_IN_A_METRE).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|xppu| png::PixelDimensions {
        xppu,
        yppu: xppu,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

/// WebP has no field for it, so it goes in EXIF: a TIFF header, one directory, and the fraction `dpi / 1`.
fn exif_resolution(dpi: u16) -> Vec<u8> {
    const SHORT: u32 = 3;
    const RATIONAL: u32 = 5;
    const INCHES: u32 = 2;
    const FRACTION_AT: u32 = 8 + 2 + 3 * 12 + 4;
    let entry = |tag: u32, kind: u32, value: u32| [tag | kind << 16, 1, value];
    let entries = [
        entry(0x011a, RATIONAL, FRACTION_AT),
        entry(0x011b, RATIONAL, FRACTION_AT),
        entry(0x0128, SHORT, INCHES),
    ];
    let words = entries.into_iter().flatten().chain([0, dpi.into(), 1]);
    b"II*\0\x08\0\0\0\x03\0".iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
}
