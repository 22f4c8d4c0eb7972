//! Vines as trees, and in time.

use glam::Vec3;
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::plant::Ring;

use crate::growth::shapes::{ball, block, loose};
use crate::growth::vines::{CLIMBERS, all_trees, bed, climbed, drawn_leaves, overgrown, poses};

fn egg() -> Model {
    loose(&ball(block([0.0; 3], [0.5, 1.0, 0.5])))
}

fn grown(more: &str) -> World {
    overgrown(&egg(), more)
}

#[test]
fn a_seed_always_grows_the_same_vines_and_another_does_not() {
    assert!(grown("seed = 3").layers.vines == grown("seed = 3").layers.vines);
    assert!(grown("seed = 3").layers.vines.unwrap().wild != grown("seed = 4").layers.vines.unwrap().wild);
}

#[test]
fn routes_merge_and_wood_thins_towards_the_tips() {
    let world = grown("");
    for tree in all_trees(&world) {
        assert!(tree.iter().filter(|strand| strand.parent.is_some()).count() > tree.len() / 3);
        for strand in tree {
            assert!(
                strand
                    .knots
                    .array_windows()
                    .all(|[a, b]| b.radius <= a.radius * 1.001 && b.distance >= a.distance)
            );
            let fork = strand.parent.map(|(parent, knot)| tree[parent].knots[knot]);
            assert!(fork.is_none_or(|fork| fork.radius >= strand.knots[0].radius * 0.999));
        }
        let trunk = &tree[0];
        assert!(trunk.knots[0].radius > 1.3 * trunk.knots[trunk.hitch].radius);
    }
}

#[test]
fn a_vine_rests_grows_holds_retracts_and_comes_back_another_way() {
    let world = grown("vines.life = { rest = [2, 2], grow = [4, 4], hold = [6, 6], retract = [4, 4] }");
    let (bed, trees) = (bed(&world), &world.layers.vines.as_ref().unwrap().wild.vines[0].trees);
    // Its first life began 6 s before time 0.
    let stage = |age: f64| bed.stage(&bed.plants[0], age - 6.0, 1.0);
    let grown = [1.0, 3.0, 5.0, 6.1, 11.9, 14.5, 15.99].map(|age| stage(age).stem);
    assert!(grown[0] == 0.0 && 0.0 < grown[1] && grown[1] < grown[2] && grown[2] < 1.0, "{grown:?}");
    assert!(grown[3..5] == [1.0; 2] && grown[5] < 0.9 && grown[6] < 0.001, "{grown:?}");
    assert!(stage(11.9).shed == 0.0 && stage(14.5).shed > 0.5);
    assert_eq!([8.0, 24.0, 40.0, 56.0].map(|age| stage(age).site), [0, 1, 2, 0]);
    assert!(trees[1..].iter().all(|tree| tree[0].knots != trees[0][0].knots));
}

#[test]
fn a_drift_stays_until_the_scene_gives_it_a_life() {
    let least = |more| {
        let world = climbed(&egg(), "ivy", more);
        (0..200)
            .map(|second| bed(&world).stage(&bed(&world).plants[0], second.into(), 1.0).stem)
            .fold(1.0, f32::min)
    };
    assert_eq!([least(""), least("vines.life.hold = [5, 9]")], [1.0, 0.0]);
}

#[test]
fn all_is_grown_at_time_0_and_a_loop_comes_round() {
    let world = grown("period = 130");
    for plant in &bed(&world).plants {
        let stage = |time, growth| bed(&world).stage(plant, time, growth);
        assert!(stage(0.0, 1.0).stem > 0.999 && stage(0.0, 0.0).stem == 0.0);
        for time in [0.5, 31.0, 77.7] {
            let [now, then] = [time, time + 130.0].map(|time| stage(time, 1.0));
            assert!(now.site == then.site && (now.stem - then.stem).abs() < 1e-4);
        }
    }
}

#[test]
fn leaves_follow_the_wood_up_and_all_are_open_at_the_end() {
    for plant in CLIMBERS {
        let world = climbed(&egg(), plant, "vines.coverage = 0.9");
        let wood = poses(&world).flat_map(|(pose, specimen, _)| {
            let place =
                move |ring: Ring| (pose.stem.root + ring.position * pose.stem.scales.spread, ring.birth);
            specimen.segments.iter().map(move |segment| place(segment.ends[0]))
        });
        let wood: Vec<_> = wood.collect();
        for (leaf, [middle, ..]) in drawn_leaves(&world).into_iter().step_by(7) {
            let is_fed =
                |&(point, birth): &(Vec3, f32)| birth <= leaf.at.birth && point.distance(middle) < 0.6;
            assert!(wood.iter().any(is_fed) && leaf.at.birth + leaf.at.span <= 1.0, "{plant}");
        }
    }
}
