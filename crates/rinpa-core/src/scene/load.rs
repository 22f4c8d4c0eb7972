//! Builds a scene from layers: the preset it extends, then its file, then single settings.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::checked::Checked;
use super::error::{Fault, SceneError};
use super::validate::{SCHEMA, Validator};
use super::{Scene, VERSION, preset, relations};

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
        Ok(Self::read_with_values(file, settings)?.0)
    }

    /// Also gives its keys, with every default filled in. Serialising it would add 8 kB to a page's download.
    #[doc(hidden)]
    pub fn read_with_values(
        file: SceneText,
        settings: &[impl AsRef<str>],
    ) -> Result<(Self, Value), SceneError> {
        let mut layers = vec![Layer::read(file)?];
        while let Some(name) = layers[0].values["extends"].as_str() {
            let (name, text) = (format!("the {name} preset"), preset(name).unwrap_or_default());
            layers.insert(0, Layer::read(SceneText { name: &name, text, folder: Path::new("") })?);
        }
        for setting in settings {
            layers.push(Layer::from_setting(setting.as_ref()).map_err(|error| error.in_setting(true))?);
        }

        let mut merged = Value::Object(Map::new());
        for layer in &layers {
            merge(&mut merged, &layer.values, "").map_err(|(key, message)| layer.error_at(&key, message))?;
        }
        let scene =
            Self::deserialize(Checked(&merged)).map_err(|error| SceneError::plain(error.to_string()))?;
        relations::check(&scene).map_err(|conflict| {
            let mut places =
                layers.iter().rev().flat_map(|layer| conflict.keys.iter().map(move |key| (layer, key)));
            match places.find(|(layer, key)| layer.places.contains_key(*key)) {
                Some((layer, key)) => layer.error_at(key, conflict.message.clone()),
                None => SceneError::plain(conflict.message.clone()),
            }
        })?;
        fill_defaults(&mut merged, &SCHEMA);
        Ok((scene, merged))
    }

    /// Holds a scene that was built or changed in code to the same limits as a file.
    pub(crate) fn check(&self) -> Result<(), SceneError> {
        let text = toml::to_string(self).map_err(|error| SceneError::plain(error.to_string()))?;
        Layer::read(SceneText { name: "scene", text: &text, folder: Path::new("") })?;
        relations::check(self).map_err(|conflict| SceneError::plain(conflict.message))
    }
}

/// One checked source of values.
struct Layer {
    name: String,
    text: String,
    values: Value,
    places: HashMap<String, Range<usize>>,
    is_setting: bool,
}

impl Layer {
    fn read(SceneText { name, text, folder }: SceneText) -> Result<Self, SceneError> {
        if text.len() > MAX_SCENE_BYTES {
            return Err(SceneError::plain(format!("{name} is over the limit of 1 MiB for a scene file")));
        }
        let show = |fault: Fault| fault.shown_in(name, text);
        let table = DeTable::parse(text).map_err(|error| show(syntax_fault(&error, text)))?;
        // Checked first, since a newer file's keys would only be reported as unknown.
        if let Some(version) = table.get_ref().get("version")
            && let DeValue::Integer(number) = version.get_ref()
            && number.as_str().parse().is_ok_and(|number: u32| number > VERSION)
        {
            let message = format!("this scene needs a newer Rinpa: this one reads version {VERSION}");
            return Err(show(Fault::new(message, version.span())));
        }
        let mut validator = Validator { folder, places: HashMap::new() };
        let values = validator.table(table.get_ref(), &SCHEMA, "").map_err(show)?;
        Ok(Self { name: name.into(), text: text.into(), values, places: validator.places, is_setting: false })
    }

    /// A value is TOML if it reads as such and suits its key, and otherwise plain text.
    fn from_setting(setting: &str) -> Result<Self, SceneError> {
        let is_key = |key: &str| !key.is_empty() && !key.contains(['\n', '\r', '#', '[']);
        let Some((key, value)) = setting.split_once('=').filter(|(key, _)| is_key(key)) else {
            return Err(SceneError::plain(format!(
                "`{setting}` is not KEY=VALUE, such as wind.strength=0.8"
            )));
        };
        let (key, value) = (key.trim(), value.trim());
        let read = |value: &str| {
            Self::read(SceneText {
                name: "setting",
                text: &format!("{key} = {value}"),
                folder: Path::new(""),
            })
        };
        let as_text = || read(&Value::from(value).to_string());
        let layer = match DeValue::parse(value) {
            Ok(parsed) if parsed.get_ref().is_str() => read(value),
            Ok(_) => read(value).or_else(|error| as_text().map_err(|_| error)),
            Err(_) => as_text(),
        }?;
        if layer.places.contains_key("extends") {
            return Err(layer.error_at("extends", "`extends` can be set only in a scene file".into()));
        }
        Ok(Self { is_setting: true, ..layer })
    }

    fn error_at(&self, key: &str, message: String) -> SceneError {
        let span = self.places.get(key).cloned().unwrap_or_default();
        Fault::new(message, span).shown_in(&self.name, &self.text).in_setting(self.is_setting)
    }
}

/// The parser's message, with a hint where the cause is hard to see.
fn syntax_fault(error: &toml::de::Error, text: &str) -> Fault {
    let span = error.span().unwrap_or_default();
    let (before, after) = text.split_at(text.floor_char_boundary(span.start));
    let is_lookalike =
        |letter: &char| "“”‘’".contains(*letter) || (letter.is_whitespace() && !letter.is_ascii());
    let hint = match after.chars().next().filter(is_lookalike) {
        Some(letter) => Some(format!("this is U+{:04X}: type a plain space or quote", u32::from(letter))),
        None if before.rsplit('\n').next().is_some_and(|line| line.contains('\\')) => {
            Some("`\\` starts an escape: write a path with `/`".into())
        }
        None => None,
    };
    Fault::new(error.message().into(), span).hint(hint)
}

/// The names of a model's clip and parts mean nothing to what replaces it. Nor do its axes and colour
/// to words, or theirs to a model.
fn forget_replaced_model(base: &mut Value, over: &Value) {
    let Value::Object(host) = base else { return };
    let (model, had_text, has_text) = (&over["model"], host.contains_key("text"), !over["text"].is_null());
    let stale: &[&str] = if had_text != has_text && (has_text || !model.is_null()) {
        &["clip", "parts", "text", "up", "color"]
    } else if !model.is_null() && host.get("model") != Some(model) {
        &["clip", "parts"]
    } else {
        &[]
    };
    host.retain(|key, _| !stale.contains(&key.as_str()));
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

/// Sections merge key by key, and `assets` add up; anything else is replaced. Fails with a key and a message.
fn merge(base: &mut Value, over: &Value, path: &str) -> Result<(), (String, String)> {
    if let ("assets", Some(folders), Some(more)) = (path, base.as_array_mut(), over.as_array()) {
        folders.extend_from_slice(more);
        return Ok(());
    }
    let Value::Object(fields) = over else {
        *base = over.clone();
        return Ok(());
    };
    if path == "host" || path.strip_prefix("hosts.").is_some_and(|index| !index.contains('.')) {
        forget_replaced_model(base, over);
    }
    if base.is_null() && fields.is_empty() {
        *base = over.clone();
    }
    for (key, value) in fields {
        let inner_path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        let Ok(index) = key.parse::<usize>() else {
            merge(&mut base[key], value, &inner_path)?;
            continue;
        };
        let mut items = if let Value::Array(items) = base.take() { items } else { Vec::new() };
        if index > items.len() {
            let message = format!("there is no `{inner_path}`: the next free number is {}", items.len());
            return Err((inner_path, message));
        }
        items.resize(items.len().max(index + 1), Value::Null);
        merge(&mut items[index], value, &inner_path)?;
        *base = items.into();
    }
    Ok(())
}
