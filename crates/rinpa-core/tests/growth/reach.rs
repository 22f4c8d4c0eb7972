//! Vines get to each host that should have them, or say why not.

use glam::Vec3;
use rinpa_core::Asset;
use rinpa_core::scene::Scene;

use super::shapes::{block, loose, sides};
use super::vines::{all_trees, centreline, overgrown};
use super::world;

#[test]
fn a_host_on_a_bare_plinth_gets_a_stem_past_it() {
    let scene = "host = { model = 'plinth.glb', weight = 0 }\nhosts = [{ model = 'bust.glb', attached = true }]\nvines.plant = 'tendril'";
    let mut boxes =
        [block([-1.0, 0.0, -1.0], [1.0, 0.5, 1.0]), block([-0.4, 0.5, -0.4], [0.4, 1.9, 0.4])].into_iter();
    let read = |_: &_| Ok::<_, ()>(Asset::Model(loose(&sides(boxes.next().unwrap()))));
    let world = rinpa_core::grow(Scene::from_toml(scene).unwrap(), read).unwrap();
    assert!(world.layers.vines.as_ref().unwrap().count() > 50 && world.layers.warnings().is_empty());
    let is_on_plinth = |point: Vec3| point.y < 0.51 && point.x.abs().max(point.z.abs()) < 1.01;
    assert!(!centreline(all_trees(&world)).into_iter().any(|(point, _)| is_on_plinth(point)));
}

#[test]
fn growing_none_is_never_silent() {
    let cube = loose(&sides(block([0.0; 3], [1.0; 3])));
    for (more, cause) in [
        ("host.sink = 3", "above the ground"),
        ("vines.climb = 0", "keep all of it bare"),
        ("vines.coverage = 0.001", "too small"),
        ("vines.bare = [{ center = [0, -49.6, 0], radius = 50 }]", "no way to it"),
    ] {
        let warnings = overgrown(&cube, more).layers.warnings();
        assert!(
            matches!(&warnings[..], [only] if only.contains("no vines grew on m.glb") && only.contains(cause)),
            "{warnings:?}"
        );
    }
    assert!(world("[vines]").layers.warnings()[0].contains("no `[host]`"));
    for meant in ["host.weight = 0", "vines.coverage = 0", "vines.count = 0", "host.enabled = false"] {
        assert_eq!(overgrown(&cube, meant).layers.warnings(), [""; 0], "{meant}");
    }
}
