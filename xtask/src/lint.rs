//! Runs clippy on the workspace's crates as Cargo compiles them. `cargo clippy` cannot use compiled dependencies, and
//! would go through them all again.

use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Whether Cargo has started this program as its `RUSTC_WORKSPACE_WRAPPER`, with the compiler's command line.
pub fn is_compilation(words: &[OsString]) -> bool {
    words.first().is_some_and(|program| Path::new(program).file_stem().is_some_and(|name| name == "rustc"))
}

pub fn lint_and_compile(words: &[OsString]) -> Result<ExitCode> {
    let (rustc, arguments) = (&words[0], &words[1..]);
    // Cargo also asks the compiler about itself.
    let is_clean = !arguments.iter().any(|word| word == "--out-dir") || lint(arguments)?;
    let is_built = is_clean && Command::new(rustc).args(arguments).status()?.success();
    Ok(if is_built { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn lint(arguments: &[OsString]) -> Result<bool> {
    let (scratch, arguments) = (tempfile::tempdir()?, without_outputs(arguments));
    let passes = |left_out: &str| -> Result<bool> {
        let mut clippy = Command::new("clippy-driver");
        clippy.args(arguments.iter().filter(|&&word| word != left_out));
        clippy.args(["-Dwarnings", "--emit=metadata", "--out-dir"]).arg(scratch.path());
        Ok(clippy.status().context("cannot start `clippy-driver`")?.success())
    };
    // `cargo test` may build a program only with its tests, which would hide code that only they use.
    let is_tested_program =
        env::var_os("CARGO_BIN_NAME").is_some() && arguments.iter().any(|&word| word == "--test");
    Ok(passes("")? && (!is_tested_program || passes("--test")?))
}

/// Cargo must neither find clippy's files nor hear of them, or it would take them for the compiler's.
fn without_outputs(arguments: &[OsString]) -> Vec<&OsString> {
    let folder = arguments.iter().position(|word| word == "--out-dir").map_or(0..0, |at| at..at + 2);
    let is_output = |word: &OsString| {
        ["--emit=", "--json=", "--error-format="].iter().any(|flag| word.to_string_lossy().starts_with(flag))
    };
    let kept =
        arguments.iter().enumerate().filter(|(index, word)| !folder.contains(index) && !is_output(word));
    kept.map(|(_, word)| word).collect()
}
