//! The built-in plants. Each is only a file. The wasm modules hold just their names, and a page fetches those that it shows.

macro_rules! herbarium {
    ($($name:literal),*) => {
        const NAMES: &[&str] = &[$($name),*];
        #[cfg(not(target_family = "wasm"))]
        const FILES: &[crate::util::DataFile] = crate::util::data_files!("plants": $($name),*);
        #[cfg(target_family = "wasm")]
        const FILES: &[crate::util::DataFile] = &[];
    };
}

herbarium!(
    "iris",
    "hollyhock",
    "chrysanthemum",
    "peony",
    "poppy",
    "lily",
    "hydrangea",
    "pampas",
    "fern",
    "rose",
    "dahlia",
    "dandelion",
    "sedge",
    "plumeria",
    "bush-clover",
    "bulrush",
    "cherry",
    "plum",
    "pine",
    "willow",
    "bamboo",
    "bamboo-grass",
    "maple",
    "camellia",
    "ivy",
    "wisteria",
    "morning-glory",
    "climbing-rose",
    "tendril"
);

/// Those whose files say that they are climbers.
pub const CLIMBERS: [&str; 5] = ["ivy", "wisteria", "morning-glory", "climbing-rose", "tendril"];

/// Other names for two of them.
const ALIASES: [(&str, &str); 2] = [("tree", "maple"), ("shrub", "bush-clover")];

pub fn plant_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied()
}

/// Names that are taken too, but not listed.
pub fn plant_aliases() -> impl Iterator<Item = &'static str> {
    ALIASES.into_iter().map(|(alias, _)| alias)
}

/// The built-in plant that a name stands for, in upper or lower case.
pub fn built_in_name(name: &str) -> Option<&'static str> {
    let mut known = plant_names().map(|name| (name, name)).chain(ALIASES);
    known.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, name)| name)
}

/// The built-in plant that a mistyped name may stand for.
pub fn nearest_plant(typed: &str) -> Option<&'static str> {
    crate::scene::validate::nearest(typed, plant_names().chain(plant_aliases()))
}

/// A built-in plant's commented file.
pub fn plant(name: &str) -> Option<&'static str> {
    crate::util::find_data_file(FILES, built_in_name(name)?)
}
