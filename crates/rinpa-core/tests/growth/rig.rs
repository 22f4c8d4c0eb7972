//! The camera under a user's hands.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use rinpa_core::World;
use rinpa_core::camera::Camera;
use rinpa_core::camera::rig::{CLEARANCE, Gesture, Rig};
use rinpa_core::scene::Scene;

fn ground(world: &World, point: DVec3) -> f64 {
    world.ground_height(point.xz()).into()
}

/// Seen from 5 m along +z, level with the target.
fn world(edit: impl FnOnce(&mut Scene)) -> World {
    let mut scene = Scene::default();
    (scene.camera.position, scene.camera.target) = (Some([0.0, 1.5, 5.0]), Some([0.0, 1.5, 0.0]));
    edit(&mut scene);
    rinpa_core::grow(scene, |_| Err(())).unwrap()
}

fn hills(scene: &mut Scene) {
    (scene.ground.relief, scene.ground.hill_size) = (6.0, 8.0);
}

fn after(world: &World, is_walking: bool, gestures: &[Gesture]) -> Camera {
    let mut rig = Rig { is_walking, pose: None, aspect: 2.0 };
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
        let gestures = [Gesture::Turn(by), Gesture::Pan(by), Gesture::Zoom(by.x * 20.0), Gesture::Walk(by)];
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

#[test]
fn a_saved_view_starts_as_the_user_left_it() {
    for (is_walking, aspect) in [(false, 2.0), (false, 1.2), (true, 0.6)] {
        let grow = |camera: Option<rinpa_core::scene::CameraSettings>| {
            let mut scene = Scene::from_toml("host.model = 'astronaut'\ncamera.orbit_period = 20").unwrap();
            hills(&mut scene);
            scene.camera = camera.unwrap_or(scene.camera);
            rinpa_core::grow(scene, |_| Err(())).unwrap()
        };
        let world = grow(None);
        let mut rig = Rig { aspect, ..Rig::new(&world) };
        assert_eq!(rig.settings(&world, 7.0), None);
        rig.is_walking = is_walking;
        [Gesture::Zoom(-9.0), Gesture::Pan(dvec2(2.0, 0.1))]
            .into_iter()
            .for_each(|gesture| rig.apply(gesture, &world, 7.0));
        let (seen, saved) = (rig.camera(&world, 7.0), grow(rig.settings(&world, 7.0)));
        let opened = saved.camera_for(0.0, aspect);
        assert!(opened.eye.distance(seen.eye).max(opened.target.distance(seen.target)) < 2e-4);
        let picture = glam::vec2(aspect, 1.0);
        assert!((opened.focal(picture) / seen.focal(picture) - 1.0).abs() < 1e-3, "{aspect}");
        rig.change_world(&world, &saved);
        assert_near(rig.camera(&saved, 12.0).eye, seen.eye);
    }
}
