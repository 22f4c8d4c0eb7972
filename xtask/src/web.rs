//! `cargo xtask web`: the npm package in `web/dist`, and the playground in `web/site`.

use crate::process::{Run, command};
use crate::setup::{node, rust, system};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

const BACKENDS: [&str; 2] = ["webgpu", "webgl2"];

/// The wasm files, which are the examples of `rinpa-web`.
const MODULES: [&str; 8] = ["webgpu", "webgl2", "models", "ktx2", "images", "shapes", "blooms", "export"];

const PACKAGE_FILES: [&str; 4] = ["web/package.json", "web/README.md", "LICENSE-MIT", "LICENSE-APACHE"];

const SITE_FILES: [&str; 4] =
    ["web/playground/index.html", "bench/peer-overview.toml", "bench/peer-walk.toml", "bench/travel.toml"];

pub fn run(workspace: &Workspace, serves: bool) -> Result<()> {
    system::install(&node::missing_programs())?;
    rust::install_components()?;
    node::install_packages(&workspace.root)?;
    build(workspace)?;
    println!("The package is in web/dist, and the playground in web/site.");
    if serves { command("npm run serve").current_dir(&workspace.root).run() } else { Ok(()) }
}

pub fn build(workspace: &Workspace) -> Result<()> {
    node::require_version(20, 19)?;
    let root = &workspace.root;
    let [bindings, dist, site] = ["web/bindings", "web/dist", "web/site"].map(|folder| root.join(folder));
    let build = "build --locked --profile web --target wasm32-unknown-unknown -p rinpa-web --examples";
    for backend in BACKENDS {
        workspace.cargo(build).args(["--features", backend]).run()?;
    }
    let unpacker =
        "build --locked --profile unpacker --target wasm32-unknown-unknown -p rinpa-pack --example unpacker";
    workspace.cargo(unpacker).args(["--features", "module"]).run()?;
    for folder in [&bindings, &dist, &site] {
        if folder.exists() {
            fs::remove_dir_all(folder).with_context(|| format!("cannot empty {}", folder.display()))?;
        }
        fs::create_dir(folder)?;
    }
    let built = |profile: &str, module: &str| {
        workspace.target.join(format!("wasm32-unknown-unknown/{profile}/examples/{module}.wasm"))
    };
    fs::copy(built("unpacker", "unpacker"), dist.join("rinpa-unpacker.wasm"))?;
    let mut bind = workspace.cargo("run --locked -p bindgen-task --features run --");
    bind.args([&bindings, &dist]).args(MODULES.map(|module| built("web", module))).run()?;
    command("npm run --silent build").current_dir(root).run()?;
    copy_into(&site, files_in(&dist)?.into_iter().filter(|path| path.is_file()))?;
    for plants in [&dist, &site].map(|folder| folder.join("plants")) {
        fs::create_dir(&plants)?;
        copy_into(&plants, files_in(&root.join("crates/rinpa-core/plants"))?)?;
    }
    copy_into(&site, SITE_FILES.map(|file| root.join(file)))?;
    write_thumbnails(root, &site.join("thumbnails"))?;
    copy_into(&dist, PACKAGE_FILES.map(|file| root.join(file)))
}

/// Of the gallery's picture of each preset.
fn write_thumbnails(root: &Path, folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    for preset in files_in(&root.join("crates/rinpa-core/presets"))? {
        let name = Path::new(preset.file_name().unwrap_or_default()).with_extension("jpg");
        let picture = image::open(root.join("gallery").join(&name))
            .with_context(|| format!("cannot read the gallery's {}", name.display()))?;
        picture.thumbnail_exact(240, 135).save(folder.join(name))?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn copy_into(folder: &Path, files: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    for file in files {
        let copy = folder.join(file.file_name().unwrap_or_default());
        fs::copy(&file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}
