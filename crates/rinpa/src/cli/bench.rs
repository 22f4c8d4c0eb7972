//! `rinpa bench`. Frame n shows time n / 60 s, and each is finished before the next starts.

use std::time::Instant;

use anyhow::Result;
use rinpa::{FrameTimes, LayerTime, Offscreen, PassTime};
use serde_json::{Value, json};

use crate::args::BenchArgs;

pub fn run(args: &BenchArgs) -> Result<String> {
    let (garden, gpu) = args.scene.open_on(&args.gpu, &[])?;
    let mut offscreen = Offscreen::new(&gpu, &garden.world)?;
    let (mut frames, mut wall_ms, mut last_stats) = (Vec::new(), Vec::new(), None);
    for frame in 0..args.warmup + args.frames {
        let start = Instant::now();
        let (times, stats) = offscreen.measure(f64::from(frame) / 60.0, args.size)?;
        if frame >= args.warmup {
            wall_ms.push(start.elapsed().as_secs_f64() * 1e3);
            frames.push(times);
            last_stats = Some(stats);
        }
    }

    // Apart, since timestamps between layers slow a frame.
    offscreen.measure_by_layer();
    let by_layer = (args.warmup..args.warmup + args.frames)
        .map(|frame| offscreen.measure(f64::from(frame) / 60.0, args.size));
    let by_layer: Vec<_> = by_layer.map(|measured| Ok(measured?.0.layers)).collect::<Result<_>>()?;

    let adapter = gpu.adapter.get_info();
    let report = json!({
        "adapter": adapter.name,
        "driver": format!("{} {}", adapter.driver, adapter.driver_info).trim(),
        "backend": adapter.backend.to_str(),
        "tier": gpu.tier.to_string(),
        "size": args.size,
        "frames": args.frames,
        "blades": garden.world.scene.meadow().map_or(0, |meadow| meadow.blades),
        "blades_drawn": last_stats.map(|stats| stats.blades_drawn),
        "draws": last_stats.map(|stats| stats.draws),
        "triangles": last_stats.map(|stats| stats.triangles),
        "gpu_bytes": last_stats.map(|stats| stats.gpu_bytes),
        "passes": passes(&frames),
        "layers": layers(&by_layer),
        "gpu_ms": spread(frames.iter().filter_map(|frame| frame.gpu_ms)),
        "cpu_ms": spread(frames.iter().map(|frame| frame.cpu_ms)),
        "wall_ms": spread(wall_ms.into_iter()),
    });
    Ok(if args.json { format!("{report:#}\n") } else { table(&report) })
}

fn passes(frames: &[FrameTimes]) -> Vec<Value> {
    let all = || frames.iter().flat_map(|frame| &frame.passes);
    let mut names = Vec::new();
    for pass in all() {
        if !names.contains(&pass.name) {
            names.push(pass.name);
        }
    }
    let report = |name: &str| {
        let of = |time: fn(&PassTime) -> Option<f64>| {
            spread(all().filter(|pass| pass.name == name).filter_map(time))
        };
        json!({"name": name, "cpu_ms": of(|pass| Some(pass.cpu_ms)), "gpu_ms": of(|pass| pass.gpu_ms)})
    };
    names.into_iter().map(report).collect()
}

/// Draws and triangles are the last frame's.
fn layers(frames: &[Vec<LayerTime>]) -> Vec<Value> {
    let report = |layer: &LayerTime| {
        let times =
            frames.iter().flatten().filter(|other| other.name == layer.name).filter_map(|own| own.gpu_ms);
        json!({"name": layer.name, "gpu_ms": spread(times), "draws": layer.draws, "triangles": layer.triangles})
    };
    frames.last().into_iter().flatten().map(report).collect()
}

/// Percentiles by nearest rank, or null if there are no times.
fn spread(times: impl Iterator<Item = f64>) -> Value {
    let mut times: Vec<_> = times.collect();
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| (times[(times.len() * percent).div_ceil(100) - 1] * 1e4).round() / 1e4;
    if times.is_empty() { Value::Null } else { json!({"p50": at(50), "p95": at(95), "max": at(100)}) }
}

fn table(report: &Value) -> String {
    let text = |key: &str| report[key].as_str().unwrap_or_default();
    let columns = |times: &Value| {
        let column =
            |key: &str| times[key].as_f64().map_or_else(|| format!("{:>9}", "-"), |ms| format!("{ms:9.3}"));
        ["p50", "p95", "max"].map(column).concat()
    };
    let row = |name: &str, times: &Value| {
        format!("{name:14}{}{}\n", columns(&times["gpu_ms"]), columns(&times["cpu_ms"]))
    };
    let mut table = format!("{} ({}), {} tier\n", text("adapter"), text("backend"), text("tier"));
    let megabytes = report["gpu_bytes"].as_f64().unwrap_or_default() / 1e6;
    table += &format!(
        "{} blades, {} in view; {} draws; {} triangles; {megabytes:.1} MB\n\n",
        report["blades"], report["blades_drawn"], report["draws"], report["triangles"]
    );
    table += "ms              GPU p50      p95      max  CPU p50      p95      max\n";
    for pass in report["passes"].as_array().into_iter().flatten() {
        table += &row(pass["name"].as_str().unwrap_or_default(), pass);
    }
    table += &(row("frame", report) + &format!("{:41}{}\n", "until finished", columns(&report["wall_ms"])));
    table += "\nby layer        GPU p50      p95      max    draws  triangles\n";
    for layer in report["layers"].as_array().into_iter().flatten() {
        let [draws, triangles] = ["draws", "triangles"].map(|key| layer[key].to_string());
        let name = layer["name"].as_str().unwrap_or_default();
        table += &format!("{name:14}{}{draws:>9}{triangles:>11}\n", columns(&layer["gpu_ms"]));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        assert_eq!(spread((1..=30).rev().map(f64::from)), json!({"p50": 15.0, "p95": 29.0, "max": 30.0}));
        assert_eq!(spread([2.5].into_iter()), json!({"p50": 2.5, "p95": 2.5, "max": 2.5}));
        assert_eq!(spread([].into_iter()), Value::Null);
    }
}
