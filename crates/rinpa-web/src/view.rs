//! A grown garden on a screen, under a visitor's hands.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};
use js_sys::Promise;
use rinpa_core::rig::{Gesture, Pose, Rig};
use rinpa_render::{AdaptiveResolution, Canvas, Frame, FrameTimes, PassTime};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::order::Order;
use crate::plan::GrownWorld;
use crate::{Plan, Screen};

#[wasm_bindgen]
pub struct View {
    canvas: Canvas,
    screen: Screen,
    rig: Rig,
    time: f64,
    /// Added to the wind's travel, so that a change of wind moves the gusts on from where they are.
    wind_offset: DVec2,
    adaptive: AdaptiveResolution,
    /// The size and the frame rate that `adaptive` has learnt about.
    adapted_to: ([u32; 2], f64),
    is_timed: bool,
}

#[wasm_bindgen]
impl View {
    /// `pose` is an earlier view's.
    #[wasm_bindgen(constructor)]
    pub fn new(screen: Screen, world: GrownWorld, pose: &[f64]) -> Result<Self, JsError> {
        let mut rig = Rig::new(&world.0);
        if let ([eye, target], _) = pose.as_chunks() {
            rig.pose = Some(Pose { eye: DVec3::from(*eye), target: DVec3::from(*target) });
        }
        let new = if screen.is_transparent { Canvas::transparent } else { Canvas::new };
        Ok(Self {
            canvas: new(&screen.device, &screen.queue, Arc::new(world.0), screen.tier, screen.format())?,
            screen,
            rig,
            time: 0.0,
            wind_offset: DVec2::ZERO,
            adaptive: AdaptiveResolution::new(60.0),
            adapted_to: Default::default(),
            is_timed: false,
        })
    }

    /// Takes on another scene, if that needs nothing grown.
    pub fn adjust(&mut self, plan: Plan) -> bool {
        let before = Arc::clone(self.canvas.world());
        let is_adjusted = self.canvas.adjust(&plan.scene);
        let after = self.canvas.world();
        self.wind_offset += (before.wind.velocity() - after.wind.velocity()) * self.time;
        self.rig.change_world(&before, after);
        is_adjusted
    }

    /// Returns a `FrameReport` as JSON.
    pub fn draw(&mut self, order: &Order) -> Result<String, JsError> {
        self.time = order.time();
        if order.has_jumped() {
            self.wind_offset = DVec2::ZERO;
        }
        if std::mem::replace(&mut self.is_timed, order.is_timed()) != self.is_timed {
            self.canvas.set_timing(self.is_timed);
        }
        let times = self.canvas.take_times().map(times_report);
        let mut frame = self.frame(order);
        frame.resolution = self.resolution(order);
        let pixel = order.pointer().map(|place| Vec2::from_slice(&place) * frame.picture.as_vec2());
        self.canvas.point_at(&frame, pixel);
        let output = self.screen.acquire(frame.picture.x, frame.picture.y)?;
        self.canvas.draw(&frame, &output.texture.create_view(&Default::default()));
        self.screen.queue.present(output);

        let stats = self.canvas.stats();
        let resolution = (f64::from(frame.resolution) * 100.0).round() / 100.0;
        let report = json!({"resolution": resolution, "draws": stats.draws, "gpuBytes": stats.gpu_bytes, "times": times});
        Ok(report.to_string())
    }

    pub fn click(&mut self, order: &Order, x: f32, y: f32) {
        let frame = self.frame(order);
        self.canvas.click(&frame, Vec2::new(x, y) * frame.picture.as_vec2());
    }

    pub fn turn(&mut self, right: f64, down: f64) {
        self.rig.apply(Gesture::Turn(DVec2::new(right, down)), self.canvas.world(), self.time);
    }

    pub fn zoom(&mut self, notches: f64) {
        self.rig.apply(Gesture::Zoom(notches), self.canvas.world(), self.time);
    }

    /// Settles when the GPU has done all that has been drawn. On WebGL2 that needs [`Self::poll`].
    pub fn finished(&self) -> Promise {
        self.screen.finished()
    }

    pub fn poll(&self) {
        _ = self.screen.device.poll(wgpu::PollType::Poll);
    }

    pub fn pose(&self) -> Vec<f64> {
        self.rig.pose.iter().flat_map(|pose| [pose.eye, pose.target]).flat_map(<[f64; 3]>::from).collect()
    }

    pub fn longest_side(&self) -> u32 {
        self.screen.device.limits().max_texture_dimension_2d
    }

    /// What grew, as JSON.
    pub fn info(&self) -> String {
        self.canvas.world().report().to_string()
    }
}

impl View {
    fn frame(&mut self, order: &Order) -> Frame {
        let world = self.canvas.world();
        let mut frame = Frame::new(world, order.time(), [order.width(), order.height()]);
        self.rig.aspect = frame.picture.x as f32 / frame.picture.y as f32;
        frame.camera = self.rig.camera(world, order.time());
        frame.growth = order.growth().unwrap_or(frame.growth).clamp(0.0, 1.0);
        frame.wind_travel += self.wind_offset;
        frame.is_live = !order.has_jumped();
        frame
    }

    /// A picture at rest is always sharp.
    fn resolution(&mut self, order: &Order) -> f32 {
        if order.kept_rate() == 0.0 {
            return 1.0;
        }
        let task = ([order.width(), order.height()], order.kept_rate());
        if std::mem::replace(&mut self.adapted_to, task) != task {
            self.adaptive = AdaptiveResolution::new(order.kept_rate());
        }
        if let Some(milliseconds) = order.interval() {
            self.adaptive.record(milliseconds / 1e3);
        }
        self.adaptive.resolution()
    }
}

fn times_report(times: FrameTimes) -> Value {
    let pass = |pass: &PassTime| json!({"name": pass.name, "cpu": pass.cpu_ms, "gpu": pass.gpu_ms});
    json!({"cpu": times.cpu_ms, "gpu": times.gpu_ms, "passes": times.passes.iter().map(pass).collect::<Value>()})
}
