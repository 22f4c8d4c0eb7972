//! The looping sway, played as a viewer would play it.

use glam::Vec3;
use serde_json::Value;

use crate::export::file::{File, grow, read};

const FIELD: &str = "
host = { model = 'box.obj', size = 1 }
flowers = { count = 12, species = [{ base = 'plant.toml' }] }
meadow = { blades = 20000, size = 16 }
props = [{ model = 'shrub', position = [-3, 0] }, { model = 'plant.toml', count = 9, scatter = [6, 8] }]
";

fn animated(scene: &str) -> File {
    File::of(&grow(scene), |options| options.animate = true)
}

/// Both weights at each key.
fn weights(file: &File) -> Vec<[f32; 2]> {
    file.values(&file.json["animations"][0]["samplers"][0]["output"])
}

/// The vertices under a node, each in its mesh's own space.
fn morphed(file: &File, node: &str, weights: [f32; 2]) -> Vec<Vec3> {
    let of_primitive = |(primitive, _): (&Value, _)| {
        let [base, first, second] =
            [&primitive["attributes"], &primitive["targets"][0], &primitive["targets"][1]]
                .map(|attributes| file.values::<3>(&attributes["POSITION"]).into_iter().map(Vec3::from));
        base.zip(first).zip(second).map(move |((base, a), b)| base + a * weights[0] + b * weights[1])
    };
    file.primitives(node).into_iter().flat_map(of_primitive).collect()
}

/// How far each vertex gets from where it starts.
pub fn travels(file: &File, node: &str) -> Vec<f32> {
    let keys = weights(file);
    let start = morphed(file, node, keys[0]);
    keys.iter().step_by(7).fold(vec![0.0; start.len()], |most: Vec<f32>, &key| {
        let now = morphed(file, node, key);
        (0..start.len()).map(|index| most[index].max(now[index].distance(start[index]))).collect()
    })
}

#[test]
fn the_loop_comes_round_smoothly_with_weights_that_blender_keeps() {
    let keys = weights(&animated(FIELD));
    assert_eq!(keys[0], keys[keys.len() - 1]);
    assert!(keys.as_flattened().iter().all(|weight| (0.0..=1.0).contains(weight)));
    assert!(
        keys.windows(2)
            .all(|pair| (0.01..0.2).contains(&(pair[0][0] - pair[1][0]).hypot(pair[0][1] - pair[1][1])))
    );
}

#[test]
fn every_node_that_can_sway_is_driven_and_nothing_else() {
    let file = animated(FIELD);
    let channels = file.json["animations"][0]["channels"].as_array().unwrap();
    let is_driven = |node: &Value| {
        channels.iter().any(|channel| {
            std::ptr::eq(&file.json["nodes"][channel["target"]["node"].as_u64().unwrap() as usize], node)
        })
    };
    for (part, sways) in
        [("flowers", true), ("props", true), ("blades", true), ("host", false), ("turf", false)]
    {
        let meshes: Vec<_> =
            file.under(part).into_iter().filter(|(node, _)| node["mesh"].is_number()).collect();
        assert!(!meshes.is_empty() && meshes.iter().all(|(node, _)| is_driven(node) == sways), "{part}");
    }
    assert!(File::of(&grow(FIELD), |_| ()).json["animations"].is_null());
    assert!(animated("host.model = 'box.obj'").json["animations"].is_null());
}

#[test]
fn tips_sway_and_feet_hold_still_even_with_no_wind() {
    for wind in ["", "wind.mode = 'off'\n"] {
        let file = animated(&format!("{wind}{FIELD}"));
        for part in ["stems", "blades"] {
            let moves: Vec<_> =
                travels(&file, part).into_iter().zip(file.floats::<3>(part, "_WIND")).collect();
            assert!(
                moves.iter().filter(|(_, wind)| wind[0] == 0.0).all(|(travel, _)| *travel < 0.002),
                "{part}"
            );
            assert!(moves.iter().any(|(travel, _)| *travel > 0.01), "{part}");
            assert!(moves.iter().all(|(travel, _)| *travel < 0.5), "{part}");
        }
    }
}

#[test]
fn a_head_stays_on_its_stem() {
    let file = animated("props = [{ model = 'plant.toml', height = 2 }]");
    let count = |index: usize| file.attribute(file.primitives("plant")[index].0, "POSITION").len() / 12;
    let rest = morphed(&file, "plant", [0.5; 2]);
    let tip = (0..count(0)).max_by(|&a, &b| rest[a].y.total_cmp(&rest[b].y)).unwrap();
    // The stem's vertices come first, and the head's last.
    let gaps = weights(&file).into_iter().map(|key| {
        let now = morphed(&file, "plant", key);
        now[tip] - now[now.len() - 1] - (rest[tip] - rest[rest.len() - 1])
    });
    assert!(gaps.map(Vec3::length).fold(0.0, f32::max) < 0.1 * travels(&file, "plant")[tip]);
}

#[test]
fn when_it_is_not_played_it_is_the_still_garden_compressed_or_not() {
    let world = grow(FIELD);
    let (still, moving) = (File::of(&world, |_| ()), File::of(&world, |options| options.animate = true));
    for part in ["flowers", "props", "blades"] {
        let mut pairs = still.floats::<3>(part, "POSITION").into_iter().zip(morphed(&moving, part, [0.5; 2]));
        assert!(pairs.all(|(still, rest)| rest.distance(still.into()) < 1e-4), "{part}");
    }
    let packed = File::of(&world, |options| (options.animate, options.compress) = (true, true));
    let [still, packed] = [still, packed].map(|file| read("garden.glb", &file.bytes));
    let blades = |model: &rinpa_core::model::Model| {
        let mesh = model.meshes.iter().find(|mesh| mesh.name == "blades").unwrap();
        model.origin + mesh.positions[2].as_dvec3()
    };
    assert!(blades(&still).distance(blades(&packed)) < 0.005);
}
