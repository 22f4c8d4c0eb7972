//! The shaders that `build.rs` has linked, by their modules' paths.

#[cfg(not(live_sources))]
fn packed() -> &'static str {
    include_str!(concat!(env!("OUT_DIR"), "/shaders.txt"))
}

#[cfg(live_sources)]
fn packed() -> &'static str {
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

/// Each shader's name, and the numbers of its declarations.
pub(crate) fn index() -> impl Iterator<Item = (&'static str, &'static str)> {
    packed().split('\n').skip(1).map_while(|line| line.split_once(' '))
}

/// WGSL, with one declaration on each line.
pub(crate) fn source(name: &str) -> String {
    let declarations: Vec<_> = packed().split('\n').skip(index().count() + 2).collect();
    let (_, numbers) = index().find(|&(known, _)| known == name).expect("`build.rs` lists every shader");
    numbers.split(' ').flat_map(str::parse).flat_map(|number: usize| [declarations[number], "\n"]).collect()
}
