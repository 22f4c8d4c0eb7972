//! Pictures of the flower field.

use super::rig::{Sabotage, rigs, world};
use crate::Frame;
use crate::renderer::Culling;

const SIZE: [u32; 2] = [200, 120];

const SCENE: &str = r##"
    camera = { position = [0, 1.2, 2], target = [0, 0.4, 0], fov = 35 }
    sun.shadow_map = 256
    wind = { mode = "noise", strength = 0.6 }
    look = { background = "#406080", mist = 0, antialias = true, weave.enabled = false }
    [flowers]
    count = 40
    scale = 1
    sway = 0.3
    height = [0.3, 0.8]
    head_size = [0.2, 0.3]
    life = { delay = [0.2, 0.4], grow = [1.5, 2], keep = [2, 3], die = [1.5, 2], stagger = 1 }
    shed = { rise = 1, spread = 0.4, stagger = 0.5 }
    species = [{ base = "rose" }, { base = "plumeria" }]
    anchors = [{ radius = [1, 0.6] }]
"##;

#[test]
fn a_picture_of_flowers_is_opaque() {
    const COVERAGE_KEPT: Sabotage = Some(("finished(pixel), 1.0", "drawn(pixel)"));
    let world = world(SCENE, &[]);
    for rig in rigs().iter() {
        let see_through =
            |sabotage| rig.picture(&world, 1.0, SIZE, sabotage).count(|[.., alpha]| alpha < 255);
        assert_eq!(see_through(None), 0, "{}", rig.name);
        assert!(see_through(COVERAGE_KEPT) > 50, "{}", rig.name);
    }
}

#[test]
fn every_rig_draws_the_same_flowers() {
    let rigs = rigs();
    for setting in
        ["look.antialias=false", "meadow={ blades = 4000, size = 8, cell_size = 2, height = [0.1, 0.2] }"]
    {
        let world = world(SCENE, &[setting]);
        let compute = rigs[0].picture(&world, 1.0, SIZE, None);
        for rig in &rigs[1..] {
            let mut canvas = rig.canvas(&world, None);
            let [now, later] = [1.0, 1.5]
                .map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)).mean_difference(&compute));
            assert!(now < 1.0 && later > 5.0, "{} {setting}: {now}, {later}", rig.name);
        }
    }
}

#[test]
fn culled_and_unculled_flowers_are_equal() {
    const OUT_OF_BOUNDS: Sabotage = Some(("bed.center + root", "bed.center - root"));
    let wide = [
        "flowers.count=250",
        "flowers.anchors=[{ radius = [9, 2] }]",
        "sun.shadows=false",
        "wind.strength=1.5",
    ];
    let world = world(SCENE, &wide);
    for rig in rigs().iter() {
        let lost = |sabotage, xs: &[f64]| -> usize {
            let (mut culling, mut whole) = (rig.canvas(&world, sabotage), rig.canvas(&world, sabotage));
            whole.renderer.culling = Culling::Off;
            let lost_at = |&x: &f64| {
                let mut frame = Frame::new(&world, 2.0 + x, SIZE);
                frame.camera.eye.x = x;
                frame.camera.target.x = x;
                rig.draw(&mut culling, &frame).pixels_off_by(&rig.draw(&mut whole, &frame), 1)
            };
            xs.iter().map(lost_at).sum()
        };
        assert_eq!(lost(None, &[-7.0, -3.0, 0.0, 4.0, 8.0]), 0, "{}", rig.name);
        assert!(lost(OUT_OF_BOUNDS, &[-5.0, 5.0]) > 100, "{}", rig.name);
    }
}

#[test]
fn far_flowers_share_their_draws_however_many_plants_or_species() {
    let afar = "camera={ position = [0, 30, 30], target = [0, 0, 0] }";
    let worlds =
        ["flowers.count=150", "flowers.count=10000", "flowers.species=[{ petals = 5 }]"].map(|setting| {
            world(SCENE, &[afar, "flowers.anchors=[{ radius = [12, 12] }]", "flowers.leaves=0", setting])
        });
    assert_eq!(worlds[1].layers.flowers.as_ref().unwrap().bed.plants.len(), 10_000);
    for rig in rigs().iter() {
        let [few, many, one_species] = worlds.each_ref().map(|world| {
            let mut canvas = rig.canvas(world, None);
            rig.draw(&mut canvas, &Frame::new(world, 0.0, [32, 32]));
            canvas.stats().draws
        });
        assert!(few == many && one_species == few, "{}: {few}, {many}, {one_species}", rig.name);
    }
}

#[test]
fn flowers_with_a_period_come_round() {
    for rig in rigs().iter() {
        let changes = |period: &str| {
            let world = world(SCENE, &[period]);
            let mut canvas = rig.canvas(&world, None);
            let [first, others @ ..] =
                [0.0, 19.0, 18.9999, 9.0].map(|time| rig.draw(&mut canvas, &Frame::new(&world, time, SIZE)));
            others.map(|other| other.mean_difference(&first))
        };
        let [round, at_the_seam, halfway] = changes("period=19");
        assert!(
            round < 0.05 && at_the_seam < 0.3 && halfway > 5.0,
            "{}: {round}, {at_the_seam}, {halfway}",
            rig.name
        );
        assert!(changes("period=0")[0] > 5.0);
    }
}

#[test]
fn growth_starts_bare_and_scrubs_in_any_order() {
    let (bare, world) = (world(SCENE, &["flowers.enabled=false"]), world(SCENE, &[]));
    for rig in rigs().iter() {
        let (bare, mut canvas) = (rig.picture(&bare, 1.0, SIZE, None), rig.canvas(&world, None));
        let mut at = |step: usize| {
            rig.draw(&mut canvas, &Frame { growth: step as f32 / 3.0, ..Frame::new(&world, 1.0, SIZE) })
        };
        let rising = [0, 1, 2, 3].map(&mut at);
        let covered = rising.each_ref().map(|picture| picture.pixels_off_by(&bare, 1));
        assert!(covered[0] == 0 && covered.is_sorted_by(|a, b| a < b), "{}: {covered:?}", rig.name);
        for step in [1, 3, 0, 2, 1] {
            assert!(at(step) == rising[step], "{} at {step}", rig.name);
        }
    }
}
