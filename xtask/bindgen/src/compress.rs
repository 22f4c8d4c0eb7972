//! `compress-task FOLDER MODULE.packed…` writes the package's wasm files, which `web/src/packing/file.ts` reads.
//!
//! Each is a module with one custom section, which holds the packed streams as xz. That is a seventh smaller than a server's gzip.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_encoder::{CustomSection, Module};

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().context("give a folder, then packed modules")?;
    paths.try_for_each(|packed| compress(&packed, &folder))
}

fn compress(packed: &Path, folder: &Path) -> Result<()> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // The streams are bytes with no alignment. A reader allocates the whole dictionary.
    let lzma = &mut options.lzma_options;
    (lzma.lc, lzma.pb, lzma.dict_size) = (4, 0, 1 << 20);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&fs::read(packed)?)?;
    let mut module = Module::new();
    module.section(&CustomSection { name: "rinpa-packed".into(), data: writer.finish()?.into() });
    let name = packed.file_stem().context("a module has no name")?.display();
    Ok(fs::write(folder.join(format!("rinpa-{name}.wasm")), module.finish())?)
}
