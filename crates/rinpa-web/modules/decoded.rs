//! What the modules that decode textures share.

use rinpa_core::model::Image;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Decoded {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl From<Image> for Decoded {
    fn from(Image { width, height, rgba }: Image) -> Self {
        Self { width, height, rgba }
    }
}
