use rinpa_io::{ModelError, Pose, check_model_size, limits};
use serde_json::{Value, json};

use crate::gltf::fixture::*;
use crate::gltf::materials::jpeg;
use crate::gltf::posing::{add_morph_targets, skinned};

#[track_caller]
pub fn assert_refused(bytes: &[u8], cause: &str) {
    let message = read(bytes, &Pose::default()).map(|_| ()).expect_err(cause).to_string();
    assert!(message.contains(cause), "\"{message}\" does not mention \"{cause}\"");
}

#[test]
fn other_files_are_named_for_what_they_are() {
    for bytes in [&b""[..], b"solid cube", b"{\"name\": 1}", b"[]", &png()] {
        assert_refused(bytes, "not a glTF file");
    }
    assert_refused(b"glTF\x01\0\0\0", "glTF 1.0");
    assert_refused(br#"{"asset": {"version": "1.0"}, "meshes": {"box": {}}}"#, "glTF 1.0");
    assert_refused(&Fixture::triangle().gltf("gone.bin"), "side file \"gone.bin\"");
    assert_refused(&Fixture::triangle().gltf("data:;base64,!"), "data URI");
}

#[test]
fn faults_in_the_json_are_named() {
    const PRIMITIVE: &str = "meshes/0/primitives/0";
    let sparse = json!({"count": 1, "indices": {"bufferView": 0, "byteOffset": 12, "componentType": U32}, "values": {"bufferView": 0}});
    for (path, value, cause) in [
        ("scenes/0/nodes", json!([]), "no triangles"),
        (&format!("{PRIMITIVE}/mode"), json!(1), "no triangles"),
        ("extensionsRequired", json!(["EXT_meshopt_compression", "ACME_squeeze"]), "extension ACME_squeeze,"),
        ("extensionsRequired", json!(["KHR_mesh_quantization2"]), "extension KHR_mesh_quantization2,"),
        ("nodes/0/children", json!([0]), "cycle"),
        ("nodes", json!([{"children": [1]}, {"children": [2]}, {"children": [1], "mesh": 0}]), "cycle"),
        ("scene", json!(7), "scene 7 is out of range"),
        ("nodes/0/children", json!([7]), "node 7 is out of range"),
        ("nodes/0/mesh", json!(7), "mesh 7 is out of range"),
        (&format!("{PRIMITIVE}/material"), json!(7), "material 7 is out of range"),
        (&format!("{PRIMITIVE}/attributes/POSITION"), json!(7), "accessor 7 is out of range"),
        ("nodes/0/scale", json!([1e300, 1, 1]), "too large"),
        ("nodes/0/scale", json!("big"), "in its JSON"),
        ("accessors/0/type", json!("VEC2"), "wrong type"),
        ("accessors/0/sparse", sparse, "out of range"),
        ("accessors/0/count", json!(30_000_000), "do not fit"),
        ("accessors/0/count", json!(u64::MAX), "triangles, and the limit"),
        ("accessors/0", json!({"count": 30_000_000, "componentType": F32, "type": "VEC3"}), "no data"),
        ("bufferViews/0/byteOffset", json!(u64::MAX), "past the end"),
        ("buffers/0/byteLength", json!(1000), "truncated"),
        ("buffers/0/byteLength", json!(limits::MAX_FILE_BYTES + 1), "bytes, and the limit"),
    ] {
        assert_refused(&Fixture::triangle().set(path, value).glb(), cause);
    }
}

#[test]
fn faults_in_the_buffers_are_named() {
    assert_refused(&Fixture::triangle().indices(U8, &[0, 1, 3]).glb(), "vertex index 3 is out of range");
    assert_refused(&skinned().set("skins/0/joints", json!([1])).glb(), "joint 1 is out of range");
    for (name, elements, cause) in [
        ("POSITION", &[[0.0; 3], [f64::NAN; 3], [0.0; 3]][..], "NaN"),
        ("POSITION", &[[f64::INFINITY; 3]; 3], "infinite"),
        ("NORMAL", &[[1.0; 3]; 2], "2 elements where 3 are needed"),
    ] {
        let mut file = Fixture::triangle();
        file.attribute(name, F32, elements);
        assert_refused(&file.glb(), cause);
    }
}

#[test]
fn repetition_cannot_pass_the_limits() {
    let mut file = Fixture::triangle();
    file.indices(U8, &[0; 30_000]).set("scenes", json!([])).set("scene", Value::Null);
    let nodes = |count| json!(vec![json!({"mesh": 0}); count]);
    assert_refused(&file.clone().set("nodes", nodes(2001)).glb(), "20010000 triangles");

    let scales = file.accessor(U8, &[[1.0; 3]; 2001]);
    let instancing = "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE";
    assert_refused(&file.set(instancing, json!(scales)).glb(), "20010000 triangles");

    let primitives = json!(vec![json!({"attributes": {"POSITION": 0}}); 1000]);
    assert_refused(
        &file.set("nodes", nodes(1001)).set("meshes/0/primitives", primitives).glb(),
        "1001000 primitives",
    );
}

#[test]
fn a_sparse_list_counts_again_for_each_use() {
    let mut file = Fixture::triangle();
    let indices = json!({"bufferView": 0, "componentType": U8});
    file.set(
        "accessors/0/sparse",
        json!({"count": 1_000_000, "indices": indices, "values": {"bufferView": 0}}),
    )
    .set("meshes/0/primitives", json!(vec![json!({"attributes": {"POSITION": 0}}); 501]));
    assert_refused(&file.glb(), "501000000 morph, skin, sparse and animation values");
}

#[test]
fn long_lists_are_counted_before_they_are_read() {
    for (start, count, end, cause) in [
        (r#""nodes": ["#, limits::MAX_NODES, "]", "1000001 nodes"),
        (r#""meshes": [{"primitives": ["#, limits::MAX_PRIMITIVES, "]}]", "1000001 primitives"),
        (r#""accessors": ["#, limits::MAX_ACCESSORS, "]", "4000001 accessors"),
    ] {
        let list = "0,".repeat(count as usize);
        assert_refused(
            format!(r#"{{"asset": {{"version": "2.0"}}, {start}{list}0{end}}}"#).as_bytes(),
            cause,
        );
    }
}

#[test]
fn a_long_glb_is_refused_by_its_json() {
    let check = |triangles: u64| {
        let start = Fixture::triangle().set("accessors/0/count", json!(3 * triangles)).glb();
        check_model_size("a.glb", 800_000_000, &start[..]).map_err(|error| error.to_string())
    };
    assert_eq!(check(limits::MAX_TRIANGLES), Ok(()));
    assert!(check(limits::MAX_TRIANGLES + 1).unwrap_err().contains("20000001 triangles"));
}

#[test]
fn an_unknown_extension_of_materials_is_named_in_a_warning() {
    let required = json!(["KHR_materials_unlit", "KHR_materials_lacquer"]);
    let warnings = Fixture::triangle().set("extensionsRequired", required).load().warnings;
    assert!(matches!(&warnings[..], [warning] if warning.contains("KHR_materials_lacquer")), "{warnings:?}");
}

#[test]
fn depth_is_allowed_up_to_the_limit() {
    let chain = |depth| {
        let nodes: Vec<_> =
            (1..depth).map(|child| json!({"children": [child]})).chain([json!({"mesh": 0})]).collect();
        Fixture::triangle().set("nodes", json!(nodes)).clone()
    };
    assert_corners(&chain(limits::MAX_NODE_DEPTH).model(), &TRIANGLE);
    assert_refused(&chain(limits::MAX_NODE_DEPTH + 1).glb(), "levels of nodes");
}

#[test]
fn a_small_image_cannot_claim_a_huge_size() {
    for side in [16_384, 16_385, i32::MAX as u32] {
        let mut image = Vec::new();
        let mut writer = png::Encoder::new(&mut image, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
        drop(writer);
        assert_refused(&Fixture::triangle().texture(&image).glb(), "too large");
    }
}

/// Uses most features at once, so that damage has many places to land.
pub fn elaborate(image: &[u8]) -> Fixture {
    let mut file = skinned();
    add_morph_targets(&mut file);
    file.texture(image).indices(U16, &[0, 1, 2]).animate("weights", "CUBICSPLINE", &[[0.5]; 12]);
    let indices = json!({"bufferView": file.view(&[1]), "byteOffset": 0, "componentType": U8});
    file.set("accessors/0/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 0}}))
        .set("bufferViews/0/byteStride", json!(12))
        .primitive("mode", json!(5))
        .push("nodes", json!({"mesh": 0, "children": [1], "rotation": [0, 0, 0, 1]}));
    file.set("nodes/3/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", json!(0))
        .set("scenes/0/nodes", json!([0, 3]));
    assert_eq!(file.posed("move", 2.0).unwrap().model.triangle_count(), 4);
    file
}

/// Damage may go unnoticed, but what comes back must keep every promise of `Model`.
fn assert_refused_or_sound(bytes: &[u8]) {
    let Ok(loaded) = read(bytes, &Pose { clip: Some("0".into()), time: 2.0 }) else { return };
    assert_sound(loaded.model);
}

#[test]
fn every_truncation_is_reported_as_one() {
    let file = elaborate(&png());
    for bytes in [file.glb(), file.gltf(&data_uri(&file.binary))] {
        for length in 4..bytes.len() {
            assert!(
                matches!(read(&bytes[..length], &Pose::default()), Err(ModelError::Truncated)),
                "at {length}"
            );
        }
    }
}

#[test]
fn no_changed_byte_panics() {
    for image in [png(), jpeg()] {
        let bytes = elaborate(&image).glb();
        for (at, value) in (0..bytes.len()).flat_map(|at| [0, b'9', 0x7f, 0xff].map(|value| (at, value))) {
            let mut changed = bytes.clone();
            changed[at] = value;
            assert_refused_or_sound(&changed);
        }
    }
}

/// A pointer to every value.
pub fn paths(json: &Value, path: &str) -> Vec<String> {
    let children: Vec<_> = match json {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| paths(child, &format!("{path}/{key}")))
        .chain([path.into()])
        .collect()
}

#[test]
fn no_changed_json_value_panics() {
    let file = elaborate(&png());
    let values = json!([
        null,
        0,
        1,
        2,
        3,
        5,
        9,
        -1,
        1e300,
        I8,
        U32,
        F32,
        u32::MAX,
        u64::MAX,
        "",
        "MAT2",
        "MAT4",
        [],
        {}
    ]);
    for path in paths(&file.json, "") {
        for value in values.as_array().unwrap() {
            let mut changed = file.clone();
            *changed.json.pointer_mut(&path).unwrap() = value.clone();
            assert_refused_or_sound(&changed.glb());
        }
    }
}
