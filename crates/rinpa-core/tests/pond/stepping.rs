//! The fixed step, stalls, long runs and loops.

use rinpa_core::pond::koi::body;
use rinpa_core::pond::koi::spine::{MOST_BEND, Pose, SPACING};

use super::*;

const SCRIPT: [&str; 2] = [
    "pond.treats=[{ time = 1.01, position = [0.4, 0.2] }, { time = 6, position = [-0.5, 0] }]",
    "pond.pointer=[{ time = 3, position = [-1, 0] }, { time = 4, position = [1, 0], poke = true }]",
];

#[test]
fn every_frame_rate_reaches_the_same_state() {
    let world = world(&SCRIPT);
    let state = |rate: u32, is_live: bool| {
        let mut life = Simulation::new(&world).unwrap();
        (0..=8 * rate).for_each(|frame| life.advance(f64::from(frame) / f64::from(rate), WIDE, is_live));
        (poses(&life), life.treats().to_vec(), life.ripples().to_vec(), life.treats_eaten())
    };
    let expected = state(60, false);
    for (rate, is_live) in [(30, true), (60, true), (144, true), (30, false), (144, false), (1, false)] {
        assert!(state(rate, is_live) == expected, "{rate} {is_live}");
    }
    assert_ne!(film(&super::world(&[]), 8, 1).last().unwrap(), expected.0, "the script did nothing");
}

#[test]
fn the_first_five_minutes_are_one_film_and_later_frames_follow_on() {
    let world = world(&SCRIPT);
    let last = |times: &[f64]| {
        let mut life = Simulation::new(&world).unwrap();
        times.iter().for_each(|&time| life.advance(time, WIDE, false));
        poses(&life)
    };
    for (before, time) in [(2.0, 7.3), (20.0, 7.3), (0.0, 299.0), (1000.0, 7.3), (2.0, 1e9)] {
        assert!(last(&[before, time]) == last(&[time]), "{before}, then {time}");
    }
    for time in [-40.0, -0.01, 299.99, 1e9] {
        let (first, next) = (last(&[time]), last(&[time, time + 0.04]));
        assert!(
            first.iter().zip(&next).all(|(a, b)| (0.001..0.06).contains(&head(a).distance(head(b)))),
            "{time}"
        );
    }
}

#[test]
fn frames_between_steps_move_evenly() {
    let heads: Vec<_> = film(&world(&[]), 2, 144).map(|poses| poses[0].joints[2]).collect();
    let strides: Vec<_> = heads.windows(2).map(|two| two[0].distance(two[1])).collect();
    assert!(strides.windows(2).all(|two| (two[1] / two[0] - 1.0).abs() < 0.1));
}

#[track_caller]
fn assert_sound(world: &World, poses: &[Pose]) {
    let pond = pond(world);
    assert_eq!(poses.len(), pond.koi.len());
    for (pose, koi) in poses.iter().zip(&pond.koi) {
        assert!(bends(pose).all(|bend| bend.abs() < MOST_BEND + 0.01), "folded: {pose:?}");
        let links = pose.joints.windows(2).map(|two| two[0].xz().distance(two[1].xz()) / koi.length);
        assert!(links.into_iter().all(|link| (link / SPACING - 1.0).abs() < 0.01), "stretched: {pose:?}");
        let is_in_water = |joint: &glam::Vec3| {
            pond.shore.inside(joint.xz()) > 0.0 && (-pond.shore.depth..0.0).contains(&joint.y)
        };
        assert!(pose.joints.iter().all(is_in_water), "out: {pose:?}");
    }
}

#[test]
fn after_a_stall_of_ten_minutes_the_koi_are_near_where_they_were() {
    let world = world(&[]);
    let mut life = life(&world);
    let before = poses(&life);
    life.advance(600.0, WIDE, true);
    assert_sound(&world, &poses(&life));
    assert!(life.poses().zip(&before).all(|(now, then)| head(&now).distance(head(then)) < 1.0));
}

#[test]
fn in_an_hour_of_frights_and_treats_none_leaves_or_folds() {
    let cramped = ["pond.keep_in_view=false", "pond.size=[2.1, 3]", "pond.irregularity=1", "pond.depth=0.2"];
    let wild = ["pond.keep_in_view=false", "pond.koi_speed=[2, 3]", "pond.koi_turn=[20, 360]"];
    for settings in [&[][..], &cramped, &wild] {
        let world = world(settings);
        let mut life = life(&world);
        for frame in 1..=36_000 {
            // Along the very edge, to drive them ashore.
            let edge = (pond(&world).shore.at_turn(frame as f32 * 0.0137) * 0.97).as_dvec2();
            match frame % 150 {
                0 => assert!(life.drop_treat(edge)),
                70..80 => _ = life.poke(head(&poses(&life)[0]).as_dvec2() * 0.9),
                _ => {}
            }
            life.advance(f64::from(frame) / 10.0, WIDE, true);
            assert_sound(&world, &poses(&life));
        }
        assert!(life.treats_eaten() > 100, "{settings:?}: {}", life.treats_eaten());
    }
}

#[test]
fn the_skin_does_not_cross_itself_inside_the_tightest_bend() {
    let turns = (0..12).map(|joint| Vec2::from_angle(joint as f32 * MOST_BEND));
    let radius = SPACING / 2.0 / (MOST_BEND / 2.0).sin();
    let joints: Vec<_> = turns.map(|turn| (turn * radius).extend(0.0).xzy()).collect();
    let pose = Pose { joints: joints.try_into().unwrap(), drives: [0.0; 4] };
    let mesh = body::mesh(1.0);
    let skin = mesh.vertices.iter().filter(|vertex| vertex.part == body::BODY);
    let nearest = skin.map(|vertex| pose.place(vertex, glam::Vec3::new(1.0, 1.06, 1.06)).xz().length());
    assert!((0.4 * radius..0.6 * radius).contains(&nearest.fold(f32::MAX, f32::min)));
}

#[test]
fn with_a_period_koi_swim_closed_paths_at_their_own_pace() {
    for period in [4, 12, 60] {
        let world = world(&[&format!("period={period}")]);
        let film: Vec<_> = film(&world, period + 1, 30).collect();
        film.iter().for_each(|poses| assert_sound(&world, poses));
        for (index, koi) in pond(&world).koi.iter().enumerate() {
            let [first, again] = [0, 30 * period as usize].map(|frame| film[frame][index]);
            assert!(first.joints.iter().zip(again.joints).all(|(a, b)| a.distance(b) < 1e-3));
            let strides =
                film.windows(2).map(|two| two[0][index].joints[2].distance(two[1][index].joints[2]));
            let pace = strides.sum::<f32>() / (period + 1) as f32 / koi.speed;
            assert!((0.6..1.1).contains(&pace), "period {period}: {pace}");
        }
    }
}

#[test]
fn on_closed_paths_koi_seldom_lie_on_one_another() {
    for period in [4, 10] {
        let is_covered = |poses: &[Pose], one: usize| {
            poses[..one].iter().any(|other| other.joints[4].xz().distance(poses[one].joints[4].xz()) < 0.2)
        };
        let film = film(&world(&[&format!("period={period}")]), period, 10);
        let covered: usize = film.map(|poses| (0..9).filter(|&one| is_covered(&poses, one)).count()).sum();
        assert!(covered * 50 < 9 * 10 * period as usize, "period {period}: {covered}");
    }
}

#[test]
fn an_edit_that_keeps_the_koi_keeps_their_places() {
    let mut earlier = life(&world(&[]));
    earlier.drop_treat(glam::DVec2::ZERO);
    earlier.advance(0.9, WIDE, true);
    let after = |setting: &str| {
        let mut life = Simulation::new(&world(&[setting])).unwrap();
        life.continue_from(&earlier);
        life.advance(0.9, WIDE, true);
        poses(&life)
    };
    assert!(after("look.palette=night") == poses(&earlier));
    assert_eq!(after("pond.koi=4").len(), 4);
}
