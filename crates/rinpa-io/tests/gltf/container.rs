use rinpa_io::{ModelError, Pose, read_gltf};
use serde_json::json;

use crate::gltf::fixture::*;

#[test]
fn glb_and_json_with_data_uris_agree() {
    let file = Fixture::triangle();
    assert_corners(&file.model(), &TRIANGLE);
    let escaped: String = file.binary.iter().map(|byte| format!("%{byte:02x}")).collect();
    let base64 = file.gltf(&data_uri(&file.binary));
    let with_mark = ["\u{feff}\n".as_bytes(), &base64].concat();
    for bytes in [base64, with_mark, file.gltf(&format!("data:,{escaped}"))] {
        assert_eq!(read(&bytes, &Pose::default()).unwrap().model, file.model());
    }
}

#[test]
fn side_files_are_asked_for_once_by_their_decoded_names() {
    let mut file = Fixture::triangle();
    file.texture(&png()).set("images", json!([{"uri": "../a b.png"}, {"uri": "unused.png"}]));
    let mut asked = Vec::new();
    let loaded = read_gltf(&file.gltf("data/caf%C3%A9%20x+y.bin"), &Pose::default(), &mut |path| {
        asked.push(path.to_owned());
        Ok(if path.ends_with(".png") { png() } else { file.binary.clone() })
    });
    asked.sort();
    assert_eq!(asked, ["../a b.png", "data/café x+y.bin"]);
    assert_eq!(loaded.unwrap().model.images, [picture()]);
}

#[test]
fn schemes_and_absolute_paths_never_reach_the_caller() {
    for uri in [
        "https://example.invalid/a.bin",
        "file:///a.bin",
        "file%3A///a.bin",
        "/a.bin",
        "%2Fa.bin",
        "C:\\a.bin",
    ] {
        let result = read_gltf(&Fixture::triangle().gltf(uri), &Pose::default(), &mut |path| {
            panic!("asked for {path}")
        });
        assert!(matches!(result, Err(ModelError::ForeignUri(_))), "{uri}");
    }
}

#[test]
fn unusual_but_legal_json_is_read() {
    let mut file = Fixture::triangle();
    file.set("scenes", json!([{"nodes": [0]}, {}]))
        .set("meshes/0/extras", json!("any value"))
        .set("extensionsUsed", json!(["ACME_unknown"]))
        .set(
            "extensionsRequired",
            json!(["KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_basisu"]),
        )
        .primitive("attributes/_CUSTOM", json!(0));
    assert_corners(&file.model(), &TRIANGLE);
}
