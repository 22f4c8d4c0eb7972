//! The caller's own matrices.

use rinpa::glam::camera::rh::proj::directx::{
    frustum, orthographic, perspective, perspective_infinite_reverse,
};
use rinpa::glam::camera::rh::view::look_at_mat4;
use rinpa::glam::{Mat4, Vec2, Vec3};
use rinpa::{Camera, Garden, Image};

use crate::{SIZE, draw, pixels, scene, unlike};

const EYE: Vec3 = Vec3::new(1.0, 3.0, 6.0);
const ASPECT: f32 = 1.5;

#[test]
fn matrices_draw_what_the_same_camera_does_with_depth_either_way_and_upside_down() {
    let text =
        "meadow = { blades = 30000, size = 20, width = 0.04 }\nhost = { model = 'shrub' }\nflowers.count = 10
        pond = { position = [2, 1], size = [2.4, 2.4], koi = 2 }";
    let garden = Garden::grow(scene(text)).unwrap();
    let seen = |camera: Camera| draw(&garden, |frame| frame.camera = camera);
    let (plain, fov) = (seen(Camera::new(EYE, Vec3::ZERO, 40.0, 0.1, 100.0)), 40f32.to_radians());
    let view = look_at_mat4(EYE, Vec3::ZERO, Vec3::Y);
    for projection in [perspective(fov, ASPECT, 0.1, 100.0), perspective_infinite_reverse(fov, ASPECT, 0.1)] {
        let off = unlike(pixels(&seen(Camera::from_matrices(view, projection))), pixels(&plain));
        assert!(off < 0.01, "{off}");
    }
    let rolled =
        Camera::from_matrices(look_at_mat4(EYE, Vec3::ZERO, -Vec3::Y), perspective(fov, ASPECT, 0.1, 100.0));
    let mut rolled = pixels(&seen(rolled)).to_vec();
    assert!(unlike(&rolled, pixels(&plain)) > 0.2);
    rolled.reverse();
    assert!(unlike(&rolled, pixels(&plain)) < 0.02, "{}", unlike(&rolled, pixels(&plain)));
}

fn middle_of_red(image: &Image) -> Vec2 {
    let red = (0..).zip(pixels(image)).filter(|(_, pixel)| pixel[0] > 120 && pixel[1] < 60);
    let places: Vec<_> =
        red.map(|(at, _)| Vec2::new((at % SIZE[0]) as f32, (at / SIZE[0]) as f32) + 0.5).collect();
    places.iter().sum::<Vec2>() / places.len() as f32
}

#[test]
fn a_thing_is_drawn_where_any_projection_puts_it_and_its_ray_leads_back() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z].map(|corner| corner.to_array());
    let faces = [[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2], [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]];
    let text = "host = { size = 0.6, position = [1.2, -0.5], color = '#ff0000', dirt = 0, up = 'y' }";
    let garden = Garden::grow_on(scene(text), &corners, &faces).unwrap();
    let middle = Vec3::new(1.2, 0.3, -0.5);
    let tilted = look_at_mat4(EYE, Vec3::ZERO, Vec3::new(0.5, 1.0, 0.0).normalize());
    let from_above = look_at_mat4(Vec3::Y * 9.0, Vec3::ZERO, Vec3::X);
    let off_centre = frustum(-0.02, 0.07, -0.04, 0.02, 0.1, 100.0);
    let parallel = orthographic(-2.0, 4.0, -1.5, 2.5, 0.0, 50.0);
    for (view, projection) in [(tilted, off_centre), (tilted, parallel), (from_above, parallel)] {
        let (camera, size) =
            (Camera::from_matrices(view, projection), Vec2::new(SIZE[0] as f32, SIZE[1] as f32));
        let clip = Mat4::project_point3(&(projection * view), middle).truncate();
        let wanted = (clip * Vec2::new(0.5, -0.5) + 0.5) * size;
        let found = middle_of_red(&draw(&garden, |frame| frame.camera = camera));
        assert!(found.distance(wanted) < 1.5, "{found} is not {wanted}");
        let ahead = middle - camera.ray_origin(wanted, size).as_vec3();
        assert!(ahead.normalize().distance(camera.ray(wanted, size)) < 1e-3);
    }
}
