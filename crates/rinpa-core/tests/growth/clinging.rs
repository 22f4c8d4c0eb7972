//! Vines stay outside any host, near it, and joined to the ground.

use glam::{DVec3, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use rinpa_core::World;
use rinpa_core::math::Rotation;
use rinpa_core::model::Model;
use rinpa_core::vines::Strand;

use crate::growth::shapes::{ball, block, loose, parts, sides};
use crate::growth::vines::{
    CLIMBERS, all_trees, centreline, climbed, drawn_wood, first_trees, is_inside, leaves, overgrown, strands,
    triangles,
};
use crate::growth::{seeded, world};

const SIZE: f32 = 2.0;

/// A chain of turned blocks and balls, each through the last.
fn heaps() -> impl Strategy<Value = Model> {
    let three = |range| proptest::array::uniform3(range).prop_map(Vec3::from);
    let lump = (any::<bool>(), three(0.06f32..0.6), three(-1.5..1.5), three(-0.6..0.6));
    proptest::collection::vec(lump, 1..6).prop_map(|lumps| {
        let (mut all, mut middle) = (Vec::new(), Vec3::ZERO);
        for (is_ball, half, turn, onward) in lumps {
            let shape = if is_ball { ball } else { sides };
            let turn = Rotation::from_axis_angle(turn.normalize_or(Vec3::Y), turn.length());
            let triangles = shape(block((-half).into(), half.into()));
            all.extend(triangles.iter().map(|triangle| triangle.map(|corner| middle + turn * corner)));
            middle += turn * (onward * half);
        }
        loose(&all)
    })
}

fn share_outside(world: &World, shift: Vec3) -> f32 {
    let (triangles, line) = (triangles(world), drawn_wood(world));
    let samples: Vec<_> = line.iter().step_by(1 + line.len() * triangles.len() / 30_000_000).collect();
    samples.iter().filter(|&&point| !is_inside(&triangles, point + shift)).count() as f32
        / samples.len() as f32
}

fn share_clinging(world: &World, shift: Vec3) -> f32 {
    let (surface, line) = (&world.layers.host.as_ref().unwrap().surface, centreline(all_trees(world)));
    let near = line.iter().filter(|(point, _)| surface.is_near(point + shift, 0.02 * SIZE));
    near.map(|(_, length)| length).sum::<f32>() / line.iter().map(|(_, length)| length).sum::<f32>()
}

/// Each strand starts on the ground or on an earlier one, and has no break.
fn is_connected(world: &World, tree: &[Strand]) -> bool {
    let host = world.layers.host.as_ref().unwrap();
    tree.iter().enumerate().all(|(index, strand)| {
        let first = strand.knots[0];
        let is_held = match strand.parent {
            Some((parent, knot)) => {
                let fork = tree[parent].knots[knot];
                parent < index && fork.position == first.position && fork.distance == first.distance
            }
            None => {
                let floor = world.ground_height(host.position.xz() + first.position.xz().as_dvec2());
                first.distance == 0.0 && (first.position.y - floor).abs() < 0.002 * SIZE
            }
        };
        is_held && strand.knots.array_windows().all(|[a, b]| a.position.distance(b.position) < 0.04 * SIZE)
    })
}

/// The share of the surface that is in the open and within 5% of the host's size from a vine.
fn share_covered(world: &World, line: &[Vec3]) -> f32 {
    let triangles = triangles(world);
    let (mut covered, mut all) = (0.0, 0.0);
    for &[a, b, c] in &triangles {
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        let count = (area * 60.0).ceil();
        for sample in 0..count as u32 {
            let (u, v) = (((sample as f32 + 0.5) / count).sqrt(), (sample as f32 * 0.618 + 0.5).fract());
            let point = a.lerp(b.lerp(c, v), u);
            if point.y > 0.001 && !is_inside(&triangles, point + normal * 0.001) {
                all += area / count;
                let is_near = line.iter().any(|vine| vine.distance(point) < 0.05 * SIZE);
                covered += if is_near { area / count } else { 0.0 };
            }
        }
    }
    covered / all
}

fn first_wood(world: &World) -> Vec<Vec3> {
    centreline(first_trees(world)).into_iter().map(|(point, _)| point).collect()
}

fn assert_clings(world: &World, name: &str) {
    assert!(strands(world).count() > 30, "{name}");
    let near = share_clinging(world, Vec3::ZERO);
    assert!(near >= 0.9, "{name}: {near} is near the surface");
    assert!(all_trees(world).all(|tree| is_connected(world, tree)), "{name}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn vines_stay_outside_cling_and_reach_the_ground(model in heaps(), seed: u32, coverage in 0.4f32..0.8) {
        let world = overgrown(&model, &format!("seed = {seed}\nvines.coverage = {coverage}"));
        assert_clings(&world, "a heap");
        let outside = share_outside(&world, Vec3::ZERO);
        prop_assert!(outside >= 0.99, "{outside}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_climber_keeps_the_same_rules(model in heaps(), seed: u32, climber in 0..4usize, coverage in 0.6f32..1.0) {
        let world = climbed(&model, CLIMBERS[climber], &format!("seed = {seed}\nvines.coverage = {coverage}"));
        let (near, outside) = (share_clinging(&world, Vec3::ZERO), share_outside(&world, Vec3::ZERO));
        prop_assert!(near >= 0.9 && outside >= 0.99, "{near} {outside}");
        prop_assert!(all_trees(&world).all(|tree| is_connected(&world, tree)));
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn full_coverage_leaves_little_bare(model in heaps(), seed: u32) {
        let settings = format!("seed = {seed}\nvines.coverage = 1");
        let [tendrils, ivy] = [overgrown(&model, &settings), climbed(&model, "ivy", &settings)];
        let covered = share_covered(&tendrils, &first_wood(&tendrils)).min(share_covered(&ivy, &leaves(&ivy)));
        prop_assert!(covered >= 0.9, "{covered}");
    }
}

#[test]
fn the_measures_notice_vines_that_are_shifted_cut_or_thin() {
    let world = overgrown(&loose(&sides(block([0.0; 3], [1.0; 3]))), "vines.coverage = 0.3");
    assert!(share_outside(&world, Vec3::splat(0.03)) < 0.9);
    assert!(share_clinging(&world, Vec3::splat(0.08)) < 0.5);
    assert!(share_covered(&world, &first_wood(&world)) < 0.7);
    for strand in [0, 5] {
        let mut tree = first_trees(&world).next().unwrap().to_vec();
        tree[strand].knots[0].position.y += 0.02;
        assert!(!is_connected(&world, &tree));
    }
}

#[test]
fn the_astronaut_is_overgrown_by_the_same_rules() {
    let world = world("extends = 'still'");
    assert_clings(&world, "still");
    assert!(share_outside(&world, Vec3::ZERO) >= 0.99);
    assert_eq!(world.layers.vines.as_ref().unwrap().wild.unreached.share, 0.0);
}

#[test]
fn dirty_meshes_are_overgrown() {
    let cube = sides(block([0.0; 3], [1.0; 3]));
    let changed =
        |change: fn([Vec3; 3]) -> [Vec3; 3]| loose(&cube.iter().copied().map(change).collect::<Vec<_>>());
    let fin = [Vec3::ZERO, Vec3::Y, Vec3::new(-0.6, 0.5, -0.6)];
    let models = [
        ("open", loose(&cube[2..])),
        ("upright sheet", loose(&cube[..2])),
        ("level sheet", loose(&cube[2..4])),
        ("inside out", changed(|[a, b, c]| [a, c, b])),
        (
            "cracked",
            changed(|corners| corners.map(|corner| corner.lerp(corners.iter().sum::<Vec3>() / 3.0, 0.01))),
        ),
        ("tiny", changed(|corners| corners.map(|corner| corner * 1e-6))),
        ("huge", changed(|corners| corners.map(|corner| corner * 1e9))),
        ("far off", Model { origin: DVec3::splat(1e9), ..loose(&cube) }),
        ("non-manifold", loose(&[&cube[..], &cube, &[fin, [Vec3::ONE; 3]]].concat())),
        ("needle", loose(&sides(block([0.0; 3], [1e-4, 1.0, 1e-4])))),
    ];
    for (name, model) in models {
        let world = overgrown(&model, "vines.count = 60");
        assert_clings(&world, name);
        assert_eq!(world.layers.vines.unwrap().wild.unreached.share, 0.0, "{name}");
    }
    let hills = "ground = { relief = 3, hill_size = 8 }\nhost.position = [900, -400]\nhost.sink = 0.3";
    assert_clings(&overgrown(&loose(&cube), hills), "sunk in hills");
}

#[test]
fn routes_cross_a_coarse_face_and_curve_smoothly() {
    let world = overgrown(&loose(&sides(block([-1.0; 3], [1.0; 3]))), "");
    let line = centreline(all_trees(&world));
    let is_far_from_edges =
        |point: Vec3| (point - Vec3::Y).abs().to_array().iter().filter(|&&off| off < 0.8).count() == 2;
    assert!(line.iter().filter(|(point, _)| is_far_from_edges(*point)).count() > line.len() / 2);

    let turns = strands(&world).flat_map(|strand| strand.knots[..=strand.hitch].array_windows());
    let turns: Vec<_> = turns
        .map(|[a, b, c]| (b.position - a.position).angle_between(c.position - b.position).to_degrees())
        .collect();
    // The graph's own corners are 45 degrees.
    let sharp = turns.iter().filter(|&&turn| turn > 30.0).count();
    assert!(sharp < turns.len() / 20, "{sharp} of {}", turns.len());
}

#[test]
fn hidden_surfaces_get_no_vines_and_change_none() {
    let shell = sides(block([0.0; 3], [1.0; 3]));
    let filled = parts(&[("shell", shell.clone()), ("heart", ball(block([0.2; 3], [0.8; 3])))]);
    let [filled, empty] = [filled, loose(&shell)].map(|model| overgrown(&model, "").layers.vines.unwrap());
    assert!(filled.count() > 50 && filled.count() == empty.count());
    assert_eq!(filled.wild.unreached, empty.wild.unreached);
}

#[test]
fn a_gap_is_bridged_or_else_reported() {
    let model = parts(&[
        ("plinth", sides(block([0.0; 3], [1.0; 3]))),
        ("orb", ball(block([0.1, 1.2, 0.1], [0.9, 2.0, 0.9]))),
    ]);
    let highest = |world: &World| {
        strands(world).flat_map(|strand| &strand.knots).map(|knot| knot.position.y).fold(0.0, f32::max)
    };
    let (bridged, apart) = (overgrown(&model, ""), overgrown(&model, "vines.bridge = 0.02"));
    assert_clings(&bridged, "bridged");
    assert!(highest(&bridged) > 1.8 && highest(&apart) < 1.3);
    let [bridged, apart] = [bridged, apart].map(|world| world.layers.vines.unwrap().wild.unreached.clone());
    assert!(bridged.share == 0.0 && bridged.parts.is_empty());
    assert!((0.15..0.4).contains(&apart.share) && apart.parts == ["orb"], "{apart:?}");
}

#[test]
fn stems_enter_a_slot_a_hundredth_of_the_host_wide() {
    for left in [0.495, 0.31, 0.702] {
        let halves = [
            sides(block([0.0; 3], [left, 1.0, 0.5])),
            sides(block([left + 0.01, 0.0, 0.0], [1.0, 1.0, 0.5])),
        ];
        let world = overgrown(&loose(&halves.concat()), "vines.coverage = 0.8");
        let is_in_slot = |point: &&Vec3| {
            (point.x + 0.99 - 2.0 * left).abs() < 0.01 && point.z.abs() < 0.45 && point.y < 1.95
        };
        assert!(drawn_wood(&world).iter().filter(is_in_slot).count() > 20, "{left}");
        assert!(share_outside(&world, Vec3::ZERO) >= 0.99, "{left}");
    }
}
