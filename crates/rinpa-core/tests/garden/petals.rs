use glam::Vec3Swizzles;
use rinpa_core::plant::Pose;
use rinpa_core::pond::Simulation;
use rinpa_core::pond::petals::Petal;

use super::*;

fn petals(world: &World, time: f64) -> Vec<Petal> {
    let mut found = Vec::new();
    world.layers.loose_petals(&world.wind, time, 1.0, |petal| found.push(petal));
    found
}

#[test]
fn a_petal_leaves_a_shedding_head_flies_downwind_and_rings_the_water_where_it_lands() {
    let one = "flowers = { count = 1, anchors = [{ position = [-2.4, 0], radius = [0.1, 0.1] }] }
        pond = { size = [4, 4], irregularity = 0, sink = 0.2, stones = 0 }\nwind = { direction = 0, strength = 0.4 }";
    let world = grow(one, &[], None);
    let bed = &world.layers.flowers.as_ref().unwrap().bed;
    let times = || (0..6000).map(|frame| f64::from(frame) / 60.0);
    let start = times()
        .skip_while(|&time| !petals(&world, time).is_empty())
        .find(|&time| !petals(&world, time).is_empty())
        .unwrap();
    let path: Vec<_> = times().map_while(|since| petals(&world, start + since).pop()).collect();

    let stage = bed.stage(&bed.plants[0], start, 1.0);
    let stem = &bed.plants[0].sites[stage.site];
    let specimen = bed.specimen(&bed.plants[0], stem);
    let head = Pose { stage, ..Pose::still(stem, specimen) }.head(&specimen.florets[0][0]).position;
    assert!(stage.shed > 0.0 && path[0].position.distance(head + glam::Vec3::new(-2.4, 0.19, 0.0)) < 0.1);
    assert!(path.windows(2).all(|pair| pair[0].position.distance(pair[1].position) < 0.04));
    let landed = path.iter().position(|petal| petal.landing.is_some()).unwrap();
    let ring = path[landed].landing.unwrap();
    assert!(ring.place.distance(path[landed].position.xz()) < 0.01 && ring.place.x > -1.8);
    assert!((ring.born - start - landed as f64 / 60.0).abs() < 0.04);
    assert!(path.len() > landed + 600 && path[landed..].iter().all(|petal| petal.position.y.abs() < 1e-4));
    assert!([&path[0], &path[path.len() - 1]].iter().all(|petal| petal.axes.z_axis.length() < 1e-3));
}

#[test]
fn petals_reach_the_gardens_pond_only_on_the_wind_and_come_round_in_a_loop() {
    let afloat = |settings: &[&str]| {
        petals(&garden(settings, None), 20.0).iter().filter(|petal| petal.landing.is_some()).count()
    };
    assert!(afloat(&[]) >= 6 && afloat(&["wind.direction=180"]) == 0 && afloat(&["pond.petals=0"]) == 0);
    let looped = garden(&["period=45"], None);
    let [first, again] = [3.0, 48.0].map(|time| petals(&looped, time));
    assert!(first.len() > 10 && first.len() == again.len());
    assert!(first.iter().zip(&again).all(|(a, b)| a.position.distance(b.position) < 1e-3));
}

#[test]
fn koi_come_up_to_look_at_petals() {
    let with_petals = garden(&["seed=2"], None);
    let looks = |world: &Arc<World>| {
        let mut life = Simulation::new(world).unwrap();
        let at_moment = |frame: u32| {
            let time = f64::from(frame) / 5.0;
            life.advance(time, 1.0, false);
            let mut afloat = petals(&with_petals, time);
            afloat.retain(|petal| petal.landing.is_some_and(|ring| ring.age(time) < 9.0));
            life.poses()
                .filter(|pose| afloat.iter().any(|petal| petal.position.distance(pose.joints[0]) < 0.12))
                .count()
        };
        (0..900).map(at_moment).sum::<usize>()
    };
    let (curious, by_chance) = (looks(&with_petals), looks(&garden(&["seed=2", "pond.petals=0"], None)));
    assert!(curious > 3 * by_chance.max(10), "{curious} against {by_chance}");
}
