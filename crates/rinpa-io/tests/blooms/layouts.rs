//! However a flower was exported, it comes back as it was made.

use glam::{Quat, Vec3};
use rinpa_core::bloom::{Bloom, BloomRequest, FRAMES};
use rinpa_core::scene::Axis;
use serde_json::json;

use crate::blooms::exports::*;
use crate::blooms::flower::{Flower, SMALL, petal_count};
use crate::gltf::fixture::F32;

#[track_caller]
fn assert_is_small_flower(bloom: &Bloom, normal: fn(Flower, u32, f32) -> Vec3) {
    let [position, normal] = SMALL.errors(bloom, normal);
    assert!(position < 1e-3 && normal < 0.03, "off by {position}, and its normals by {normal}");
    assert_eq!(petal_count(&bloom.levels[0]), 5);
}

#[test]
fn every_layout_gives_the_flower_by_its_mesh_or_its_json() {
    for (folder, [mesh, json]) in all_layouts() {
        println!("{:?}", folder.0.keys());
        let bloom = folder.bloom(mesh);
        assert_is_small_flower(&bloom, Flower::normal);
        assert!(bloom == folder.bloom(json));
    }
}

#[test]
fn normals_come_from_the_shape_if_the_files_have_none_or_wrong_ones() {
    assert_is_small_flower(&openvat(false).without("a_vnrm.exr").bloom("a.glb"), Flower::flat_normal);
    assert_is_small_flower(&houdini(true).without("a_rot.exr").bloom("a_mesh.glb"), Flower::flat_normal);
    let wrong = openvat(false)
        .with("a_vnrm.exr", Picture::new(48, 128).exr())
        .read(&BloomRequest::new("a.glb"))
        .unwrap();
    assert!(wrong.warnings[0].contains("normals do not fit"));
    assert_is_small_flower(&wrong.bloom, Flower::flat_normal);
}

#[test]
fn files_as_people_save_them_give_the_same_bloom() {
    for (folder, [mesh, json]) in all_layouts() {
        let clean = folder.bloom(mesh);
        let pretty = format!("{:#}", serde_json::from_slice::<serde_json::Value>(&folder.0[json]).unwrap());
        let windows = format!("\u{feff}{}", pretty.replace('\n', "\r\n").replace(": 27", ": 27.0"));
        assert!(folder.clone().with(json, windows).bloom(json) == clean);
        let shouted = |name: &str| {
            name.rsplit_once('.').map(|(stem, suffix)| format!("{stem}.{}", suffix.to_uppercase())).unwrap()
        };
        let upper = Folder(folder.0.iter().map(|(name, bytes)| (shouted(name), bytes.clone())).collect());
        assert!(
            upper.bloom(&shouted(mesh)) == clean && upper.bloom(&shouted(json)) == clean,
            "{:?}",
            upper.0.keys()
        );
    }
}

#[test]
fn houdini_files_are_found_in_its_own_folders() {
    let flat = houdini(true);
    let moved = |(name, bytes): (&String, &Vec<u8>)| match name.rsplit('.').next() {
        Some("exr") => (format!("../tex/{name}"), bytes.clone()),
        Some("json") => (format!("../data/{name}"), bytes.clone()),
        _ => (name.clone(), bytes.clone()),
    };
    assert!(Folder(flat.0.iter().map(moved).collect()).bloom("a_mesh.glb") == flat.bloom("a_mesh.glb"));
}

#[test]
fn houdini_colours_are_those_of_the_open_flower() {
    let bloom = houdini(false).bloom("a_mesh.glb");
    assert!(
        bloom.levels[0]
            .modelled
            .iter()
            .all(|vertex| vertex.color.unwrap().abs_diff_eq(Vec3::new(1.0, 0.2, 0.4), 1e-3))
    );
}

#[test]
fn still_marks_are_not_colours_and_what_is_not_a_petal_is_a_sepal() {
    let bloom = still(true).bloom("a.glb");
    let level = &bloom.levels[0];
    assert!(level.modelled.iter().all(|vertex| vertex.color.is_none()));
    for (vertex, [at, _]) in
        level.vertices.iter().zip(&level.frames[FRAMES - 1]).filter(|(vertex, _)| vertex.uv.y > 0.9)
    {
        assert_eq!(vertex.is_sepal, at.x > 0.6, "{at}");
    }
}

#[test]
fn an_openvat_clip_is_chosen_by_name_or_index() {
    let whole = openvat(false);
    let half = whole.bloom_with("a.glb", |request| request.span = Some([0.5, 1.0]));
    for first in [0, 1] {
        let clip = |start: u32, end: u32| json!({"startFrame": first + start, "endFrame": first + end, "looping": false});
        let folder = whole.clone().edited("a-remap_info.json", |info| {
            info["animations"] = json!({"Swell": clip(0, 12), "Open": clip(13, 26)})
        });
        for name in ["Open", "1"] {
            let chosen = folder.bloom_with("a.glb", |request| request.clip = Some(name.into()));
            let pairs = chosen.levels[0].frames.iter().flatten().zip(half.levels[0].frames.iter().flatten());
            assert!(pairs.into_iter().all(|(a, b)| a[0].distance(b[0]) < 1e-4));
        }
    }
}

#[test]
fn a_morph_gives_the_flower_wherever_it_stands_and_however_it_faces() {
    assert_is_small_flower(&alone(&opening(SMALL, FRAMES)).bloom("a.glb"), Flower::flat_normal);
    let mut rising = morphing(SMALL, FRAMES, |vertex, at| {
        SMALL.position(vertex, at) + Vec3::new(at - 1.0, 3.0 * at - 3.0, 0.0)
    });
    rising
        .set("nodes/0/scale", json!([40, 40, 40]))
        .set("nodes/0/rotation", json!(Quat::from_rotation_arc(Vec3::Y, Vec3::Z)));
    assert_is_small_flower(
        &alone(&rising).bloom_with("a.glb", |request| request.up = Axis::Z),
        Flower::flat_normal,
    );

    let near = alone(&opening(SMALL, 2)).bloom("a.glb");
    let far = alone(opening(SMALL, 2).set("nodes/0/translation", json!([7, 3, -5]))).bloom("a.glb");
    let pairs = near.levels[0].frames[0].iter().zip(&far.levels[0].frames[0]);
    assert!(pairs.into_iter().all(|(a, b)| a[0].distance(b[0]) < 1e-3));
}

#[test]
fn the_opening_is_found_in_an_animation_that_closes() {
    let closing = morphing(SMALL, FRAMES, |vertex, at| SMALL.position(vertex, 1.0 - at));
    assert_is_small_flower(&alone(&closing).bloom("a.glb"), Flower::flat_normal);
    let looping =
        morphing(SMALL, 2 * FRAMES - 1, |vertex, at| SMALL.position(vertex, 1.0 - (2.0 * at - 1.0).abs()));
    assert_is_small_flower(&alone(&looping).bloom("a.glb"), Flower::flat_normal);
    let reopening =
        morphing(SMALL, 2 * FRAMES - 1, |vertex, at| SMALL.position(vertex, (2.0 * at - 1.0).abs()));
    assert_is_small_flower(&alone(&reopening).bloom("a.glb"), Flower::flat_normal);
    let as_told = alone(&closing).bloom_with("a.glb", |request| request.span = Some([0.0, 1.0]));
    assert!(SMALL.errors(&as_told, Flower::flat_normal)[0] > 0.5);
}

#[test]
fn a_lone_morph_target_needs_no_clip() {
    let animated = opening(SMALL, 2);
    let [with, without] =
        [&animated, animated.clone().set("animations", json!([]))].map(|file| alone(file).bloom("a.glb"));
    let pairs = with.levels[0].frames.iter().flatten().zip(without.levels[0].frames.iter().flatten());
    assert!(pairs.into_iter().all(|(a, b)| a[0].distance(b[0]) < 1e-4));
}

#[test]
fn clips_that_move_different_things_play_together() {
    let mut file = opening(SMALL, FRAMES);
    let (input, output) = (file.accessor(F32, &[[2.0], [15.0]]), file.accessor(F32, &[[0.5; 3], [1.0; 3]]));
    let channel = json!({"sampler": 0, "target": {"node": 0, "path": "scale"}});
    file.push(
        "animations",
        json!({"name": "swell", "channels": [channel], "samplers": [{"input": input, "output": output}]}),
    );
    let height = |bloom: &Bloom| bloom.levels[0].frames[0].iter().map(|[at, _]| at.y).fold(0.0, f32::max);
    let [both, one] = [None, Some("move".into())]
        .map(|clip| alone(&file).bloom_with("a.glb", |request| request.clip = clip));
    assert_is_small_flower(&one, Flower::flat_normal);
    assert!((height(&both) / height(&one) - 0.5).abs() < 1e-3);
}

#[test]
fn a_bloom_can_be_sent_as_bytes() {
    let bloom = houdini(false).bloom("a_data.json");
    assert!(postcard::from_bytes::<Bloom>(&postcard::to_stdvec(&bloom).unwrap()).unwrap() == bloom);
}
