//! Checks TOML against a JSON Schema and turns it into JSON.
//!
//! Walking the schema, where serde would stop at "unknown field", gives every error its place in the
//! file, the allowed range and the nearest key, with no list to keep in step with the types.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::ModelSource;
use super::error::Fault;
use crate::util::{lowercase, parse_float};
use crate::{Color, FontSource, has_suffix};

#[cfg(not(target_family = "wasm"))]
pub(crate) static SCHEMA: LazyLock<Value> = LazyLock::new(super::Scene::schema);

/// Making the schema would add 50 kB to a page's download. A test keeps this copy up to date.
#[cfg(target_family = "wasm")]
pub(crate) static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("rules.json")).expect("the rules are JSON"));

pub(crate) fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    tidy_for_toml(&mut schema);
    schema
}

/// Removes what TOML cannot say, which is `null`, and shortens defaults to what a person would type.
fn tidy_for_toml(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null());
            for keyword in ["type", "enum", "anyOf"] {
                if let Some(Value::Array(choices)) = fields.get_mut(keyword) {
                    choices
                        .retain(|choice| !(choice.is_null() || choice == "null" || choice["type"] == "null"));
                }
            }
            if let Some([only]) = fields.get_mut("type").and_then(Value::as_array_mut).map(Vec::as_mut_slice)
            {
                fields["type"] = only.take();
            }
            if let Some([Value::Object(only)]) =
                fields.get("anyOf").and_then(Value::as_array).map(Vec::as_slice)
            {
                let only = only.clone();
                fields.shift_remove("anyOf");
                fields.extend(only);
            }
            fields.values_mut().for_each(tidy_for_toml);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy_for_toml),
        Value::Number(number) if number.is_f64() => {
            let shortest = number.as_f64().and_then(|wide| (wide as f32).to_string().parse::<f64>().ok());
            *schema = shortest.into();
        }
        _ => {}
    }
}

/// Reads one text, remembering where each key was written.
pub(super) struct Validator<'a> {
    /// The schema of the whole file.
    pub root: &'a Value,
    /// What model paths are relative to.
    pub folder: &'a Path,
    pub places: HashMap<String, Range<usize>>,
}

impl Validator<'_> {
    pub fn table(&mut self, table: &DeTable, schema: &Value, path: &str) -> Result<Value, Fault> {
        let mut fields = Map::new();
        for (key, value) in table {
            let name: &str = key.get_ref();
            let inner_path = if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
            // `props.0.count` changes one item of a list.
            let indexes_list = schema["items"]["type"] == "object" && name.parse::<usize>().is_ok();
            let inner = if indexes_list { &schema["items"] } else { &schema["properties"][name] };
            // A keyframe also takes the scene's own keys.
            let schema = if inner.is_null() && schema["format"] == "keyframe" { self.root } else { schema };
            let inner = if inner.is_null() { &schema["properties"][name] } else { inner };
            if inner.is_null() {
                let fault = Fault::new(format!("unknown key `{inner_path}`"), key.span());
                return Err(fault.hint(suggest_key(name, schema, path, self.root)));
            }
            fields.insert(name.to_owned(), self.value(value, inner, &inner_path)?);
        }
        Ok(fields.into())
    }

    fn value(&mut self, value: &Spanned<DeValue>, schema: &Value, path: &str) -> Result<Value, Fault> {
        self.places.insert(path.to_owned(), value.span());
        let wrong = || Fault::new(format!("`{path}` must be {}", describe(schema)), value.span());
        let mut choices =
            schema["anyOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice).iter();
        let schema = choices
            .find(|choice| has_type(value.get_ref(), choice))
            .ok_or_else(|| wrong().hint(suggest_form(schema, path)))?;
        match value.get_ref() {
            DeValue::Table(table) => self.table(table, schema, path),
            DeValue::Array(items) => {
                let count = items.len() as f64;
                if !within(count, &schema["minItems"], &schema["maxItems"]) {
                    return Err(wrong());
                }
                let items = items.iter().enumerate();
                items
                    .map(|(index, item)| self.value(item, &schema["items"], &format!("{path}.{index}")))
                    .collect()
            }
            DeValue::String(text) => self.text(text, schema).ok_or_else(|| {
                wrong()
                    .hint(nearest(text, choices_of(schema)).map(|name| format!("did you mean \"{name}\"?")))
            }),
            DeValue::Boolean(flag) => Ok((*flag).into()),
            DeValue::Integer(whole) => {
                let parsed = i64::from_str_radix(whole.as_str(), whole.radix()).ok();
                parsed.and_then(|whole| number(whole as f64, schema)).ok_or_else(wrong)
            }
            DeValue::Float(real) => match real.as_str() {
                real if real.ends_with("nan") => Err(wrong().hint("NaN is not a number".to_owned())),
                real => number(parse_float(real), schema).ok_or_else(wrong),
            },
            DeValue::Datetime(_) => Err(wrong()),
        }
    }

    fn text(&self, text: &str, schema: &Value) -> Option<Value> {
        match schema["format"].as_str() {
            Some("color") => Color::parse(text).map(|_| text.into()),
            Some("model") if text.is_empty() => None,
            Some("model") => Some(match ModelSource::from(text.to_ascii_lowercase()) {
                built_in @ (ModelSource::Astronaut | ModelSource::Lantern) => built_in.to_string().into(),
                ModelSource::Plant(name) if !has_suffix(text, &["toml"]) => name.into(),
                _ => self.folder.join(text).to_string_lossy().into(),
            }),
            Some("font") if text.trim().is_empty() => None,
            Some("font") => Some(match FontSource::named(text) {
                FontSource::File(path) => self.folder.join(path).to_string_lossy().into(),
                FontSource::Family(name) => name.into(),
            }),
            Some("file") => (!text.is_empty()).then(|| self.folder.join(text).to_string_lossy().into()),
            Some("palette" | "plant") if has_suffix(text, &["toml"]) => {
                Some(self.folder.join(text).to_string_lossy().into())
            }
            Some("plant") => crate::plant::built_in_name(text).map(Value::from),
            _ if choices_of(schema).next().is_some() => {
                choices_of(schema).find(|name| name.eq_ignore_ascii_case(text)).map(Value::from)
            }
            _ => Some(text.into()),
        }
    }
}

fn has_type(value: &DeValue, schema: &Value) -> bool {
    match (value, schema["type"].as_str().unwrap_or_default()) {
        (DeValue::Table(_), "object") | (DeValue::Array(_), "array") => true,
        (DeValue::Table(table), "array") if schema["items"]["type"] == "object" => {
            !table.is_empty() && table.keys().all(|key| key.get_ref().parse::<usize>().is_ok())
        }
        (DeValue::Integer(_) | DeValue::Float(_), "number" | "integer") => true,
        (DeValue::String(_), "string") | (DeValue::Boolean(_), "boolean") => true,
        _ => false,
    }
}

/// `1` serves for `1.0`, and `1e6` for `1000000`.
fn number(value: f64, schema: &Value) -> Option<Value> {
    if !value.is_finite() || !within(value, &schema["minimum"], &schema["maximum"]) {
        None
    } else if schema["type"] == "integer" {
        (value.fract() == 0.0).then(|| (value as i64).into())
    } else {
        Some(value.into())
    }
}

/// A limit such as 0.01 also admits the `f32` nearest to it, which a scene holds once it is read.
fn within(value: f64, least: &Value, most: &Value) -> bool {
    let rounded = |limit: f64| if limit.fract() == 0.0 { limit } else { f64::from(limit as f32) };
    least.as_f64().is_none_or(|least| value >= least.min(rounded(least)))
        && most.as_f64().is_none_or(|most| value <= most.max(rounded(most)))
}

/// What a value must be, in words that follow "must be".
fn describe(schema: &Value) -> String {
    let range = |schema: &Value| match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        _ => String::new(),
    };
    if let Some(choices) = schema["anyOf"].as_array() {
        return choices.iter().map(describe).collect::<Vec<_>>().join(", or ");
    }
    match (schema["type"].as_str().unwrap_or_default(), schema["format"].as_str()) {
        (_, Some("color")) => "a colour such as \"#ede4d3\"".into(),
        (_, Some("model")) => "the name of a model or of its file, in quotes".into(),
        (_, Some("font")) => "the name of a font's family or of its file, in quotes".into(),
        (_, Some("file")) => "the name of a file, in quotes".into(),
        ("string", format) if choices_of(schema).next().is_some() => {
            let quoted: Vec<_> = choices_of(schema).map(|name| format!("\"{name}\"")).collect();
            format!("one of {}{}", quoted.join(", "), format.map_or("", |_| ", or the name of a .toml file"))
        }
        ("string", _) => "text in quotes".into(),
        ("boolean", _) => "true or false".into(),
        ("integer", _) => format!("a whole number{}", range(schema)),
        ("number", _) => format!("a number{}", range(schema)),
        ("array", _) if schema["items"]["type"] == "object" => {
            format!("a list of at most {} sections, each headed in [[double brackets]]", schema["maxItems"])
        }
        ("array", _) if schema["items"]["type"] == "array" => {
            let example = if schema["items"]["maxItems"] == 3 {
                "[0, 0, 1], [0, 2, 1]"
            } else {
                "[0, 0], [4, 0], [2, 3]"
            };
            format!("a list of at most {} points, such as [{example}]", schema["maxItems"])
        }
        ("array", _) if schema["items"]["format"] == "plant" => {
            format!("a list of 1 to {} of those", schema["maxItems"])
        }
        ("array", _) if schema["items"]["type"] == "string" => "a list such as [\"../art\"]".into(),
        ("array", _) if schema["items"]["anyOf"].is_array() => {
            match [&schema["minItems"], &schema["maxItems"]] {
                [least, most] if least == most => format!("a list of {most} colours"),
                [least, most] => format!("a list of {least} or {most} colours"),
            }
        }
        ("array", _) => {
            let bound = if schema["minItems"] == schema["maxItems"] { "" } else { "at most " };
            format!(
                "a list of {bound}{} numbers{}, in [brackets]",
                schema["maxItems"],
                range(&schema["items"])
            )
        }
        _ => "a section, headed in [single brackets]".into(),
    }
}

/// The names that a key takes. One that also takes a file lists them as examples.
fn choices_of(schema: &Value) -> impl Iterator<Item = &str> {
    schema
        .get("enum")
        .unwrap_or(&schema["examples"])
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}

fn keys(schema: &Value) -> impl Iterator<Item = &str> {
    schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str))
}

pub(crate) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = lowercase(&typed.chars().take(64).collect::<String>());
    let scored = known.map(|name| (strsim::jaro_winkler(&typed, name), name));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(likeness, _)| likeness > 0.75).map(|(_, name)| name)
}

fn suggest_key(typed: &str, schema: &Value, path: &str, root: &Value) -> String {
    let has_key = |section: &Value| !section["properties"][typed].is_null();
    let homes: Vec<_> = keys(root).filter(|&section| has_key(&root["properties"][section])).collect();
    match nearest(typed, keys(schema)) {
        _ if path.is_empty() && !homes.is_empty() => format!("it belongs under [{}]", homes.join("] or [")),
        // A line added to the end of a file falls into its last section.
        _ if has_key(root) => "it belongs at the top level, before any section".into(),
        Some(key) => format!("did you mean `{key}`?"),
        None => format!("the keys here are: {}", keys(schema).collect::<Vec<_>>().join(", ")),
    }
}

/// How to write what was probably meant by a value of the wrong type.
fn suggest_form(schema: &Value, path: &str) -> Option<String> {
    if let Some(key) = keys(schema).next() {
        Some(format!("set one of its keys, such as `{path}.{key}`"))
    } else if schema["items"]["type"] == "object" {
        Some(format!("write [[{path}]] in a file, or `{path}.0.KEY` to change the first"))
    } else {
        let zeros = || schema["minItems"].as_u64().map(|count| Value::from(vec![0; count as usize]));
        let example = Some(schema["default"].clone()).filter(|example| !example.is_null());
        let example = example.or_else(|| zeros().filter(|_| schema["items"]["type"] == "number"));
        example.map(|example| format!("write it like {example}"))
    }
}
