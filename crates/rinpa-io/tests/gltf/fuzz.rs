use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use rinpa_io::Pose;
use serde_json::{Value, json};

use crate::common::mutate::*;
use crate::gltf::bad_input::{elaborate, paths};
use crate::gltf::compressed::meshopt_triangle;
use crate::gltf::encoded::{QUARTERS, RINGS, RIPPLES};
use crate::gltf::fixture::*;
use crate::gltf::materials::jpeg;
use crate::gltf::packed::*;

static FILES: LazyLock<Vec<Fixture>> = LazyLock::new(|| {
    let mut meshopt = Fixture::triangle();
    let rows: Vec<_> = (0..40).map(|row| [f64::from(row), f64::from(row * row % 7), 0.5]).collect();
    let indices: Vec<_> = (0..60).map(|corner| (corner / 3 + corner % 3 * 7) % 40).collect();
    let positions = meshopt.attribute("POSITION", F32, &rows);
    let vertices = meshopt_vertices(&floats(rows.as_flattened()), 12, 1);
    meshopt
        .indices(U16, &indices)
        .meshopt(MESHOPT[1], positions, &vertices, json!({"mode": "ATTRIBUTES", "byteStride": 12}))
        .meshopt(
            MESHOPT[1],
            2,
            &meshopt_indices(&indices, "TRIANGLES"),
            json!({"mode": "TRIANGLES", "byteStride": 2}),
        );
    assert_eq!(meshopt.model().triangle_count(), 20);

    let sequential = Fixture::draco(&draco(3, &[[0, 1, 2]], &[draco_positions(&TRIANGLE)]));
    let rings = RINGS.map(|(bytes, _)| Fixture::split(bytes));
    [elaborate(&png()), meshopt_triangle(), meshopt, sequential].into_iter().chain(rings).collect()
});

static REAL_FILE: LazyLock<Fixture> =
    LazyLock::new(|| Fixture::split(&std::fs::read(crate::common::real_file("models/pirate.glb")).unwrap()));

static IMAGES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let plain = [png(), jpeg(), webp(), ktx2(false), ktx2(true)];
    plain.into_iter().chain(QUARTERS.map(|(_, bytes)| bytes.into())).chain(RIPPLES.map(Vec::from)).collect()
});

static VALUES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let numbers =
        json!([0, 1, 2, 3, 4, 5, 6, 12, 256, 70_000, -1, 0.5, 1e-320, 1e38, 1e300, u32::MAX, u64::MAX]);
    let types = json!([I8, U8, I16, U16, U32, F32, "SCALAR", "VEC2", "VEC3", "VEC4", "MAT3", "MAT4"]);
    let others =
        json!([null, true, "", [], {}, [0, 0], "INDICES", "TRIANGLES", "OCTAHEDRAL", "COLOR", "LINEAR"]);
    [numbers, types, others].iter().flat_map(|list| list.as_array().unwrap().clone()).collect()
});

fn survive(file: &Fixture, bytes: &[u8]) {
    let clip = file.json.get("animations").map(|_| "0".into());
    assert_survived(read(bytes, &Pose { clip, time: 2.0 }));
}

fn damage_container(file: &Fixture, is_text: bool, edits: &[Edit]) {
    let bytes = if is_text { file.gltf(&data_uri(&file.binary)) } else { file.glb() };
    survive(file, &edited(&bytes, edits));
}

fn changes() -> impl Strategy<Value = Vec<(Index, Index, bool)>> {
    prop::collection::vec(any::<(Index, Index, bool)>(), 1..4)
}

fn damage_json(mut file: Fixture, changes: Vec<(Index, Index, bool)>) {
    for (at, from, is_copy) in changes {
        let paths = paths(&file.json, "");
        let value =
            if is_copy { file.json.pointer(from.get::<String>(&paths)).unwrap() } else { from.get(&VALUES) };
        let value = value.clone();
        *file.json.pointer_mut(at.get::<String>(&paths)).unwrap() = value;
    }
    survive(&file, &file.glb());
}

/// Every offset stays true, so that the damage reaches the decoders.
fn damage_buffer_view(mut file: Fixture, view: Index, edits: &[Edit]) {
    let view = view.get(file.json["bufferViews"].as_array().unwrap());
    let stored = MESHOPT.iter().find_map(|name| view["extensions"].get(name)).unwrap_or(view);
    let [offset, length] = ["byteOffset", "byteLength"].map(|key| stored[key].as_u64().unwrap_or(0) as usize);
    let bytes = &mut file.binary[offset..offset + length];
    let mut damaged = edited(bytes, edits);
    damaged.resize(length, 0);
    bytes.copy_from_slice(&damaged);
    survive(&file, &file.glb());
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    #[ignore = "needs the files that RINPA_TEST_DATA names"]
    fn a_damaged_real_file(is_text: bool, changes in changes(), view: Index, edits in edits()) {
        damage_container(&REAL_FILE, is_text, &edits);
        damage_json(REAL_FILE.clone(), changes);
        damage_buffer_view(REAL_FILE.clone(), view, &edits);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn damaged_containers(file: Index, is_text: bool, edits in edits()) {
        damage_container(file.get(&FILES), is_text, &edits);
    }

    #[test]
    fn damaged_json(file: Index, changes in changes()) {
        damage_json(file.get(&FILES).clone(), changes);
    }

    #[test]
    fn damaged_buffer_views(file: Index, view: Index, edits in edits()) {
        damage_buffer_view(file.get(&FILES).clone(), view, &edits);
    }

    #[test]
    fn damaged_images(image: Index, edits in edits()) {
        let mut file = Fixture::triangle();
        file.texture(&edited(image.get::<Vec<u8>>(&IMAGES), &edits));
        survive(&file, &file.glb());
    }
}
