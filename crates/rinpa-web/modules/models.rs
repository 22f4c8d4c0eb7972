//! Reads a model file and hands it over as bytes, leaving its textures for the browser to decode. Only a
//! scene that has one fetches this module.

use std::io;

use js_sys::{Function, Uint8Array};
use rinpa_io::{EncodedImage, Loaded, Pose, read_model_undecoded};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ModelFile {
    loaded: Loaded,
    textures: Vec<EncodedImage>,
}

#[wasm_bindgen]
impl ModelFile {
    /// `side_file` takes a relative path, and returns its bytes or throws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: &[u8],
        clip: Option<String>,
        time: f32,
        side_file: &Function,
    ) -> Result<Self, JsError> {
        let mut fetch = |path: &str| match side_file.call1(&JsValue::NULL, &path.into()) {
            Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
            Err(error) => {
                Err(io::Error::other(String::from(error.unchecked_into::<js_sys::Error>().message())))
            }
        };
        let (loaded, textures) = read_model_undecoded(name, bytes, &Pose { clip, time }, &mut fetch)?;
        Ok(Self { loaded, textures })
    }

    /// For `Plan::add_model`.
    pub fn take_model(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_stdvec(&std::mem::take(&mut self.loaded.model))?)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.loaded.warnings.clone()
    }

    pub fn texture_labels(&self) -> Vec<String> {
        self.textures.iter().map(|texture| texture.label.clone()).collect()
    }

    pub fn take_texture(&mut self, index: usize) -> Vec<u8> {
        std::mem::take(&mut self.textures[index].bytes)
    }
}
