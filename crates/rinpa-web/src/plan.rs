//! A scene, and the assets that have been read for it so far.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rinpa_core::model::Image;
use rinpa_core::scene::{DEFAULT_PRESET, MODEL_PRESET, SceneText, preset, preset_names};
use rinpa_core::{Asset, GreyImage, GrowthPlan, Request, World};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Plan {
    pub(crate) growth: GrowthPlan,
    values: String,
    /// In the order of the requests.
    assets: Vec<Asset>,
}

#[wasm_bindgen]
pub struct GrownWorld(pub(crate) Arc<World>);

#[wasm_bindgen]
impl GrownWorld {
    pub fn warnings(&self) -> Vec<String> {
        self.0.layers.warnings()
    }
}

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
        let (growth, values) = GrowthPlan::read(SceneText { name, text, folder: Path::new("") }, &settings)?;
        Ok(Self { growth, values: values.to_string(), assets: Vec::new() })
    }

    /// The scene as JSON, with every default filled in.
    pub fn values(&self) -> String {
        self.values.clone()
    }

    /// Whether it differs only in live keys from the world that it follows.
    pub fn is_instant(&self) -> bool {
        self.growth.is_instant()
    }

    /// As JSON, in the order in which to answer them.
    pub fn requests(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.growth.requests())?)
    }

    pub fn add_model(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.assets.push(Asset::Model(decoded(bytes)?));
        Ok(())
    }

    /// Fills in a texture of the model that was added last.
    pub fn set_texture(&mut self, index: usize, width: u32, height: u32, rgba: Vec<u8>) {
        if let Some(Asset::Model(model)) = self.assets.last_mut() {
            model.images[index] = Image { width, height, rgba };
        }
    }

    pub fn add_bloom(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.assets.push(Asset::Bloom(decoded(bytes)?));
        Ok(())
    }

    pub fn add_text(&mut self, text: String) {
        self.assets.push(Asset::Text(text));
    }

    pub fn add_map(&mut self, width: u32, height: u32, rgba: &[u8]) {
        let grey = |pixel: &[u8; 4]| {
            let [red, green, blue, alpha] = pixel.map(f32::from);
            ((0.2126 * red + 0.7152 * green + 0.0722 * blue) * alpha * (257.0 / 255.0)).round() as u16
        };
        self.assets.push(Asset::Map(GreyImage {
            width,
            height,
            values: rgba.as_chunks().0.iter().map(grey).collect(),
        }));
    }

    /// The width over the height of the box.
    pub fn set_aspect(&mut self, aspect: f32) {
        self.growth.aspect = Some(aspect);
    }

    /// It needs the TOML files to have been added.
    pub fn grow_backdrop(&self) -> Result<GrownWorld, JsError> {
        let read = |_: &Request| self.assets.first().cloned().ok_or_else(unanswered);
        Ok(GrownWorld(self.growth.backdrop().grow(read)?.into()))
    }

    pub fn grow(self) -> Result<GrownWorld, JsError> {
        let mut assets = self.assets.into_iter();
        let read = |_: &Request| assets.next().ok_or_else(unanswered);
        Ok(GrownWorld(self.growth.grow(read)?.into()))
    }
}

fn unanswered() -> io::Error {
    io::Error::other("a request was not answered")
}

#[inline(never)]
fn decoded<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    Ok(postcard::from_bytes(bytes)?)
}
