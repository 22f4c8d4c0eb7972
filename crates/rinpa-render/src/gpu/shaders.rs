//! The shaders that `build.rs` has linked, by their modules' paths.

#[cfg(not(live_sources))]
fn linked() -> &'static str {
    include_str!(concat!(env!("OUT_DIR"), "/shaders.txt"))
}

#[cfg(live_sources)]
fn linked() -> &'static str {
    const PATH: &str = concat!(env!("OUT_DIR"), "/shaders.txt");
    static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let mut linker = std::process::Command::new(env!("SHADER_LINKER"));
        let status = linker.arg(PATH).current_dir(env!("CARGO_MANIFEST_DIR")).status();
        assert!(
            status.expect("a development build needs its checkout").success(),
            "a shader cannot be linked"
        );
        std::fs::read_to_string(PATH).expect("the linker has written it")
    });
    &TEXT
}

/// Each shader's name and source.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    linked().split("\n\n").filter_map(|paragraph| paragraph.split_once('\n'))
}

/// WGSL, with one declaration on each line.
pub(crate) fn source(name: &str) -> &'static str {
    all().find(|&(known, _)| known == name).expect("`build.rs` lists every shader").1
}
