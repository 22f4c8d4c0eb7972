//! Reads an artist's bloom.

mod reading;

use js_sys::Function;
use wasm_bindgen::prelude::*;

use self::reading::{Read, side_file};

/// `request` is a `BloomRequest` as JSON.
#[wasm_bindgen]
pub fn read_bloom(request: &str, bytes: &[u8], fetch: &Function) -> Result<Read, JsError> {
    let loaded = rinpa_io::blooms::read_bloom(&serde_json::from_str(request)?, bytes, &mut |path| {
        side_file(fetch, path)
    })?;
    Read::new(&loaded.bloom, loaded.warnings)
}
