//! The pond's outline, and how the rest of the garden gives way to it.

use glam::DVec2;
use rinpa_core::pond::stones::{self, INTRUSION};

use super::*;

#[test]
fn the_field_is_the_distance_from_the_shore() {
    let world = world(&["pond.size=[6, 6]", "pond.irregularity=0"]);
    for step in 0..200 {
        let place = Vec2::from_angle(step as f32) * (0.3 + step as f32 * 0.016);
        assert!((pond(&world).shore.inside(place) - (3.0 - place.length())).abs() < 0.005, "{place}");
    }
}

#[test]
fn the_preset_shows_only_water_in_a_picture_of_any_shape() {
    for seed in 1..30 {
        let world = world(&[&format!("seed={seed}")]);
        let camera = world.camera_at(0.0);
        for picture in [0.01, 0.3, 0.56, 0.8, 1.0, 1.3, 1.78, 3.5, 100.0].map(|aspect| Vec2::new(aspect, 1.0))
        {
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let ray = camera.ray(corner * picture, picture);
                let place = ray.xz() * (camera.eye.y as f32 / -ray.y);
                assert!(pond(&world).shore.inside(place) > INTRUSION, "seed {seed}, {picture}");
            }
        }
    }
}

#[test]
fn stones_line_their_share_of_the_shore() {
    let lined = |share: &str| {
        let world = world(&[share]);
        let pond = pond(&world);
        let mesh = stones::mesh(&pond.stones);
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_normalized()));
        assert!(
            mesh.vertices.iter().all(|vertex| pond.shore.inside(vertex.position.xz()) < INTRUSION + 0.06)
        );
        let is_lined = |corner: &&Vec2| {
            pond.stones.iter().any(|stone| stone.place.distance(**corner) < 1.2 * stone.radii.x)
        };
        pond.shore.outline.iter().filter(is_lined).count() as f32 / pond.shore.outline.len() as f32
    };
    let shares = ["pond.stones=0", "pond.stones=0.5", "pond.stones=1"].map(lined);
    assert!(matches!(shares, [0.0, 0.35..0.65, 0.9..=1.0]), "{shares:?}");
}

#[test]
fn hills_flowers_grass_and_trees_give_way_to_the_water() {
    let world = world(&[
        "pond.position=[3, 1]",
        "pond.stones=0",
        "ground.relief=3",
        "flowers={ count = 200, anchors = [{ position = [1, 1], radius = [2, 2] }] }",
        "props=[{ model = 'shrub', count = 40, scatter = [1, 8] }]",
    ]);
    let (ground, flowers) = (&world.layers.ground, world.layers.flowers.as_ref().unwrap());
    for corner in &pond(&world).shore.outline {
        let at = |out: f32| (corner * out).as_dvec2() + DVec2::new(3.0, 1.0);
        assert_eq!((ground.height(at(1.1)), ground.room(at(0.98))), (0.0, 0.0));
        assert!(ground.room(at(1.4)) > 0.6);
    }
    assert!((0..20).any(|step| ground.height(DVec2::splat(f64::from(step) * 7.0)).abs() > 0.5));
    let roots = flowers
        .bed
        .plants
        .iter()
        .flat_map(|plant| &plant.sites)
        .map(|stem| flowers.bed.center + stem.root.xz().as_dvec2());
    let trunks = crate::plant::feet(&world, rinpa_core::plant::Listing::Prop(0));
    assert!(flowers.bed.plants.len() > 100 && trunks.len() > 20);
    assert!(roots.chain(trunks.iter().map(|foot| foot.xz())).all(|place| ground.ashore(place) > 0.0));
}
