//! The parts of the Rust toolchain that a minimal installation leaves out.

use crate::process::{Run, command};
use anyhow::Result;
use std::path::Path;

pub fn install_components() -> Result<()> {
    let probe = |line| command(line).probe();
    let wasm_libraries = probe("rustc --print target-libdir --target wasm32-unknown-unknown");
    for (kind, name, present) in [
        ("component", "rustfmt", probe("cargo fmt --version").is_some()),
        ("component", "clippy", probe("cargo clippy --version").is_some()),
        ("target", "wasm32-unknown-unknown", wasm_libraries.is_some_and(|path| Path::new(&path).is_dir())),
    ] {
        if present {
            continue;
        }
        if probe("rustup --version").is_some() {
            eprintln!("Installing with rustup the {name} {kind}, which the checks use.");
            command("rustup").args([kind, "add", name]).run()?;
        } else {
            eprintln!("There is no rustup here. Install Rust's {name} {kind}, which the checks use.");
        }
    }
    Ok(())
}
