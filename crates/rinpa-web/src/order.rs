//! The twins of `FrameOrder` and `FrameReport` in `web/src/protocol.ts`.

use glam::{DVec2, Vec2};
use rinpa_render::FrameTimes;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    pub width: u32,
    pub height: u32,
    pub time: f64,
    pub has_jumped: bool,
    pub growth: Option<f32>,
    pub interval: Option<f64>,
    pub kept_rate: f64,
    pub is_timed: bool,
    pub pointer: Option<Vec2>,
    pub actions: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Click(Vec2),
    Turn(DVec2),
    Zoom(f64),
}

pub fn times_report(times: FrameTimes) -> Value {
    let passes = times.passes.iter();
    let passes: Value =
        passes.map(|pass| json!({"name": pass.name, "cpu": pass.cpu_ms, "gpu": pass.gpu_ms})).collect();
    json!({"cpu": times.cpu_ms, "gpu": times.gpu_ms, "passes": passes})
}
