//! Treats.

use glam::DVec2;
use rinpa_core::pond::treats::MOST_TREATS;

use super::*;

#[test]
fn a_treat_splashes_floats_sinks_and_melts() {
    let mut life = life(&world(&["pond.koi=0"]));
    assert!(life.drop_treat(DVec2::new(0.2, 0.1)));
    assert_eq!(life.ripples()[0].place, Vec2::new(0.2, 0.1));
    let depths = [2.0, 8.0, 60.0, 100.0].map(|time| {
        life.advance(time, WIDE, false);
        life.treats().first().map(|treat| treat.depth)
    });
    assert!(matches!(depths, [Some(0.0), Some(0.1..0.3), Some(0.5..0.7), None]), "{depths:?}");
    assert!(life.ripples().is_empty() && life.treats_eaten() == 0);
}

#[test]
fn a_koi_takes_a_treat_from_any_side_without_circling_it() {
    for seed in 1..20 {
        let world = world(&[&format!("seed={seed}"), "pond.koi=1", "pond.starts=[{ position = [0, 0] }]"]);
        for (distance, turn) in
            [0.1, 0.3, 0.6, 1.2].into_iter().flat_map(|far| (0..8).map(move |turn| (far, turn)))
        {
            let mut life = life(&world);
            life.drop_treat(DVec2::from_angle(f64::from(turn) * 0.785) * distance);
            life.advance(14.0, WIDE, false);
            assert_eq!(
                (life.treats_eaten(), life.treats().len()),
                (1, 0),
                "seed {seed}: {distance} m off, turn {turn}"
            );
        }
    }
}

#[test]
fn it_rises_with_an_open_mouth_and_leaves_a_ripple() {
    let deep = ["pond.koi=1", "pond.starts=[{ position = [-0.6, 0] }]", "pond.koi_depth=[0.4, 0.4]"];
    let (mut life, treat) = (life(&world(&deep)), Vec2::new(0.5, 0.0));
    assert!(poses(&life)[0].joints[0].y < -0.25);
    life.drop_treat(treat.as_dvec2());
    let eaten_at = (1..600).map(|step| f64::from(step) / 60.0).find(|&time| {
        life.advance(time, WIDE, false);
        life.treats_eaten() == 1
    });
    let (pose, ripple) = (poses(&life)[0], life.ripples().last().unwrap());
    assert!(pose.joints[0].y > -0.08 && pose.drives[0] > 0.8, "{pose:?}");
    assert!(Some(ripple.born) == eaten_at && ripple.place.distance(treat) < 0.08);
}

#[test]
fn a_koi_ignores_food_for_two_seconds_after_eating() {
    let mut life = life(&world(&["pond.koi=1", "pond.starts=[{ position = [0, 0] }]"]));
    let mut meals = Vec::new();
    for time in (1..400).map(|step| f64::from(step) / 60.0) {
        life.drop_treat(head(&poses(&life)[0]).as_dvec2() + DVec2::new(0.04, 0.0));
        life.advance(time, WIDE, false);
        meals.extend((life.treats_eaten() as usize > meals.len()).then_some(time));
        assert!(life.treats().len() <= MOST_TREATS);
    }
    assert!(meals.len() > 1 && meals.windows(2).all(|two| two[1] - two[0] > 1.99), "{meals:?}");
}

#[test]
fn a_click_pokes_a_plant_feeds_open_water_and_misses_the_land() {
    let world = world(&["wind.strength=0"]);
    let pad = pond(&world).floaters().next().unwrap().home.as_dvec2();
    let clicked = |place: DVec2| {
        let mut life = life(&world);
        let (ripples, wind) = (life.ripples().len(), world.wind.after(DVec2::ZERO, 0.0));
        (life.click(place, &wind, 1.0), life.treats().len(), life.ripples().len() - ripples)
    };
    assert_eq!(clicked(DVec2::ZERO), (true, 1, 1));
    assert_eq!(clicked(pad), (true, 0, 1));
    for place in [DVec2::new(3.5, 0.0), DVec2::NAN, DVec2::INFINITY] {
        assert_eq!(clicked(place), (false, 0, 0));
    }
}

#[test]
fn scripts_need_not_be_in_order_and_follow_the_ponds_position() {
    let treats = "pond.treats=[{ time = 2, position = [101, 0] }, { time = 0, position = [100, 1] }, {}]";
    let mut life = life(&world(&["pond.koi=0", "pond.position=[100, 0]", treats]));
    let places = |life: &Simulation| life.treats().iter().map(|treat| treat.place).collect::<Vec<_>>();
    assert_eq!(places(&life), [Vec2::Y]);
    life.advance(2.0, WIDE, false);
    assert_eq!(places(&life), [Vec2::Y, Vec2::X]);
}

#[test]
fn koi_that_meet_over_a_treat_pass_at_different_depths() {
    let starts = "pond.starts=[{ position = [-0.9, 0] }, { position = [1, 0], heading = 180 }]";
    let world = world(&["pond.koi=2", "pond.koi_length=[0.6, 0.6]", starts, "pond.treats=[{}]"]);
    let gap = |poses: Vec<Pose>| {
        let pairs = poses[0].joints[..8]
            .iter()
            .flat_map(|one| poses[1].joints[..8].iter().map(|other| one.distance(*other)));
        pairs.fold(f32::MAX, f32::min)
    };
    let nearest = film(&world, 5, 30).map(gap).fold(f32::MAX, f32::min);
    assert!((0.08..0.3).contains(&nearest), "{nearest}");
}
