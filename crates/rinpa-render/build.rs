//! Links each shader with the modules it imports, so that the renderer ships plain WGSL. Declarations that
//! shaders share are stored once, which saves 10 kB of a page's download.

use std::path::PathBuf;

use wesl::{ManglerKind, Wesl};

/// Modules with entry points. Each becomes `OUT_DIR/<its path, with underscores>.lines`: the numbers of its lines
/// in `OUT_DIR/declarations.wgsl`.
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
    "pond::petal",
    "pond::ruffle",
    "pond::stone",
    "pond::treat",
    "pond::water",
    "vines::blossom",
    "vines::leaf",
    "vines::wood",
];

fn main() {
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let write =
        |name: &str, bytes: &[u8]| std::fs::write(out.join(name), bytes).expect("OUT_DIR can be written");
    let mut linker = Wesl::new("src");
    // Plain names let tests call the real functions and find the real structs.
    linker.set_mangler(ManglerKind::None);
    let (mut declarations, mut listed) = (Vec::new(), String::new());
    for shader in SHADERS {
        let root = format!("package::{shader}").parse().expect("a shader's path is valid");
        let linked = linker.compile(&root).unwrap_or_else(|error| panic!("{error}")).to_string();
        let mut numbers = Vec::new();
        for declaration in linked.split("\n\n") {
            let line = declaration.split_whitespace().collect::<Vec<_>>().join(" ");
            if !declarations.contains(&line) {
                declarations.push(line.clone());
            }
            numbers.extend(
                declarations.iter().position(|known| *known == line).map(|at| (at as u16).to_le_bytes()),
            );
        }
        let name = shader.replace("::", "_");
        write(&format!("{name}.lines"), numbers.as_flattened());
        listed += &format!("(\"{name}\", shader!(\"{name}\")),");
    }
    write("declarations.wgsl", declarations.join("\n").as_bytes());
    // The tests read this, so that no shader can be left out of them.
    write("all_shaders.rs", format!("vec![{listed}]").as_bytes());
}
