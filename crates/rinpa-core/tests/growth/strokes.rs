//! Strokes and regions change what is under them, and nothing else.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, GrowthPlan, Request, World};

use crate::growth::shapes::{block, loose, sides};
use crate::growth::vines::{all_points, count_where, drawn_wood, flowers, is_inside, leaves, triangles};

/// A wall 2 m square, whose front is at z = 0.2.
static WALL: LazyLock<Arc<World>> = LazyLock::new(|| {
    let scene = "host.model = 'm.glb'\nvines = { plant = 'ivy', coverage = 0.75 }\nflowers.count = 60\nmoss.coverage = 1";
    Arc::new(rinpa_core::grow(Scene::from_toml(scene).unwrap(), read).unwrap())
});

fn read(_: &Request) -> Result<Asset, ()> {
    Ok(Asset::Model(loose(&sides(block([0.0; 3], [1.0, 1.0, 0.2])))))
}

/// Regrown from another world, which must give just what growing afresh does.
fn edited(earlier: &Arc<World>, settings: &[&str]) -> Arc<World> {
    let mut plan = GrowthPlan::new(earlier.scene.with(settings).unwrap()).unwrap();
    plan.earlier = Some(Arc::clone(earlier));
    let world = plan.grow(read).unwrap();
    assert!(world == rinpa_core::grow(world.scene.clone(), read).unwrap(), "{settings:?}");
    Arc::new(world)
}

/// The points of the first that the second lacks.
fn missing(points: &[Vec3], from: &[Vec3]) -> Vec<Vec3> {
    let mut sorted = from.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
    let has = |point: Vec3| {
        let near = sorted[sorted.partition_point(|other| other.x < point.x - 1e-4)..].iter();
        near.take_while(|other| other.x < point.x + 1e-4).any(|other| other.distance(point) < 1e-4)
    };
    points.iter().copied().filter(|&point| !has(point)).collect()
}

const ALONG: &str = "radius = 0.12, points = [[-0.8, 1, 0.2], [0, 1, 0.2], [0.8, 1, 0.2]]";

fn off_the_line(point: Vec3) -> f32 {
    point.distance(Vec3::new(point.x.clamp(-0.8, 0.8), 1.0, 0.2))
}

#[test]
fn a_vine_grows_along_its_stroke_and_the_rest_stay() {
    let painted = edited(&WALL, &[&format!("vines.strokes = [{{ plant = 'morning-glory', {ALONG} }}]")]);
    let (before, after) = (all_points(&WALL), all_points(&painted));
    assert_eq!(missing(&before, &after), []);
    assert!(Arc::ptr_eq(
        &WALL.layers.vines.as_ref().unwrap().wild,
        &painted.layers.vines.as_ref().unwrap().wild
    ));
    assert!(painted.camera_at(0.0) == WALL.camera_at(0.0) && !flowers(&painted).is_empty());
    let (wood, triangles) = (missing(&drawn_wood(&painted), &before), triangles(&painted));
    for step in -7..8 {
        assert!(
            wood.iter().any(|point| point.distance(Vec3::new(0.1 * step as f32, 1.0, 0.2)) < 0.05),
            "{step}"
        );
    }
    assert!(wood.iter().all(|&point| !is_inside(&triangles, point) && point.z > 0.0));
}

#[test]
fn one_brush_thickens_and_another_clears_and_undoing_restores() {
    let thick = edited(&WALL, &[&format!("vines.strokes = [{{ brush = 'thicken', {ALONG} }}]")]);
    let added = missing(&leaves(&thick), &leaves(&WALL));
    assert!(
        count_where(&added, |leaf| off_the_line(leaf) < 0.3) > (3 * added.len() / 4).max(100),
        "{}",
        added.len()
    );
    assert_eq!(missing(&all_points(&WALL), &all_points(&thick)), []);

    let cleared = edited(&thick, &[&format!("vines.strokes.1 = {{ brush = 'clear', {ALONG} }}")]);
    let (before, after) = (all_points(&thick), all_points(&cleared));
    assert_eq!(
        count_where(&after, |point| (point.y - 1.0).abs() < 0.08 && point.x.abs() < 0.8 && point.z > 0.0),
        0
    );
    assert_eq!(missing(&after, &before), []);
    // What hung from there goes too.
    assert!(missing(&before, &after).iter().all(|point| point.y < 1.4 && point.z > 0.0));
    assert!(edited(&cleared, &["vines.strokes = []"]).layers == WALL.layers);
}

#[test]
fn strokes_that_are_empty_or_far_off_change_nothing_and_a_dab_grows() {
    let odd = "vines.strokes = [{}, { points = [[9000, 0, 0], [0, -9000, 0]] }, { brush = 'clear', points = [[5, 5, 5]] }]";
    assert_eq!(all_points(&edited(&WALL, &[odd])), all_points(&WALL));
    for plant in ["ivy", "tendril"] {
        let dab = format!(
            "vines.strokes = [{{ plant = '{plant}', points = [[0, 1, 0.2]] }}, {{ plant = '{plant}', radius = 0.0001, points = [[0, 1, 0.7], [0, 1, 0]] }}]"
        );
        let points = all_points(&edited(&WALL, &["vines.coverage = 0", &dab]));
        assert!(points.len() > 10 && points.iter().all(|point| point.is_finite()), "{plant}");
    }
}

fn field(world: &World) -> Vec<Vec3> {
    world.layers.flowers.as_ref().unwrap().bed.stems().map(|(stem, _)| stem.root).collect()
}

fn moss(world: &World) -> Vec<Vec3> {
    let vertices = world.layers.moss.as_ref().unwrap().vertices.iter();
    vertices.filter(|vertex| vertex.lushness > 0.0).map(|vertex| vertex.position).collect()
}

#[test]
fn a_bare_region_of_any_shape_clears_vines_moss_and_flowers_and_leaves_the_rest() {
    type Place = fn(Vec3) -> bool;
    let cases: [(&str, Place); 3] = [
        ("{ center = [1.5, 1, 0], radius = 1.3 }", |point| point.distance(Vec3::new(1.5, 1.0, 0.0)) < 1.29),
        ("{ center = [1, 0, 0], size = [6, 5, 1], rotation = 90 }", |point| (point.x - 1.0).abs() < 0.49),
        ("{ center = [0.4, 0, 0], normal = [3, 0, 0] }", |point| point.x > 0.41),
    ];
    for (region, is_in) in cases {
        let world = edited(&WALL, &[&format!("bare = [{region}]")]);
        for layer in [all_points, moss, field] {
            assert!(
                count_where(&layer(&WALL), is_in) > 5 && count_where(&layer(&world), is_in) == 0,
                "{region}"
            );
        }
        for layer in [leaves, moss, field] {
            let far: Vec<_> = layer(&WALL).into_iter().filter(|point| point.x < -0.2).collect();
            assert!(10 * missing(&far, &layer(&world)).len() < far.len(), "{region}");
        }
    }
}

#[test]
fn within_keeps_growth_to_a_region_and_an_edge_is_as_soft_as_it_is_told() {
    let right = edited(&WALL, &["within = [{ normal = [1, 0, 0] }]"]);
    for layer in [leaves, moss] {
        assert!(layer(&right).len() > 100 && count_where(&layer(&right), |point| point.x < -0.02) == 0);
    }
    assert!(
        2 * field(&right).len() < 3 * field(&WALL).len()
            && count_where(&field(&right), |root| root.x < -0.4) == 0
    );

    let near_the_edge = |soft: f32| {
        let world = edited(
            &WALL,
            &["vines.coverage = 1", &format!("vines.bare = [{{ normal = [1, 0, 0], soft = {soft} }}]")],
        );
        assert_eq!(field(&world), field(&WALL));
        [-0.3, -0.9].map(|x| count_where(&leaves(&world), |leaf| (leaf.x - x).abs() < 0.1) as f32)
    };
    let [hard, soft] = [0.0, 0.7].map(near_the_edge);
    assert!((0.1..0.6).contains(&(soft[0] / hard[0])) && soft[1] > 0.9 * hard[1], "{hard:?} {soft:?}");
}

#[test]
fn undoing_far_back_or_changing_an_early_stroke_replays_exactly() {
    let strokes = |numbers: std::ops::Range<u8>| {
        let stroke = |number: u8| {
            let brush = ["vine", "thicken", "clear"][usize::from(number % 3)];
            format!(
                "{{ brush = '{brush}', points = [[0, {0}, 0.2], [0.3, {0}, 0.2]] }}",
                0.1 * f32::from(number)
            )
        };
        format!("vines.strokes = [{}]", numbers.map(stroke).collect::<Vec<_>>().join(", "))
    };
    let painted = edited(&WALL, &[&strokes(0..16)]);
    for numbers in [0..14, 0..2, 1..16] {
        assert!(all_points(&edited(&painted, &[&strokes(numbers)])) != all_points(&painted));
    }
}
