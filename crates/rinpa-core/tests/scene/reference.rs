//! Writes the reference pages and each `rules.json` from the schemas.

use std::{env, fs};

use rinpa_core::palette::Palette;
use rinpa_core::plant::PlantFile;
use rinpa_core::scene::Scene;
use serde_json::Value;

use crate::scene::schema::is_section;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");
const UPDATE: &str = "RINPA_UPDATE_DOCS=1 cargo test -p rinpa-core reference";

#[test]
fn the_reference_page_is_up_to_date() {
    let page = format!(
        "<!-- Written from the scene's Rust types by: {UPDATE} -->\n\n# Scene reference\n\n\
         Every key is optional. [Scene files](scene-files.md) explains how they are written and combined.\n\
         A key marked ● is live: it changes from one frame to the next, and nothing grows again.\n\n{}",
        section(&Scene::schema(), "", Scene::is_live)
    );
    assert_up_to_date(&format!("{DOCS}/scene-reference.md"), &page);
}

#[test]
fn the_plant_reference_page_is_up_to_date() {
    let page = format!(
        "<!-- Written from the plant file's Rust types by: {UPDATE} -->\n\n# Plant reference\n\n\
         Every key is optional. [Plants](plants.md) explains how to write one.\n\
         Where a key takes a number or a range, `[least, most]` lets each organ differ.\n\n{}",
        section(&PlantFile::schema(), "", |_| false)
    );
    assert_up_to_date(&format!("{DOCS}/plant-reference.md"), &page);
}

#[test]
fn the_rules_for_the_web_are_up_to_date() {
    for (folder, mut schema) in
        [("scene", Scene::schema()), ("palette", Palette::schema()), ("plant/file", PlantFile::schema())]
    {
        keep_only_rules(&mut schema);
        let text = schema.to_string().replace("},\"", "},\n\"");
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), schema);
        assert_up_to_date(&format!("{}/src/{folder}/rules.json", env!("CARGO_MANIFEST_DIR")), &(text + "\n"));
    }
}

fn assert_up_to_date(path: &str, text: &str) {
    if env::var_os("RINPA_UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(path, text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "{path} is stale; run: {UPDATE}");
}

/// Leaves what checking a file reads.
fn keep_only_rules(schema: &mut Value) {
    let Value::Object(fields) = schema else { return };
    // Its own keys have their defaults.
    if fields.contains_key("properties") && fields.contains_key("default") {
        fields["default"] = serde_json::json!({});
    }
    fields.retain(|key, value| match key.as_str() {
        "description" | "additionalProperties" | "required" | "title" | "$schema" => false,
        "format" => ["color", "model", "font", "file", "palette", "plant", "keyframe"]
            .iter()
            .any(|format| value == format),
        _ => true,
    });
    for (key, value) in fields {
        match (key.as_str(), value) {
            ("properties", Value::Object(inner)) => inner.values_mut().for_each(keep_only_rules),
            ("anyOf", Value::Array(choices)) => choices.iter_mut().for_each(keep_only_rules),
            ("items", inner) => keep_only_rules(inner),
            _ => {}
        }
    }
}

/// A table of the section's own keys, then the sections inside it.
fn section(schema: &Value, prefix: &str, is_live: fn(&str) -> bool) -> String {
    let mut table =
        format!("{}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n", meaning(schema));
    let mut inner_sections = String::new();
    for (key, inner) in schema.get("items").unwrap_or(schema)["properties"].as_object().unwrap() {
        let path = format!("{prefix}{key}");
        if is_section(inner) {
            let heading = if inner["type"] == "array" { format!("[[{path}]]") } else { format!("[{path}]") };
            let level = if prefix.is_empty() { "##" } else { "###" };
            inner_sections +=
                &format!("\n{level} `{heading}`\n\n{}", section(inner, &format!("{path}."), is_live));
        } else {
            let default = inner.get("default").map_or("—".into(), |value| format!("`{}`", as_typed(value)));
            let live = if is_live(&path) { " ●" } else { "" };
            table += &format!("| `{key}`{live} | {} | {default} | {} |\n", allowed(inner), meaning(inner));
        }
    }
    table + &inner_sections
}

fn meaning(schema: &Value) -> String {
    schema["description"].as_str().unwrap().replace('\n', " ").replace('|', "\\|")
}

fn allowed(schema: &Value) -> String {
    let range =
        |number: &Value| format!("{} to {}", as_typed(&number["minimum"]), as_typed(&number["maximum"]));
    let names = |list: &Value| {
        list.as_array().unwrap().iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
    };
    if schema["enum"].is_array() {
        return names(&schema["enum"]);
    }
    match schema["type"].as_str() {
        None if schema["anyOf"][0]["format"] == "color" => "colour".into(),
        None if schema["anyOf"][0]["format"] == "plant" => {
            format!("plant, or up to {}", schema["anyOf"][1]["maxItems"])
        }
        None if schema["anyOf"][1]["enum"].is_array() => {
            format!("{}, or {}", allowed(&schema["anyOf"][0]), allowed(&schema["anyOf"][1]))
        }
        None if schema["anyOf"][0]["type"] == "number" => {
            format!("number or range, {}", range(&schema["anyOf"][0]))
        }
        Some("string") if schema["format"] == "plant" => "plant".into(),
        Some("string") if schema["format"] == "model" => "model".into(),
        Some("string") if schema["format"] == "file" => "file".into(),
        Some("string") if schema["format"] == "palette" => {
            format!("{}, or a file", names(&schema["examples"]))
        }
        Some("string") => "text".into(),
        Some("boolean") => "`true`, `false`".into(),
        Some("integer") => format!("whole number, {}", range(schema)),
        Some("number") => format!("number, {}", range(schema)),
        Some("array") if schema["items"]["minimum"].is_number() => {
            let bound = if schema["minItems"] == schema["maxItems"] { "" } else { "up to " };
            format!("{bound}{} numbers, {}", schema["maxItems"], range(&schema["items"]))
        }
        Some("array") if schema["items"]["type"] == "array" => format!("up to {} points", schema["maxItems"]),
        Some("array") if schema["items"]["format"] == "file" => {
            format!("up to {} folders", schema["maxItems"])
        }
        Some("array")
            if schema["minItems"] != schema["maxItems"] && allowed(&schema["items"]) == "colour" =>
        {
            format!("{} or {} colours", schema["minItems"], schema["maxItems"])
        }
        Some("array") if allowed(&schema["items"]) == "colour" => format!("{} colours", schema["maxItems"]),
        _ => panic!("there are no words yet for {schema}"),
    }
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(as_typed).collect::<Vec<_>>().join(", ")),
        value => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}
