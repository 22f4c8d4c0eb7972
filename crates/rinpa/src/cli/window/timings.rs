//! The table of what frames cost. Figures are means over half a second, so that they can be read.

use std::time::{Duration, Instant};

use rinpa::{FrameTimes, Gpu, Stats};

const PERIOD: Duration = Duration::from_millis(500);

pub struct Timings {
    device: String,
    rows: Vec<Row>,
    table: Option<(String, Instant)>,
}

struct Row {
    name: &'static str,
    cpu_ms: Vec<f64>,
    gpu_ms: Vec<f64>,
}

const TOTAL: &str = "frame";

impl Timings {
    pub fn new(gpu: &Gpu) -> Self {
        let adapter = gpu.adapter.get_info();
        let device = format!("{}\n{}, {} tier", adapter.name, adapter.backend, gpu.tier);
        Self { device, rows: Vec::new(), table: None }
    }

    /// `None` until a frame has been timed.
    pub fn table(&self) -> Option<&str> {
        self.table.as_ref().map(|(table, _)| table.as_str())
    }

    pub fn record(&mut self, times: &FrameTimes, stats: Stats, resolution: f32, now: Instant) {
        for pass in &times.passes {
            self.add(pass.name, pass.cpu_ms, pass.gpu_ms);
        }
        self.add(TOTAL, times.cpu_ms, times.gpu_ms);
        if self.table.as_ref().is_none_or(|&(_, written)| now >= written + PERIOD) {
            let table = format!(
                "{}\n{:15}{:15}\n{:15}{:15}\n{:15}{:14.0}%\n\n{}",
                self.take_means(),
                "draws",
                stats.draws,
                "blades in view",
                stats.blades_drawn,
                "resolution",
                100.0 * resolution,
                self.device
            );
            self.table = Some((table, now));
        }
    }

    fn add(&mut self, name: &'static str, cpu_ms: f64, gpu_ms: Option<f64>) {
        match self.rows.iter_mut().find(|row| row.name == name) {
            Some(row) => {
                row.cpu_ms.push(cpu_ms);
                row.gpu_ms.extend(gpu_ms);
            }
            None => self.rows.push(Row { name, cpu_ms: vec![cpu_ms], gpu_ms: Vec::from_iter(gpu_ms) }),
        }
    }

    fn take_means(&mut self) -> String {
        let mean = |times: &[f64]| match times.len() {
            0 => "-".into(),
            count => format!("{:.2}", times.iter().sum::<f64>() / count as f64),
        };
        let line = |name: &str, cpu: &str, gpu: &str| format!("{name:14}{cpu:>8}{gpu:>8}\n");
        // A pass may first appear after the total has.
        self.rows.sort_by_key(|row| row.name == TOTAL);
        let rows = self.rows.drain(..).map(|row| line(row.name, &mean(&row.cpu_ms), &mean(&row.gpu_ms)));
        line("ms", "CPU", "GPU") + &rows.collect::<String>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_a_mean_and_the_total_comes_last() {
        let mut timings = Timings { device: String::new(), rows: Vec::new(), table: None };
        timings.add(TOTAL, 1.0, Some(10.0));
        timings.add("cells", 0.5, None);
        timings.add(TOTAL, 2.0, Some(20.0));
        let table = timings.take_means();
        let words: Vec<_> = table.split_whitespace().collect();
        assert_eq!(words, ["ms", "CPU", "GPU", "cells", "0.50", "-", "frame", "1.50", "15.00"]);
        assert_eq!(timings.take_means().lines().count(), 1);
    }
}
