//! Petals and leaves that fall and come to rest.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::World;
use rinpa_core::plant::{Air, FallCycle, Falling, LoosePetal, Pose};

use super::organs::outline;
use super::{TREE, first, in_wind, scene, world};
use crate::growth::seeded;

const ON_A_HILL: &str =
    "ground = { relief = 1, hill_size = 5 }\nprops = [{ model = 'a.toml', position = [3, 4] }]";

/// All that falls from the first prop, each with its height above the ground.
fn fallen(world: &World, time: f64) -> Vec<(Falling, f32)> {
    let bed = world.layers.planted.as_ref().unwrap();
    let (anatomy, stem, specimen) = first(bed);
    let floor = &|point: Vec2| world.ground_height(bed.center + point.as_dvec2());
    let (air, pose) = (Air { drift: world.wind.mean_push(), floor }, Pose::still(stem, specimen));
    let (bounds, phase) = (stem.bounds(specimen, 0.0), FallCycle::new(world.layers.looping).phase(time));
    let reach = bounds.padded(bed.fall_margin(bounds, world.wind.max_push()));
    let lists: Vec<_> =
        anatomy.sheets.iter().zip(&specimen.leaves).filter(|(sheet, _)| sheet.falls()).collect();
    assert!(lists.len() == 2 && lists.iter().all(|(_, leaves)| leaves.len() >= 15));
    let fall = |leaf| {
        let falling = air.fallen(&pose, leaf, 1.0, phase);
        assert_eq!(reach.distance_to(falling.position), 0.0);
        (falling, falling.position.y - floor(falling.position.xz()))
    };
    lists.into_iter().flat_map(|(_, leaves)| leaves).map(fall).collect()
}

#[test]
fn leaves_and_petals_drift_down_lie_flat_on_the_ground_and_fade() {
    let world = world(ON_A_HILL, &["wind={ strength = 0.6, direction = 90 }"], TREE);
    let film: Vec<_> = (0..=600).map(|frame| fallen(&world, f64::from(frame) / 20.0)).collect();
    for index in 0..film[0].len() {
        let (mut resting, mut highest) = (0, 0f32);
        for pair in film.windows(2) {
            let [(now, height), (next, _)] = [pair[0][index], pair[1][index]];
            let sizes = [now, next].map(|falling| falling.axes.y_axis.length());
            assert!((sizes[0] - sizes[1]).abs() < 0.15);
            if now.position == next.position {
                assert!((0.003..0.013).contains(&height) && now.axes.y_axis.y >= 0.999 * sizes[0]);
                resting += 1;
            } else if now.position.distance(next.position) > 0.2 {
                // It starts again, unseen.
                assert!(sizes[0].max(sizes[1]) < 0.05 && now.position.z > next.position.z);
            }
            highest = highest.max(height);
        }
        assert!((300..590).contains(&resting) && highest > 0.3, "{resting}, {highest}");
    }
}

#[test]
fn a_loop_of_any_length_has_no_seam() {
    for period in [2.0, 7.0, 25.0, 45.0, 100.0] {
        let world = world(ON_A_HILL, &[&format!("period={period}")], TREE);
        // Each may have taken the place of another.
        let unmatched = |times: [f64; 2]| {
            let [one, other] = times.map(|time| fallen(&world, time));
            let is_near = |a: &Falling, b: &Falling| {
                a.position.distance(b.position) < 2e-3 && a.axes.abs_diff_eq(b.axes, 2e-3)
            };
            one.iter().filter(|(a, _)| !other.iter().any(|(b, _)| is_near(a, b))).count()
        };
        assert_eq!(
            [unmatched([0.0, period - 1e-4]), unmatched([0.7, 0.7 + 3.0 * period])],
            [0, 0],
            "{period}"
        );
        assert!(unmatched([0.0, 0.4 * period]) > 3, "{period}");
    }
}

/// How far any part of a field's plant gets outside its bounds.
fn farthest_out_of_bounds(seed: u32, strength: f32, sway: f32, rise: f32) -> f32 {
    let field = format!(
        "seed = {seed}\nwind = {{ mode = 'noise', strength = {strength} }}\n[flowers]\ncount = 12\nsway = {sway}
        shed.rise = {rise}\nspecies = [{{ base = 'rose' }}, {{ base = 'plumeria' }}]"
    );
    let (world, mut farthest) = (world(&field, &[], ""), 0f32);
    let (bed, max_push) = (&world.layers.flowers.as_ref().unwrap().bed, world.wind.max_push());
    let air = Air { drift: world.wind.mean_push(), floor: &|_| 0.0 };
    for (plant, time) in
        bed.plants.iter().flat_map(|plant| (0..100).map(move |step| (plant, f64::from(step) * 4.11)))
    {
        let stage = bed.stage(plant, time, 1.0);
        let (stem, specimen) = (&plant.sites[stage.site], bed.specimen(plant, &plant.sites[stage.site]));
        // The strongest gust, from every side in turn.
        let pose =
            in_wind(Pose { stage, ..Pose::still(stem, specimen) }, Vec2::from_angle(time as f32) * max_push);
        let standing = stem.bounds(specimen, max_push);
        let flying = standing.padded(bed.fall_margin(standing, max_push));
        let start = pose.at_rest().head(&specimen.florets[0][0]).position;
        for (point, seed) in
            outline(&bed.species[plant.species].anatomy, specimen, &pose, 20).into_iter().zip(0..)
        {
            let petal = LoosePetal { start, reach: stem.length(), shed: stage.shed, order: 0.5, seed };
            let shed = air.shed_vertex(&bed.shed, &petal, point, Vec2::splat(0.5 * stem.head_radius));
            assert!(shed.is_finite());
            farthest = farthest.max(standing.distance_to(point)).max(flying.distance_to(shed));
        }
    }
    farthest
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_dying_heads_petals_leave_in_turn_rise_fan_out_settle_and_shrink(seed: u32) {
        let (start, attached) = (Vec3::new(2.0, 1.3, 1.0), Vec3::new(2.1, 1.35, 1.0));
        let air = Air { drift: Vec2::ZERO, floor: &|_| 0.3 };
        for stagger in [0.0, 0.6] {
            let text = format!("flowers.shed = {{ rise = 1, spread = 0.5, stagger = {stagger} }}");
            let settings = scene(&text, &[]).flowers.unwrap().shed;
            let petals = |shed: f32, flat: f32| -> [Vec3; 30] {
                std::array::from_fn(|petal| {
                    let petal = LoosePetal { start, reach: 1.0, shed, order: petal as f32 / 30.0, seed };
                    air.shed_vertex(&settings, &petal, attached, Vec2::Y * flat)
                })
            };
            let holding = |shed| petals(shed, 0.1).iter().filter(|point| point.distance(attached) < 1e-5).count();
            prop_assert_eq!([holding(0.0), holding(0.4)], [30, 0]);
            let (shed, waiting) = if stagger == 0.0 { (0.05, 0..1) } else { (0.18, 5..25) };
            prop_assert!(waiting.contains(&holding(shed)));

            let film: Vec<_> = (0..50).map(|frame| petals(frame as f32 / 50.0, 0.0)).collect();
            prop_assert!((0..30).all(|petal| film.iter().any(|frame| frame[petal].y > start.y + 0.2)));
            let (settled, gone) = (petals(0.8, 0.1), petals(1.0, 0.1));
            prop_assert!(settled.iter().all(|point| (0.303..0.313).contains(&point.y)));
            prop_assert!(gone.iter().zip(petals(0.8, 0.0)).all(|(point, middle)| point.distance(middle) < 1e-5));
            let flights = gone.map(|point| (point - start).xz());
            prop_assert!(flights.iter().all(|flight| (0.149..0.501).contains(&flight.length())));
            prop_assert!(flights.iter().map(|flight| flight.normalize()).sum::<Vec2>().length() < 15.0, "they all go one way");
        }
    }

    #[test]
    fn bounds_hold_every_vertex(seed: u32, strength in 0.0..1.0f32, sway in 0.0..0.5f32, rise in -1.0..5.0f32) {
        prop_assert_eq!(farthest_out_of_bounds(seed, strength, sway, rise), 0.0);
    }
}

#[test]
fn bounds_hold_every_vertex_in_the_strongest_wind() {
    assert_eq!(farthest_out_of_bounds(1, 2.0, 1.0, 0.0), 0.0);
}
