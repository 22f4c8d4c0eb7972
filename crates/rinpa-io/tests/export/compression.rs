//! Compressed exports, unpacked by Rinpa's own reader.

use meshoptimizer_rs::{Workspace, codec};
use serde_json::json;

use crate::export::file::{File, GARDEN, grow, read};

const EXTENSION: &str = "EXT_meshopt_compression";

fn plain_and_compressed() -> [File; 2] {
    let world = grow(GARDEN);
    [false, true].map(|compress| File::of(&world, |options| options.compress = compress))
}

#[test]
fn a_compressed_garden_is_the_same_garden_in_a_third_of_the_bytes() {
    let [plain, compressed] = plain_and_compressed();
    assert!(3 * compressed.bytes.len() < plain.bytes.len());
    let [plain, compressed] = [plain, compressed].map(|file| read("garden.glb", &file.bytes));
    assert_eq!(plain.meshes.len(), compressed.meshes.len());
    let mut compared = 0;
    for (one, other) in plain.meshes.iter().zip(&compressed.meshes) {
        // Rounding may close up a sliver, which the reader then leaves out.
        assert!(
            one.triangles.len().abs_diff(other.triangles.len()) <= one.triangles.len() / 4,
            "{}",
            one.name
        );
        if one.positions.len() != other.positions.len() {
            continue;
        }
        compared += 1;
        for index in 0..one.positions.len() {
            let [a, b] = [(&plain, one), (&compressed, other)]
                .map(|(model, mesh)| model.origin + mesh.positions[index].as_dvec3());
            assert!(a.distance(b) < 0.005, "{}: {a} {b}", one.name);
            assert!(one.normals[index].dot(other.normals[index]) > 0.999, "{}", one.name);
        }
        assert!(one.colors.iter().zip(&other.colors).all(|(a, b)| a.abs_diff_eq(*b, 0.003)), "{}", one.name);
        assert!(one.uvs.iter().zip(&other.uvs).all(|(a, b)| a.abs_diff_eq(*b, 1e-4)), "{}", one.name);
    }
    assert!(2 * compared > plain.meshes.len(), "{compared}");
}

#[test]
fn only_a_compressed_file_asks_anything_of_its_reader() {
    let [plain, compressed] = plain_and_compressed();
    assert!(plain.json["extensionsRequired"].is_null());
    assert_eq!(compressed.json["extensionsRequired"], json!([EXTENSION, "KHR_mesh_quantization"]));
    let empty = File::of(&grow(""), |options| options.compress = true);
    assert!(empty.json["extensionsRequired"].is_null() && empty.json["buffers"].is_null());
}

#[test]
fn wind_and_growth_survive_in_the_codec_that_the_extension_allows() {
    let [plain, compressed] = plain_and_compressed();
    for (name, stride) in [("_WIND", 12), ("_GROWTH", 4)] {
        let [one, other] = [&plain, &compressed].map(|file| file.primitives("blades")[0].0);
        let accessor = compressed.accessor(&other["attributes"][name]);
        let view = &compressed.json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
        let (packed, count) =
            (compressed.stored(&view["extensions"][EXTENSION]), accessor["count"].as_u64().unwrap() as usize);
        assert_eq!(packed[0], 0xa0);
        let workspace = &mut Workspace::default();
        let mut bytes = codec::decode_vertex_buffer(count, stride, packed, workspace).unwrap();
        codec::decode_filter_exp(&mut bytes, count, stride, workspace).unwrap();
        let [exact, rounded] = [plain.attribute(one, name), &bytes]
            .map(|bytes| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        assert!(
            exact.len() == rounded.len() && exact.zip(rounded).all(|(a, b)| (a - b).abs() < 0.005),
            "{name}"
        );
    }
}
