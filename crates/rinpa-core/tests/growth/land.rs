use glam::{DVec2, Vec3Swizzles};
use proptest::prelude::*;

use super::world;

proptest! {
    #[test]
    fn ground_keeps_within_its_relief_and_slope(seed: u32, x in -60.0..60.0, z in -60.0..60.0, turn in 0.0..6.3) {
        let ground = world(&format!("seed = {seed}\nground = {{ relief = 5, hill_size = 12 }}")).layers.ground;
        let (at, step) = (DVec2::new(x, z), DVec2::from_angle(turn) * 0.2);
        prop_assert!(ground.height(at).abs() <= 5.0);
        prop_assert!((ground.height(at + step) - ground.height(at)).abs() <= 0.2 * ground.max_slope);
    }
}

#[test]
fn ground_is_level_under_the_host_and_hilly_beyond() {
    let world = world("ground.relief = 5\nhost = { model = 'shrub', size = 4, position = [70, -20] }");
    let host = world.layers.host.as_ref().unwrap();
    assert!(
        host.model.meshes[0]
            .positions
            .iter()
            .all(|p| world.ground_height(host.position.xz() + p.xz().as_dvec2()) == 0.0)
    );
    assert!((0..40).any(|x| world.ground_height(DVec2::new(f64::from(x) * 5.0, 40.0)).abs() > 1.0));
}

#[test]
fn cameras_orbit_and_travel_above_the_ground() {
    let orbit = world("camera = { position = [0, 2, 5], target = [0, 1, 0], orbit_period = 8 }");
    assert!(orbit.camera_at(2.0).eye.distance([5.0, 2.0, 0.0].into()) < 1e-9);
    let walk = world(
        "ground.relief = 6\ncamera = { mode = 'walk', position = [0, 1.6, 0], target = [9, 1, 0], velocity = [12, 0] }",
    );
    let camera = walk.camera_at(4.0);
    assert_eq!(camera.eye.xz(), DVec2::new(48.0, 0.0));
    assert!((camera.eye.y - f64::from(walk.ground_height(camera.eye.xz())) - 1.6).abs() < 1e-6);
    assert!(camera.forward().distance(walk.camera_at(0.0).forward()) < 1e-9);
}
