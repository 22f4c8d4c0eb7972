//! Decodes KTX2 textures, which browsers cannot.

mod decoded;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn read_ktx2(bytes: &[u8]) -> Result<decoded::Decoded, JsError> {
    Ok(rinpa_io::read_ktx2(bytes)?.into())
}
