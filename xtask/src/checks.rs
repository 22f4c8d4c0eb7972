//! `cargo xtask test` and `cargo xtask snapshots`.

use crate::process::{Run, command};
use crate::setup::system::{self, BROWSERS, FFMPEG, FONTS, OPENGL, PARALLEL, VIRTUAL_DISPLAY, VULKAN, X11};
use crate::setup::{node, rust};
use crate::web;
use crate::workspace::Workspace;
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::{env, thread};

/// With `takes_all`, tests take every preset and back end, and the element runs in frameworks and in other browsers.
pub fn run_all(workspace: &Workspace, takes_all: bool) -> Result<()> {
    // `sudo` may ask for a password, which a build's output would bury.
    if io::stdin().is_terminal() {
        install_tools(workspace)?;
    }
    rust::install_components()?;
    workspace.cargo("fmt --all --check").run()?;
    let workspace = &linting(workspace)?;
    // Downloads, the ends of builds and tests that wait for a window or a shader all leave cores idle.
    let (installed, is_installed) = mpsc::channel();
    let (native, web) = thread::scope(|scope| {
        let web = scope.spawn(move || {
            install_tools(workspace)?;
            command("npm run lint").current_dir(&workspace.root).run()?;
            _ = installed.send(());
            web::build(&Workspace { is_background: true, ..workspace.clone() })
        });
        let native = workspace.cargo("test --workspace --locked --no-run").run().and_then(|()| {
            // Without the signal, the other thread has an error to report.
            is_installed.recv().map_or(Ok(()), |()| test_natively(workspace, takes_all))
        });
        (native, web.join().expect("it reports its errors"))
    });
    native.and(web)?;
    // These compare the browser's pictures with those of the program that the tests above built.
    let in_browser = |line: &str| {
        let mut npm = command(line);
        npm.current_dir(&workspace.root).env("CARGO_TARGET_DIR", &workspace.target);
        npm.envs(takes_all.then_some(("RINPA_TEST_ALL", "1"))).run()
    };
    in_browser("npm test")?;
    if takes_all {
        system::install(&[BROWSERS])?;
        in_browser("npm run test:sites")?;
    }
    println!("All checks passed.");
    Ok(())
}

fn install_tools(workspace: &Workspace) -> Result<()> {
    let needs = vec![VULKAN, OPENGL, X11, VIRTUAL_DISPLAY, FFMPEG, PARALLEL, FONTS];
    system::install(&[needs, node::missing_programs(), node::missing_browser()].concat())?;
    node::install_packages(&workspace.root)
}

/// Runs clippy on all that it builds, and builds for the least processor time rather than for the next edit.
fn linting(workspace: &Workspace) -> Result<Workspace> {
    let variables = vec![
        ("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?.into()),
        ("CARGO_INCREMENTAL", "0".into()),
        ("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1".into()),
    ];
    Ok(Workspace { variables, ..workspace.clone() })
}

fn test_natively(workspace: &Workspace, takes_all: bool) -> Result<()> {
    let mut tests = workspace.cargo("test --workspace --locked");
    tests.envs(takes_all.then_some(("RINPA_TEST_ALL", "1")));
    if env::var_os("RINPA_TEST_DATA").is_some() {
        tests.args(["--", "--include-ignored"]);
    }
    // Mesa's software drivers spend longer optimising a test's shaders than running them.
    tests.env("GALLIVM_PERF", "nopt").run()?;
    if takes_all { run_examples(workspace) } else { Ok(()) }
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
