//! `cargo xtask test` and `cargo xtask snapshots`.

use crate::process::{Run, command};
use crate::setup::system::{self, OPENGL, VIRTUAL_DISPLAY, VULKAN, X11};
use crate::setup::{node, rust};
use crate::workspace::Workspace;
use anyhow::Result;

pub fn run_all(workspace: &Workspace) -> Result<()> {
    system::install(&[vec![VULKAN, OPENGL, X11, VIRTUAL_DISPLAY], node::missing_programs()].concat())?;
    rust::install_components()?;
    node::install_packages(&workspace.root)?;

    workspace.cargo("fmt --all --check").run()?;
    workspace.cargo("clippy --workspace --all-targets --locked -- -D warnings").run()?;
    workspace
        .cargo("check --locked --target wasm32-unknown-unknown -p rinpa-core -p rinpa-io -p rinpa-render")
        .run()?;
    command("npm run lint").current_dir(&workspace.root).run()?;
    workspace.cargo("test --workspace --locked").run()?;
    println!("All checks passed.");
    Ok(())
}

pub fn update_pictures(workspace: &Workspace) -> Result<()> {
    system::install(&[VULKAN, OPENGL])?;
    workspace.cargo("test --workspace --locked --test pictures").env("RINPA_UPDATE_PICTURES", "1").run()
}
