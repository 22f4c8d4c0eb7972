//! Reads a model file, leaving its textures for the browser to decode.

mod reading;

use js_sys::Function;
use rinpa_io::{EncodedImage, Loaded, Pose, find_subject, read_model_undecoded};
use wasm_bindgen::prelude::*;

use self::reading::{Read, side_file};

#[wasm_bindgen]
pub struct ModelFile {
    loaded: Loaded,
    textures: Vec<EncodedImage>,
}

#[wasm_bindgen]
impl ModelFile {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: &[u8],
        clip: Option<String>,
        time: f32,
        keep_all: bool,
        fetch: &Function,
    ) -> Result<Self, JsError> {
        let (mut loaded, textures) =
            read_model_undecoded(name, bytes, &Pose { clip, time }, &mut |path| side_file(fetch, path))?;
        find_subject(&mut loaded, name, keep_all);
        Ok(Self { loaded, textures })
    }

    pub fn take_model(&mut self) -> Result<Read, JsError> {
        Read::new(&std::mem::take(&mut self.loaded.model), self.loaded.warnings.clone())
    }

    pub fn texture_labels(&self) -> Vec<String> {
        self.textures.iter().map(|texture| texture.label.clone()).collect()
    }

    pub fn is_ktx2(&self, index: usize) -> bool {
        self.textures[index].is_ktx2()
    }

    /// The texture as the `images` module takes it, if it needs that.
    pub fn for_images_module(&self, index: usize) -> Result<Option<Vec<u8>>, JsError> {
        Ok(Some(&self.textures[index])
            .filter(|texture| texture.is_beyond_browsers())
            .map(postcard::to_stdvec)
            .transpose()?)
    }

    pub fn take_texture(&mut self, index: usize) -> Vec<u8> {
        std::mem::take(&mut self.textures[index].bytes)
    }
}
