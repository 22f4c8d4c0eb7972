//! Vines as trees, and in time.

use glam::Vec2;
use rinpa_core::World;
use rinpa_core::vines::TREES;

use crate::growth::shapes::{ball, block, loose};
use crate::growth::vines::{all_trees, overgrown};

fn grown(more: &str) -> World {
    overgrown(&loose(&ball(block([0.0; 3], [0.5, 1.0, 0.5]))), more)
}

#[test]
fn a_seed_always_grows_the_same_vines_and_another_does_not() {
    assert!(grown("seed = 3").layers.vines == grown("seed = 3").layers.vines);
    assert!(grown("seed = 3").layers.vines.unwrap().vines != grown("seed = 4").layers.vines.unwrap().vines);
}

#[test]
fn routes_merge_and_wood_thins_towards_the_tips() {
    let world = grown("");
    for tree in all_trees(&world) {
        assert!(
            tree.strands.iter().filter(|strand| strand.parent.is_some()).count() > tree.strands.len() / 3
        );
        for strand in &tree.strands {
            assert!(
                strand
                    .knots
                    .array_windows()
                    .all(|[a, b]| b.radius <= a.radius * 1.001 && b.distance >= a.distance)
            );
            let fork = strand.parent.map(|(parent, knot)| tree.strands[parent].knots[knot]);
            assert!(fork.is_none_or(|fork| fork.radius >= strand.knots[0].radius * 0.999));
        }
        let trunk = &tree.strands[0];
        assert!(trunk.knots[0].radius > 1.3 * trunk.knots[trunk.hitch].radius);
    }
}

#[test]
fn a_vine_rests_grows_holds_retracts_and_comes_back_another_way() {
    let world = grown("vines.life = { rest = [2, 2], grow = [4, 4], hold = [6, 6], retract = [4, 4] }");
    let vine = &world.layers.vines.as_ref().unwrap().vines[0];
    // Its first life began 6 s before time 0.
    let stage = |age: f64| vine.life.stage(age - 6.0, 1.0);
    let grown = [1.0, 3.0, 5.0, 6.1, 11.9, 14.5, 15.99].map(|age| stage(age).grown);
    assert!(grown[0] == 0.0 && 0.0 < grown[1] && grown[1] < grown[2] && grown[2] < 1.0, "{grown:?}");
    assert!(grown[3..5] == [1.0; 2] && grown[5] < 0.9 && grown[6] < 0.001, "{grown:?}");
    assert!(stage(11.9).shed == 0.0 && stage(14.5).shed == 1.0);
    assert_eq!([8.0, 24.0, 40.0, 56.0].map(|age| stage(age).tree), [0, 1, 2, 0]);
    assert!((1..TREES).all(|tree| vine.trees[tree].strands[0].knots != vine.trees[0].strands[0].knots));
}

#[test]
fn all_is_grown_at_time_0_and_a_loop_comes_round() {
    for vine in &grown("period = 130").layers.vines.unwrap().vines {
        assert!(vine.life.stage(0.0, 1.0).grown > 0.999 && vine.life.stage(0.0, 0.0).grown == 0.0);
        for time in [0.5, 31.0, 77.7] {
            let [now, then] = [time, time + 130.0].map(|time| vine.life.stage(time, 1.0));
            assert!(now.tree == then.tree && (now.grown - then.grown).abs() < 1e-4);
        }
    }
}

#[test]
fn nothing_shows_ahead_of_the_front_and_all_is_open_behind_it() {
    let world = grown("vines.flowers = 1");
    let vine = &world.layers.vines.as_ref().unwrap().vines[0];
    let (tree, [half, whole]) =
        (&vine.trees[0], [0.5, 1.0].map(|growth| vine.front(&vine.life.stage(0.0, growth))));
    assert!(!tree.leaves.is_empty() && !tree.blossoms.is_empty());
    for span in tree.spans() {
        assert_eq!(span.point(0.0, half).w > 0.0, span.distances.x < half.distance);
        assert!(span.point(1.0, whole).abs_diff_eq(span.knots[2], 1e-5));
    }
    for leaf in &tree.leaves {
        assert_eq!(leaf.point(Vec2::Y, half, 0.0) == leaf.base, leaf.distance >= half.distance);
    }
    for blossom in &tree.blossoms {
        assert_eq!(blossom.state(half).x == 0.0, blossom.distance >= half.distance);
        assert!(blossom.state(whole).abs_diff_eq(Vec2::new(blossom.radius, 1.0), 1e-4));
    }
}
