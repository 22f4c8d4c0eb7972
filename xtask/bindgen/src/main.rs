//! `bindgen-task BINDINGS PACKAGE MODULE.wasm…` writes each module's script into one folder, and the module, compressed, into
//! the other. As a member of the workspace, it always matches the locked `wasm-bindgen`.

mod intrinsics;
mod order;
mod parts;
mod split;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{CustomSection, Module};

use self::parts::PARTS;

/// The module that is [`split`]. Most of the WebGL2 one is wgpu, which every scene runs.
const SPLIT: &str = "webgpu";

fn main() -> Result<()> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let ([bindings, package], modules) =
        paths.split_first_chunk().context("give two folders, then wasm files")?;
    thread::scope(|scope| {
        let builds: Vec<_> =
            modules.iter().map(|module| scope.spawn(|| build(module, bindings, package))).collect();
        builds.into_iter().try_for_each(|build| build.join().expect("it reports its errors"))
    })
}

fn build(module: &Path, bindings: &Path, package: &Path) -> Result<()> {
    let name = module.file_stem().and_then(|stem| stem.to_str()).context("a module has no name")?;
    let (wasm, script) = bind(module, name, bindings)?;
    let file = |suffix: &str| package.join(format!("rinpa-{name}{suffix}.wasm"));
    if name != SPLIT {
        fs::write(bindings.join(format!("{name}.js")), script)?;
        return write_packed(&file(""), &wasm, &[]).map(drop);
    }
    fs::write(bindings.join(format!("{name}.js")), with_parts(&script, name)?)?;
    let modules = split::split(&wasm)?;
    let dictionary = write_packed(&file(""), &modules[0], &[])?;
    for (part, module) in PARTS.iter().zip(&modules[1..]) {
        write_packed(&file(&format!("-{}", part.name)), module, &dictionary)?;
    }
    Ok(())
}

/// Writes its types, and gives the module and its script. Imports are numbered on both sides: their hashed names do not
/// compress, and would be 10 kB of a page's download.
fn bind(module: &Path, name: &str, folder: &Path) -> Result<(Vec<u8>, String)> {
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(name != SPLIT)
        .remove_producers_section(true)
        .generate_output()?;
    intrinsics::use_instructions(output.wasm_mut());
    let mut script = output.js().to_owned();
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let key = format!("{}:", import.name);
        ensure!(script.matches(&key).count() == 1, "the bindings do not define `{}` once", import.name);
        import.name = format!("_{number}");
        script = script.replace(&key, &format!("{}:", import.name));
    }
    output.emit(folder)?;
    Ok((fs::read(folder.join(format!("{name}_bg.wasm")))?, script))
}

/// Adds the parts to the script's imports.
fn with_parts(script: &str, name: &str) -> Result<String> {
    let own = format!("\"./{name}_bg.js\": import0,");
    ensure!(script.contains(&own), "the bindings have no imports");
    let script = script.replace(&own, &format!("{own} ...partImports(() => wasm),"));
    Ok(format!("import {{ partImports }} from \"../src/worker/parts.ts\";\n{script}"))
}

/// The file is an empty module with one custom section, so that bundlers and servers take it for wasm. Gives the dictionary
/// for its parts.
fn write_packed(file: &Path, wasm: &[u8], dictionary: &[u8]) -> Result<Vec<u8>> {
    let packed = rinpa_pack::pack(&order::for_compression(wasm)?, dictionary)
        .with_context(|| format!("{} has an instruction that `move_body` does not know", file.display()))?;
    let mut module = Module::new();
    module.section(&CustomSection { name: "rinpa-packed".into(), data: packed.bytes.into() });
    fs::write(file, module.finish())?;
    Ok(packed.streams)
}

/// Without the hash that follows it.
fn path_of(function: &walrus::Function) -> &str {
    let name = function.name.as_deref().unwrap_or_default();
    name.rsplit_once("::h").map_or(name, |(path, _)| path)
}
