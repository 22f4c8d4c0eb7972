//! `cargo xtask test` and `cargo xtask snapshots`.

use crate::process::{Run, command};
use crate::setup::system::{self, FFMPEG, FONTS, OPENGL, VIRTUAL_DISPLAY, VULKAN, X11};
use crate::setup::{node, rust};
use crate::web;
use crate::workspace::Workspace;
use anyhow::Result;
use std::{env, thread};

pub fn run_all(workspace: &Workspace) -> Result<()> {
    let needs = vec![VULKAN, OPENGL, X11, VIRTUAL_DISPLAY, FFMPEG, FONTS];
    system::install(&[needs, node::missing_programs(), node::missing_browser()].concat())?;
    rust::install_components()?;
    node::install_packages(&workspace.root)?;

    workspace.cargo("fmt --all --check").run()?;
    command("npm run lint").current_dir(&workspace.root).run()?;
    workspace.cargo("clippy --workspace --all-targets --locked -- -D warnings").run()?;
    workspace.cargo("test --workspace --locked --no-run").run()?;
    // Tests that wait for a window or a shader leave cores idle.
    let (native, web) = thread::scope(|scope| {
        let web = scope.spawn(|| build_for_the_web(&Workspace { is_background: true, ..workspace.clone() }));
        (test_natively(workspace), web.join().expect("it reports its errors"))
    });
    native.and(web)?;
    // These compare the browser's pictures with those of the program that the tests above built.
    command("npm test").current_dir(&workspace.root).env("CARGO_TARGET_DIR", &workspace.target).run()?;
    println!("All checks passed.");
    Ok(())
}

fn test_natively(workspace: &Workspace) -> Result<()> {
    let mut tests = workspace.cargo("test --workspace --locked");
    if env::var_os("RINPA_TEST_DATA").is_some() {
        tests.args(["--", "--include-ignored"]);
    }
    // Mesa's software drivers spend longer optimising a test's shaders than running them.
    tests.env("GALLIVM_PERF", "nopt").run()?;
    run_examples(workspace)
}

fn build_for_the_web(workspace: &Workspace) -> Result<()> {
    web::build(workspace)?;
    // In the modules' own profile, which has already built the macros that they need.
    let for_wasm = "--profile web --target wasm32-unknown-unknown -p rinpa-web --all-features --examples";
    workspace.cargo(&format!("clippy --locked {for_wasm} -- -D warnings")).run()?;
    workspace.cargo("clippy --locked -p bindgen-task --features run -- -D warnings").run()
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
