//! A tree leans and reaches as it is told.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::plant::Pose;
use rinpa_core::{Asset, World};

use super::organs::{count_loose, section};
use super::{TREE, first, scene, world};

const HILLSIDE: &str = "ground.relief = 2\nprops = [{ model = 'a.toml', height = 4, position = [30, -20] }]";

/// With no rotation given and with several, each from another seed.
fn turned(keys: &str) -> impl Iterator<Item = World> {
    ["", "rotation = 0,", "rotation = 75,", "rotation = -200,"].into_iter().zip(1..).map(
        move |(rotation, seed)| {
            world(HILLSIDE, &[&format!("seed={seed}"), &format!("props.0={{ {rotation} {keys} }}")], TREE)
        },
    )
}

#[test]
fn the_crown_stands_where_it_leans_to() {
    for lean in [Vec2::new(1.5, 0.0), Vec2::new(-0.6, 1.2), Vec2::ZERO] {
        for world in turned(&format!("lean = {lean}")) {
            let (_, stem, specimen) = first(world.layers.planted.as_ref().unwrap());
            let (pose, leaves) = (Pose::still(stem, specimen), &specimen.leaves[0]);
            let crown = leaves.iter().map(|leaf| pose.position(&leaf.at)).sum::<Vec3>() / leaves.len() as f32;
            let found = (crown - stem.root).xz();
            assert!(found.distance(lean) < 0.2, "{found} for {lean}");
        }
    }
}

#[test]
fn a_leafy_bough_ends_where_it_reaches_to() {
    for (keys, offset) in [
        ("reach = [34, 2.5, -19]", Vec3::new(4.0, 2.5, 1.0)),
        ("reach = [29, 5, -23], lean = [1, 1]", Vec3::new(-1.0, 5.0, -3.0)),
        ("reach = [27, 0.5, -20], lean = [-2, 0]", Vec3::new(-3.0, 0.5, 0.0)),
    ] {
        for world in turned(keys) {
            let (anatomy, stem, specimen) = first(world.layers.planted.as_ref().unwrap());
            let pose = Pose { is_on_level_ground: false, ..Pose::still(stem, specimen) };
            let target = stem.root + offset;
            let miss =
                specimen.segments.iter().map(|segment| section(&pose, segment, 1.0).0.distance(target));
            let miss = miss.fold(f32::MAX, f32::min);
            assert!(miss < 0.01, "{keys}: {miss}");
            assert!(
                specimen.leaves[0].iter().any(|leaf| pose.position(&leaf.at).distance(target) < 1.0),
                "{keys}"
            );
            assert_eq!(stem.bounds(specimen, 0.0).distance_to(target), 0.0, "{keys}");
            assert_eq!(count_loose(anatomy, specimen, &pose, 1000), 0, "{keys}");
        }
    }
}

#[test]
fn a_reach_that_is_too_long_is_refused() {
    let read = |_: &_| Ok::<_, std::fmt::Error>(Asset::Text(TREE.into()));
    let message =
        rinpa_core::grow(scene(HILLSIDE, &["props.0.reach=[0, 2, 0]"]), read).unwrap_err().to_string();
    assert!(message.contains("`props.0.reach` is over 3 times"), "{message}");
}
