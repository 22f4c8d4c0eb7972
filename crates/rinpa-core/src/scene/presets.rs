//! The built-in scenes. Each is only a scene file.

/// The preset that is shown when none is named.
pub const DEFAULT_PRESET: &str = "meadow";

const PRESETS: [(&str, &str); 1] = [("meadow", include_str!("../../presets/meadow.toml"))];

pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|&(name, _)| name)
}

/// A preset's commented scene file.
pub fn preset(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
