//! The built-in scenes. Each is only a scene file.

/// The preset that is shown when none is named.
pub const DEFAULT_PRESET: &str = "garden";

/// The preset that a model is shown in when it is given alone.
pub const MODEL_PRESET: &str = "still";

const PRESETS: [(&str, &str); 4] = [
    ("garden", include_str!("../../presets/garden.toml")),
    ("still", include_str!("../../presets/still.toml")),
    ("meadow", include_str!("../../presets/meadow.toml")),
    ("pond", include_str!("../../presets/pond.toml")),
];

pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|&(name, _)| name)
}

/// A preset's commented scene file.
pub fn preset(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
