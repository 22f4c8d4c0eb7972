//! Builds a scene from layers: the preset it extends, then its file, then single settings.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::error::SceneError;
use super::layer::Layer;
use super::presets::keys_for_host;
use super::validate::SCHEMA;
use super::{CameraSettings, Scene, preset, relations};

/// The longest scene file that is read.
pub const MAX_SCENE_BYTES: usize = 1 << 20;

/// A scene file's text, and where it came from.
#[derive(Clone, Copy, Debug)]
pub struct SceneText<'a> {
    /// Shown in errors.
    pub name: &'a str,
    pub text: &'a str,
    /// What the models it names are relative to.
    pub folder: &'a Path,
}

impl Scene {
    /// Reads a scene whose models are relative to the working directory.
    pub fn from_toml(text: &str) -> Result<Self, SceneError> {
        Self::read(SceneText { name: "scene", text, folder: Path::new("") }, &[] as &[&str])
    }

    /// Reads a scene file, then applies settings such as `wind.mode=off` or `props.0.count=3` in order.
    pub fn read(file: SceneText, settings: &[impl AsRef<str>]) -> Result<Self, SceneError> {
        Ok(read_with_values(file, settings)?.0)
    }

    /// A copy with these settings applied, in order.
    pub fn with(&self, settings: &[impl AsRef<str>]) -> Result<Self, SceneError> {
        // The preset's keys are in it already.
        let text = Self { extends: None, ..self.clone() }.to_toml()?;
        let changed = Self::read(SceneText { name: "scene", text: &text, folder: Path::new("") }, settings)?;
        Ok(Self { extends: self.extends.clone(), ..changed })
    }

    /// Holds a scene that was built or changed in code to the same limits as a file, and returns its values.
    pub(crate) fn check(&self) -> Result<Value, SceneError> {
        let file = SceneText { name: "scene", text: &self.to_toml()?, folder: Path::new("") };
        let values = Layer::read(file, &SCHEMA)?.values;
        relations::check(self, &values).map_err(|conflict| SceneError::plain(conflict.message))?;
        Ok(values)
    }

    pub(crate) fn from_values(values: &Value) -> Result<Self, SceneError> {
        Self::deserialize(values).map_err(|error| SceneError::plain(error.to_string()))
    }

    fn to_toml(&self) -> Result<String, SceneError> {
        toml::to_string(self).map_err(|error| SceneError::plain(error.to_string()))
    }
}

/// Also gives its keys, with every default filled in. Serialising it would add 8 kB to a page's download.
pub(crate) fn read_with_values(
    file: SceneText,
    settings: &[impl AsRef<str>],
) -> Result<(Scene, Value), SceneError> {
    let mut layers = vec![Layer::read(file, &SCHEMA)?];
    while let Some(name) = layers[0].values["extends"].as_str() {
        let (name, text) = (format!("the {name} preset"), preset(name).unwrap_or_default());
        layers.insert(0, Layer::read(SceneText { name: &name, text, folder: Path::new("") }, &SCHEMA)?);
    }
    let presets = layers.len() - 1;
    for setting in settings {
        layers.push(Layer::from_setting(setting.as_ref()).map_err(|error| error.in_setting(true))?);
    }

    let (mut scene, mut merged) = merge_all(&layers, presets)?;
    let host = scene.host.as_ref().filter(|host| host.enabled);
    if let Some((host, text)) = host.zip(keys_for_host(&layers[0].text)) {
        let mut keys = Layer::read(SceneText { name: "the preset", text, folder: Path::new("") }, &SCHEMA)?;
        // A model is turned to show its side, and words face the camera.
        if host.is_extruded() {
            keys.values["host"]["rotation"] = 0.into();
        }
        layers.insert(1, keys);
        (scene, merged) = merge_all(&layers, presets + 1)?;
    }
    fill_defaults(&mut merged, &SCHEMA);
    relations::check(&scene, &merged).map_err(|conflict| {
        let mut places =
            layers.iter().rev().flat_map(|layer| conflict.keys.iter().map(move |key| (layer, key)));
        match places.find(|(layer, key)| layer.places.contains_key(*key)) {
            Some((layer, key)) => layer.error_at(key, conflict.message.clone()),
            None => SceneError::plain(conflict.message.clone()),
        }
    })?;
    Ok((scene, merged))
}

/// The first so many layers are the preset's.
fn merge_all(layers: &[Layer], presets: usize) -> Result<(Scene, Value), SceneError> {
    let mut merged = Value::Object(Map::new());
    layers.iter().try_for_each(|layer| layer.merge_into(&mut merged))?;
    forget_long_lens(&mut merged, layers.split_at(presets));
    Ok((Scene::from_values(&merged)?, merged))
}

/// A composed preset's lens suits its own far camera. From a position of the user's it would show next to nothing.
fn forget_long_lens(merged: &mut Value, (presets, own): (&[Layer], &[Layer])) {
    let gives =
        |layers: &[Layer], key: &str| layers.iter().any(|layer| !layer.values["camera"][key].is_null());
    let is_composed = presets.iter().any(|layer| !layer.values["composition"].is_null());
    if is_composed && gives(own, "position") && !gives(own, "fov") {
        merged["camera"]["fov"] = CameraSettings::default().fov.into();
    }
}

fn fill_defaults(value: &mut Value, schema: &Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| fill_defaults(item, &schema["items"])),
        Value::Object(fields) => {
            for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
                if fields.contains_key(key) || !inner["default"].is_null() {
                    fill_defaults(fields.entry(key).or_insert_with(|| inner["default"].clone()), inner);
                }
            }
        }
        _ => {}
    }
}
