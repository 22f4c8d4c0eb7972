//! `rinpa plants`, with no name.

use anyhow::Result;
use rinpa::scene::{plant, plant_names};
use rinpa_core::plant::PlantFile;
use serde_json::{Value, json};

pub fn list(as_json: bool) -> Result<String> {
    if !as_json {
        return Ok(plant_names().flat_map(|name| [name, "\n"]).collect());
    }
    let entry = |name: &str| {
        let file = PlantFile::read(name, plant(name).unwrap_or_default())?;
        Ok(json!({"name": name, "kind": file.heading.kind}))
    };
    Ok(format!("{:#}\n", plant_names().map(entry).collect::<Result<Value>>()?))
}
