use glam::{Vec2, Vec3Swizzles};
use rinpa_core::pond::Simulation;

use super::*;

/// Its middle is land. Its area is 26.
const HORSESHOE: [[i32; 2]; 8] = [[10, 0], [17, 0], [17, 5], [15, 5], [15, 2], [12, 2], [12, 5], [10, 5]];

fn pond_of(points: &[[i32; 2]], settings: &[&str]) -> Arc<World> {
    grow(&format!("pond = {{ position = [0, 1], outline = {points:?} }}"), settings, None)
}

#[test]
fn the_water_fills_the_outline_however_it_was_typed() {
    let backwards: Vec<_> = HORSESHOE.into_iter().rev().collect();
    for points in [&HORSESHOE[..], &backwards, &[&HORSESHOE[..], &HORSESHOE[..1]].concat()] {
        let world = pond_of(points, &["pond.rounding=0"]);
        let shore = world.layers.ground.shore.as_ref().unwrap();
        for (x, z, inside) in [(11.0, 4.0, 1.0), (13.5, 5.0, -1.5), (13.5, 1.5, 0.5), (17.3, 3.0, -0.3)] {
            assert!((shore.inside(shore.local(DVec2::new(x, z))) - inside).abs() < 0.04, "{x}, {z}");
        }
        let surface = shore.surface();
        let area = |corners: &[u32]| {
            let [a, b, c]: [Vec2; 3] =
                std::array::from_fn(|corner| surface.vertices[corners[corner] as usize]);
            (b - a).perp_dot(c - a).abs() / 2.0
        };
        assert!((surface.indices.chunks(3).map(area).sum::<f32>() - 26.0).abs() < 0.03);
    }
}

#[test]
fn koi_and_pads_keep_to_the_water_and_stones_to_the_shore() {
    for settings in [&["seed=1"][..], &["seed=2", "pond.rounding=0"], &["period=12"]] {
        let world = pond_of(&HORSESHOE, settings);
        let (pond, mut life) = (world.layers.pond.as_ref().unwrap(), Simulation::new(&world).unwrap());
        assert!(pond.floaters().count() > 45 && pond.stones.len() > 40);
        assert!(pond.floaters().all(|plant| pond.shore.inside(plant.home) > plant.radius));
        assert!(pond.stones.iter().all(|stone| pond.shore.inside(stone.place).abs() < 0.4));
        for time in (0..240).map(|frame| f64::from(frame) / 4.0) {
            life.advance(time, 1.0, false);
            assert!(
                life.poses().flat_map(|pose| pose.joints).all(|joint| pond.shore.inside(joint.xz()) > 0.0),
                "{settings:?} at {time}"
            );
        }
    }
}

#[test]
fn an_outline_that_holds_no_pond_is_refused() {
    for (outline, cause) in [
        ("[[0, 0], [4, 0]]", "at least 3 points"),
        ("[[0, 0], [2, 0], [4, 0]]", "at least 3 points"),
        ("[[1, 1], [1, 1], [1, 1]]", "at least 3 points"),
        ("[[0, 0], [6, 4], [6, 0], [0, 3]]", "no side crossing"),
        ("[[0, 0], [9, 0], [9, 0.5], [0, 0.5]]", "twice as wide as the longest koi"),
        ("[[0, 0], [4, 0], [4, 0, 1]]", "a list of 2 numbers"),
        ("3", "points, such as"),
    ] {
        let message = read(&format!("pond.outline = {outline}"), &[]).unwrap_err().to_string();
        assert!(message.contains(cause), "{outline}: {message}");
    }
}
