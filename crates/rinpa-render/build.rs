//! Links each shader with the modules it imports, so that the renderer ships plain WGSL.

use wesl::{ManglerKind, Wesl};

/// Modules with entry points. Each becomes `OUT_DIR/<its path, with underscores>.wgsl`.
const SHADERS: &[&str] = &[
    "canvas::backdrop",
    "canvas::cloth",
    "canvas::finish",
    "flowers::greenery",
    "flowers::head",
    "ground::blur",
    "ground::draw",
    "meadow::draw",
    "meadow::raster",
    "meadow::resolve",
    "model::draw",
    "model::outline",
    "pond::bank",
    "pond::casters",
    "pond::currents",
    "pond::floor",
    "pond::foam",
    "pond::koi",
    "pond::lotus",
    "pond::markings",
    "pond::pad",
    "pond::stone",
    "pond::treat",
    "pond::water",
    "vines::blossom",
    "vines::leaf",
    "vines::wood",
];

fn main() {
    let mut linker = Wesl::new("src");
    // Plain names let tests call the real functions and find the real structs.
    linker.set_mangler(ManglerKind::None);
    let mut listed = String::new();
    for shader in SHADERS {
        let root = format!("package::{shader}").parse().expect("a shader's path is valid");
        let name = shader.replace("::", "_");
        linker.build_artifact(&root, &name);
        listed += &format!("(\"{name}\", shader!(\"{name}\")),");
    }
    // The tests read this, so that no shader can be left out of them.
    let out = std::env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(format!("{out}/all_shaders.rs"), format!("[{listed}]")).expect("OUT_DIR can be written");
}
