//! A grown garden on a screen, under a visitor's hands.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use js_sys::Promise;
use rinpa_core::rig::{Gesture, Pose, Rig};
use rinpa_render::{AdaptiveResolution, Canvas, Frame};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::order::{Action, Order, times_report};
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

    /// Takes a `FrameOrder` and returns a `FrameReport`, both as JSON.
    pub fn draw(&mut self, order: &str) -> Result<String, JsError> {
        let order: Order = serde_json::from_str(order)?;
        self.time = order.time;
        if order.has_jumped {
            self.wind_offset = DVec2::ZERO;
        }
        if std::mem::replace(&mut self.is_timed, order.is_timed) != order.is_timed {
            self.canvas.set_timing(order.is_timed);
        }
        let times = self.canvas.take_times().map(times_report);
        order.actions.iter().for_each(|action| self.act(action, &order));

        let mut frame = self.frame(&order);
        frame.resolution = self.resolution(&order);
        let treats_eaten = self.canvas.pond().map_or(0, |pond| {
            pond.point_at(order.pointer.and_then(|place| frame.on_water(place * frame.picture.as_vec2())));
            pond.treats_eaten()
        });
        let output = self.screen.acquire(order.width, order.height)?;
        self.canvas.draw(&frame, &output.texture.create_view(&Default::default()));
        self.screen.queue.present(output);

        let stats = self.canvas.stats();
        let report = json!({
            "resolution": (f64::from(frame.resolution) * 100.0).round() / 100.0,
            "draws": stats.draws,
            "gpuBytes": stats.gpu_bytes,
            "treatsEaten": treats_eaten,
            "times": times,
        });
        Ok(report.to_string())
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

    /// As JSON, with every default filled in.
    pub fn scene(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.canvas.world().scene)?)
    }
}

impl View {
    fn frame(&self, order: &Order) -> Frame {
        let world = self.canvas.world();
        let mut frame = Frame::new(world, order.time, [order.width, order.height]);
        frame.camera = self.rig.camera(world, order.time);
        frame.growth = order.growth.unwrap_or(frame.growth).clamp(0.0, 1.0);
        frame.wind_travel += self.wind_offset;
        frame.is_live = !order.has_jumped;
        frame
    }

    fn act(&mut self, action: &Action, order: &Order) {
        let gesture = match *action {
            Action::Turn(drag) => Gesture::Turn(drag),
            Action::Zoom(notches) => Gesture::Zoom(notches),
            Action::Click(place) => {
                let frame = self.frame(order);
                self.canvas.click(&frame, place * frame.picture.as_vec2());
                return;
            }
        };
        self.rig.apply(gesture, self.canvas.world(), order.time);
    }

    /// A picture at rest is always sharp.
    fn resolution(&mut self, order: &Order) -> f32 {
        if order.kept_rate == 0.0 {
            return 1.0;
        }
        let task = ([order.width, order.height], order.kept_rate);
        if std::mem::replace(&mut self.adapted_to, task) != task {
            self.adaptive = AdaptiveResolution::new(order.kept_rate);
        }
        if let Some(milliseconds) = order.interval {
            self.adaptive.record(milliseconds / 1e3);
        }
        self.adaptive.resolution()
    }
}
