//! The camera under the user's hands: plain maths, with no window in it.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::World;
use crate::camera::Camera;
use crate::scene::{CameraMode, CameraSettings, Ease, FovAcross, Keyframe};

/// The least height of the eye above the ground.
pub const CLEARANCE: f64 = 0.15;
/// Just short of vertical, where the heading would be lost.
const STEEPEST: f64 = FRAC_PI_2 - 0.002;
const ZOOM_PER_NOTCH: f32 = 0.88;
const WALKING_SPEED: f64 = 2.0;
/// An eye above this height moves faster in proportion, or the ground would seem to stand still.
const STANDING_HEIGHT: f64 = 2.0;

/// What the user does. Drags are in units of the field of view, x to the right and y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Turn(DVec2),
    Pan(DVec2),
    /// Notches of the wheel, away from the user.
    Zoom(f64),
    /// Seconds of walking, to the right and forwards.
    Walk(DVec2),
}

pub struct Rig {
    pub is_walking: bool,
    /// `None` follows the scene's own camera.
    pub pose: Option<Pose>,
    /// The picture's width over its height.
    pub aspect: f32,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Rig {
    pub fn new(world: &World) -> Self {
        Self { is_walking: world.scene.camera.mode == CameraMode::Walk, pose: None, aspect: 2.0 }
    }

    /// Returns to the scene's own camera.
    pub fn reset(&mut self, world: &World) {
        *self = Self { aspect: self.aspect, ..Self::new(world) };
    }

    pub fn camera(&self, world: &World, time: f64) -> Camera {
        self.steered(world.camera_for(time, self.aspect))
    }

    /// The scene's own camera, moved to where the user has taken it.
    pub fn steered(&self, mut camera: Camera) -> Camera {
        if let Some(pose) = self.pose {
            (camera.eye, camera.target) = (pose.eye, pose.target);
        }
        camera
    }

    /// Takes over from wherever the camera is at this time.
    pub fn apply(&mut self, gesture: Gesture, world: &World, time: f64) {
        let camera = self.camera(world, time);
        let pose = Pose { eye: camera.eye, target: camera.target };
        // What one unit of drag spans, a metre from the eye.
        let span = 2.0 * f64::from(libm::tanf(camera.fov.to_radians() / 2.0));
        let moved = match (gesture, self.is_walking) {
            (Gesture::Turn(drag), false) => pose.orbit(drag * PI, world),
            (Gesture::Pan(drag), false) => pose.pan(drag * span),
            (Gesture::Zoom(notches), false) => pose.zoom(zoom_of(notches), &camera),
            (Gesture::Walk(_), false) => return,
            (Gesture::Turn(drag) | Gesture::Pan(drag), true) => pose.look(drag * span * 2.0),
            (Gesture::Zoom(notches), true) => {
                let height = pose.height(world);
                let wanted = (height * zoom_of(notches)).min(height.max(farthest(&camera)));
                pose.shifted(DVec3::Y * (wanted - height))
            }
            (Gesture::Walk(seconds), true) => pose.walk(seconds, world),
        };
        self.pose = Some(moved.above_ground(world));
    }

    /// The scene's camera, changed to start from what the user sees. `None` if they have changed nothing.
    pub fn settings(&self, world: &World, time: f64) -> Option<CameraSettings> {
        let mut settings = world.scene.camera.clone();
        settings.mode = if self.is_walking { CameraMode::Walk } else { CameraMode::Orbit };
        if let Some(pose) = self.pose {
            let camera = self.camera(world, time);
            [settings.position, settings.target] = pose.written(world, self.is_walking).map(Some);
            // A camera that frames the host by itself suits these to it.
            (settings.near, settings.far) = (camera.near.max(0.001), camera.far.min(4000.0));
            if camera.shift != glam::Vec2::ZERO {
                settings.subject.get_or_insert(
                    (camera.shift + 0.5).map(|share| (share.clamp(0.1, 0.9) * 1e3).round() / 1e3).into(),
                );
            }
            settings.fov = self.fov_showing(&camera);
        }
        Some(settings).filter(|settings| *settings != world.scene.camera)
    }

    /// A keyframe that shows what the user sees, at the nearest tenth of a second.
    pub fn keyframe(&self, world: &World, time: f64) -> Keyframe {
        let (camera, scene) = (self.camera(world, time), world.scene_at(time));
        let travel = scene.camera_velocity() * time * f64::from(scene.period == 0.0);
        let pose = Pose { eye: camera.eye, target: camera.target };
        let [position, target] = pose.written(world, self.is_walking).map(|[x, y, z]| {
            [x - travel.x, y, z - travel.y].map(|metres| (metres * 1e4).round() / 1e4).to_vec()
        });
        let time = if scene.period > 0.0 { time.rem_euclid(scene.period) } else { time };
        Keyframe::new((time * 10.0).round() / 10.0, Ease::InOut)
            .with("camera.position", position)
            .with("camera.target", target)
            .with("camera.fov", (f64::from(self.fov_showing(&camera)) * 100.0).round() / 100.0)
    }

    /// A camera that frames the host by itself widens for a narrow picture, and one with a position does not.
    fn fov_showing(&self, camera: &Camera) -> f32 {
        let widening = self.aspect.min(1.0) / (self.aspect / camera.aspect).min(1.0);
        if camera.fov_across != FovAcross::Shorter || widening <= 1.001 {
            return camera.fov;
        }
        let fov = 2.0 * ((camera.fov.to_radians() / 2.0).tan() * widening).atan().to_degrees();
        ((fov * 100.0).round() / 100.0).min(120.0)
    }

    /// Keeps the user's view, at its height above the new ground, unless the camera was edited to show another.
    pub fn change_world(&mut self, old: &World, new: &World) {
        let camera = &new.scene.camera;
        let is_saved =
            |pose: Pose| pose.written(new, self.is_walking).map(Some) == [camera.position, camera.target];
        if old.scene.camera != *camera && !self.pose.is_some_and(is_saved) {
            self.reset(new);
        }
        self.pose = self.pose.map(|pose| pose.shifted(DVec3::Y * (pose.height(old) - pose.height(new))));
    }
}

impl Pose {
    /// As a scene's `position` and `target`, to a tenth of a millimetre.
    fn written(self, world: &World, is_walking: bool) -> [[f64; 3]; 2] {
        let under_target = if is_walking { self.eye } else { self.target };
        [(self.eye, self.eye), (self.target, under_target)].map(|(point, over)| {
            let height =
                point.y - f64::from(world.layers.ground.datum + world.layers.ground.hill_height(over.xz()));
            ((point.with_y(height) * 1e4).round() / 1e4 + 0.0).into()
        })
    }

    fn orbit(self, turn: DVec2, world: &World) -> Self {
        let distance = self.distance();
        let (yaw, pitch) = self.turned(turn);
        let eye_at = |pitch: f64| self.target - direction(yaw, pitch) * distance;
        // At the ground the eye stops tilting, and keeps its distance.
        let floor = ground(world, eye_at(pitch)) + CLEARANCE;
        let grazing = libm::asin(((self.target.y - floor) / distance).clamp(-1.0, 1.0)).max(-STEEPEST);
        Self { eye: eye_at(pitch.min(grazing)), ..self }
    }

    fn look(self, turn: DVec2) -> Self {
        let (yaw, pitch) = self.turned(turn);
        Self { target: self.eye + direction(yaw, pitch) * self.distance(), ..self }
    }

    fn pan(self, drag: DVec2) -> Self {
        let (yaw, pitch) = self.turned(DVec2::ZERO);
        let (right, up) = (direction(yaw + FRAC_PI_2, 0.0), direction(yaw, pitch + FRAC_PI_2));
        self.shifted((up * drag.y - right * drag.x) * self.distance())
    }

    fn zoom(self, factor: f64, camera: &Camera) -> Self {
        let distance = self.distance();
        // A scene may start outside these limits, and must not jump to them.
        let (least, most) = (distance.min(2.0 * f64::from(camera.near)), distance.max(farthest(camera)));
        let wanted = (distance * factor).clamp(least, most);
        Self { eye: self.target + (self.eye - self.target) * wanted / distance, ..self }
    }

    fn walk(self, seconds: DVec2, world: &World) -> Self {
        let (yaw, _) = self.turned(DVec2::ZERO);
        let speed = WALKING_SPEED * (self.height(world) / STANDING_HEIGHT).max(1.0);
        let step = (direction(yaw + FRAC_PI_2, 0.0) * seconds.x + direction(yaw, 0.0) * seconds.y) * speed;
        self.shifted(step.with_y(ground(world, self.eye + step) - ground(world, self.eye)))
    }

    fn above_ground(self, world: &World) -> Self {
        self.shifted(DVec3::Y * (CLEARANCE - self.height(world)).max(0.0))
    }

    /// The yaw and pitch of the line of sight, after turning it right and down.
    fn turned(self, turn: DVec2) -> (f64, f64) {
        let sight = self.target - self.eye;
        let level = sight.xz().length();
        // A camera that looks straight down has -z at the top of its picture.
        let yaw = if level < 1e-4 * sight.length() { 0.0 } else { libm::atan2(sight.x, -sight.z) };
        (yaw + turn.x, (libm::atan2(sight.y, level) - turn.y).clamp(-STEEPEST, STEEPEST))
    }

    fn shifted(self, by: DVec3) -> Self {
        Self { eye: self.eye + by, target: self.target + by }
    }

    fn distance(self) -> f64 {
        self.eye.distance(self.target).max(1e-6)
    }

    fn height(self, world: &World) -> f64 {
        self.eye.y - ground(world, self.eye)
    }
}

/// Yaw is 0 towards -z and grows to the right; pitch grows upwards.
fn direction(yaw: f64, pitch: f64) -> DVec3 {
    let (yaw, pitch) = (DVec2::from_angle(yaw), DVec2::from_angle(pitch));
    DVec3::new(yaw.y * pitch.x, pitch.y, -yaw.x * pitch.x)
}

fn zoom_of(notches: f64) -> f64 {
    libm::powf(ZOOM_PER_NOTCH, notches as f32).into()
}

fn ground(world: &World, point: DVec3) -> f64 {
    world.ground_height(point.xz()).into()
}

/// From farther off than this, the far plane would cut into what is looked at.
fn farthest(camera: &Camera) -> f64 {
    f64::from(camera.far) / 2.0
}
