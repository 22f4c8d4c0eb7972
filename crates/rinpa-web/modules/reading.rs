//! What the modules that read files share.

use std::io;

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

/// An asset as a `Plan` takes it, and what was left out of it.
#[wasm_bindgen(getter_with_clone)]
pub struct Read {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Read {
    pub fn new(asset: &impl serde::Serialize, warnings: Vec<String>) -> Result<Self, JsError> {
        Ok(Self { bytes: postcard::to_stdvec(asset)?, warnings })
    }
}

/// `fetch` takes a relative path, and returns its bytes or throws.
#[allow(dead_code, reason = "shapes have no side files")]
pub fn side_file(fetch: &Function, path: &str) -> io::Result<Vec<u8>> {
    match fetch.call1(&JsValue::NULL, &path.into()) {
        Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
        Err(error) => Err(io::Error::other(String::from(error.unchecked_into::<js_sys::Error>().message()))),
    }
}
