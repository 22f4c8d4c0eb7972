//! The built-in scenes and palettes. Each is only a file.

use crate::util::{DataFile, data_files, find_data_file};

/// The palette of a scene that names none, and what a palette's file extends unless it says.
pub const DEFAULT_PALETTE: &str = "silk";

/// The preset that is shown when none is named.
pub const DEFAULT_PRESET: &str = "garden";

/// The preset that a model is shown in when it is given alone.
pub const MODEL_PRESET: &str = "still";

const PRESETS: &[DataFile] = data_files!(
    "presets": "garden", "irises", "blossom", "wisteria", "stream", "pines", "ruin", "moon", "snow", "rain", "still", "meadow", "pond"
);
/// For the presets that have no host and no composition to place one.
const WITH_HOST: &[DataFile] = data_files!("presets-with-host": "meadow", "pond");
const PALETTES: &[DataFile] =
    data_files!("palettes": "silk", "autumn", "night", "gold", "silver", "forest", "ink");

pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|&(name, _)| name)
}

/// A preset's commented scene file.
pub fn preset(name: &str) -> Option<&'static str> {
    find_data_file(PRESETS, name)
}

/// The keys that the preset with this text takes on when it is given a host.
pub(super) fn keys_for_host(text: &str) -> Option<&'static str> {
    WITH_HOST.iter().find(|(name, _)| preset(name) == Some(text)).map(|(_, keys)| keys())
}

pub fn palette_names() -> impl Iterator<Item = &'static str> {
    PALETTES.iter().map(|&(name, _)| name)
}

/// A built-in palette's commented file.
pub fn palette(name: &str) -> Option<&'static str> {
    find_data_file(PALETTES, name)
}
