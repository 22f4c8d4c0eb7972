//! Where the checkout and its build products are.

use crate::process::{Run, command};
use anyhow::{Result, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// Whether Cargo is to say little, and take only the processor time that others leave.
    pub is_background: bool,
    /// What Cargo is to find in its environment.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Workspace {
    /// Decided at run time, so that a copy of this program works in a checkout on another machine.
    pub fn locate() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let xtask = absolute(variable("CARGO_MANIFEST_DIR").unwrap_or("xtask".into()))?;
        let root = xtask.parent().map(Path::to_owned).unwrap_or_default();
        ensure!(root.join("bench/peer").is_dir(), "{} is not the root of Rinpa's repository", root.display());
        let target = absolute(variable("CARGO_TARGET_DIR").unwrap_or(root.join("target")))?;
        Ok(Self { root, target, is_background: false, variables: Vec::new() })
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        let program = match self.is_background {
            true if cfg!(unix) => "nice -n 8 cargo --quiet",
            true => "cargo --quiet",
            false => "cargo",
        };
        let mut cargo = command(&format!("{program} {arguments}"));
        // A relative target folder would otherwise move with the working directory.
        cargo.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target).envs(self.variables.clone());
        cargo
    }

    /// Returns the path of the optimised program.
    pub fn build_rinpa(&self) -> Result<PathBuf> {
        self.cargo("build --release --locked -p rinpa").run()?;
        Ok(self.target.join("release/rinpa").with_extension(env::consts::EXE_EXTENSION))
    }
}
