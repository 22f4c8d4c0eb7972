//! Each of the artist's settings does what it says.

use glam::{Vec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;
use rinpa_core::vines::{Guide, Shoot};

use crate::growth::shapes::{ball, block, loose, parts, sides};
use crate::growth::vines::{
    CLIMBERS, all_points, climbed, drawn_leaves, flowers, leaves, overgrown, strands,
};

/// 2 m high, with a head whose middle is at (0, 1.75, 0).
fn figure() -> Model {
    parts(&[
        ("Body", sides(block([-0.4, 0.0, -0.2], [0.4, 1.55, 0.2]))),
        ("Head", ball(block([-0.22, 1.5, -0.22], [0.22, 2.0, 0.22]))),
    ])
}

fn grown(more: &str) -> World {
    overgrown(&figure(), more)
}

fn count_where(world: &World, is_there: impl Fn(Vec3) -> bool) -> usize {
    all_points(world).into_iter().filter(|&point| is_there(point)).count()
}

#[test]
fn coverage_and_count_set_how_many_tendrils_are_awake() {
    let count = |more| grown(more).layers.vines.unwrap().count();
    let [none, few, usual, full] =
        ["vines.coverage = 0", "vines.coverage = 0.1", "", "vines.coverage = 1"].map(count);
    assert!(none == 0 && (2..15).contains(&few) && usual > 100 && full > 3 * usual, "{few} {usual} {full}");
    assert_eq!(count("vines.count = 37"), 37);
    for (plant, count) in CLIMBERS.into_iter().zip([0, 5, 37, 400]) {
        let world = climbed(&figure(), plant, &format!("vines.count = {count}"));
        assert_eq!((strands(&world).count(), leaves(&world).is_empty()), (count, count == 0), "{plant}");
    }
}

#[test]
fn thickness_leaves_and_flowers_scale_their_own_part() {
    let measure = |more| {
        let world = grown(more);
        let girth = strands(&world).map(|strand| strand.knots[strand.hitch].radius).sum::<f32>();
        let [leaves, blossoms] = [leaves(&world).len(), flowers(&world).len()];
        [girth, leaves as f32, blossoms as f32]
    };
    let usual = measure("");
    assert!((1.9..2.1).contains(&(measure("vines.thickness = 2")[0] / usual[0])));
    assert_eq!(measure("vines.leaves = 0\nvines.flowers = 0"), [usual[0], 0.0, 0.0]);
    let lush = measure("vines.leaves = 6\nvines.flowers = 0.8");
    assert!(lush[0] == usual[0] && lush[1] > 1.5 * usual[1] && lush[2] > 2.0 * usual[2] && usual[2] > 0.0);
}

#[test]
fn they_keep_below_their_height_and_out_of_bare_regions_and_parts() {
    type Place = fn(Vec3) -> bool;
    let cases: [(&str, Place); 3] = [
        ("vines.climb = 0.5", |point| point.y > 1.01),
        ("vines.bare = [{ center = [0, 0.8, 0.2], radius = 0.3 }]", |point| {
            point.distance(Vec3::new(0.0, 0.8, 0.2)) < 0.29
        }),
        ("host.parts = [{ name = 'head', weight = 0 }]", |point| {
            point.y > 1.62 && point.distance(Vec3::Y * 1.75) < 0.27
        }),
    ];
    let free = grown("vines.coverage = 1");
    for (setting, is_there) in cases {
        let world = grown(&format!("vines.coverage = 1\n{setting}"));
        assert!(count_where(&free, is_there) > 100 && strands(&world).count() > 100, "{setting}");
        assert_eq!(count_where(&world, is_there), 0, "{setting}");
        let ivy = climbed(&figure(), "ivy", &format!("vines.coverage = 1\n{setting}"));
        assert!(leaves(&ivy).len() > 300 && count_where(&ivy, is_there) == 0, "{setting}");
    }
}

#[test]
fn a_face_is_spared_unless_asked_and_never_bars_the_way() {
    let on_face = |more| count_where(&grown(more), |point| point.distance(Vec3::new(0.0, 1.75, 0.22)) < 0.15);
    assert_eq!(on_face(""), 0);
    let horse = parts(&[
        ("body", sides(block([-0.2, 0.0, -1.0], [0.2, 0.9, 0.6]))),
        ("head", ball(block([-0.12, 0.7, 0.5], [0.12, 1.0, 1.0]))),
    ]);
    let on_muzzle = |more: &str| {
        let world = climbed(
            &horse,
            "ivy",
            &format!("vines.coverage = 0.74\nvines.within = [{{ normal = [0, 0, 1] }}]\n{more}"),
        );
        leaves(&world).iter().filter(|leaf| leaf.distance(Vec3::new(0.0, 0.85, 0.9)) < 0.2).count()
    };
    let turned = climbed(
        &horse,
        "ivy",
        "host.rotation = 90\nvines.coverage = 0.74\nvines.within = [{ normal = [1, 0, 0] }]",
    );
    assert!(
        leaves(&turned).len() > 200
            && leaves(&turned).iter().all(|leaf| leaf.distance(Vec3::new(0.9, 0.85, 0.0)) > 0.2)
    );
    assert!(on_muzzle("") == 0 && on_muzzle("vines.bare_face = false") > 10);
    assert!(on_face("vines.bare_face = false") > 20 && on_face("vines.coverage = 1") > 20);
    let on_a_thin_neck = parts(&[
        ("neck", sides(block([-0.02, 0.0, 0.36], [0.02, 1.3, 0.4]))),
        ("head", sides(block([-0.4, 1.3, -0.4], [0.4, 2.0, 0.4]))),
    ]);
    assert_eq!(overgrown(&on_a_thin_neck, "").layers.vines.unwrap().wild.unreached.share, 0.0);
}

#[test]
fn an_unknown_part_is_named_with_those_that_exist() {
    let scene = Scene::from_toml("host = { model = 'm.glb', parts = [{ name = 'face' }] }\n[vines]").unwrap();
    let error = rinpa_core::grow(scene, |_| Ok::<_, String>(rinpa_core::Asset::Model(figure())))
        .unwrap_err()
        .to_string();
    assert_eq!(error, r#"m.glb has no part named "face"; its parts are "Body", "Head""#);
}

#[test]
fn they_start_at_the_roots_that_are_given() {
    let farthest = |more| {
        let world = grown(more);
        let starts = strands(&world)
            .filter(|strand| strand.parent.is_none())
            .map(|strand| strand.knots[0].position.xz());
        starts.map(|start| start.distance([1.0, 0.5].into())).fold(0.0, f32::max)
    };
    assert!(farthest("vines.roots = [{ position = [1, 0.5] }]") < 0.01);
    assert!(farthest("") > 1.0);
}

/// The share of guides that are radial about an axis.
fn share_round(world: &World, wanted: Vec3) -> f32 {
    let is_round =
        |shoot| matches!(shoot, Shoot::Wrap(Guide::Radial { axis, .. }) if axis.dot(wanted).abs() > 0.9);
    strands(world).filter(|strand| is_round(strand.shoot)).count() as f32 / strands(world).count() as f32
}

#[test]
fn guides_come_from_the_scene_or_the_skeleton_or_the_shape() {
    let (pole, wall) =
        (loose(&ball(block([0.0; 3], [0.12, 1.0, 0.12]))), loose(&sides(block([0.0; 3], [1.0, 1.0, 0.1]))));
    assert!(share_round(&overgrown(&pole, ""), Vec3::Y) > 0.8);
    assert!(share_round(&overgrown(&wall, ""), Vec3::X) < 0.2);

    let bones = (0..5).map(|bone| [0.0, 1.0].map(|x| Vec3::new(x, 0.1 + 0.2 * bone as f32, 0.05))).collect();
    assert!(share_round(&overgrown(&Model { bones, ..wall }, ""), Vec3::X) > 0.4);

    // How far wraps rise or fall, against their length.
    let steepness = |kind: &str| {
        let world =
            overgrown(&pole, &format!("vines.guides = [{{ kind = '{kind}', to = [0, 2, 0], radius = 1 }}]"));
        let steps = strands(&world).flat_map(|strand| strand.knots[strand.hitch..].array_windows());
        let steps: Vec<_> = steps.map(|[a, b]| b.position - a.position).collect();
        steps.iter().map(|step| step.y.abs()).sum::<f32>()
            / steps.iter().map(|step| step.length()).sum::<f32>()
    };
    assert!(
        steepness("planar") > 0.7 && steepness("radial") < 0.55,
        "{} {}",
        steepness("planar"),
        steepness("radial")
    );
}

#[test]
fn lengths_follow_the_hosts_size() {
    let measure = |size: f32| {
        let world = grown(&format!("host.size = {size}"));
        let knots: Vec<_> = strands(&world).flat_map(|strand| &strand.knots).collect();
        let leaves = drawn_leaves(&world);
        [
            knots.len() as f32,
            knots.iter().map(|knot| knot.radius / size).sum::<f32>() / knots.len() as f32,
            leaves.iter().map(|(_, points)| points[0].distance(points[1]) / size).sum::<f32>()
                / leaves.len() as f32,
        ]
    };
    for (small, large) in measure(0.03).into_iter().zip(measure(200.0)) {
        assert!((0.85..1.15).contains(&(small / large)), "{small} {large}");
    }
}
