use glam::{DMat4, DVec3};
use serde_json::json;

use crate::gltf::fixture::*;
use crate::gltf::geometry::QUARTER_TURN;

/// The triangle, bound to a joint that has moved 4 along x and one that has moved 8 along y.
pub fn skinned() -> Fixture {
    let mut file = Fixture::triangle();
    let inverse_binds = [-DVec3::X, DVec3::ZERO].map(|shift| DMat4::from_translation(shift).to_cols_array());
    let inverse_binds = file.accessor(F32, &inverse_binds);
    file.set("skins", json!([{"joints": [1, 2], "inverseBindMatrices": inverse_binds}]));
    let mesh = json!({"mesh": 0, "skin": 0, "translation": [0, 0, 99]});
    file.set("nodes", json!([mesh, {"translation": [5, 0, 0]}, {"translation": [0, 8, 0]}]));
    file.attribute("JOINTS_0", U8, &[[0.0, 1.0, 0.0, 0.0]; 3]);
    file.attribute("WEIGHTS_0", F32, &[[0.375, 0.125, 0.0, 0.0]; 3]);
    file
}

pub fn add_morph_targets(file: &mut Fixture) {
    file.attribute("NORMAL", F32, &[[0.0, 0.0, 1.0]; 3]);
    let [x, y] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|offset| file.accessor(F32, &[offset; 3]));
    file.primitive("targets", json!([{"POSITION": x, "NORMAL": x}, {"POSITION": y}]));
    file.set("meshes/0/weights", json!([0.5, 2]));
}

#[test]
fn skin_weights_are_normalised_and_the_node_transform_ignored() {
    let mut file = skinned();
    assert_corners(&file.model(), &shifted(3.0, 2.0, 0.0));
    file.attribute("JOINTS_1", U16, &[[1.0, 200.0, 0.0, 0.0]; 3]);
    file.attribute("WEIGHTS_1", F32, &[[0.25, 0.0, 0.0, 0.0]; 3]);
    assert_corners(&file.model(), &shifted(2.0, 4.0, 0.0));
}

#[test]
fn bones_run_from_posed_joints_to_their_children() {
    let mut file = skinned();
    assert!(file.model().bones.is_empty());
    let model = file.set("nodes/1/children", json!([2])).model();
    let ends: Vec<_> = model.bones.as_flattened().iter().map(|end| model.origin + end.as_dvec3()).collect();
    assert_eq!(ends, [DVec3::new(5.0, 0.0, 0.0), DVec3::new(5.0, 8.0, 0.0)]);
}

#[test]
fn a_weightless_vertex_follows_its_first_joint() {
    let mut file = skinned();
    file.attribute("WEIGHTS_0", F32, &[[0.0; 4]; 3]);
    assert_corners(&file.model(), &shifted(4.0, 0.0, 0.0));
}

#[test]
fn mirrored_joints_keep_front_faces() {
    let mut file = skinned();
    file.attribute("NORMAL", F32, &[[0.0, 0.0, 1.0]; 3]);
    file.push("nodes", json!({"children": [1, 2], "scale": [1, 1, -1]}));
    let [a, b, c] = shifted(3.0, 2.0, 0.0);
    assert_corners(&file.model(), &[a, c, b]);
    assert_normals(&file.model(), [0.0, 0.0, -1.0]);
}

#[test]
fn clips_move_joints() {
    let mut file = skinned();
    file.animate("translation", "LINEAR", &[[0.0; 3], [0.0, 0.0, 8.0]])
        .set("animations/0/channels/0/target/node", json!(2));
    assert_corners(&file.posed("move", 2.0).unwrap().model, &shifted(3.0, 0.0, 1.0));
}

#[test]
fn morph_weights_come_from_the_clip_the_node_or_the_mesh() {
    let mut file = Fixture::triangle();
    add_morph_targets(&mut file);
    assert_corners(&file.model(), &shifted(0.5, 2.0, 0.0));
    assert_normals(&file.model(), [0.5, 0.0, 1.0]);
    assert_corners(&file.set("nodes/0/weights", json!([0, -1])).model(), &shifted(0.0, -1.0, 0.0));
    file.animate("weights", "LINEAR", &[[0.0], [2.0], [1.0], [4.0]]);
    assert_corners(&file.posed("move", 2.0).unwrap().model, &shifted(0.5, 3.0, 0.0));
    file.animate("weights", "CUBICSPLINE", &[0, 0, 0, 2, 0, 0, 0, 0, 1, 4, 0, 0].map(|value| [value.into()]));
    assert_corners(&file.posed("move", 2.0).unwrap().model, &shifted(0.5, 3.0, 0.0));
}

#[test]
fn keys_are_interpolated_and_time_clamps() {
    let times = [f32::NAN, -5.0, 1.0, 1.5, 3.0, f32::INFINITY];
    let cases: [(_, &[f64], _); 3] = [
        ("STEP", &[2.0, 6.0], [2.0, 2.0, 2.0, 2.0, 6.0, 6.0]),
        ("LINEAR", &[2.0, 6.0], [2.0, 2.0, 2.0, 3.0, 6.0, 6.0]),
        // The curve 2 + 6t + 8t² - 10t³ over two seconds, between tangents that must go unused.
        ("CUBICSPLINE", &[99.0, 2.0, 3.0, -4.0, 6.0, 99.0], [2.0, 2.0, 2.0, 3.84375, 6.0, 6.0]),
    ];
    for (interpolation, keys, expected) in cases {
        let mut file = Fixture::triangle();
        file.animate("translation", interpolation, &keys.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
        assert_corners(&file.model(), &TRIANGLE);
        for (time, x) in times.into_iter().zip(expected) {
            assert_corners(&file.posed("move", time).unwrap().model, &shifted(x, 0.0, 0.0));
        }
    }
}

#[test]
fn rotations_take_the_short_way_at_an_even_speed() {
    let mut file = Fixture::triangle();
    file.animate("rotation", "LINEAR", &[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN.map(|lane| -lane)]);
    let (sin, cos) = 22.5f64.to_radians().sin_cos();
    assert_corners(&file.posed("move", 1.5).unwrap().model, &[[0.0; 3], [cos, sin, 0.0], [-sin, cos, 0.0]]);
}

#[test]
fn clips_are_found_by_name_before_index() {
    let mut file = Fixture::triangle();
    file.animate("scale", "STEP", &[[2.0; 3]; 2]);
    let pointer = json!({"sampler": 0, "target": {"path": "pointer"}});
    file.push("animations", json!({"channels": [pointer], "samplers": []}));
    let width = |file: &Fixture, clip| file.posed(clip, 0.0).unwrap().model.bounds().extent().x;
    assert_eq!(file.load().clips, ["move", "1"]);
    assert_eq!(["move", "0", "1", ""].map(|clip| width(&file, clip)), [2.0, 2.0, 1.0, 1.0]);
    assert_eq!(
        file.posed("2", 0.0).unwrap_err().to_string(),
        "there is no clip \"2\"; the clips are: move, 1"
    );
    assert_eq!(width(file.set("animations/1/name", json!("0")), "0"), 1.0);
}
