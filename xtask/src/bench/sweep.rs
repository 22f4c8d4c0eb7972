//! The tables of `--sweep`, each varying one thing.

use super::contenders::{Contenders, Protocol, peer_scene};
use super::markdown::{count, ms, number, table};
use super::timings::Timings;
use super::{CAMERAS, TIERS};
use anyhow::Result;
use std::path::Path;

const COUNTS: [u32; 6] = [100_000, 250_000, 500_000, 1_000_000, 4_000_000, 16_000_000];
const PEER_MAX_BLADES: u32 = 4_000_000;

/// Files in `bench`, and how many of the tiers to time. They differ only where there is grass.
const SCENES: [(&str, usize); 9] = [
    ("garden", 2),
    ("still", 1),
    ("meadow", 2),
    ("pond", 1),
    ("flowers", 1),
    ("cherry", 1),
    ("trees", 1),
    ("flowers-10k", 1),
    ("pond-crowd", 1),
];

pub fn print_counts(contenders: &Contenders, protocol: Protocol) -> Result<()> {
    let mut rows = Vec::new();
    for camera in CAMERAS {
        for blades in COUNTS {
            let time_peer = || contenders.time_peer(camera, blades, protocol, None);
            let peer = (blades <= PEER_MAX_BLADES).then(time_peer).transpose()?;
            let mut row = vec![camera.into(), count(blades), ms(peer.as_ref().and_then(|peer| peer.gpu_p50))];
            for tier in TIERS {
                let timings = contenders.time_rinpa(&peer_scene(camera, blades), tier, protocol)?;
                let faster = peer.as_ref().and_then(|peer| timings.times_faster_than(peer));
                row.extend([ms(timings.gpu_p50), number(faster, 2)]);
            }
            rows.push(row);
        }
    }
    let header = "Camera | Blades: | Three.js: | compute: | Times faster: | basic: | Times faster:";
    println!("{}", table(&format!("Blade counts: GPU p50 in ms, {protocol}"), header, &rows));
    Ok(())
}

pub fn print_wind_modes(contenders: &Contenders, protocol: Protocol, blades: u32) -> Result<()> {
    let mut rows = Vec::new();
    for mode in ["off", "noise", "texture"] {
        let scene = format!("{} --set wind.mode={mode}", peer_scene("overview", blades));
        let mut row = vec![mode.into()];
        for tier in TIERS {
            row.push(ms(contenders.time_rinpa(&scene, tier, protocol)?.gpu_p50));
        }
        rows.push(row);
    }
    let title = format!("Wind modes: GPU p50 in ms, {} blades, overview, {protocol}", count(blades));
    println!("{}", table(&title, "Wind | compute: | basic:", &rows));
    Ok(())
}

/// The camera travels, so the slowest frames show the cost of bringing in new cells.
pub fn print_cell_sizes(contenders: &Contenders, protocol: Protocol) -> Result<()> {
    let mut rows = Vec::new();
    for tier in TIERS {
        for metres in [8, 16, 32] {
            let scene = format!("bench/travel.toml --set meadow.cell_size={metres}");
            let timings = contenders.time_rinpa(&scene, tier, protocol)?;
            let cells_max = timings.pass("cells").and_then(|pass| pass.cpu_max);
            let mut row = vec![tier.into(), metres.to_string()];
            row.extend([timings.gpu_p50, timings.cpu_p50, timings.cpu_max, cells_max].map(ms));
            row.push(number(timings.draws, 0));
            rows.push(row);
        }
    }
    let header = "Tier | Cell, m: | GPU p50: | CPU p50: | CPU max: | `cells` CPU max: | Draws:";
    println!("{}", table(&format!("Cell sizes while travelling: times in ms, {protocol}"), header, &rows));
    Ok(())
}

/// `host` takes the place of `still`'s in one more row.
pub fn print_scenes(contenders: &Contenders, protocol: Protocol, host: Option<&Path>) -> Result<()> {
    let mut rows = Vec::new();
    let mut add = |name: &str, tier: &str, timings: Timings| {
        let millions = |count: Option<f64>| count.map(|count| count / 1e6);
        rows.push(vec![
            name.into(),
            tier.into(),
            ms(timings.gpu_p50),
            ms(timings.cpu_p50),
            number(timings.draws, 0),
            number(millions(timings.triangles), 2),
            number(millions(timings.gpu_bytes), 0),
        ]);
    };
    for (name, tiers) in SCENES {
        for tier in &TIERS[..tiers] {
            add(name, tier, contenders.time_rinpa(&format!("bench/{name}.toml"), tier, protocol)?);
        }
    }
    let large = Protocol { size: "3840x2160", ..protocol };
    add("garden, 3840x2160", TIERS[0], contenders.time_rinpa("bench/garden.toml", TIERS[0], large)?);
    if let Some(host) = host {
        add("still, with your host", TIERS[0], contenders.time_host(host, protocol)?);
    }
    let header = "Scene | Tier | GPU p50, ms: | CPU p50, ms: | Draws: | Million triangles: | GPU memory, MB:";
    println!("{}", table(&format!("Scenes: {protocol}"), header, &rows));
    Ok(())
}
