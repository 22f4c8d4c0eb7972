use glam::{DVec2, Vec3Swizzles};
use rinpa_core::plant::Listing;

use super::*;
use crate::plant::feet;

const STREAM: &str = "streams = [{ path = [[100, -10], [100, 10]], widths = [2] }]\n";

#[test]
fn a_stream_is_as_wide_as_asked_and_its_swirls_keep_to_it() {
    let world = grow(STREAM, &[], [1.0; 3]);
    let (ground, scenery) = (&world.layers.ground, world.layers.ground.scenery.as_ref().unwrap());
    for z in -9..10 {
        let ashore = |x: f64| ground.ashore(DVec2::new(x, z.into()));
        assert!(ashore(99.25) < 0.0 && ashore(100.75) < 0.0 && ashore(98.7) > 0.0 && ashore(101.3) > 0.0);
    }
    assert!(scenery.swirls.vertices.len() > 1000);
    assert!(scenery.swirls.vertices.iter().all(|vertex| scenery.in_water(vertex.position.xz()) > 0.0));
}

#[test]
fn scattered_plants_keep_out_of_a_stream_and_stand_on_a_mound() {
    let more = "mounds = [{ position = [104, 0], radius = [2, 2], height = 1 }]
        props = [{ model = 'dandelion', position = [102, 0], scatter = [0, 4], count = 150 }]";
    let world = grow(&[STREAM, more].concat(), &[], [1.0; 3]);
    let plants = feet(&world, Listing::Prop(0));
    assert!(plants.iter().all(|foot| (foot.x - 100.0).abs() > 0.75));
    assert!(plants.iter().any(|foot| foot.x < 99.0) && plants.iter().any(|foot| foot.y > 0.7));
    assert!(plants.iter().all(|foot| (foot.y as f32 - world.ground_height(foot.xz())).abs() < 1e-3));
    assert!((world.ground_height(DVec2::new(104.0, 0.0)) - 1.0).abs() < 1e-4);
    assert_eq!(world.ground_height(DVec2::new(107.0, 0.0)), 0.0);
}

#[test]
fn the_smallest_and_the_largest_scenery_is_finite() {
    for scene in [
        "streams = [{ path = [[0, 0], [0.01, 0]], widths = [500] }]",
        "streams = [{ path = [[0, 0], [2000, 0], [0, 0], [0, 0]], widths = [0, 0.0001] }]",
        "mounds = [{ radius = [0.001, 2000], height = 500 }, { radius = [2000, 2000], height = 0 }]",
        "rocks = [{ size = [0.001, 500] }, { size = [500, 0.001] }]",
    ] {
        let world = grow(scene, &[], [1.0; 3]);
        let scenery = world.layers.ground.scenery.as_ref().unwrap();
        assert!(
            scenery.bounds().extent().is_finite() && world.ground_height(DVec2::ZERO).is_finite(),
            "{scene}"
        );
        assert!(scenery.swirls.vertices.iter().all(|vertex| vertex.position.is_finite()), "{scene}");
    }
}

#[test]
fn koi_do_not_swim_under_the_mound_of_the_host() {
    for seed in 1..=16 {
        let world = grow(COMPOSED, &[&format!("seed={seed}"), "composition.mounds=1"], [1.0, 0.5, 0.6]);
        let (ground, scenery) = (&world.layers.ground, world.layers.ground.scenery.as_ref().unwrap());
        let shore = ground.shore.as_ref().unwrap();
        let points = (0..100 * 100).map(|at| DVec2::new((at % 100).into(), (at / 100).into()) * 0.2 - 10.0);
        let wet: Vec<_> = points.filter(|&point| shore.inside(shore.local(point)) > 0.0).collect();
        let hidden = wet.iter().filter(|&&point| scenery.mounds[0].covers(scenery.local(point))).count();
        assert!(wet.len() > 20 && 5 * hidden < wet.len(), "seed {seed}: {hidden} of {}", wet.len());
    }
}
