//! Decodes textures. Only `read_model` and its kin come here, so a program that leaves textures
//! encoded links no decoder.

#[cfg(feature = "ktx2")]
mod ktx2;
pub(crate) mod raster;

use rinpa_core::GreyImage;
use rinpa_core::model::{Image, Texture};

use crate::contain::contained;
use crate::error::{Result, check_limit};
use crate::images::{EncodedImage, KTX2_MARK, left_out};
use crate::limits::{MAX_BLANK_PIXELS, MAX_MAP_SIDE, MAX_TEXTURE_PIXELS, MAX_TEXTURE_SIDE};
use crate::{Loaded, ModelError};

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

/// Decodes any other texture, within [`limits`](crate::limits).
pub fn read_image(image: &EncodedImage) -> std::result::Result<Image, crate::ModelError> {
    Pixels::default().measure(image, &raster::size)?;
    decode_with(image, &raster::decode)
}

/// Decodes a picture as a height or density map. Whatever is transparent counts as black.
pub fn read_map(bytes: &[u8]) -> std::result::Result<GreyImage, crate::ModelError> {
    let size = contained("image", || raster::size(bytes, false))?;
    check_limit(size[0].max(size[1]).into(), MAX_MAP_SIDE, "pixels along a map's side")?;
    contained("image", || raster::decode_grey(bytes))
}

/// Replaces each of the model's images from `encoded`. One that fails is left out with a warning.
pub fn decode_all(loaded: &mut Loaded, encoded: Vec<EncodedImage>) -> Result<()> {
    // Every header comes first, so that too many pixels are refused before any is decoded.
    let mut pixels = Pixels::default();
    let mut measured = Vec::new();
    for image in &encoded {
        measured.push(match pixels.measure(image, &size) {
            Err(error @ ModelError::TooLarge { .. }) => return Err(error),
            other => other,
        });
    }

    let Loaded { model, warnings, .. } = loaded;
    model.images.clear();
    let mut slots = Vec::new();
    for (encoded, measured) in encoded.into_iter().zip(measured) {
        let image = measured.and_then(|()| decode_with(&encoded, &decode));
        slots.push(image.is_ok().then_some(model.images.len()));
        match image {
            Ok(image) => model.images.push(image),
            Err(error) => warnings.push(left_out(&encoded.label, error)?),
        }
    }
    let moved = |texture: Texture| Some(Texture { image: slots[texture.image]?, ..texture });
    for material in &mut model.materials {
        material.texture = material.texture.and_then(moved);
        if let Some(texture) = material.emission_texture {
            material.set_emission_texture(moved(texture));
        }
    }
    Ok(())
}

/// Takes a file's bytes, and whether its name says TGA.
type Decoder<'a, T> = &'a dyn Fn(&[u8], bool) -> Result<T>;

fn size(bytes: &[u8], is_tga: bool) -> Result<[u32; 2]> {
    match bytes.starts_with(KTX2_MARK) {
        #[cfg(feature = "ktx2")]
        true => ktx2::size(bytes),
        #[cfg(not(feature = "ktx2"))]
        true => Err(crate::error::damaged!("it is KTX2, and Rinpa was built without the `ktx2` feature")),
        false => raster::size(bytes, is_tga),
    }
}

fn decode(bytes: &[u8], is_tga: bool) -> Result<Image> {
    #[cfg(feature = "ktx2")]
    if bytes.starts_with(KTX2_MARK) {
        return ktx2::decode(bytes);
    }
    raster::decode(bytes, is_tga)
}

fn decode_with(image: &EncodedImage, decode: Decoder<Image>) -> Result<Image> {
    let own = || contained("image", || decode(&image.bytes, image.is_tga()));
    let Some(opacity) = &image.opacity else { return own() };
    let opacity = decode_with(opacity, decode)?;
    let mut color = match image.bytes.is_empty() {
        true => Image { rgba: vec![u8::MAX; opacity.rgba.len()], ..opacity },
        false => own()?,
    };
    // A grey and opaque map is read by its level. Of any other picture, it is the alpha that was plugged in.
    let (texels, _) = opacity.rgba.as_chunks::<4>();
    let is_grey = |&[red, green, blue, alpha]: &[u8; 4]| {
        alpha == u8::MAX && red.abs_diff(green).max(blue.abs_diff(green)) < 24
    };
    let channel = if texels.iter().all(is_grey) { 1 } else { 3 };
    let ([width, height], [from_width, from_height]) =
        ([color.width, color.height].map(u64::from), [opacity.width, opacity.height].map(u64::from));
    for (index, texel) in (0..).zip(color.rgba.as_chunks_mut::<4>().0) {
        let (x, y) = (index % width * from_width / width, index / width * from_height / height);
        texel[3] = texels[(y * from_width + x) as usize][channel];
    }
    Ok(color)
}

/// What the textures so far claim.
#[derive(Default)]
struct Pixels {
    all: u64,
    blank: u64,
}

impl Pixels {
    fn measure(&mut self, image: &EncodedImage, size: Decoder<[u32; 2]>) -> Result<()> {
        if let Some(opacity) = &image.opacity {
            self.measure(opacity, size)?;
            if image.bytes.is_empty() {
                return Ok(());
            }
        }
        self.add(contained("image", || size(&image.bytes, image.is_tga()))?, &image.bytes)
    }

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
