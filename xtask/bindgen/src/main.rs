//! `bindgen-task FOLDER MODULE.wasm…`. As a member of the workspace, it always matches the locked `wasm-bindgen`.

mod order;
mod split;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

/// The modules that are [`split`].
const RENDERERS: [&str; 2] = ["webgpu", "webgl2"];

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().context("give a folder, then wasm files")?;
    paths.try_for_each(|module| bind(&module, &folder))
}

/// Imports are numbered on both sides. Their hashed names do not compress, and would be 10 kB of a page's download.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let name = module.file_stem().and_then(|stem| stem.to_str()).context("a module has no name")?;
    let is_split = RENDERERS.contains(&name);
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!is_split)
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
    let path = folder.join(format!("{name}_bg.wasm"));
    let mut wasm = fs::read(&path)?;
    if is_split {
        let split::Split { main, rest, entries } = split::split(&wasm, &format!("./{name}_bg.js"))?;
        fs::write(folder.join(format!("rinpa-{name}-rest.wasm")), rest)?;
        (wasm, script) = (main, with_entries(&script, &entries)?);
    }
    fs::write(&path, order::for_compression(&wasm)?)?;
    Ok(fs::write(folder.join(format!("{name}.js")), script)?)
}

/// Adds the entries of the rest to the script's imports.
fn with_entries(script: &str, entries: &[String]) -> Result<String> {
    const IMPORTS: &str = "const import0 = {";
    let (before, after) = script.split_once(IMPORTS).context("the bindings have no imports")?;
    let forward = |entry| format!("{entry}: (...values) => rest(wasm).{entry}(...values),\n");
    let entries: String = entries.iter().map(forward).collect();
    Ok(format!("import {{ rest }} from \"../src/worker/rest.ts\";\n{before}{IMPORTS}{entries}{after}"))
}
