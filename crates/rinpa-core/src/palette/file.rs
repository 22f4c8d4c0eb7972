//! Palette files, built in or the user's.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Palette;
use crate::scene::layer::Layer;
use crate::scene::{self, DEFAULT_PALETTE, SceneError, SceneText, palette_names};

/// The newest version of the palette format that can be read.
const VERSION: u32 = 1;

#[cfg(not(target_family = "wasm"))]
static SCHEMA: LazyLock<Value> = LazyLock::new(Palette::schema);

/// A test keeps this copy up to date, as it does the scene's.
#[cfg(target_family = "wasm")]
static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("rules.json")).expect("the rules are JSON"));

impl Palette {
    /// The JSON Schema of palette files.
    pub fn schema() -> Value {
        let mut schema = scene::validate::schema_of::<Self>();
        schema["properties"]["version"] = json!({"type": "integer", "minimum": 1, "maximum": VERSION});
        schema["properties"]["extends"] =
            json!({"type": "string", "enum": palette_names().collect::<Vec<_>>()});
        schema
    }

    /// `name` is shown in errors.
    pub fn read(name: &str, text: &str) -> Result<Self, SceneError> {
        let read =
            |name: &str, text: &str| Layer::read(SceneText { name, text, folder: Path::new("") }, &SCHEMA);
        let built_in = |name: &str| read(name, scene::palette(name).unwrap_or_default());
        let own = read(name, text)?;
        let mut values = built_in(DEFAULT_PALETTE)?.values;
        if let Some(base) = own.values["extends"].as_str() {
            built_in(base)?.merge_into(&mut values)?;
        }
        own.merge_into(&mut values)?;
        Self::deserialize(&values).map_err(|error| SceneError::plain(error.to_string()))
    }

    pub(crate) fn built_in(name: &str) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<Palette>> = LazyLock::new(|| {
            let read = |name| Palette::read(name, scene::palette(name).unwrap_or_default());
            palette_names().map(|name| read(name).unwrap_or_else(|error| panic!("{error}"))).collect()
        });
        palette_names().position(|known| known.eq_ignore_ascii_case(name)).map(|index| &ALL[index])
    }

    pub(crate) fn usual() -> &'static Self {
        Self::built_in(DEFAULT_PALETTE).expect("the default palette is built in")
    }
}
