//! Probes of a vine's parts against their twins in Rust, and pictures of its growth.

use glam::{Vec2, Vec3, Vec4};

use super::rig::{Rig, Sabotage, rigs, world};
use crate::Frame;
use crate::gpu::shaders::source;

const SCENE: &str = r#"
    host = { model = "tree", position = [3, -2] }
    camera.fill = 1
    look.weave.strength = 0
    vines = { count = 18, flowers = 1, thickness = 2, leaf_size = 2 }
"#;

const PROBED: usize = 12;

fn literal(values: &[f32]) -> String {
    format!(
        "vec{}f({})",
        values.len(),
        values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(", ")
    )
}

/// The parts that are just behind the front, where every term counts.
fn just_behind<T>(parts: impl Iterator<Item = T>, front: f32, distance: impl Fn(&T) -> f32) -> Vec<T> {
    let mut parts: Vec<_> = parts.filter(|part| distance(part) < front).collect();
    parts.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    parts.truncate(PROBED);
    assert!(parts.len() > 2);
    parts
}

#[test]
fn wood_leaves_and_flowers_match_their_twins() {
    let world = world(SCENE, &["growth=0.7"]);
    let (vine, host) = (
        &world.layers.vines.as_ref().unwrap().vines[0],
        world.layers.host.as_ref().unwrap().position.as_vec3(),
    );
    let (tree, front) = (&vine.trees[0], vine.front(&vine.life.stage(0.0, 0.7)));
    let three = |vector: Vec3| literal(&vector.to_array());
    let four = |vector: Vec4| literal(&vector.to_array());

    let spans = just_behind(tree.spans(), front.distance, |span| span.distances.x).into_iter().map(|span| {
        let made = format!(
            "Span({}, {})",
            span.knots.map(four).join(", "),
            literal(&span.distances.to_array()[..2])
        );
        (
            format!("vec4f(span_point({made}, 0.7).position, span_point({made}, 0.7).radius)"),
            span.point(0.7, front) + host.extend(0.0),
        )
    });
    let leaves =
        just_behind(tree.leaves.iter(), front.distance, |leaf| leaf.distance).into_iter().map(|leaf| {
            let made = format!(
                "Leaf({}, {}, {}u, {})",
                four(leaf.base.extend(leaf.distance)),
                three(leaf.axis),
                leaf.seed,
                three(leaf.face)
            );
            (
                format!("vec4f(leaf_point({made}, vec2f(-0.8, 0.45), 0.1), 0.0)"),
                (host + leaf.point(Vec2::new(-0.8, 0.45), front, 0.1)).extend(0.0),
            )
        });
    let blossoms = just_behind(tree.blossoms.iter(), front.distance, |blossom| blossom.distance)
        .into_iter()
        .map(|blossom| {
            let made = format!(
                "Blossom({}, {}, 0u, 0u)",
                four(blossom.base.extend(blossom.distance)),
                four(blossom.facing.extend(blossom.radius))
            );
            (format!("vec4f(blossom_state({made}), 0.0, 0.0)"), blossom.state(front).extend(0.0).extend(0.0))
        });
    let cases: [(&str, Vec<_>, Sabotage); 3] = [
        (&source("vines::wood"), spans.collect(), Some(("point.w * sqrt(behind)", "point.w"))),
        (&source("vines::leaf"), leaves.collect(), Some(("offset * unfurled", "offset"))),
        (&source("vines::blossom"), blossoms.collect(), Some(("wakes * vine.wake", "vine.wake"))),
    ];
    for rig in rigs().iter() {
        for (shader, parts, broken) in &cases {
            let (calls, twins): (Vec<_>, Vec<_>) = parts.iter().cloned().unzip();
            let body =
                format!("choose_vine(0u); var values = array({}); return values[i];", calls.join(", "));
            let [real, control] = [None, *broken].map(|sabotage| {
                let probed = rig.probe(&world, 0.0, shader, twins.len() as u32, &body, sabotage);
                assert!(probed.iter().all(|value| value.is_finite()));
                probed.iter().zip(&twins).map(|(found, twin)| found.distance(*twin)).fold(0.0, f32::max)
            });
            assert!(real < 1e-4 && control > 1e-3, "{} {broken:?}: {real} {control}", rig.name);
        }
    }
}

#[test]
fn growth_reveals_vines_from_nothing_in_any_order() {
    let (world, bare) = (world(SCENE, &[]), world(SCENE, &["vines.enabled=false"]));
    for rig in rigs().iter() {
        let (mut canvas, bare) = (rig.canvas(&world, None), rig.picture(&bare, 0.0, [160, 160], None));
        let [whole, none, some, again] = [1.0, 0.0, 0.4, 1.0]
            .map(|growth| rig.draw(&mut canvas, &Frame { growth, ..Frame::new(&world, 0.0, [160, 160]) }));
        assert!(none == bare && again == whole, "{}", rig.name);
        let [some, whole] = [some, whole].map(|picture| picture.pixels_off_by(&bare, 12));
        assert!(0 < some && 2 * some < whole, "{}: {some} {whole}", rig.name);
    }
}

#[test]
fn vines_shade_their_host() {
    const NO_PLANT_SHADE: Sabotage = Some(("light_past_everything(surface", "light_past_solids(surface"));
    let shaded = |rig: &Rig, setting| {
        let world = world(SCENE, &["host.model=astronaut", setting]);
        let [real, control] =
            [None, NO_PLANT_SHADE].map(|sabotage| rig.picture(&world, 0.0, [160, 160], sabotage));
        real.pixels_off_by(&control, 12)
    };
    for rig in rigs().iter() {
        assert!(shaded(rig, "vines.count=60") > 30 && shaded(rig, "vines.count=0") == 0, "{}", rig.name);
    }
}
