//! The headline table: Rinpa against Three.js, with a check that both drew the same meadow.

use super::contenders::{Contenders, Protocol, peer_scene};
use super::markdown::{count, ms, number, table};
use super::timings::Timings;
use super::{CAMERAS, TIERS};
use crate::process::{Run, command};
use crate::setup::python;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;

/// Returns whether every picture matches.
pub fn print(contenders: &Contenders, protocol: Protocol, blades: u32, pictures: &Path) -> Result<bool> {
    let (mut rows, mut adapters, mut all_same) = (Vec::new(), BTreeSet::new(), true);
    for camera in CAMERAS {
        let peer_png = pictures.join(format!("three-{camera}.png"));
        let peer = contenders.time_peer(camera, blades, protocol, Some(&peer_png))?;
        let mut add_row = |renderer: String, timings: &Timings, verdict| {
            adapters.insert(format!("- {renderer}: {}\n", timings.adapter));
            let faster = number(timings.times_faster_than(&peer), 2);
            rows.push(vec![
                camera.into(),
                renderer,
                ms(timings.gpu_p50),
                faster,
                ms(timings.cpu_p50),
                verdict,
            ]);
        };
        add_row("Three.js".into(), &peer, String::new());
        for tier in TIERS {
            let (scene, png) =
                (peer_scene(camera, blades), pictures.join(format!("rinpa-{camera}-{tier}.png")));
            let timings = contenders.time_rinpa(&scene, tier, protocol)?;
            contenders.render_rinpa(&scene, tier, protocol.size, &png)?;
            let (same, verdict) = compare(&contenders.root, &peer_png, &png)?;
            all_same &= same;
            add_row(format!("Rinpa, {tier}"), &timings, verdict);
        }
    }
    println!("### Adapters\n\n{}", String::from_iter(adapters));
    let header = "Camera | Renderer | GPU p50, ms: | Times faster: | CPU p50, ms: | Picture";
    println!("{}", table(&format!("{} blades, {protocol}", count(blades)), header, &rows));
    Ok(all_same)
}

/// A pair that cannot be compared counts as a failure, but does not cost the run its timings.
fn compare(root: &Path, peer: &Path, ours: &Path) -> Result<(bool, String)> {
    let Some(python) = python::with_imaging() else {
        return Ok((false, "NOT COMPARED: needs python3 with numpy and pillow".into()));
    };
    let output =
        command(python).arg("bench/peer/compare.py").args([peer, ours]).current_dir(root).capture()?;
    Ok(match String::from_utf8_lossy(&output.stdout).trim() {
        "" => (false, "NOT COMPARED: compare.py failed".into()),
        verdict => (output.status.success(), verdict.into()),
    })
}
