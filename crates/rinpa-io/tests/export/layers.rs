use glam::{DVec2, Vec3Swizzles};
use rinpa_io::export::{Detail, Layer};

use crate::export::file::{File, GARDEN, grow, read};

const SOLID: [&str; 8] = ["host", "moss", "vines", "flowers", "props", "pond", "meadow", "ground"];

#[test]
fn each_layer_is_a_node_under_one_root() {
    let file = File::of(&grow(GARDEN), |_| ());
    assert_eq!(file.layers(), [&SOLID[..], &["camera", "sun"]].concat());
    assert_eq!(file.under("garden").len(), file.json["nodes"].as_array().unwrap().len());
    for layer in SOLID {
        assert!(!file.points(layer).is_empty(), "{layer}");
    }
    assert!(read("garden.glb", &file.bytes).triangle_count() > 1000);
}

#[test]
fn only_layers_that_the_scene_has_and_the_caller_wants_are_there() {
    let choose = |scene: &str| {
        File::of(&grow(scene), |options| options.layers = vec![Layer::Flowers, Layer::Vines, Layer::Flowers])
    };
    assert_eq!(choose(GARDEN).layers(), ["vines", "flowers"]);
    assert_eq!(choose("flowers.count = 3").layers(), ["flowers"]);
    assert_eq!(choose("").layers(), [""; 0]);
}

#[test]
fn bare_ground_has_no_plants() {
    let file = File::of(&grow(&format!("growth = 0\n{GARDEN}")), |_| ());
    for part in ["moss", "vines", "flowers", "props", "blades", "pads", "fins"] {
        assert_eq!(file.points(part).len(), 0, "{part}");
    }
    assert!(!file.points("host").is_empty());
}

#[test]
fn a_scatter_shares_one_mesh_of_a_model_or_a_few_of_a_plant() {
    for (model, name, meshes) in [("box.obj", "box", 1), ("plant.toml", "plant", 6)] {
        let world = grow(&format!("props = [{{ model = '{model}', count = 70, scatter = [2, 30] }}]"));
        let file = File::of(&world, |options| options.layers = vec![Layer::Props]);
        assert_eq!([file.under(name).len(), file.json["meshes"].as_array().unwrap().len()], [70, meshes]);
    }
}

#[test]
fn the_same_garden_gives_the_same_bytes() {
    let bytes =
        |seed: u32| File::of(&grow(&format!("seed = {seed}\n{GARDEN}")), |options| options.time = 3.5).bytes;
    assert!(bytes(1) == bytes(1) && bytes(1) != bytes(2));
}

#[test]
fn time_moves_what_lives_and_nothing_else() {
    let world = grow(GARDEN);
    let [early, late] = [0.0, 7.0].map(|time| File::of(&world, |options| options.time = time));
    for part in ["vines", "flowers", "props", "blades", "pads", "koi 1"] {
        assert!(early.points(part) != late.points(part), "{part}");
    }
    for part in ["host", "stones"] {
        assert!(early.points(part) == late.points(part), "{part}");
    }
}

#[test]
fn a_loop_comes_round() {
    let world = grow(&format!("period = 8\n{GARDEN}"));
    let [first, again] = [1.0, 9.0].map(|time| File::of(&world, |options| options.time = time));
    for part in ["flowers", "blades", "koi 1"] {
        let [first, again] = [first.points(part), again.points(part)];
        assert_eq!(first.len(), again.len(), "{part}");
        assert!(first.iter().zip(again).all(|(first, again)| first.distance(again) < 1e-3), "{part}");
    }
}

#[test]
fn the_meadow_fills_its_circle_evenly_however_small_the_resident_square() {
    const BLADES_PER_SQUARE_METRE: f64 = 100.0;
    let world = grow(
        "host = { model = 'box.obj', size = 1, position = [5, -3] }\nmeadow = { blades = 6400, size = 8 }",
    );
    for radius in [3.0, 14.0] {
        let file = File::of(&world, |options| options.radius = radius as f32);
        let blades = file.points("blades").into_iter().zip(file.floats("blades", "_GROWTH"));
        let roots: Vec<DVec2> =
            blades.filter(|&(_, along)| along == [0.0]).map(|(point, _)| point.xz()).collect();
        let farthest = roots.iter().map(|root| root.length()).fold(0.0, f64::max);
        assert!((farthest - radius).abs() < 0.1, "{farthest} for {radius}");
        // A blade has two corners on the ground.
        let share =
            roots.len() as f64 / 2.0 / (BLADES_PER_SQUARE_METRE * std::f64::consts::PI * radius * radius);
        assert!((0.85..1.1).contains(&share), "{share} for {radius}");
    }
}

#[test]
fn more_detail_gives_more_vertices() {
    let world = grow(GARDEN);
    let files: Vec<_> =
        Detail::ALL.iter().map(|&detail| File::of(&world, |options| options.detail = detail)).collect();
    for layer in ["vines", "flowers", "pond", "meadow"] {
        assert!(files.iter().map(|file| file.points(layer).len()).is_sorted_by(|a, b| a < b), "{layer}");
    }
}

#[test]
fn streams_mounds_and_rocks_are_saved_where_they_stand() {
    let points = |scene: &str| File::of(&grow(scene), |_| ()).points("scenery");
    for (scene, height) in [
        ("streams = [{ path = [[20, -1], [20, 1]], widths = [1] }]", 0.0..0.05),
        ("mounds = [{ position = [20, 0], radius = [1, 1], height = 0.5 }]", 0.4..0.6),
        ("rocks = [{ position = [20, 0], size = [1, 2] }]", 1.2..2.8),
    ] {
        let points = points(scene);
        assert!(points.iter().all(|point| point.xz().distance(DVec2::new(20.0, 0.0)) < 2.0), "{scene}");
        assert!(height.contains(&points.iter().map(|point| point.y).fold(f64::MIN, f64::max)), "{scene}");
    }
}
