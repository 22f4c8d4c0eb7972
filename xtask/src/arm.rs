//! `cargo xtask arm`: checks, under qemu, that a seed grows the same garden on 64-bit ARM as here.

use crate::process::{Run, command};
use crate::setup::system::{self, Need};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};

const TARGET: &str = "aarch64-unknown-linux-gnu";
const CROSS: Need = Need {
    packages: &["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"],
    purpose: "a linker and an emulator for ARM",
};

pub fn compare(workspace: &Workspace) -> Result<()> {
    system::install(&[CROSS])?;
    command(&format!("rustup target add {TARGET}")).run()?;
    let run = "run --locked -p rinpa-core --example fingerprints";
    let here = workspace.cargo(run).read()?;
    let mut emulated = workspace.cargo(&format!("{run} --target {TARGET}"));
    emulated.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    emulated.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu");
    let there = emulated.read()?;
    ensure!(here == there, "the fingerprints differ. Here:\n{here}On ARM:\n{there}");
    println!("All {} gardens are the same on ARM.", here.lines().count());
    Ok(())
}
