//! `cargo xtask demo`: from a fresh machine to a garden on screen.

use crate::process::Run;
use crate::setup::system::{self, VULKAN, WAYLAND, X11};
use crate::workspace::Workspace;
use anyhow::Result;
use std::process::Command;

pub fn show(workspace: &Workspace) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let (x11, wayland) = (is_set("DISPLAY"), is_set("WAYLAND_DISPLAY"));
    let mut needs = vec![VULKAN];
    needs.extend(x11.then_some(X11));
    needs.extend(wayland.then_some(WAYLAND));
    system::install(&needs)?;

    let rinpa = workspace.build_rinpa()?;
    let picture = workspace.target.join("demo.png");
    Command::new(&rinpa).args(["render", "garden", "-o"]).arg(&picture).args(["--size", "1280x720"]).run()?;
    println!("The garden is in {}", picture.display());

    if x11 || wayland || cfg!(any(windows, target_os = "macos")) {
        Command::new(&rinpa).args(["view", "garden"]).run()
    } else {
        eprintln!("There is no display, so the window stays closed.");
        Ok(())
    }
}
