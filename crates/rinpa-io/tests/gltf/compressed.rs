//! Draco and meshopt.

use glam::Vec4;
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode};
use serde_json::json;

use crate::gltf::bad_input::assert_refused;
use crate::gltf::fixture::*;
use crate::gltf::packed::*;

const SQUARE: [[f64; 3]; 4] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [2.0, 3.0, 0.0]];

pub fn meshopt_triangle() -> Fixture {
    let packed = meshopt_vertices(&floats(TRIANGLE.as_flattened()), 12, 0);
    Fixture::triangle()
        .meshopt(MESHOPT[0], 0, &packed, json!({"mode": "ATTRIBUTES", "byteStride": 12}))
        .clone()
}

#[test]
fn meshopt_in_every_mode_and_version() {
    let indices = [0, 1, 2, 2, 1, 3];
    for (extension, version) in [(MESHOPT[0], 0), (MESHOPT[1], 0), (MESHOPT[1], 1)] {
        for (mode, component, stride) in [("TRIANGLES", U16, 2), ("TRIANGLES", U32, 4), ("INDICES", U16, 2)] {
            let mut file = Fixture::triangle();
            let positions = file.attribute("POSITION", F32, &[[9.0; 3]; 4]);
            let vertices = meshopt_vertices(&floats(SQUARE.as_flattened()), 12, version);
            file.indices(component, &[0; 6])
                .meshopt(extension, positions, &vertices, json!({"mode": "ATTRIBUTES", "byteStride": 12}))
                .meshopt(
                    extension,
                    2,
                    &meshopt_indices(&indices, mode),
                    json!({"mode": mode, "byteStride": stride}),
                );
            assert_corners(&file.model(), &indices.map(|index| SQUARE[index as usize]));
        }
    }
}

#[test]
fn meshopt_with_every_filter() {
    let workspace = &mut Workspace::default();
    let corners = [0.0, 0.0, 0.0, 1.5, 0.0, 0.0, 0.0, 0.25, 0.0];
    let positions = codec::encode_filter_exp(3, 12, 15, &corners, ExpMode::SharedVector, workspace);
    let normals = codec::encode_filter_oct(3, 8, 16, &[0.0, 0.6, -0.8, 0.0].repeat(3), workspace);
    let colors = codec::encode_filter_color(3, 8, 16, &[0.2, 0.4, 0.8, 1.0].repeat(3), workspace);
    let turns = codec::encode_filter_quat(2, 8, 16, &[0.0, 0.0, 1.0, 0.0].repeat(2), workspace);

    let mut file = Fixture::triangle();
    let accessors =
        [0, file.attribute("NORMAL", I16, &[[0.0; 3]; 3]), file.attribute("COLOR_0", U16, &[[0.0; 4]; 3]), 4];
    file.animate("rotation", "STEP", &[[0.0; 4]; 2]).set("accessors/4/componentType", json!(I16));
    let columns = [
        (positions, 12, "EXPONENTIAL"),
        (normals, 8, "OCTAHEDRAL"),
        (colors, 8, "COLOR"),
        (turns, 8, "QUATERNION"),
    ];
    for (accessor, (bytes, stride, filter)) in accessors.into_iter().zip(columns) {
        let how = json!({"mode": "ATTRIBUTES", "byteStride": stride, "filter": filter});
        file.meshopt(MESHOPT[1], accessor, &meshopt_vertices(&bytes.unwrap(), stride, 1), how)
            .set(&format!("accessors/{accessor}/normalized"), json!(accessor > 0));
    }
    let model = file.posed("move", 2.0).unwrap().model;
    assert_corners(&model, &[[0.0; 3], [-1.5, 0.0, 0.0], [0.0, -0.25, 0.0]]);
    let mesh = &model.meshes[0];
    assert!(mesh.normals[1].abs_diff_eq([0.0, -0.6, -0.8].into(), 1e-3), "{:?}", mesh.normals);
    assert!(mesh.colors[1].abs_diff_eq(Vec4::new(0.2, 0.4, 0.8, 1.0), 1e-3), "{:?}", mesh.colors);
}

#[test]
fn a_meshopt_fallback_file_need_not_be_there() {
    let mut file = meshopt_triangle();
    file.set("buffers/1/uri", json!("gone.fallback.bin")).set("extensionsRequired", json!([]));
    assert_corners(&file.model(), &TRIANGLE);
}

#[test]
fn faults_in_meshopt_are_named() {
    for (key, value, cause) in [
        ("count", json!(u32::MAX), "bytes of unpacked Draco and meshopt data, and the limit"),
        ("count", json!(80_000_000), "from so short a file"),
        ("count", json!(2_000_000), "meshopt data cannot be unpacked"),
        ("byteStride", json!(7), "meshopt data cannot be unpacked"),
        ("byteLength", json!(9), "meshopt data cannot be unpacked"),
        ("byteLength", json!(9000), "past the end"),
        ("buffer", json!(1), "buffer 1 has no data"),
        ("filter", json!("SEPIA"), "SEPIA"),
    ] {
        let path = format!("bufferViews/1/extensions/{}/{key}", MESHOPT[0]);
        assert_refused(&meshopt_triangle().set(&path, value).glb(), cause);
    }
}

#[cfg(not(feature = "draco"))]
#[test]
fn draco_is_named_when_it_is_not_built_in() {
    let mut file = Fixture::draco(&draco(3, &[[0, 1, 2]], &[draco_positions(&TRIANGLE)]));
    assert_refused(&file.glb(), DRACO);
    assert_refused(&file.set("extensionsRequired", json!([])).glb(), DRACO);
    assert_corners(
        &file.set("accessors/0/bufferView", json!(0)).set("accessors/1/bufferView", json!(2)).model(),
        &TRIANGLE,
    );
}

#[cfg(feature = "draco")]
mod with_draco {
    use serde_json::Value;

    use super::*;

    fn stream(points: &[[f64; 3]]) -> Vec<u8> {
        draco(points.len() as u32, &[[0, 1, 2]], &[draco_positions(points)])
    }

    #[test]
    fn attributes_are_found_by_id_and_mix_with_plain_ones() {
        let colors = DracoAttribute { id: 0, kind: DRACO_U8, width: 3, values: [255, 0, 51].repeat(3) };
        let normals = [0i32, 3, 4].repeat(3).into_iter().flat_map(i32::to_le_bytes).collect();
        let normals = DracoAttribute { id: 1, kind: DRACO_I32, width: 3, values: normals };
        let mut file =
            Fixture::draco(&draco(3, &[[0, 1, 2]], &[normals, draco_positions(&TRIANGLE), colors]));
        for (name, id, component) in [("COLOR_0", 0, U8), ("NORMAL", 1, F32)] {
            let accessor = json!({"count": 3, "type": "VEC3", "componentType": component, "normalized": component == U8});
            let accessor = file.push("accessors", accessor);
            file.primitive(&format!("attributes/{name}"), json!(accessor))
                .primitive(&format!("extensions/{DRACO}/attributes/{name}"), json!(id));
        }
        let offsets = file.accessor(F32, &[[0.0, 0.0, 2.0]; 3]);
        let model = file
            .primitive("targets", json!([{"POSITION": offsets}]))
            .set("meshes/0/weights", json!([0.5]))
            .model();
        assert_corners(&model, &shifted(0.0, 0.0, 1.0));
        assert_normals(&model, [0.0, 3.0, 4.0]);
        assert_eq!(model.meshes[0].colors, [Vec4::new(1.0, 0.0, 0.2, 1.0); 3]);
    }

    #[test]
    fn primitives_may_share_accessors_but_not_streams() {
        let mut file = Fixture::draco(&stream(&TRIANGLE));
        let first = file.json["meshes"][0]["primitives"][0].clone();
        let mut second = first.clone();
        second["extensions"][DRACO]["bufferView"] = json!(file.view(&stream(&shifted(5.0, 0.0, 0.0))));
        file.set("meshes/0/primitives", json!([first, second]));
        assert_corners(&file.model(), &[TRIANGLE, shifted(5.0, 0.0, 0.0)].concat());
    }

    #[test]
    fn the_stream_decides_counts_and_indices() {
        let square = draco(4, &[[0, 1, 2], [2, 1, 3]], &[draco_positions(&SQUARE)]);
        let expected = [0, 1, 2, 2, 1, 3].map(|index| SQUARE[index]);
        for corners in [6, 9] {
            assert_corners(
                &Fixture::draco(&square).set("accessors/1/count", json!(corners)).model(),
                &expected,
            );
        }
        let mut strip = Fixture::draco(&square);
        strip
            .set("accessors/0/count", json!(4))
            .primitive("mode", json!(5))
            .primitive("indices", Value::Null);
        assert_corners(&strip.model(), &expected);
    }

    #[test]
    fn faults_are_named() {
        let positions = [draco_positions(&TRIANGLE)];
        for (stream, cause) in [
            (stream(&TRIANGLE)[..30].to_vec(), "Draco data cannot be unpacked"),
            (stream(&[[f64::NAN; 3]; 3]), "NaN"),
            (draco(3, &[[0, 1, 3]], &positions), "Draco data cannot be unpacked"),
            (
                draco(3, &[[0, 1, 2]], &[DracoAttribute { id: 1, ..draco_positions(&TRIANGLE) }]),
                "nothing for accessor 0",
            ),
            (draco(3, &[[0, 1, 2]; 2], &positions), "more triangles or vertices than its accessors"),
            (draco(50_000_000, &[[0, 1, 2]], &positions), "more triangles or vertices than its accessors"),
        ] {
            assert_refused(&Fixture::draco(&stream).glb(), cause);
        }
        let mut file = Fixture::draco(&stream(&TRIANGLE));
        assert_refused(&file.set("accessors/0/count", json!(50_000_000)).glb(), "from so short a file");
        assert_refused(&file.set("accessors/0/count", json!(u32::MAX)).glb(), "bytes of unpacked Draco");
    }
}
