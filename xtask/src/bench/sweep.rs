//! The tables of `--sweep`, each varying one thing.

use super::contenders::{Contenders, Protocol, peer_scene};
use super::markdown::{count, ms, number, table};
use super::timings::Timings;
use super::{CAMERAS, TIERS};
use anyhow::Result;

const COUNTS: [u32; 6] = [100_000, 250_000, 500_000, 1_000_000, 4_000_000, 16_000_000];
const PEER_MAX_BLADES: u32 = 4_000_000;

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

pub fn print_passes(contenders: &Contenders, protocol: Protocol) -> Result<()> {
    for scene in [
        "garden",
        "still",
        "meadow",
        "pond",
        "bench/flowers-150.toml",
        "bench/flowers-10k.toml",
        "bench/pond-crowd.toml",
    ] {
        let tiers = TIERS.iter().map(|tier| contenders.time_rinpa(scene, tier, protocol));
        let rows = preset_rows(&tiers.collect::<Result<Vec<_>>>()?);
        println!("{}", table(&format!("`{scene}`: {protocol}"), "Measure | compute: | basic:", &rows));
    }
    Ok(())
}

/// A row for each pass that reaches the GPU in any tier, then the totals.
fn preset_rows(tiers: &[Timings]) -> Vec<Vec<String>> {
    let row = |label: &str, cell: &dyn Fn(&Timings) -> String| -> Vec<String> {
        [label.into()].into_iter().chain(tiers.iter().map(cell)).collect()
    };
    let mut rows = Vec::new();
    for pass in tiers.iter().flat_map(|tier| &tier.passes).filter(|pass| pass.gpu_p50.is_some()) {
        let label = format!("`{}`, GPU p50, ms", pass.name);
        let row = row(&label, &|tier| ms(tier.pass(&pass.name).and_then(|pass| pass.gpu_p50)));
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows.push(row("Whole frame, GPU p50, ms", &|tier| ms(tier.gpu_p50)));
    rows.push(row("Whole frame, CPU p50, ms", &|tier| ms(tier.cpu_p50)));
    rows.push(row("GPU memory, MB", &|tier| number(tier.gpu_bytes.map(|bytes| bytes / 1e6), 1)));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn preset_lists_each_gpu_pass_of_either_tier_once() {
        let tier = |passes: [(&str, Option<f64>); 2]| {
            let passes = passes.map(|(name, p50)| json!({"name": name, "gpu_ms": {"p50": p50}}));
            let report = json!({"adapter": "Card", "gpu_bytes": 2_500_000, "passes": passes});
            Timings::from_rinpa(&report.to_string()).unwrap()
        };
        let rows = preset_rows(&[
            tier([("cells", None), ("colour", Some(1.0))]),
            tier([("colour", Some(2.0)), ("finish", Some(3.0))]),
        ]);
        assert_eq!(rows.len(), 5);
        assert_eq!(rows[0], ["`colour`, GPU p50, ms", "1.000", "2.000"]);
        assert_eq!(rows[1], ["`finish`, GPU p50, ms", "-", "3.000"]);
        assert_eq!(rows[4], ["GPU memory, MB", "2.5", "2.5"]);
    }
}
