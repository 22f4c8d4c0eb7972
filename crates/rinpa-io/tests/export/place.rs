//! The garden comes back in the units, axes and place of its host's file.

use glam::{DVec3, Vec3Swizzles};

use crate::export::file::{File, GARDEN, block, bounds, grow, grow_round, read};

/// In millimetres, and some kilometres from the origin.
const BLOCK: [DVec3; 2] =
    [DVec3::new(4_000_000.0, -2_500_000.0, 70_000.0), DVec3::new(4_000_600.0, -2_499_600.0, 70_900.0)];

const STANCES: [&str; 3] =
    ["", "up = 'z'\nrotation = 35\nposition = [40, -7]", "up = '-x'\nsize = 5\nsink = 0.1"];

fn overgrown(stance: &str) -> File {
    let scene = format!("vines = {{}}\nflowers.count = 20\n[host]\nmodel = 'box.obj'\n{stance}");
    File::of(&grow_round(&block(BLOCK[0], BLOCK[1]), &scene), |_| ())
}

#[test]
fn a_far_host_in_millimetres_comes_back_where_it_was_with_its_vines_on_it() {
    for stance in STANCES {
        let file = overgrown(stance);
        let [least, most] = bounds(&file.points("host"));
        assert!(
            least.distance(BLOCK[0]) < 0.01 && most.distance(BLOCK[1]) < 0.01,
            "{stance}: {least} {most}"
        );

        let off_surface = |point: DVec3| (BLOCK[0] - point).max(point - BLOCK[1]).max_element().abs();
        let mut gaps: Vec<_> = file.points("wood").into_iter().map(off_surface).collect();
        gaps.sort_by(f64::total_cmp);
        assert!(gaps.len() > 500 && gaps[gaps.len() / 2] < 15.0, "{stance}: {}", gaps[gaps.len() / 2]);
    }
}

#[test]
fn metres_keep_the_scenes_own_scale_axes_and_place() {
    let scene = "host = { model = 'box.obj', up = 'z', size = 4.5, position = [40, -7] }";
    let file = File::of(&grow_round(&block(BLOCK[0], BLOCK[1]), scene), |options| options.metres = true);
    let [least, most] = bounds(&file.points("host"));
    assert!(
        least.distance([38.5, 0.0, -8.0].into()) < 0.01 && most.distance([41.5, 4.5, -6.0].into()) < 0.01
    );
}

#[test]
fn flowers_rise_along_the_files_own_up() {
    let [least, most] = bounds(&overgrown(STANCES[1]).points("stems"));
    assert!((least.z - BLOCK[0].z).abs() < 20.0 && most.z > BLOCK[0].z + 100.0, "{least} {most}");
}

#[test]
fn a_reader_finds_it_there_too() {
    let world = grow_round(&block(BLOCK[0], BLOCK[1]), &format!("[host]\nmodel = 'box.obj'\n{}", STANCES[1]));
    let model = read("garden.glb", &File::of(&world, |_| ()).bytes);
    let found = [model.bounds().min, model.bounds().max].map(|corner| model.origin + corner.as_dvec3());
    assert!(found[0].distance(BLOCK[0]) < 0.5 && found[1].distance(BLOCK[1]) < 0.5, "{found:?}");
}

#[test]
fn a_garden_with_no_model_file_is_in_its_own_metres() {
    for host in ["model = 'shrub'", "model = 'logo.svg'", "model = 'box.obj', text = 'A'"] {
        let file = File::of(&grow(&format!("host = {{ {host}, size = 3, position = [20, 5] }}")), |_| ());
        let [least, most] = bounds(&file.points("host"));
        assert!(((most - least).max_element() - 3.0).abs() < 1e-3 && least.y.abs() < 1e-3);
        assert!(least.midpoint(most).xz().distance([20.0, 5.0].into()) < 1e-3, "{host}");
    }
}

#[test]
fn the_camera_and_the_sun_are_the_scenes() {
    let world = grow(&format!("camera.orbit_period = 20\n{GARDEN}"));
    let (file, camera) = (File::of(&world, |options| options.time = 6.0), world.camera_at(6.0));
    let [seat, sun] = ["camera", "sun"].map(|name| file.under(name)[0].1);
    assert!(seat.transform_point3(DVec3::ZERO).distance(camera.eye) < 1e-4);
    assert!(seat.transform_vector3(DVec3::NEG_Z).distance(camera.forward()) < 1e-4);
    assert!(sun.transform_vector3(DVec3::Z).distance(world.sun_direction().as_dvec3()) < 1e-4);
}

#[test]
fn grass_stands_on_the_hills() {
    let world = grow("ground = { relief = 2, hill_size = 8 }\nmeadow = { blades = 2000, size = 16 }");
    let file = File::of(&world, |options| options.radius = 8.0);
    let blades = file.points("blades").into_iter().zip(file.floats("blades", "_GROWTH"));
    let roots = blades.filter(|&(_, along)| along == [0.0]).map(|(point, _)| point).collect();
    for points in [roots, file.points("turf")] {
        let [least, most] = bounds(&points);
        assert!(most.y - least.y > 0.3);
        assert!(
            points.iter().all(|point| (point.y - f64::from(world.ground_height(point.xz()))).abs() < 0.05)
        );
    }
}
