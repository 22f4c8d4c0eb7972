use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec3, Vec3, Vec4};
use serde_json::{Value, json};

use crate::gltf::fixture::*;

/// A quarter turn about z.
pub const QUARTER_TURN: [f64; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];

#[test]
fn the_default_scene_is_shown_or_the_first_or_every_node() {
    let mut file = Fixture::triangle();
    file.push("nodes", json!({"mesh": 0, "translation": [5, 0, 0]}));
    file.push("scenes", json!({"nodes": [1]}));
    assert_corners(&file.set("scene", json!(1)).model(), &shifted(5.0, 0.0, 0.0));
    assert_corners(&file.set("scene", Value::Null).model(), &TRIANGLE);
    assert_corners(&file.set("scenes", json!([])).model(), &[TRIANGLE, shifted(5.0, 0.0, 0.0)].concat());
}

#[test]
fn transforms_compose_down_the_hierarchy() {
    let nodes = json!([
        {"children": [1], "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 7, 1]},
        {"mesh": 0, "translation": [1, 0, 0], "rotation": QUARTER_TURN, "scale": [3, 1, 1]},
    ]);
    let model = Fixture::triangle().set("nodes", nodes).model();
    assert_corners(&model, &[[2.0, 0.0, 7.0], [2.0, 6.0, 7.0], [0.0, 0.0, 7.0]]);
}

#[test]
fn mirrored_nodes_keep_their_front_faces() {
    let mut file = Fixture::triangle();
    file.set("nodes/0/scale", json!([1, 1, -2]));
    assert_corners(&file.model(), &[TRIANGLE[0], TRIANGLE[2], TRIANGLE[1]]);
    assert_normals(&file.model(), [0.0, 0.0, -1.0]);
    file.attribute("NORMAL", F32, &[[0.6, 0.0, 0.8]; 3]);
    assert_normals(&file.model(), [0.6, 0.0, -0.4]);
}

#[test]
fn a_far_model_keeps_its_detail() {
    let model = Fixture::triangle().set("nodes/0/translation", json!([1e9 + 0.125, 0, 0])).model();
    assert_eq!(model.origin, DVec3::new(1e9 + 0.625, 0.5, 0.0));
    assert_corners(&model, &shifted(1e9 + 0.125, 0.0, 0.0));
}

#[test]
fn every_component_type_is_read_plain_and_normalised() {
    for (component, low, high) in
        [(I8, -128.0, 127.0), (U8, 0.0, 255.0), (I16, -32768.0, 32767.0), (U16, 0.0, 65535.0)]
    {
        let mut file = Fixture::triangle();
        let positions = [[low, 0.0, 0.0], [high, 0.0, 0.0], [0.0, 100.0, 0.0]];
        let accessor = file.attribute("POSITION", component, &positions);
        assert_corners(&file.model(), &positions);
        file.set(&format!("accessors/{accessor}/normalized"), json!(true));
        assert_corners(
            &file.model(),
            &[[low.max(-1.0), 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 100.0 / high, 0.0]],
        );
    }
    for component in [U8, U16, U32] {
        let model = Fixture::triangle().indices(component, &[2, 0, 1]).model();
        assert_corners(&model, &[TRIANGLE[2], TRIANGLE[0], TRIANGLE[1]]);
    }
}

#[test]
fn interleaved_accessors_share_a_view() {
    let mut file = Fixture::triangle();
    let both = file.attribute("NORMAL", F32, &TRIANGLE.map(|position| [[0.0, 1.0, 0.0], position]).concat());
    file.set("bufferViews/1/byteStride", json!(24)).set(&format!("accessors/{both}/count"), json!(3));
    file.set("accessors/0/bufferView", json!(1)).set("accessors/0/byteOffset", json!(12));
    assert_corners(&file.model(), &TRIANGLE);
    assert_normals(&file.model(), [0.0, 1.0, 0.0]);
}

#[test]
fn sparse_values_replace_data_or_zeros() {
    let mut file = Fixture::triangle();
    let (indices, values) = (file.view(&[2]), file.accessor(F32, &[[4.0, 5.0, 6.0]]) + 1);
    let sparse = json!({"count": 1, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": values}});
    file.set("accessors/0/sparse", sparse);
    assert_corners(&file.model(), &[TRIANGLE[0], TRIANGLE[1], [4.0, 5.0, 6.0]]);
    file.set("accessors/0/bufferView", Value::Null);
    assert_corners(&file.model(), &[[0.0; 3], [0.0; 3], [4.0, 5.0, 6.0]]);
}

#[test]
fn strips_and_fans_become_triangles_and_lines_a_warning() {
    let mut file = Fixture::triangle();
    let [a, b, c, d] = [TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [1.0, 1.0, 0.0]];
    file.attribute("POSITION", F32, &[a, b, c, d]);
    assert_corners(&file.primitive("mode", json!(5)).model(), &[a, b, c, b, d, c]);
    assert_corners(&file.primitive("mode", json!(6)).model(), &[b, c, a, c, d, a]);
    let primitives = [0, 1, 2, 3, 4].map(|mode| json!({"attributes": {"POSITION": 0}, "mode": mode}));
    let loaded = file.set("meshes/0/primitives", json!(primitives)).load();
    assert_corners(&loaded.model, &TRIANGLE);
    assert_eq!(loaded.warnings, ["points, lines and empty primitives are skipped"]);
}

#[test]
fn missing_normals_are_flat_and_unused_vertices_go() {
    let mut file = Fixture::triangle();
    file.attribute("POSITION", F32, &[TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [f64::NAN; 3], [0.0, 0.0, 1.0]]);
    let flat = &file.indices(U8, &[0, 1, 2, 0, 2, 4, 1, 1, 1]).model().meshes[0];
    assert_eq!(flat.normals, [[Vec3::Z; 3], [Vec3::X; 3], [Vec3::Y; 3]].concat());
    file.attribute("NORMAL", F32, &[[0.0; 3]; 5]);
    let shared = &file.model().meshes[0];
    assert_eq!(shared.triangles, [[0, 1, 2], [0, 2, 3], [1, 1, 1]]);
    assert_eq!(shared.normals, [Vec3::Z, Vec3::Z, Vec3::Z, Vec3::X]);
}

#[test]
fn primitives_can_share_an_accessor() {
    let mut file = Fixture::triangle();
    let reversed = file.accessor(U8, &[[2.0], [1.0], [0.0]]);
    let primitives =
        json!([{"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}, "indices": reversed}]);
    let [a, b, c] = TRIANGLE;
    assert_corners(&file.set("meshes/0/primitives", primitives).model(), &[a, b, c, c, b, a]);
}

#[test]
fn colours_have_three_or_four_channels() {
    let mut file = Fixture::triangle();
    file.attribute("COLOR_0", F32, &[[0.25, 0.5, 0.75]; 3]);
    assert_eq!(file.model().meshes[0].colors, [Vec4::new(0.25, 0.5, 0.75, 1.0); 3]);
    let accessor = file.attribute("COLOR_0", U8, &[[255.0, 0.0, 0.0, 51.0]; 3]);
    file.set(&format!("accessors/{accessor}/normalized"), json!(true));
    assert_eq!(file.model().meshes[0].colors, [Vec4::new(1.0, 0.0, 0.0, 0.2); 3]);
}

#[test]
fn instances_are_placed_inside_their_node() {
    let mut file = Fixture::triangle();
    let attributes = json!({
        "TRANSLATION": file.accessor(F32, &[[0.0; 3], [0.0, 0.0, 1.0]]),
        "ROTATION": file.accessor(F32, &[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN]),
        "SCALE": file.accessor(F32, &[[1.0; 3], [-2.0, 1.0, 1.0]]),
    });
    file.set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes)
        .set("nodes/0/scale", json!([1, 1, 3]));
    let mirrored = [[0.0, 0.0, 3.0], [-1.0, 0.0, 3.0], [0.0, -2.0, 3.0]];
    assert_corners(&file.model(), &[TRIANGLE, mirrored].concat());
}

#[test]
fn a_hidden_node_hides_its_children() {
    let hidden = json!({"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let nodes = json!([{"mesh": 0}, hidden, {"mesh": 0, "translation": [9, 0, 0]}]);
    assert_corners(
        &Fixture::triangle().set("nodes", nodes).set("scenes/0/nodes", json!([0, 1])).model(),
        &TRIANGLE,
    );
}

#[test]
fn integers_may_be_written_as_decimals_in_utf_16() {
    let file = Fixture::triangle();
    let text =
        String::from_utf8(file.clone().set("meshes/0/name", json!("\"1.0")).gltf(&data_uri(&file.binary)))
            .unwrap();
    let text = text.replace(r#""count":3"#, r#""count":0.3e1"#).replace(r#""mesh":0"#, r#""mesh":0.0"#);
    let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let model = read(&wide, &Default::default()).unwrap().model;
    assert_corners(&model, &TRIANGLE);
    assert_eq!(model.meshes[0].name, "\"1.0");
}
