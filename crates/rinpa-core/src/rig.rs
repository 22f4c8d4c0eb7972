//! The camera under the user's hands: plain maths, with no window in it.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::World;
use crate::camera::Camera;
use crate::scene::CameraMode;

/// The least height of the eye above the ground.
const CLEARANCE: f64 = 0.15;
/// Just short of vertical, where the heading would be lost.
const STEEPEST: f64 = FRAC_PI_2 - 0.002;
const ZOOM_PER_NOTCH: f64 = 0.88;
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
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Rig {
    pub fn new(world: &World) -> Self {
        Self { is_walking: world.scene.camera.mode == CameraMode::Walk, pose: None }
    }

    pub fn camera(&self, world: &World, time: f64) -> Camera {
        let mut camera = world.camera_at(time);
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
        let span = 2.0 * (f64::from(camera.fov).to_radians() / 2.0).tan();
        let moved = match (gesture, self.is_walking) {
            (Gesture::Turn(drag), false) => pose.orbit(drag * PI, world),
            (Gesture::Pan(drag), false) => pose.pan(drag * span),
            (Gesture::Zoom(notches), false) => pose.zoom(ZOOM_PER_NOTCH.powf(notches), &camera),
            (Gesture::Walk(_), false) => return,
            (Gesture::Turn(drag) | Gesture::Pan(drag), true) => pose.look(drag * span * 2.0),
            (Gesture::Zoom(notches), true) => {
                let height = pose.height(world);
                let wanted = (height * ZOOM_PER_NOTCH.powf(notches)).min(height.max(farthest(&camera)));
                pose.shifted(DVec3::Y * (wanted - height))
            }
            (Gesture::Walk(seconds), true) => pose.walk(seconds, world),
        };
        self.pose = Some(moved.above_ground(world));
    }

    /// Keeps the user's view, at its height above the new ground, unless the camera itself was edited.
    pub fn change_world(&mut self, old: &World, new: &World) {
        if old.scene.camera != new.scene.camera {
            *self = Self::new(new);
        }
        self.pose = self.pose.map(|pose| pose.shifted(DVec3::Y * (pose.height(old) - pose.height(new))));
    }
}

impl Pose {
    fn orbit(self, turn: DVec2, world: &World) -> Self {
        let distance = self.distance();
        let (yaw, pitch) = self.turned(turn);
        let eye_at = |pitch: f64| self.target - direction(yaw, pitch) * distance;
        // At the ground the eye stops tilting, and keeps its distance.
        let floor = ground(world, eye_at(pitch)) + CLEARANCE;
        let grazing = ((self.target.y - floor) / distance).clamp(-1.0, 1.0).asin().max(-STEEPEST);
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
        let yaw = if level < 1e-4 * sight.length() { 0.0 } else { sight.x.atan2(-sight.z) };
        (yaw + turn.x, (sight.y.atan2(level) - turn.y).clamp(-STEEPEST, STEEPEST))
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
    DVec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

fn ground(world: &World, point: DVec3) -> f64 {
    world.ground_height(point.xz()).into()
}

/// From farther off than this, the far plane would cut into what is looked at.
fn farthest(camera: &Camera) -> f64 {
    f64::from(camera.far) / 2.0
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::scene::Scene;

    /// Seen from 5 m along +z, level with the target.
    fn world(edit: impl FnOnce(&mut Scene)) -> World {
        let mut scene = Scene::default();
        (scene.camera.position, scene.camera.target) = (Some([0.0, 1.5, 5.0]), Some([0.0, 1.5, 0.0]));
        edit(&mut scene);
        World::grow(scene, |_| Err(())).unwrap()
    }

    fn hills(scene: &mut Scene) {
        (scene.ground.relief, scene.ground.hill_size) = (6.0, 8.0);
    }

    fn after(world: &World, is_walking: bool, gestures: &[Gesture]) -> Camera {
        let mut rig = Rig { is_walking, pose: None };
        gestures.iter().for_each(|&gesture| rig.apply(gesture, world, 0.0));
        rig.camera(world, 0.0)
    }

    #[track_caller]
    fn assert_near(found: DVec3, wanted: impl Into<DVec3>) {
        let wanted = wanted.into();
        assert!(found.distance(wanted) < 1e-6, "{found} is not {wanted}");
    }

    #[test]
    fn it_follows_the_scene_until_taken_over_and_then_holds_still() {
        let world = world(|scene| scene.camera.orbit_period = 20.0);
        let mut rig = Rig::new(&world);
        rig.apply(Gesture::Walk(DVec2::Y), &world, 0.0);
        assert_eq!(rig.camera(&world, 3.0), world.camera_at(3.0));
        rig.apply(Gesture::Turn(DVec2::ZERO), &world, 3.0);
        assert_near(rig.camera(&world, 9.0).eye, world.camera_at(3.0).eye);
    }

    #[test]
    fn dragging_right_carries_the_eye_left_round_the_target() {
        let camera = after(&world(|_| ()), false, &[Gesture::Turn(dvec2(0.5, 0.0))]);
        assert_near(camera.eye, [-5.0, 1.5, 0.0]);
        assert_near(camera.target, [0.0, 1.5, 0.0]);
    }

    #[test]
    fn an_orbit_stops_at_the_ground_and_overhead_without_closing_in() {
        let world = world(|_| ());
        let low = after(&world, false, &[Gesture::Turn(dvec2(0.0, -0.1)); 50]);
        assert_near(low.eye, [0.0, CLEARANCE, (25.0 - (1.5 - CLEARANCE).powi(2)).sqrt()]);
        let high = after(&world, false, &[Gesture::Turn(dvec2(0.0, 0.1)); 50]);
        assert!(high.eye.y > 6.49 && high.eye.z > 0.0, "{high:?}");
    }

    #[test]
    fn a_view_from_straight_above_keeps_its_heading() {
        let world = world(|scene| scene.camera.position = Some([0.0, 9.0, 0.0]));
        let forward = after(&world, false, &[Gesture::Turn(dvec2(0.0, -0.01))]).forward();
        assert!(forward.z < 0.0 && forward.x.abs() < 1e-9, "{forward}");
    }

    #[test]
    fn panning_keeps_the_target_under_the_pointer() {
        let world = world(|scene| scene.camera.fov = 90.0);
        assert_near(after(&world, false, &[Gesture::Pan(dvec2(0.5, 0.1))]).target, [-5.0, 2.5, 0.0]);
    }

    #[test]
    fn zooming_stays_between_the_clipping_planes() {
        let world = world(|_| ());
        assert_near(after(&world, false, &[Gesture::Zoom(1e6)]).eye, [0.0, 1.5, 0.2]);
        assert_near(after(&world, false, &[Gesture::Zoom(-1e6)]).eye, [0.0, 1.5, 250.0]);
    }

    #[test]
    fn no_gesture_takes_the_eye_under_the_hills() {
        let world = world(hills);
        let mut rig = Rig::new(&world);
        for step in 0..2000 {
            let by = DVec2::from_angle(f64::from(step * step)) * 0.4;
            let gestures =
                [Gesture::Turn(by), Gesture::Pan(by), Gesture::Zoom(by.x * 20.0), Gesture::Walk(by)];
            rig.is_walking = step % 7 < 2;
            rig.apply(gestures[step as usize % 4], &world, 0.0);
            let eye = rig.camera(&world, 0.0).eye;
            assert!(eye.y - ground(&world, eye) > CLEARANCE - 1e-6, "step {step}: {eye}");
        }
    }

    #[test]
    fn a_walker_goes_where_they_look_and_keeps_their_height() {
        let world = world(hills);
        let quarter_turn = FRAC_PI_2 / (4.0 * 20f64.to_radians().tan());
        let gestures = [Gesture::Turn(dvec2(quarter_turn, 0.2)), Gesture::Walk(dvec2(1.0, 3.0))];
        let end = DVec3::new(6.0, 0.0, 7.0);
        assert!((ground(&world, end) - ground(&world, DVec3::Z * 5.0)).abs() > 0.05);
        assert_near(after(&world, true, &gestures).eye, end.with_y(ground(&world, end) + 1.5));
    }

    #[test]
    fn changing_mode_does_not_move_the_view() {
        let world = world(hills);
        let mut rig = Rig::new(&world);
        rig.apply(Gesture::Turn(dvec2(0.3, 0.2)), &world, 0.0);
        let before = rig.camera(&world, 0.0);
        for is_walking in [true, false] {
            rig.is_walking = is_walking;
            rig.apply(Gesture::Walk(DVec2::ZERO), &world, 0.0);
            rig.apply(Gesture::Turn(DVec2::ZERO), &world, 0.0);
            assert_near(rig.camera(&world, 0.0).eye, before.eye);
            assert_near(rig.camera(&world, 0.0).target, before.target);
        }
    }

    #[test]
    fn the_view_survives_an_edit_unless_that_is_to_the_camera() {
        let (flat, hilly, wide) = (world(|_| ()), world(hills), world(|scene| scene.camera.fov = 60.0));
        let mut rig = Rig::new(&flat);
        rig.apply(Gesture::Turn(dvec2(0.5, 0.0)), &flat, 0.0);
        rig.change_world(&flat, &hilly);
        assert_near(rig.camera(&hilly, 0.0).eye, [-5.0, 1.5 + ground(&hilly, DVec3::X * -5.0), 0.0]);
        rig.change_world(&hilly, &wide);
        assert_eq!(rig.camera(&wide, 0.0), wide.camera_at(0.0));
    }
}
