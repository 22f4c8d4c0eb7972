//! Decodes TGA and TIFF textures, which browsers cannot, and those with an opacity map to merge.

mod decoded;

use wasm_bindgen::prelude::*;

/// `encoded` is from `ModelFile::for_images_module`.
#[wasm_bindgen]
pub fn read_image(encoded: &[u8]) -> Result<decoded::Decoded, JsError> {
    Ok(rinpa_io::read_image(&postcard::from_bytes(encoded)?)?.into())
}
