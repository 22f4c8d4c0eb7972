//! The TOML files that come with Rinpa. They are compiled in, except where `build.rs` sets `live_sources`.

/// A name, and a function that gives the file's text.
pub(crate) type DataFile = (&'static str, fn() -> &'static str);

/// The named files in a folder of this crate.
macro_rules! data_files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, || {
            #[cfg(not(live_sources))]
            return include_str!(concat!(env!("DATA_FILES"), "/", $folder, "/", $name, ".toml"));
            #[cfg(live_sources)]
            {
                const PATH: &str = concat!(env!("DATA_FILES"), "/", $folder, "/", $name, ".toml");
                static TEXT: std::sync::OnceLock<String> = std::sync::OnceLock::new();
                let missing = |error| panic!("a development build needs its checkout: {PATH}: {error}");
                TEXT.get_or_init(|| std::fs::read_to_string(PATH).unwrap_or_else(missing))
            }
        })),*]
    };
}
pub(crate) use data_files;

pub(crate) fn find_data_file(files: &[DataFile], name: &str) -> Option<&'static str> {
    files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text())
}
