//! `bindgen-task FOLDER MODULE.wasm…`. As a member of the workspace, it always matches the locked `wasm-bindgen`.

mod order;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().context("give a folder, then wasm files")?;
    paths.try_for_each(|module| bind(&module, &folder))
}

/// Imports are numbered on both sides. Their hashed names do not compress, and would be 10 kB of a page's download.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let mut script = output.js().to_owned();
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let key = format!("{}:", import.name);
        ensure!(script.matches(&key).count() == 1, "the bindings do not define `{}` once", import.name);
        import.name = format!("_{number}");
        script = script.replace(&key, &format!("{}:", import.name));
    }
    output.emit(folder)?;
    let name = module.file_stem().context("a module has no name")?.display();
    let wasm = folder.join(format!("{name}_bg.wasm"));
    fs::write(&wasm, order::for_compression(&fs::read(&wasm)?)?)?;
    Ok(fs::write(folder.join(format!("{name}.js")), script)?)
}
