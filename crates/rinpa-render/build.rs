//! Links each shader with the modules it imports, so that the renderer ships plain WGSL.
//!
//! The result is one text of paragraphs: its sources' hash, then each shader as its name and a line for each declaration.
//!
//! In this repository's development builds Cargo does not watch the shaders. The renderer runs this program again
//! as it starts, with the output's path, so that editing a shader rebuilds no Rust.

#[path = "build/minify.rs"]
mod minify;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io, process, thread};

use wesl::{ManglerKind, Wesl};

/// Modules with entry points.
const SHADERS: &[&str] = &[
    "canvas::backdrop",
    "canvas::cloth",
    "canvas::finish",
    "canvas::mount",
    "ground::blur",
    "ground::draw",
    "meadow::draw",
    "meadow::raster",
    "meadow::resolve",
    "model::draw",
    "model::outline",
    "model::posing",
    "moss::draw",
    "plant::axis",
    "plant::bleed",
    "plant::head",
    "plant::sheet",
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
    "scenery::mound",
    "scenery::reflection",
    "scenery::rock",
    "scenery::water",
    "shadow::casters",
    "weather::draw",
];

fn main() -> io::Result<()> {
    if let Some(output) = env::args_os().nth(1) {
        let (output, stamp) = (Path::new(&output), stamp()?);
        let is_fresh = fs::read_to_string(output).is_ok_and(|text| text.starts_with(&stamp));
        return if is_fresh { Ok(()) } else { write(output, stamp) };
    }
    println!("cargo::rerun-if-env-changed=RINPA_LIVE_SOURCES");
    println!("cargo::rustc-check-cfg=cfg(live_sources)");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|set| set == value);
    if is("RINPA_LIVE_SOURCES", "1") && is("PROFILE", "debug") && !is("CARGO_CFG_TARGET_FAMILY", "wasm") {
        println!("cargo::rustc-cfg=live_sources");
        println!("cargo::rustc-env=SHADER_LINKER={}", env::current_exe()?.display());
    } else {
        sources(Path::new("src"))?
            .iter()
            .for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    }
    // Cargo runs this only after a change, which may have been to this program.
    write(&PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("shaders.txt"), stamp()?)
}

fn sources(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => files.extend(sources(&path)?),
            path => files.extend(path.extension().is_some_and(|suffix| suffix == "wesl").then_some(path)),
        }
    }
    files.sort();
    Ok(files)
}

/// The output's first line, which tells whether a shader has been edited since.
fn stamp() -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for file in sources(Path::new("src"))? {
        fs::read(file)?.hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn write(output: &Path, stamp: String) -> io::Result<()> {
    // Other processes may be reading it.
    let draft = output.with_extension(process::id().to_string());
    let is_for_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    fs::write(
        &draft,
        stamp + &paragraphs(if is_for_web { minify::minified(&link_all()) } else { link_all() }),
    )?;
    fs::rename(draft, output)
}

fn link_all() -> Vec<String> {
    let link = |shader: &&str| {
        let mut linker = Wesl::new("src");
        // Plain names let tests call the real functions and find the real structs.
        linker.set_mangler(ManglerKind::None);
        let root = format!("package::{shader}").parse().expect("a shader's path is valid");
        let linked = linker.compile(&root).map(|linked| linked.to_string());
        linked.unwrap_or_else(|error| {
            eprintln!("{error}");
            process::exit(1)
        })
    };
    thread::scope(|scope| {
        let threads: Vec<_> = SHADERS.iter().map(|shader| scope.spawn(move || link(shader))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the linker does not panic")).collect()
    })
}

fn paragraphs(linked: Vec<String>) -> String {
    let on_one_line = |declaration: &str| declaration.split_whitespace().collect::<Vec<_>>().join(" ");
    let paragraph = |(shader, source): (&&str, String)| {
        let lines: Vec<_> = source.split("\n\n").map(on_one_line).filter(|line| !line.is_empty()).collect();
        format!("\n\n{shader}\n{}", lines.join("\n"))
    };
    SHADERS.iter().zip(linked).map(paragraph).collect()
}
