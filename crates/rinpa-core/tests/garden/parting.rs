use glam::Vec3;
use rinpa_core::Pusher;
use rinpa_core::ground::Parting;

use super::*;

/// The lean along x and z, and the press, as the GPU is given them.
fn bend(parting: &Parting, point: [f64; 2]) -> Vec3 {
    let mut texels = vec![[0; 4]; Parting::SIDE * Parting::SIDE];
    let at =
        ((DVec2::from(point) - parting.bake(DVec2::ZERO, &mut texels)) / f64::from(Parting::CELL)).as_uvec2();
    Vec3::from_slice(&texels[at.y as usize * Parting::SIDE + at.x as usize].map(f32::from)) / 127.0
}

fn pushed_at(place: [f64; 2], time: f64, parting: &mut Parting) {
    parting.set_pushers(&[Pusher::new(place, 0.5)]);
    parting.advance(time, false);
}

#[test]
fn plants_lean_away_from_a_pusher_and_spring_back_when_it_goes() {
    let mut parting = Parting::default();
    pushed_at([-3.0, 2.0], 5.0, &mut parting);
    assert!(bend(&parting, [-2.6, 2.0]).x > 0.7 && bend(&parting, [-3.0, 1.6]).y < -0.7);
    assert!(bend(&parting, [-3.0, 2.0]).z > 0.8);
    assert_eq!(bend(&parting, [-1.9, 2.0]), Vec3::ZERO);

    parting.set_pushers(&[]);
    let lean = |frame: u32| {
        parting.advance(5.0 + f64::from(frame) / 20.0, true);
        bend(&parting, [-2.6, 2.0]).x
    };
    let leans: Vec<_> = (1..100).map(lean).collect();
    assert!(leans[1] > 0.5, "it snaps back");
    assert!(leans.iter().any(|&lean| lean < -0.1), "it does not swing past upright");
    assert!(parting.is_at_rest());
}

#[test]
fn a_fast_pusher_leaves_an_unbroken_trail_and_one_that_leaps_leaves_none() {
    for (end, is_swept) in [(3.0, true), (9.0, false)] {
        let mut parting = Parting::default();
        pushed_at([0.0, 0.0], 0.0, &mut parting);
        pushed_at([end, 0.0], 1.0 / 60.0, &mut parting);
        assert!((10..20).all(|step| (bend(&parting, [f64::from(step) / 10.0, 0.0]).x > 0.2) == is_swept));
    }
}

#[test]
fn a_picture_out_of_order_shows_only_its_own_pushers() {
    for time in [1.0, 4.0, 60.0] {
        let mut parting = Parting::default();
        pushed_at([0.0, 0.0], 4.0, &mut parting);
        pushed_at([3.0, 0.0], time, &mut parting);
        assert!(bend(&parting, [0.4, 0.0]) == Vec3::ZERO && bend(&parting, [3.4, 0.0]).x > 0.7, "{time}");
    }
}

#[test]
fn a_pusher_that_makes_no_sense_touches_nothing() {
    let mut parting = Parting::default();
    parting.set_pushers(&[
        Pusher::new([f64::NAN, 0.0], 1.0),
        Pusher::new([0.0, 1e300], 1.0),
        Pusher::new([0.0; 2], f32::NAN),
        Pusher::new([0.0; 2], -1.0),
    ]);
    parting.advance(f64::MAX, true);
    parting.advance(f64::MIN, true);
    assert!(parting.is_at_rest());
}

#[test]
fn a_ray_finds_the_side_of_a_hill() {
    let world = grow("ground = { relief = 4, hill_size = 12 }", &[], None);
    let place = DVec2::new(9.0, -7.0);
    let target = glam::DVec3::new(place.x, (world.ground_height(place) + 0.2).into(), place.y);
    let eye = target + glam::DVec3::new(-4.0, 6.0, 3.0);
    assert!(
        world.layers.ground.hit(eye, (target - eye).normalize().as_vec3(), 0.2).unwrap().distance(place)
            < 0.01
    );
    assert_eq!(world.layers.ground.hit(eye, Vec3::Y, 0.2), None);
}
