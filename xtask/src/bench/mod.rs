//! `cargo xtask bench`. Markdown goes to standard output and progress to standard error.

mod comparison;
mod contenders;
pub mod markdown;
mod sweep;
mod timings;

use crate::args::BenchOptions;
use crate::setup::{node, python, system};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use contenders::{Contenders, Protocol};

const CAMERAS: [&str; 2] = ["overview", "walk"];
const TIERS: [&str; 2] = ["compute", "basic"];

pub fn run(workspace: &Workspace, options: BenchOptions) -> Result<()> {
    let contenders = prepare(workspace, &options)?;
    let pictures = options.out.clone().unwrap_or(workspace.target.join("bench"));
    std::fs::create_dir_all(&pictures).with_context(|| format!("cannot create {}", pictures.display()))?;
    let blades = options.blades.unwrap_or(1_000_000);
    let protocol = |size, frames| Protocol {
        size: options.size.as_deref().unwrap_or(size),
        warmup: options.warmup.unwrap_or(45),
        frames: options.frames.unwrap_or(frames),
    };
    let standard = protocol("2560x1440", 30);

    let same = comparison::print(&contenders, standard, blades, &pictures)?;
    sweep::print_scenes(&contenders, protocol("1920x1080", 120), options.host.as_deref())?;
    if options.sweep {
        sweep::print_counts(&contenders, standard)?;
        sweep::print_wind_modes(&contenders, standard, blades)?;
        sweep::print_cell_sizes(&contenders, protocol("2560x1440", 240))?;
    }
    ensure!(same, "not every picture was found to match Three.js's; they are in {}", pictures.display());
    eprintln!("The pictures are in {}", pictures.display());
    Ok(())
}

/// Installs and builds nothing when given both contenders, so that it runs on a bare machine.
fn prepare(workspace: &Workspace, options: &BenchOptions) -> Result<Contenders> {
    if options.rinpa.is_none() || options.peer.is_none() {
        let mut needs = vec![system::VULKAN];
        needs.extend(python::with_imaging().is_none().then_some(python::IMAGING));
        if options.peer.is_none() {
            needs.extend(node::missing_programs());
        }
        system::install(&needs)?;
    }
    node::require_version(20, 15)?;
    let peer = options.peer.clone().unwrap_or(workspace.root.join("bench/peer"));
    if options.peer.is_none() {
        node::install_packages(&peer)?;
    }
    ensure!(peer.join("meadow.mjs").is_file(), "there is no meadow.mjs in {}", peer.display());
    let rinpa = options.rinpa.clone().map_or_else(|| workspace.build_rinpa(), Ok)?;
    Ok(Contenders { root: workspace.root.clone(), rinpa, peer })
}
