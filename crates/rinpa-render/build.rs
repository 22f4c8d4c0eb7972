//! Links each shader with the modules it imports, so that the renderer ships plain WGSL.

use wesl::{ManglerKind, Wesl};

/// Modules with entry points. Each becomes `OUT_DIR/<its path, with underscores>.wgsl`.
const SHADERS: [&str; 7] = [
    "canvas::backdrop",
    "canvas::finish",
    "ground::draw",
    "meadow::draw",
    "meadow::raster",
    "meadow::resolve",
    "model::draw",
];

fn main() {
    let mut linker = Wesl::new("src");
    // Plain names let tests call the real functions and find the real structs.
    linker.set_mangler(ManglerKind::None);
    for shader in SHADERS {
        let root = format!("package::{shader}").parse().expect("a shader's path is valid");
        linker.build_artifact(&root, &shader.replace("::", "_"));
    }
}
