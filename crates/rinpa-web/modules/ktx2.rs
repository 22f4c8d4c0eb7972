//! Decodes KTX2 textures, which browsers cannot.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Ktx2 {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

#[wasm_bindgen]
pub fn read_ktx2(bytes: &[u8]) -> Result<Ktx2, JsError> {
    let image = rinpa_io::read_ktx2(bytes)?;
    Ok(Ktx2 { width: image.width, height: image.height, rgba: image.rgba })
}
