//! A scene, and the models that have been read for it so far.

use std::io;
use std::path::Path;

use rinpa_core::model::{Image, Model};
use rinpa_core::scene::{DEFAULT_PRESET, MODEL_PRESET, Scene, SceneText, preset, preset_names};
use rinpa_core::{Asset, Request, World};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Plan {
    pub(crate) scene: Scene,
    models: Vec<Model>,
}

#[wasm_bindgen]
pub struct GrownWorld(pub(crate) World);

#[wasm_bindgen]
impl Plan {
    /// Without `text`, `name` is a preset's. An empty one is the default or, given a model, a model's.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        text: Option<String>,
        has_model: bool,
        settings: Vec<String>,
    ) -> Result<Self, JsError> {
        let name = match (name, has_model) {
            ("", true) => MODEL_PRESET,
            ("", false) => DEFAULT_PRESET,
            _ => name,
        };
        let text = text.as_deref().or(preset(name)).ok_or_else(|| {
            let presets = preset_names().collect::<Vec<_>>().join(", ");
            JsError::new(&format!("there is no preset \"{name}\"; the presets are: {presets}"))
        })?;
        let scene = Scene::read(SceneText { name, text, folder: Path::new("") }, &settings)?;
        Ok(Self { scene, models: Vec::new() })
    }

    /// As JSON, in the order in which to add them.
    pub fn wanted_models(&self) -> String {
        let describe = |request| match request {
            Request::Model(model) => Some(json!(model)),
            _ => None,
        };
        Request::all_of(&self.scene).filter_map(describe).collect::<Value>().to_string()
    }

    pub fn add_model(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.models.push(postcard::from_bytes(bytes)?);
        Ok(())
    }

    /// Fills in a texture of the model that was added last.
    pub fn set_texture(&mut self, index: usize, width: u32, height: u32, rgba: Vec<u8>) {
        if let Some(model) = self.models.last_mut() {
            model.images[index] = Image { width, height, rgba };
        }
    }

    pub fn grow(self) -> Result<GrownWorld, JsError> {
        let mut models = self.models.into_iter();
        let read = |_: &Request| {
            models.next().map(Asset::Model).ok_or_else(|| io::Error::other("a model was not added"))
        };
        Ok(GrownWorld(World::grow_as_read(self.scene, read)?))
    }
}
