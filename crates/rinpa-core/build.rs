//! Says where presets and palettes come from. This repository's development builds read their files at run time.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=RINPA_LIVE_SOURCES");
    println!("cargo::rustc-check-cfg=cfg(live_sources)");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|set| set == value);
    let is_for_web = is("CARGO_CFG_TARGET_FAMILY", "wasm");
    if is("RINPA_LIVE_SOURCES", "1") && is("PROFILE", "debug") && !is_for_web {
        println!("cargo::rustc-cfg=live_sources");
    }
    let root = env::var(if is_for_web { "OUT_DIR" } else { "CARGO_MANIFEST_DIR" }).expect("Cargo sets it");
    println!("cargo::rustc-env=DATA_FILES={root}");
    if is_for_web {
        copy_without_comments("presets", root.as_ref())?;
        copy_without_comments("presets-with-host", root.as_ref())?;
        copy_without_comments("palettes", root.as_ref())?;
    }
    Ok(())
}

/// A page never shows the comments, so they are left out of its download.
fn copy_without_comments(folder: &str, root: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    fs::create_dir_all(root.join(folder))?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let text = fs::read_to_string(&path)?;
        // A comment starts with "# ", and a colour such as "#fff" has no space.
        let lines = text.lines().map(|line| line.split_once("# ").map_or(line, |(code, _)| code).trim_end());
        fs::write(root.join(path), lines.collect::<Vec<_>>().join("\n"))?;
    }
    Ok(())
}
