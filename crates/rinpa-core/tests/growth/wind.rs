use glam::{DVec2, Vec2};
use proptest::prelude::*;

use super::world;

fn point() -> impl Strategy<Value = DVec2> {
    (-1e5..1e5, -1e5..1e5).prop_map(DVec2::from)
}

fn mode() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["noise", "texture"][..])
}

proptest! {
    #[test]
    fn it_blows_one_way_within_its_bounds(seed: u32, heading in -360f32..360.0, at in point(), time in -1e6..1e6, mode in mode()) {
        let wind = world(&format!("seed = {seed}\nwind = {{ mode = '{mode}', direction = {heading}, strength = 0.6 }}")).wind;
        let push = wind.at(time).push(at);
        prop_assert!((0.1499..=wind.max_push() + 1e-6).contains(&push.length()));
        prop_assert!(push.normalize().distance(Vec2::from_angle(heading.to_radians())) < 1e-5);
    }

    #[test]
    fn it_is_smooth_in_space_and_time_even_after_a_year(at in point(), time in 0.0..3e7, mode in mode()) {
        let wind = world(&format!("wind.mode = '{mode}'")).wind;
        let push = wind.at(time).push(at);
        prop_assert!(push.distance(wind.at(time).push(at + 0.01)) < 0.006);
        prop_assert!(push.distance(wind.at(time + 0.01).push(at)) < 0.008);
    }

    #[test]
    fn it_comes_round_with_the_period_and_still_moves(heading in 0f32..360.0, period in 2.0..90.0, at in point(), mode in mode()) {
        let wind = world(&format!("period = {period}\nwind = {{ mode = '{mode}', direction = {heading} }}")).wind;
        let change = |later: f64| (0..20).map(|step| at + f64::from(step) * DVec2::new(1.7, 0.9))
            .map(|at| wind.at(0.3).push(at).distance(wind.at(0.3 + later).push(at))).fold(0.0, f32::max);
        prop_assert!(change(period) < 1e-4);
        prop_assert!(change(period * 0.4) > 0.01);
    }
}

#[test]
fn gusts_travel_downwind_at_about_the_given_speed() {
    let wind = world("wind = { direction = 90, speed = 5 }").wind;
    let mismatch = |carried: DVec2| -> f32 {
        let points = (0..500).map(|step| f64::from(step) * DVec2::new(3.1, 1.3));
        points.map(|at| wind.at(0.0).push(at).distance(wind.at(2.0).push(at + carried))).sum()
    };
    let downwind = mismatch(DVec2::Y * 10.0);
    assert!(
        [DVec2::ZERO, DVec2::X * 10.0, DVec2::Y * -10.0]
            .iter()
            .all(|&other| mismatch(other) > 2.0 * downwind)
    );
}

#[test]
fn turning_it_keeps_the_field_and_off_is_still() {
    let [east, north] = [0, 270].map(|heading| world(&format!("wind.direction = {heading}")).wind);
    let (travel, at) = (east.velocity() * 40.0, DVec2::new(3.0, 8.0));
    assert!(
        (east.after(travel, 40.0).push(at).length() - north.after(travel, 40.0).push(at).length()).abs()
            < 1e-6
    );
    assert_eq!(world("wind.mode = 'off'").wind.at(3.0).push(at), Vec2::ZERO);
}

#[test]
fn in_a_loop_it_changes_about_as_fast_as_it_would_freely() {
    let pace = |period: f64| {
        let wind = world(&format!("period = {period}\nwind = {{ speed = 1.4, direction = 25 }}")).wind;
        let points = (0..4000).map(|step| f64::from(step) * DVec2::new(3.1, 1.3));
        points.map(|at| wind.at(0.0).push(at).distance(wind.at(0.05).push(at))).sum::<f32>()
    };
    for period in [2.0, 3.0, 3.5, 4.0, 7.0, 12.0, 60.0] {
        assert!((0.4..1.7).contains(&(pace(period) / pace(0.0))), "{period}: {}", pace(period) / pace(0.0));
    }
}

#[test]
fn it_swings_to_either_side_of_its_direction() {
    let wind = crate::growth::world("wind = { direction = 90, swing = 40, swing_period = 8 }").wind;
    for (time, degrees) in [(0.0, 90.0), (2.0, 130.0), (6.0, 50.0), (8.0, 90.0)] {
        assert!((wind.at(time).push(DVec2::ONE).to_angle().to_degrees() - degrees).abs() < 1e-3, "{time}");
    }
}
