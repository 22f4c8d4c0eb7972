//! What is missing, ambiguous or damaged is named, and nothing panics.

use rinpa_core::bloom::BloomRequest;
use rinpa_core::math::random::hash;
use serde_json::{Value, json};

use crate::blooms::exports::*;
use crate::blooms::flower::{SMALL, assert_whole};

#[track_caller]
fn assert_refused(folder: Folder, name: &str, words: &str) {
    let message = folder.read(&BloomRequest::new(name)).err().map(|error| error.to_string());
    assert!(message.as_ref().is_some_and(|message| message.contains(words)), "{message:?}");
}

#[test]
fn a_missing_file_is_named() {
    assert_refused(openvat(false).without("a_vat.exr"), "a.glb", "no \"a_vat.exr\" or \"a_vat.png\"");
    assert_refused(
        openvat(false).without("a-remap_info.json"),
        "a.glb",
        "nothing in it moves, and there is no \"a-remap_info.json\"",
    );
    assert_refused(houdini(false).without("a_pos2.png"), "a_data.json", "a_pos2.png");
    assert_refused(
        houdini(true).without("a_mesh.glb"),
        "a_data.json",
        "not FBX, is missing: there is no \"a_mesh.glb\"",
    );
    assert_refused(still(true).without("é 1_pos.exr"), "a.glb", "é 1_pos.exr");
    assert_refused(openvat(false), "a_vat.exr", "a bloom is a .glb");
}

#[test]
fn an_ambiguous_bloom_lists_the_choices() {
    assert_refused(
        openvat(false).with("a_meta.json", "{}"),
        "a.glb",
        "both \"a-remap_info.json\" and \"a_meta.json\"",
    );
    let clips = |info: &mut Value| info["animations"] = json!({"Open": {}, "Wilt": {}});
    assert_refused(
        openvat(false).edited("a-remap_info.json", clips),
        "a.glb",
        "set `clip` to one of: Open, Wilt",
    );
    let mut twice = opening(SMALL, 2);
    twice.push("animations", twice.json["animations"][0].clone());
    assert_refused(alone(twice.set("animations/1/name", json!("wilt"))), "a.glb", "one of: move, wilt");
    assert_refused(
        alone(opening(SMALL, 3).set("animations", json!([]))),
        "a.glb",
        "2 morph targets, and no clip",
    );
}

#[test]
fn wrong_settings_and_files_that_do_not_go_together_are_named() {
    let houdini_with =
        |key: &str, value: Value| houdini(true).edited("a_data.json", |data| data[0][key] = value);
    assert_refused(houdini_with("VAT Type", json!("Fluid")), "a_mesh.glb", "soft body");
    assert_refused(houdini_with("Axis System", json!("Left-Handed Z-Up")), "a_mesh.glb", "right-handed Y-up");
    assert_refused(houdini_with("Frame Count", json!(500)), "a_mesh.glb", "too few rows for 500 frames");
    assert_refused(houdini_with("Frame Count", json!(1)), "a_mesh.glb", "at least 2");
    let bare = mesh(SMALL, |vertex| SMALL.position(vertex, 0.0)).glb();
    assert_refused(houdini(true).with("a_mesh.glb", bare), "a_mesh.glb", "no second UV set");
    let longer = |info: &mut Value| info["os-remap"]["Frames"] = json!(4e9);
    assert_refused(
        openvat(false).edited("a-remap_info.json", longer),
        "a.glb",
        "\"a_vat.exr\" has 48x128 pixels",
    );
    assert_refused(
        still(true).edited("a_meta.json", |meta| meta["textureHeight"] = json!(7)),
        "a.glb",
        "JSON says 87x7",
    );
    assert_refused(
        still(true).with("a_meta.json", "{\"frameCount\": 3}"),
        "a.glb",
        "in \"a_meta.json\", in its JSON, missing field `padding`",
    );
    assert_refused(still(true).with("a_meta.json", "[1]"), "a_meta.json", "not of a layout");
    assert_refused(alone(&morphing(SMALL, 2, |_, _| glam::Vec3::ZERO)), "a.glb", "no surface");
    assert_refused(
        alone(&morphing(SMALL, 2, |_, at| glam::Vec3::ONE / (at - 1.0))),
        "a.glb",
        "NaN, infinite or too large",
    );
}

#[test]
fn claims_past_a_limit_are_refused() {
    let mut file = opening(SMALL, 2);
    let indices = file.json["meshes"][0]["primitives"][0]["indices"].clone();
    file.set(&format!("accessors/{indices}/count"), json!(3 * 200_001));
    assert_refused(alone(&file), "a.glb", "200001 triangles in a bloom, and the limit is 200000");

    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 8192, 8192).write_header());
    assert_refused(openvat(true).with("a_vat.png", png), "a.glb", "67108864 pixels in a bloom's texture");
    let mut exr = Picture::new(1, 1).exr();
    let window = exr.windows(17).position(|name| name == b"dataWindow\0box2i\0").unwrap() + 21;
    exr[window + 8..window + 16].copy_from_slice(&[8191i32.to_le_bytes(); 2].concat());
    assert_refused(openvat(false).with("a_vat.exr", exr), "a.glb", "67108864 pixels in a bloom's texture");
}

/// Changes a few bytes or one number, or cuts the file short.
fn mutate(bytes: &mut Vec<u8>, draw: &mut impl FnMut(usize) -> usize) {
    const NUMBERS: [&str; 7] = ["0", "1", "-1", "0.5", "1e30", "4294967296", "null"];
    let is_text = bytes.is_ascii();
    // Headers and JSON come first, and matter most.
    let reach = bytes.len().min([300, 1500, usize::MAX][draw(3)]);
    match draw(8) {
        0 => bytes.truncate(draw(reach)),
        1..5 => {
            let digits: Vec<_> = (0..reach).filter(|&at| bytes[at].is_ascii_digit()).collect();
            let Some(&at) = digits.get(draw(digits.len().max(1))) else { return };
            let length = bytes[at..].iter().take_while(|byte| b"0123456789.".contains(byte)).count();
            match is_text {
                true => drop(bytes.splice(at..at + length, NUMBERS[draw(NUMBERS.len())].bytes())),
                false => bytes[at] = b'0' + draw(10) as u8,
            }
        }
        _ => (0..=draw(4)).for_each(|_| bytes[draw(reach)] = [0, 0x7f, 0xff, draw(256) as u8][draw(4)]),
    }
}

/// `RINPA_FUZZ_ROUNDS` makes it longer.
#[test]
fn mutated_files_give_a_whole_bloom_or_an_error() {
    let rounds = std::env::var("RINPA_FUZZ_ROUNDS").map_or(700, |rounds| rounds.parse().unwrap());
    let mut folders = all_layouts().to_vec();
    folders.push((alone(&opening(SMALL, 3)), ["a.glb"; 2]));
    let mut accepted = 0;
    for round in 0..rounds {
        let mut state = hash(round);
        let mut draw = |below: usize| {
            state = hash(state.wrapping_add(1));
            state as usize % below
        };
        let (mut folder, names) = folders[draw(folders.len())].clone();
        let victim = draw(folder.0.len());
        mutate(folder.0.values_mut().nth(victim).unwrap(), &mut draw);
        println!("round {round}");
        if let Ok(loaded) = folder.read(&BloomRequest::new(names[draw(2)])) {
            assert_whole(&loaded.bloom);
            accepted += 1;
        }
    }
    assert!((rounds / 20..rounds * 19 / 20).contains(&accepted), "{accepted} were accepted");
}
