//! Probes of the real deformation functions, each beside a broken one that must fail.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::World;
use rinpa_core::meadow::Block;
use rinpa_core::model::WindWeights;

use super::rig::{Rig, Sabotage, rigs, view_of, world_with};
use super::shapes::ball;
use crate::Frame;
use crate::gpu::shaders::source;

const TIME: f64 = 7.3;
const BLADES: u32 = 96;
const HEADINGS: [f32; 4] = [0.0, 90.0, 180.0, 270.0];

const SCENE: &str = r#"
    sun.shadows = false
    ground.relief = 2
    wind.strength = 0.5
    meadow = { blades = 40_000, bounds = { min = [-8, -8], max = [8, 8] }, cell_size = 4, strays = 0.05 }
    props = [{ model = "ball.glb", height = 1.2, count = 6, scatter = [3, 30], bend = 0.3, flutter = 0.1 }]
"#;

/// Its prop is a ball, all of which bends and trembles.
fn world(text: &str, settings: &[&str]) -> Arc<World> {
    let mut ball = ball();
    ball.meshes[0].colors = vec![Vec4::new(0.7, 1.0, 0.3, 1.0); ball.meshes[0].positions.len()];
    world_with(text, settings, &ball)
}

fn frame(world: &World) -> Frame {
    Frame::new(world, TIME, [64, 64])
}

fn blocks(world: &World) -> impl Iterator<Item = Block> {
    world.layers.meadow.as_ref().unwrap().layout.blocks(view_of(world, &frame(world)).focus)
}

/// A point on each of a block's first blades, relative to the frame's origin.
fn blade_points(rig: &Rig, world: &Arc<World>, block: Block, along: f32, sabotage: Sabotage) -> Vec<Vec3> {
    let (corner, seed) = (view_of(world, &frame(world)).local(block.corner), block.seed);
    let blade = format!("grow_blade(Block(vec2f({:?}, {:?}), {seed}u, {BLADES}u), i)", corner.x, corner.y);
    let body = format!("return vec4f(blade_point({blade}, {along:?}), 0.0);");
    rig.probe(world, TIME, source("meadow::draw"), BLADES, &body, sabotage)
        .iter()
        .map(|point| point.truncate())
        .collect()
}

/// One vertex of the scene's prop, at each of the given roots.
fn prop_points(
    rig: &Rig,
    world: &Arc<World>,
    roots: &[Vec3],
    vertex: Vec3,
    weights: WindWeights,
    sabotage: Sabotage,
) -> Vec<Vec3> {
    let (prop, site) = (&world.layers.props[0], world.layers.props[0].sites[0]);
    let vec3 = |v: Vec3| format!("vec3f({:?}, {:?}, {:?})", v.x, v.y, v.z);
    let body = format!(
        "var roots = array({});
        let site = Site(vec4f(roots[i], {:?}), vec2f({:?}, {:?}), vec4f({}, 1.0));
        return vec4f(swayed(site, {}, {}), 0.0);",
        roots.iter().copied().map(vec3).collect::<Vec<_>>().join(", "),
        site.scale,
        site.turn.x,
        site.turn.y,
        vec3(Vec3::new(site.phase, prop.bend, prop.flutter)),
        vec3(vertex),
        vec3(Vec3::new(weights.bend, weights.flutter, weights.phase)),
    );
    rig.probe(world, TIME, source("model::draw"), roots.len() as u32, &body, sabotage)
        .iter()
        .map(|point| point.truncate())
        .collect()
}

fn farthest(a: &[Vec3], b: &[Vec3]) -> f32 {
    assert_eq!(a.len(), b.len());
    assert!(a.iter().chain(b).all(|point| point.is_finite()));
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

#[test]
fn roots_stay_still_at_four_headings_while_tips_go_downwind() {
    const LOOSE_BLADE: Sabotage =
        Some(("blade.bend * (along * along)", "blade.bend * (along * along + 0.05)"));
    const LOOSE_PROP: Sabotage = Some(("* weights.xy", "* (weights.xy + 0.05)"));
    let calm = world(SCENE, &["wind.mode=off"]);
    let block = blocks(&calm).next().unwrap();
    let (wood, weights) =
        (&calm.layers.props[0].model.meshes[0].positions, &calm.layers.props[0].model.meshes[0].wind);
    let foot = (0..wood.len()).min_by(|&a, &b| wood[a].y.total_cmp(&wood[b].y)).unwrap();
    for rig in rigs().iter() {
        let roots = |world, sabotage| blade_points(rig, world, block, 0.0, sabotage);
        let feet = |world, sabotage| prop_points(rig, world, &[Vec3::X], wood[foot], weights[foot], sabotage);
        let (calm_roots, calm_feet, calm_tips) =
            (roots(&calm, None), feet(&calm, None), blade_points(rig, &calm, block, 1.0, None));
        let windy = HEADINGS.map(|heading| world(SCENE, &[&format!("wind.direction={heading}")]));
        for (heading, windy) in HEADINGS.iter().zip(&windy) {
            assert_eq!(farthest(&roots(windy, None), &calm_roots), 0.0, "{}", rig.name);
            assert_eq!(farthest(&feet(windy, None), &calm_feet), 0.0, "{}", rig.name);
            for (tip, calm_tip) in blade_points(rig, windy, block, 1.0, None).iter().zip(&calm_tips) {
                assert!(
                    (*tip - *calm_tip).xz().normalize().dot(Vec2::from_angle(heading.to_radians())) > 0.98,
                    "{}",
                    rig.name
                );
            }
        }
        assert!(farthest(&roots(&windy[1], LOOSE_BLADE), &roots(&calm, LOOSE_BLADE)) > 0.005);
        assert!(farthest(&feet(&windy[1], LOOSE_PROP), &feet(&calm, LOOSE_PROP)) > 0.002);
    }
}

#[test]
fn grass_props_and_rust_agree_on_the_field() {
    const SAMPLED_AT_THE_VERTEX: Sabotage = Some(("wind_push(root.xz)", "wind_push(root.xz + offset.xz)"));
    let plain =
        ["meadow.arch=0", "meadow.flutter=0", "meadow.strays=0", "props.0.variety=0", "props.0.rotation=0"];
    let (vertex, weights) = (Vec3::new(1.0, 1.0, 0.5), WindWeights { bend: 1.0, ..Default::default() });
    for rig in rigs().iter() {
        for (mode, heading, tolerance) in
            [("noise", 0, 2e-4), ("noise", 90, 2e-4), ("texture", 180, 4e-3), ("noise", 270, 2e-4)]
        {
            let wind = [format!("wind.mode={mode}"), format!("wind.direction={heading}")];
            let world = world(SCENE, &[&plain[..], &[&wind[0], &wind[1]]].concat());
            let (block, field) = (blocks(&world).nth(9).unwrap(), world.wind.at(TIME));
            let [roots, tips] = [0.0, 1.0].map(|along| blade_points(rig, &world, block, along, None));

            let heights = (0..BLADES).map(|index| {
                world
                    .layers
                    .meadow
                    .as_ref()
                    .unwrap()
                    .blade(&block, index, &world.layers.ground, &field)
                    .height
            });
            let on_grass: Vec<_> =
                heights.enumerate().map(|(i, height)| (tips[i] - roots[i]).with_y(0.0) / height).collect();
            let on_props = |sabotage| -> Vec<_> {
                let points = prop_points(rig, &world, &roots, vertex, weights, sabotage);
                points
                    .iter()
                    .zip(&roots)
                    .map(|(point, root)| (*point - *root - vertex).with_y(0.0) / world.layers.props[0].bend)
                    .collect()
            };
            let in_rust: Vec<_> =
                roots.iter().map(|root| field.push(root.xz().as_dvec2()).extend(0.0).xzy()).collect();
            assert!(farthest(&on_grass, &on_props(None)) < 1e-4, "{} {mode}", rig.name);
            assert!(
                farthest(&on_grass, &in_rust) < tolerance,
                "{} {mode}: {}",
                rig.name,
                farthest(&on_grass, &in_rust)
            );
            assert!(farthest(&on_grass, &on_props(SAMPLED_AT_THE_VERTEX)) > 0.02);
        }
    }
}

/// The twin knows nothing of cells or of the frame's origin, so agreeing with it leaves no seam at either.
#[test]
fn blades_match_their_twin_across_cells_and_far_from_the_origin() {
    const WIND_PER_BLOCK: Sabotage = Some(("wind_push(root)", "wind_push(root - block.corner)"));
    for rig in rigs().iter() {
        for x in [0.0, 127.9, 128.1, -99_000.0] {
            let place = [
                format!("meadow.bounds={{ min = [{}, -8], max = [{}, 8] }}", x - 8.0, x + 8.0),
                format!("camera={{ position = [{x}, 2, 9], target = [{x}, 0, 0] }}"),
                format!("host={{ model = 'shrub', position = [{x}, 0] }}"),
            ];
            let world = world(SCENE, &[&place[0], &place[1], &place[2]]);
            let (meadow, frame) = (world.layers.meadow.as_ref().unwrap(), frame(&world));
            let view = view_of(&world, &frame);
            let twin_tips = |block: &Block| -> Vec<_> {
                let tip = |index| meadow.blade(block, index, &world.layers.ground, &view.gusts).point(1.0);
                (0..BLADES).map(|index| (tip(index) - view.origin).as_vec3()).collect()
            };
            // The two blocks that meet at the middle belong to different cells, and lie under the host.
            let beside = |side: f64| {
                blocks(&world).find(|block| block.corner.distance(DVec2::new(x + side, 0.0)) < 0.01).unwrap()
            };
            for block in [beside(0.0), beside(-f64::from(meadow.layout.block_size().x))] {
                let off = farthest(&blade_points(rig, &world, block, 1.0, None), &twin_tips(&block));
                assert!(off < 0.008, "{} at {x}: {off}", rig.name);
            }
            let block = blocks(&world).next().unwrap();
            assert!(farthest(&blade_points(rig, &world, block, 1.0, None), &twin_tips(&block)) < 0.002);
            assert!(
                farthest(&blade_points(rig, &world, block, 1.0, WIND_PER_BLOCK), &twin_tips(&block)) > 0.02
            );
        }
    }
}

#[test]
fn props_match_their_twin() {
    const NO_FLUTTER: Sabotage = Some(("length(push) * amounts.y", "0.0"));
    let world = world(SCENE, &[]);
    let prop = &world.layers.props[0];
    let (vertex, weights) = (prop.model.meshes[0].positions[200], prop.model.meshes[0].wind[200]);
    let roots: Vec<_> = prop.sites.iter().map(|site| site.position.as_vec3()).collect();
    let twin = |root: &Vec3| {
        let site = rinpa_core::props::Site { position: root.as_dvec3(), ..prop.sites[0] };
        prop.swayed(&site, vertex, weights, &world.wind.at(TIME)).as_vec3()
    };
    let expected: Vec<_> = roots.iter().map(twin).collect();
    for rig in rigs().iter() {
        assert!(
            farthest(&prop_points(rig, &world, &roots, vertex, weights, None), &expected) < 2e-4,
            "{}",
            rig.name
        );
        assert!(farthest(&prop_points(rig, &world, &roots, vertex, weights, NO_FLUTTER), &expected) > 0.01);
    }
}

#[test]
fn a_blade_changes_level_without_a_jump() {
    const SNAPPING: Sabotage = Some(("fract(blade.level)", "0.0"));
    let world = world(SCENE, &["meadow.strays=0"]);
    let body = "var blade = grow_blade(Block(vec2f(0.0), 5u, 1u), 0u);
        blade.level = f32(i / 9u) / 60.0;
        let along = row_along(blade, f32(i % 9u) / 8.0);
        return vec4f(blade_point(blade, along) + blade_half_width(blade, along), blade.height);";
    for rig in rigs().iter() {
        let largest_step = |sabotage| {
            let rows = rig.probe(&world, TIME, source("meadow::draw"), 9 * 181, body, sabotage);
            rows.iter().zip(&rows[9..]).map(|(row, next)| row.distance(*next) / row.w).fold(0.0, f32::max)
        };
        assert!(largest_step(None) < 0.02, "{}", rig.name);
        assert!(largest_step(SNAPPING) > 0.2);
    }
}
