//! Reads one TOML text against a schema, and lays its values over those that it extends.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::error::{Fault, SceneError};
use super::validate::{SCHEMA, Validator};
use super::{MAX_SCENE_BYTES, SceneText};

/// One checked source of values: a file, or a setting.
pub(crate) struct Layer {
    name: String,
    pub(super) text: String,
    pub values: Value,
    pub(super) places: HashMap<String, Range<usize>>,
    is_setting: bool,
}

impl Layer {
    /// `schema` is that of scene files, or of palettes or plants.
    pub fn read(SceneText { name, text, folder }: SceneText, schema: &Value) -> Result<Self, SceneError> {
        if text.len() > MAX_SCENE_BYTES {
            return Err(SceneError::plain(format!("{name} is over the limit of 1 MiB")));
        }
        let show = |fault: Fault| fault.shown_in(name, text);
        let table = DeTable::parse(text).map_err(|error| show(syntax_fault(&error, text)))?;
        let newest = &schema["properties"]["version"]["maximum"];
        // Checked first, since a newer file's keys would only be reported as unknown.
        if let Some(version) = table.get_ref().get("version")
            && let DeValue::Integer(number) = version.get_ref()
            && number.as_str().parse().is_ok_and(|number: u32| Some(number.into()) > newest.as_u64())
        {
            let message = format!("this file needs a newer Rinpa: this one reads version {newest}");
            return Err(show(Fault::new(message, version.span())));
        }
        let mut validator = Validator { root: schema, folder, places: HashMap::new() };
        let values = validator.table(table.get_ref(), schema, "").map_err(show)?;
        Ok(Self { name: name.into(), text: text.into(), values, places: validator.places, is_setting: false })
    }

    /// A value is TOML if it reads as such and suits its key, and otherwise plain text.
    pub(super) fn from_setting(setting: &str) -> Result<Self, SceneError> {
        let is_key = |key: &str| !key.is_empty() && !key.contains(['\n', '\r', '#', '[']);
        let Some((key, value)) = setting.split_once('=').filter(|(key, _)| is_key(key)) else {
            return Err(SceneError::plain(format!(
                "`{setting}` is not KEY=VALUE, such as wind.strength=0.8"
            )));
        };
        let (key, value) = (key.trim(), value.trim());
        let read = |value: &str| {
            Self::read(
                SceneText { name: "setting", text: &format!("{key} = {value}"), folder: Path::new("") },
                &SCHEMA,
            )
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

    /// Lays its values over others.
    pub fn merge_into(&self, merged: &mut Value) -> Result<(), SceneError> {
        merge(merged, &self.values, "").map_err(|(key, message)| self.error_at(&key, message))
    }

    pub(crate) fn error_at(&self, key: &str, message: String) -> SceneError {
        let span = self.places.get(key).cloned().unwrap_or_default();
        Fault::new(message, span).shown_in(&self.name, &self.text).in_setting(self.is_setting)
    }
}

/// The parser's message, with a hint where the cause is hard to see.
#[inline(never)]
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
        &["clip", "play", "parts", "text", "up", "color"]
    } else if !model.is_null() && host.get("model") != Some(model) {
        &["clip", "play", "parts"]
    } else {
        &[]
    };
    host.retain(|key, _| !stale.contains(&key.as_str()));
}

/// What is given a position, even the origin, is no longer the composition's to place.
fn forget_arranging(base: &mut Value, over: &Value) {
    if let (Value::Object(thing), false) = (base, over["position"].is_null()) {
        thing.retain(|key, _| key != "place" && key != "arranged");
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
    forget_arranging(base, over);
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
