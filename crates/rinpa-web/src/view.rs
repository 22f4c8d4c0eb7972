//! A grown garden on a screen, under a visitor's hands.

use glam::{DVec2, DVec3, Vec2};
use js_sys::Promise;
use rinpa_core::camera::rig::{Gesture, Pose};
use rinpa_core::util::is_same;
use rinpa_render::{Canvas, Frame, FrameTimes, LiveView, PassTime};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::order::Order;
use crate::plan::GrownWorld;
use crate::{Plan, Screen};

#[wasm_bindgen]
pub struct View {
    live: LiveView,
    screen: Screen,
    is_timed: bool,
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new(screen: Screen, backdrop: GrownWorld) -> Result<Self, JsError> {
        let new = if screen.is_transparent { Canvas::transparent } else { Canvas::new };
        let canvas = new(&screen.device, &screen.queue, backdrop.0, screen.tier, screen.format())?;
        Ok(Self { live: LiveView::new(canvas), screen, is_timed: false })
    }

    pub fn precompile(&self, plan: &Plan) {
        self.live.canvas.precompile(plan.growth.scene());
    }

    /// Replaces the backdrop. `pose` is an earlier view's.
    pub fn begin(&mut self, world: GrownWorld, pose: &[f64]) -> Result<(), JsError> {
        (self.live, self.is_timed) = (LiveView::new(self.live.canvas.with_world(world.0)?), false);
        if let ([eye, target], _) = pose.as_chunks() {
            self.live.rig.pose = Some(Pose { eye: DVec3::from(*eye), target: DVec3::from(*target) });
        }
        Ok(())
    }

    /// Lets a plan keep whatever it can of the world that is showing.
    pub fn lend_world(&self, plan: &mut Plan) {
        plan.growth.earlier = Some(self.live.world().clone());
    }

    pub fn set_world(&mut self, world: GrownWorld) -> Result<(), JsError> {
        let has_same_pond = is_same(&self.live.world().layers.pond, &world.0.layers.pond);
        self.live.set_world(world.0)?;
        // New koi are where a picture of this moment would have them.
        if !has_same_pond {
            self.live.seek(self.live.time());
        }
        Ok(())
    }

    /// Returns a `FrameReport` as JSON.
    pub fn draw(&mut self, order: &Order) -> Result<String, JsError> {
        if std::mem::replace(&mut self.is_timed, order.is_timed()) != self.is_timed {
            self.live.canvas.set_timing(self.is_timed);
        }
        let times = self.live.canvas.take_times().map(times_report);
        self.live.frame_rate = Some(order.kept_rate()).filter(|&rate| rate > 0.0);
        self.live.advance(order.interval().unwrap_or(0.0) / 1e3);
        let frame = self.frame(order);
        let pixel = order.pointer().map(|place| Vec2::from_slice(&place) * frame.picture.as_vec2());
        self.live.canvas.point_at(&frame, pixel);
        let output = self.screen.acquire(frame.picture.x, frame.picture.y)?;
        let resolution = self.live.draw(frame, &output.texture.create_view(&Default::default()));
        self.screen.queue.present(output);

        let (stats, resolution) = (self.live.canvas.stats(), (f64::from(resolution) * 100.0).round() / 100.0);
        let report = json!({"resolution": resolution, "draws": stats.draws, "gpuBytes": stats.gpu_bytes, "times": times});
        Ok(report.to_string())
    }

    pub fn click(&mut self, order: &Order, x: f32, y: f32) {
        let frame = self.frame(order);
        self.live.canvas.click(&frame, Vec2::new(x, y) * frame.picture.as_vec2());
    }

    pub fn turn(&mut self, right: f64, down: f64) {
        self.live.steer(Gesture::Turn(DVec2::new(right, down)));
    }

    pub fn zoom(&mut self, notches: f64) {
        self.live.steer(Gesture::Zoom(notches));
    }

    /// Settles when the GPU has done all that has been drawn. On WebGL2 that needs [`Self::poll`].
    pub fn finished(&self) -> Promise {
        self.screen.finished()
    }

    pub fn poll(&self) {
        _ = self.screen.device.poll(wgpu::PollType::Poll);
    }

    pub fn pose(&self) -> Vec<f64> {
        self.live
            .rig
            .pose
            .iter()
            .flat_map(|pose| [pose.eye, pose.target])
            .flat_map(<[f64; 3]>::from)
            .collect()
    }

    /// The scene's `[camera]` for the view that a visitor has turned to, or null, as JSON.
    #[inline(never)]
    pub fn turned_camera(&self) -> String {
        json!(self.live.rig.pose.and_then(|_| self.live.rig.settings(self.live.world(), self.live.time())))
            .to_string()
    }

    pub fn longest_side(&self) -> u32 {
        self.screen.device.limits().max_texture_dimension_2d
    }

    /// What grew, as JSON.
    pub fn info(&self) -> String {
        self.live.world().layers.report().to_string()
    }
}

impl View {
    fn frame(&mut self, order: &Order) -> Frame {
        // The page has the last word on the time, since its scripts must be able to read that without waiting.
        if order.has_jumped() {
            self.live.seek(order.time());
        } else {
            self.live.scrub(order.time());
        }
        self.live.key_time = order.key_time();
        let mut frame = self.live.frame([order.width(), order.height()]);
        frame.growth = order.growth().unwrap_or(frame.growth).clamp(0.0, 1.0);
        frame
    }
}

fn times_report(times: FrameTimes) -> Value {
    let pass = |pass: &PassTime| json!({"name": pass.name, "cpu": pass.cpu_ms, "gpu": pass.gpu_ms});
    json!({"cpu": times.cpu_ms, "gpu": times.gpu_ms, "passes": times.passes.iter().map(pass).collect::<Value>()})
}
