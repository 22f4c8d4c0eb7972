//! `cargo xtask gallery`: renders the pictures that `gallery/pictures.toml` lists.

mod catalogue;
mod runner;
mod strip;

use crate::args::GalleryOptions;
use crate::setup::system;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use catalogue::Catalogue;
use runner::Runner;
use std::path::PathBuf;
use std::{env, fs};

pub use runner::jpeg;

pub fn render(workspace: &Workspace, options: GalleryOptions) -> Result<()> {
    let gallery = workspace.root.join("gallery");
    let mut catalogue = Catalogue::read(&gallery.join("pictures.toml"))?;
    catalogue.keep_only(&options.only)?;
    let models = options.models.unwrap_or_else(|| default_models(workspace));
    catalogue.require_models(&models)?;

    let runner = Runner {
        rinpa: program(workspace, options.rinpa)?,
        root: workspace.root.clone(),
        models,
        out: options.out.unwrap_or(gallery),
        scale: options.scale.unwrap_or(1.0),
    };
    fs::create_dir_all(&runner.out).with_context(|| format!("cannot create {}", runner.out.display()))?;
    for picture in &catalogue.pictures {
        let file = runner.paint(picture).with_context(|| format!("cannot make `{}`", picture.name))?;
        println!("{} ({} kB)", file.display(), file.metadata()?.len().div_ceil(1000));
    }
    Ok(())
}

/// A given program means no installing or building, so that pictures can be made on a bare machine.
pub fn program(workspace: &Workspace, given: Option<PathBuf>) -> Result<PathBuf> {
    let build = || {
        system::install(&[system::VULKAN, system::FFMPEG, system::FONTS])?;
        workspace.build_rinpa()
    };
    given.map_or_else(build, Ok)
}

fn default_models(workspace: &Workspace) -> PathBuf {
    let data = env::var_os("RINPA_TEST_DATA").filter(|folder| !folder.is_empty());
    workspace.root.join(data.unwrap_or("../shared".into())).join("models")
}
