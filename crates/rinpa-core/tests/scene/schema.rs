//! The schema documents and limits every key.

use rinpa_core::scene::{Scene, preset, preset_names};
use serde_json::Value;

use crate::scene::{grow, scene};

/// Every key and section with its schema, named as in a setting: `props.0.count`.
pub fn keys() -> Vec<(String, Value)> {
    fn walk(schema: &Value, prefix: &str, found: &mut Vec<(String, Value)>) {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            found.push((format!("{prefix}{key}"), inner.clone()));
            walk(inner, &format!("{prefix}{key}."), found);
            walk(&inner["items"], &format!("{prefix}{key}.0."), found);
        }
    }
    let mut found = Vec::new();
    walk(&Scene::schema(), "", &mut found);
    assert!(found.iter().any(|(key, _)| key == "props.0.count"));
    found
}

pub fn is_section(schema: &Value) -> bool {
    schema["type"] == "object" || schema["items"]["type"] == "object"
}

fn is_limited(schema: &Value) -> bool {
    match schema["type"].as_str() {
        Some("number" | "integer") => schema["minimum"].is_number() && schema["maximum"].is_number(),
        Some("array") => schema["maxItems"].is_number() && is_limited(&schema["items"]),
        // A keyframe's other keys are the scene's own, with their limits.
        Some("object") if schema["format"] == "keyframe" => {
            schema["properties"].as_object().unwrap().values().all(is_limited)
        }
        Some("object") => schema["additionalProperties"] == false,
        Some(_) => true,
        None => schema["anyOf"].as_array().is_some_and(|choices| choices.iter().all(is_limited)),
    }
}

#[test]
fn every_key_has_a_description_and_limits() {
    for (key, schema) in keys() {
        assert!(schema["description"].is_string(), "`{key}` has no description");
        assert!(is_limited(&schema), "`{key}` has no limits");
    }
}

#[test]
fn every_default_is_what_leaving_the_key_out_gives() {
    for (key, schema) in keys().iter().filter(|(_, schema)| !is_section(schema)) {
        let Some(default) = schema.get("default") else { continue };
        let section = key.rsplit_once('.').map(|(section, _)| format!("{section}={{}}"));
        assert_eq!(
            scene("", &[&format!("{key}={default}")]),
            scene("", section.as_deref().as_slice()),
            "`{key}`"
        );
    }
}

#[test]
fn every_preset_grows_without_files() {
    for name in preset_names() {
        assert_eq!(
            grow(scene(preset(name).unwrap(), &[])).err().map(|error| error.to_string()),
            None,
            "{name}"
        );
    }
}
