//! Reads the JSON reports of both renderers into one shape. Times are in milliseconds.

use anyhow::{Context, Result};
use serde_json::Value;

/// GPU times are `None` where the adapter has no timestamps.
pub struct Timings {
    pub adapter: String,
    pub gpu_p50: Option<f64>,
    pub cpu_p50: Option<f64>,
    pub cpu_max: Option<f64>,
    pub draws: Option<f64>,
    pub triangles: Option<f64>,
    pub gpu_bytes: Option<f64>,
    pub passes: Vec<Pass>,
}

pub struct Pass {
    pub name: String,
    pub cpu_max: Option<f64>,
}

impl Timings {
    pub fn from_rinpa(json: &str) -> Result<Self> {
        let report: Value = serde_json::from_str(json).context("Rinpa's report is not JSON")?;
        let passes = report["passes"].as_array().context("Rinpa's report has no passes")?;
        let pass = |pass: &Value| Pass {
            name: pass["name"].as_str().unwrap_or_default().into(),
            cpu_max: pass["cpu_ms"]["max"].as_f64(),
        };
        Ok(Self {
            adapter: report["adapter"].as_str().context("Rinpa's report names no adapter")?.into(),
            gpu_p50: report["gpu_ms"]["p50"].as_f64(),
            cpu_p50: report["cpu_ms"]["p50"].as_f64(),
            cpu_max: report["cpu_ms"]["max"].as_f64(),
            draws: report["draws"].as_f64(),
            triangles: report["triangles"].as_f64(),
            gpu_bytes: report["gpu_bytes"].as_f64(),
            passes: passes.iter().map(pass).collect(),
        })
    }

    pub fn from_peer(json: &str) -> Result<Self> {
        let report: Value = serde_json::from_str(json).context("Three.js's report is not JSON")?;
        let adapter =
            |key: &str| report["adapter"][key].as_str().context("Three.js's report names no adapter");
        Ok(Self {
            adapter: format!("{} ({})", adapter("name")?, adapter("description")?),
            gpu_p50: report["gpuMs"]["p50"].as_f64(),
            cpu_p50: report["cpuMs"]["p50"].as_f64(),
            cpu_max: report["cpuMs"]["max"].as_f64(),
            draws: report["drawCalls"].as_f64(),
            triangles: None,
            gpu_bytes: None,
            passes: Vec::new(),
        })
    }

    pub fn pass(&self, name: &str) -> Option<&Pass> {
        self.passes.iter().find(|pass| pass.name == name)
    }

    pub fn times_faster_than(&self, other: &Self) -> Option<f64> {
        Some(other.gpu_p50? / self.gpu_p50.filter(|&ms| ms > 0.0)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RINPA: &str = r#"{"adapter": "Card", "gpu_ms": {"p50": 2}, "cpu_ms": {"p50": 0.1, "max": 0.4},
        "passes": [{"name": "cells", "cpu_ms": {"max": 0.3}, "gpu_ms": null}]}"#;
    const PEER: &str = r#"{"adapter": {"name": "card", "description": "driver"}, "gpuMs": {"p50": 9}}"#;

    #[test]
    fn compares_the_two_reports() {
        let (rinpa, peer) = (Timings::from_rinpa(RINPA).unwrap(), Timings::from_peer(PEER).unwrap());
        assert_eq!(peer.adapter, "card (driver)");
        assert_eq!(rinpa.times_faster_than(&peer), Some(4.5));
        let cells = rinpa.pass("cells").unwrap();
        assert_eq!(cells.cpu_max, Some(0.3));
    }

    #[test]
    fn claims_no_ratio_without_a_gpu_clock() {
        for clock in ["null", r#"{"p50": 0}"#] {
            let rinpa = Timings::from_rinpa(&RINPA.replace(r#"{"p50": 2}"#, clock)).unwrap();
            assert_eq!(rinpa.times_faster_than(&Timings::from_peer(PEER).unwrap()), None);
        }
    }

    #[test]
    fn refuses_other_output() {
        assert!(Timings::from_rinpa(PEER).is_err() && Timings::from_peer(RINPA).is_err());
        assert!(Timings::from_rinpa("").is_err());
    }
}
