//! `rinpa plants`.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use rinpa::scene::{plant, plant_names};
use rinpa_core::plant::{PlantFile, plant_aliases};
use serde_json::{Value, json};

pub fn names() -> PossibleValuesParser {
    let aliases = plant_aliases().map(|alias| PossibleValue::new(alias).hide(true));
    PossibleValuesParser::new(plant_names().map(PossibleValue::new).chain(aliases))
}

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
