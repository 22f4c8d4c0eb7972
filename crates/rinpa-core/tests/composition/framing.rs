use glam::Vec3Swizzles;

use super::*;

const EXTENTS: [[f32; 3]; 4] = [[1.0; 3], [0.1, 1.0, 0.1], [1.0, 0.1, 0.4], [0.3, 0.4, 1.0]];

#[test]
fn any_host_is_whole_and_large_in_any_shape_of_picture_through_the_cameras_motion() {
    for (seed, extent) in (1..=8).zip(EXTENTS.into_iter().cycle()) {
        let size = format!("host.size={}", [0.05, 2.0, 40.0][seed % 3]);
        let world = grow(COMPOSED, &[&format!("seed={seed}"), &size, "camera.orbit_period=16"], extent);
        for aspect in [0.3, 0.5, 0.64, 0.84, 1.0, 1.17, 1.5, 2.0, 2.6, 3.5, 5.0] {
            for time in 0..16 {
                let window = host_window(&world, time.into(), aspect);
                let case = format!("seed {seed} at {aspect}, {time} s: {window:?}");
                assert!(window.min.min_element() > 0.0 && window.max.max_element() < 1.0, "{case}");
                assert!(window.size().max_element() > 0.25, "{case}");
            }
        }
    }
}

#[test]
fn the_host_goes_where_it_is_asked_and_is_seen_from_the_same_side() {
    for scene in [COMPOSED, "host.model = 'block.glb'"] {
        let centred = grow(scene, &["camera.subject=[0.5, 0.5]"], [1.0; 3]);
        for subject in [[0.67, 0.5], [0.2, 0.75]] {
            let world = grow(scene, &[&format!("camera.subject={subject:?}")], [1.0; 3]);
            for aspect in ASPECTS {
                let middle = host_window(&world, 0.0, aspect).middle();
                assert!(middle.distance(subject.into()) < 0.01, "{middle} at {aspect}");
                let [own, usual] = [&world, &centred].map(|world| world.camera_for(0.0, aspect).forward());
                assert!(own.distance(usual) < 1e-5);
            }
        }
    }
}

#[test]
fn the_host_keeps_out_of_a_clear_area() {
    for scene in [COMPOSED, "host.model = 'block.glb'"] {
        for clear in
            [[0.0, 0.0, 0.6, 1.0], [0.1, 0.05, 0.9, 0.4], [0.5, 0.3, 0.95, 0.7], [0.3, 0.3, 0.7, 0.7]]
        {
            let world = grow(scene, &[&format!("camera.keep_clear={clear:?}")], [1.0; 3]);
            for aspect in ASPECTS {
                let window = host_window(&world, 0.0, aspect);
                assert!(!window.overlaps(clear.into()), "{window:?} is in {clear:?}");
                assert!(window.min.min_element() > 0.0 && window.max.max_element() < 1.0, "{window:?}");
            }
        }
    }
}

#[test]
fn a_long_model_is_seen_from_its_side_unless_the_scene_says() {
    let azimuth = |extent, settings: &[&str]| {
        let world = grow("host = { model = 'block.glb', up = 'y' }", settings, extent);
        (-world.camera_at(0.0).forward().xz()).to_angle().to_degrees().round()
    };
    let (van, wall) = ([0.3, 0.4, 1.0], [1.0, 0.4, 0.3]);
    assert!((azimuth(van, &[]) - 90.0).abs() >= 45.0);
    assert_eq!(azimuth(wall, &[]), 74.0);
    assert_eq!(azimuth(van, &["camera.azimuth=80"]), 80.0);
    assert_eq!(azimuth(van, &["host.rotation=1"]), 74.0);
}

#[test]
fn turning_a_layer_off_does_not_move_the_camera() {
    let plain = "host.model = 'block.glb'\npond = { gap = 0.3, position = [3, 0], pads = 0, lotuses = 0 }\n";
    let layers =
        "flowers.count = 8\nvines.coverage = 0.02\nmeadow.blades = 100\nprops = [{ model = 'iris' }]";
    for scene in [COMPOSED, plain].map(|scene| [scene, layers].concat()) {
        let whole = grow(&scene, &[], [1.0; 3]);
        for layer in ["pond", "flowers", "vines", "meadow", "props.0"] {
            let world = grow(&scene, &[&format!("{layer}.enabled=false")], [1.0; 3]);
            for aspect in ASPECTS {
                assert_eq!(world.camera_for(0.0, aspect), whole.camera_for(0.0, aspect), "{layer}");
            }
        }
    }
}

#[test]
fn a_position_of_the_users_own_is_not_seen_through_a_presets_long_lens() {
    let fov = |text: &str, settings: &[&str]| read(text, settings).unwrap().camera.fov;
    let position = "camera.position=[0, 2, 6]";
    assert_eq!(fov("extends = 'garden'", &[]), 12.0);
    assert_eq!(fov("extends = 'garden'", &[position]), 40.0);
    assert_eq!(fov(&format!("extends = 'garden'\n{position}"), &[]), 40.0);
    assert_eq!(fov("extends = 'garden'\ncamera.fov = 12", &[position]), 12.0);
    assert_eq!(fov("extends = 'pond'", &[position]), fov("extends = 'pond'", &[]));
}
