//! A camera that is not placed frames the host.

use glam::{DVec3, Vec3};

use crate::growth::shapes::{block, loose, sides};
use crate::growth::vines::triangles;
use crate::growth::world_with;

/// How far the host reaches towards the picture's edge, which is at 1.
fn reach(extent: [f32; 3], more: &str) -> f64 {
    let world = world_with(&format!("host.model = 'm.glb'\n{more}"), &loose(&sides(block([0.0; 3], extent))));
    let (camera, origin) = (world.camera_at(0.0), world.layers.host.as_ref().unwrap().position);
    let right = camera.forward().cross(DVec3::Y).normalize();
    let slope = f64::from(camera.fov / 2.0).to_radians().tan();
    let reach = |corner: &Vec3| {
        let away = origin + corner.as_dvec3() - camera.eye;
        let across = away.dot(right).abs() / f64::from(camera.aspect);
        across.max(away.dot(right.cross(camera.forward())).abs()) / away.dot(camera.forward()) / slope
    };
    triangles(&world).as_flattened().iter().map(reach).fold(0.0, f64::max)
}

#[test]
fn any_shape_size_and_place_fills_the_picture_as_asked() {
    for extent in [[1.0; 3], [0.1, 1.0, 0.1], [1.0, 0.05, 0.3], [1.0, 1.0, 0.0]] {
        for more in [
            "",
            "host.size = 0.05",
            "host.size = 60\nhost.position = [500, -30]",
            "camera.azimuth = 45\ncamera.elevation = 45",
        ] {
            let reach = reach(extent, more);
            assert!((0.87..0.89).contains(&reach), "{extent:?} {more}: {reach}");
        }
        assert!((reach(extent, "camera.fill = 0.5") - 0.5).abs() < 0.01);
    }
}

#[test]
fn a_host_of_any_size_lies_between_the_near_and_far_planes() {
    for size in [0.01, 2.0, 200.0] {
        let world = world_with(
            &format!("host = {{ model = 'm.glb', size = {size} }}"),
            &loose(&sides(block([0.0; 3], [1.0; 3]))),
        );
        let camera = world.camera_at(0.0);
        for corner in triangles(&world).as_flattened() {
            let depth = (corner.as_dvec3() - camera.eye).dot(camera.forward()) as f32;
            assert!((camera.near..camera.far).contains(&depth), "{size}: {depth}");
        }
    }
}

#[test]
fn a_picture_no_wider_than_it_is_tall_is_framed_from_further_round() {
    let world = |camera: &str| {
        let text = format!("host.model = 'm.glb'\ncamera = {{ {camera} }}");
        world_with(&text, &loose(&sides(block([0.0; 3], [1.0, 0.3, 0.4]))))
    };
    let turning = world("azimuth = 90, elevation = 20, tall_turn = [40, 5]");
    let [wide, tall] = ["azimuth = 90, elevation = 20", "azimuth = 130, elevation = 25"].map(world);
    assert_eq!(turning.camera_for(0.0, 1.1), wide.camera_at(0.0));
    assert_eq!(turning.camera_for(0.0, 1.0), tall.camera_at(0.0));
    let placed = world("position = [0, 2, 5], tall_turn = [40, 5]");
    assert_eq!(placed.camera_for(0.0, 0.5).eye, DVec3::new(0.0, 2.0, 5.0));
}
