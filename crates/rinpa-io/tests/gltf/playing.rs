//! A clip that is played passes through the poses that the file is read in.

use serde_json::json;

use crate::gltf::fixture::*;
use crate::gltf::geometry::QUARTER_TURN;
use crate::gltf::posing::{add_morph_targets, skinned};

#[test]
fn skins_morphs_and_moving_nodes_play_as_they_are_posed() {
    let (mut node, mut skin, mut morph) = (Fixture::triangle(), skinned(), Fixture::triangle());
    node.animate("rotation", "LINEAR", &[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN]);
    skin.animate("translation", "LINEAR", &[[0.0; 3], [0.0, 0.0, 8.0]])
        .set("animations/0/channels/0/target/node", json!(2));
    add_morph_targets(&mut morph);
    morph.animate("weights", "LINEAR", &[[0.0], [2.0], [1.0], [4.0]]);
    for file in [node, skin, morph] {
        let posed = |time| file.posed("move", time).unwrap().model;
        assert!(corners(&posed(1.5)) != corners(&posed(2.5)));
        for time in [0.0, 1.5, 2.21, 3.0] {
            assert_plays_to(&posed(2.0), time, &posed(time));
        }
    }
}

#[test]
fn a_clip_past_a_limit_still_poses_and_says_why_it_cannot_play() {
    let mut file = Fixture::triangle();
    file.animate("translation", "LINEAR", &[[0.0; 3], [4.0, 0.0, 0.0]]);
    let times = file.accessor(F32, &[[0.0], [4000.0]]);
    let model = file.set("animations/0/samplers/0/input", json!(times)).posed("move", 1000.0).unwrap().model;
    assert_corners(&model, &shifted(1.0, 0.0, 0.0));
    let why = model.clip.unwrap().unwrap_err();
    assert!(why.contains("seconds in its clip") && why.contains("300"), "{why}");
}
