//! `cargo xtask test` and `cargo xtask snapshots`.

use crate::process::{Run, command};
use crate::setup::system::{self, FFMPEG, FONTS, OPENGL, VIRTUAL_DISPLAY, VULKAN, X11};
use crate::setup::{node, rust};
use crate::web;
use crate::workspace::Workspace;
use anyhow::Result;

pub fn run_all(workspace: &Workspace) -> Result<()> {
    let needs = vec![VULKAN, OPENGL, X11, VIRTUAL_DISPLAY, FFMPEG, FONTS];
    system::install(&[needs, node::missing_programs(), node::missing_browser()].concat())?;
    rust::install_components()?;
    node::install_packages(&workspace.root)?;

    workspace.cargo("fmt --all --check").run()?;
    workspace.cargo("clippy --workspace --all-targets --locked -- -D warnings").run()?;
    // In the modules' own profile, which has already built the macros that they need.
    let for_wasm = "--profile web --target wasm32-unknown-unknown -p rinpa-web --all-features --examples";
    workspace.cargo(&format!("clippy --locked {for_wasm} -- -D warnings")).run()?;
    workspace.cargo("clippy --locked -p bindgen-task --features run -- -D warnings").run()?;
    command("npm run lint").current_dir(&workspace.root).run()?;
    workspace.cargo("test --workspace --locked").run()?;
    run_examples(workspace)?;
    web::build(workspace)?;
    // These compare the browser's pictures with those of the program that the tests above built.
    command("npm test").current_dir(&workspace.root).env("CARGO_TARGET_DIR", &workspace.target).run()?;
    println!("All checks passed.");
    Ok(())
}

/// The tests have built them. What they write is left in `target/tmp`.
fn run_examples(workspace: &Workspace) -> Result<()> {
    for example in std::fs::read_dir(workspace.root.join("crates/rinpa/examples"))? {
        let program =
            workspace.target.join("debug/examples").join(example?.path().file_stem().unwrap_or_default());
        std::process::Command::new(program).current_dir(workspace.target.join("tmp")).run()?;
    }
    Ok(())
}

pub fn update_pictures(workspace: &Workspace) -> Result<()> {
    system::install(&[VULKAN, OPENGL])?;
    workspace.cargo("test --workspace --locked --test pictures").env("RINPA_UPDATE_PICTURES", "1").run()
}
