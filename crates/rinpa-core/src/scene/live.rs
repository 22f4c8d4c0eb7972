//! Live keys: those that a frame reads, and from which nothing grows.
//!
//! A key or a whole section says so with `x-live` in its schema, as the type of every colour does. Layers are
//! grown from a copy of the scene without them, so none can come to depend on one.

use serde_json::Value;

use super::Scene;
use super::validate::SCHEMA;

impl Scene {
    /// Whether a key, such as `sun.azimuth` or `props.0.color`, can change from one frame to the next.
    pub fn is_live(key: &str) -> bool {
        let mut schema = &*SCHEMA;
        key.split('.').filter(|step| step.parse::<u32>().is_err()).any(|step| {
            schema = &schema.get("items").unwrap_or(schema)["properties"][step];
            is_marked(schema)
        })
    }
}

fn is_marked(schema: &Value) -> bool {
    schema["x-live"] == true || schema["items"]["x-live"] == true
}

/// Takes the live keys out of a scene's values.
pub(crate) fn remove_live_keys(values: &mut Value, schema: &Value) {
    match values {
        Value::Array(items) => items.iter_mut().for_each(|item| remove_live_keys(item, &schema["items"])),
        Value::Object(fields) => fields.retain(|key, value| {
            remove_live_keys(value, &schema["properties"][key]);
            !is_marked(&schema["properties"][key])
        }),
        _ => {}
    }
}

/// Null for a key that there is not.
pub(crate) fn schema_of_key(key: &str) -> &'static Value {
    let steps = key.split('.').filter(|step| step.parse::<u32>().is_err());
    steps.fold(&*SCHEMA, |schema, step| &schema.get("items").unwrap_or(schema)["properties"][step])
}
