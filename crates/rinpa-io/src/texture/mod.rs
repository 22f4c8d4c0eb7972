//! Decodes textures. Only `read_model` and its kin come here, so a program that leaves textures
//! encoded links no decoder.

#[cfg(feature = "ktx2")]
mod ktx2;
mod raster;

use rinpa_core::GreyImage;
use rinpa_core::model::Image;

use crate::Loaded;
use crate::contain::contained;
use crate::error::{Result, check_limit};
use crate::images::{EncodedImage, KTX2_MARK, left_out};
use crate::limits::{MAX_BLANK_PIXELS, MAX_MAP_SIDE, MAX_TEXTURE_PIXELS, MAX_TEXTURE_SIDE};

/// Deflate packs at most 1032 bytes into one, and a byte holds at most eight pixels.
const MOST_PIXELS_PER_PNG_BYTE: u64 = 1032 * 8;

/// Twice what a JPEG can hold, at a bit for each block of 64 pixels.
const MOST_PIXELS_PER_OTHER_BYTE: u64 = 1024;

/// Decodes the largest level of a KTX2 texture in ETC1S or UASTC, within [`limits`](crate::limits).
///
/// Where panics abort, as in wasm, damage inside the data may still stop the transcoder.
#[cfg(feature = "ktx2")]
pub fn read_ktx2(bytes: &[u8]) -> std::result::Result<Image, crate::ModelError> {
    Pixels::default().add(ktx2::size(bytes)?, bytes)?;
    contained("KTX2", || ktx2::decode(bytes))
}

/// Decodes a PNG, JPEG or WebP as a height or density map. Whatever is transparent counts as black.
pub fn read_map(bytes: &[u8]) -> std::result::Result<GreyImage, crate::ModelError> {
    let size = contained("image", || raster::size(bytes))?;
    check_limit(size[0].max(size[1]).into(), MAX_MAP_SIDE, "pixels along a map's side")?;
    contained("image", || raster::decode_grey(bytes))
}

/// Replaces each of the model's images from `encoded`. One that fails is left out with a warning.
pub fn decode_all(loaded: &mut Loaded, encoded: Vec<EncodedImage>) -> Result<()> {
    // Every header comes first, so that too many pixels are refused before any is decoded.
    let mut pixels = Pixels::default();
    let mut sizes = Vec::new();
    for image in &encoded {
        let size = contained("image", || size(&image.bytes));
        if let Ok(size) = size {
            pixels.add(size, &image.bytes)?;
        }
        sizes.push(size);
    }

    let Loaded { model, warnings, .. } = loaded;
    model.images.clear();
    let mut slots = Vec::new();
    for (EncodedImage { label, bytes }, size) in encoded.into_iter().zip(sizes) {
        let image = size.and_then(|_| contained("image", || decode(&bytes)));
        slots.push(image.is_ok().then_some(model.images.len()));
        match image {
            Ok(image) => model.images.push(image),
            Err(error) => warnings.push(left_out(&label, error)?),
        }
    }
    for material in &mut model.materials {
        material.texture = material.texture.and_then(|mut texture| {
            texture.image = slots[texture.image]?;
            Some(texture)
        });
    }
    Ok(())
}

fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    match bytes.starts_with(KTX2_MARK) {
        #[cfg(feature = "ktx2")]
        true => ktx2::size(bytes),
        #[cfg(not(feature = "ktx2"))]
        true => Err(crate::error::damaged!("it is KTX2, and Rinpa was built without the `ktx2` feature")),
        false => raster::size(bytes),
    }
}

fn decode(bytes: &[u8]) -> Result<Image> {
    #[cfg(feature = "ktx2")]
    if bytes.starts_with(KTX2_MARK) {
        return ktx2::decode(bytes);
    }
    raster::decode(bytes)
}

/// What the textures so far claim.
#[derive(Default)]
struct Pixels {
    all: u64,
    blank: u64,
}

impl Pixels {
    fn add(&mut self, [width, height]: [u32; 2], bytes: &[u8]) -> Result<()> {
        check_limit(width.max(height).into(), MAX_TEXTURE_SIDE, "pixels along a texture's side")?;
        let pixels = u64::from(width) * u64::from(height);
        self.all += pixels;
        let is_png = bytes.starts_with(b"\x89PNG");
        let most_per_byte = if is_png { MOST_PIXELS_PER_PNG_BYTE } else { MOST_PIXELS_PER_OTHER_BYTE };
        if pixels > bytes.len() as u64 * most_per_byte {
            self.blank += pixels;
        }
        check_limit(self.blank, MAX_BLANK_PIXELS, "pixels from textures of almost no bytes")?;
        check_limit(self.all, MAX_TEXTURE_PIXELS, "pixels of textures")
    }
}
