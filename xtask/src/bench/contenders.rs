//! The command lines of the two renderers.

use super::timings::Timings;
use crate::process::{Run, command};
use anyhow::{Context, Result};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How a scene is measured, in the options that both renderers share.
#[derive(Clone, Copy)]
pub struct Protocol<'a> {
    pub size: &'a str,
    pub warmup: u32,
    pub frames: u32,
}

impl Protocol<'_> {
    fn options(self) -> String {
        format!("--size {} --warmup {} --frames {} --json", self.size, self.warmup, self.frames)
    }
}

impl fmt::Display for Protocol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {} frames after {} to warm up", self.size, self.frames, self.warmup)
    }
}

/// Rinpa's arguments for the meadow that Three.js draws.
pub fn peer_scene(camera: &str, blades: u32) -> String {
    format!("bench/peer-{camera}.toml --set meadow.blades={blades}")
}

pub struct Contenders {
    pub root: PathBuf,
    pub rinpa: PathBuf,
    pub peer: PathBuf,
}

impl Contenders {
    pub fn time_peer(
        &self,
        camera: &str,
        blades: u32,
        protocol: Protocol,
        png: Option<&Path>,
    ) -> Result<Timings> {
        let mut node =
            command(&format!("node meadow.mjs --blades {blades} --camera {camera} {}", protocol.options()));
        if let Some(png) = png {
            node.arg("--png").arg(png);
        }
        let json = node.current_dir(&self.peer).read();
        Timings::from_peer(&json.context("Three.js did not run; bench/peer/README.md says what it needs")?)
    }

    pub fn time_rinpa(&self, scene: &str, tier: &str, protocol: Protocol) -> Result<Timings> {
        Timings::from_rinpa(
            &self.rinpa(&format!("bench {scene} --tier {tier} {}", protocol.options())).read()?,
        )
    }

    pub fn time_host(&self, host: &Path, protocol: Protocol) -> Result<Timings> {
        let mut rinpa = self.rinpa(&format!("bench bench/still.toml {} --model", protocol.options()));
        Timings::from_rinpa(&rinpa.arg(host).read()?)
    }

    /// Draws the moment that Three.js's picture shows.
    pub fn render_rinpa(&self, scene: &str, tier: &str, size: &str, png: &Path) -> Result<()> {
        // Read rather than run, to keep its output out of the tables.
        self.rinpa(&format!("render {scene} --tier {tier} --size {size} --time 2 --samples 4 -o"))
            .arg(png)
            .read()
            .map(drop)
    }

    fn rinpa(&self, arguments: &str) -> Command {
        let mut rinpa = Command::new(&self.rinpa);
        rinpa.args(arguments.split(' ')).current_dir(&self.root);
        rinpa
    }
}
