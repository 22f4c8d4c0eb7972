//! The pond's shaders against their twins on the CPU.

use glam::{DVec2, Vec2, Vec3, Vec4};
use rinpa_core::pond::koi::body::{self, KoiVertex};
use rinpa_core::pond::{Simulation, pad};

use super::rig::{rigs, world};
use crate::gpu::shaders::source;

const SCENE: &str = "
    camera = { position = [1000, 5, -300], target = [1000, 0, -300] }
    ground = { relief = 2, hill_size = 5 }
    host = { model = 'shrub', position = [1004, -300] }
    meadow.blades = 10
    pond = { position = [1000, -300], koi = 1, varieties = [{ base = 'sanke' }] }";

/// The real shader must agree with `twin` on every rig, and the broken one must not.
#[track_caller]
fn assert_twins(
    shader: &str,
    body: &str,
    twin: &[Vec4],
    tolerance: f32,
    broken: (&'static str, &'static str),
) {
    let world = world(SCENE, &[]);
    for rig in rigs().iter() {
        let worst = |sabotage| {
            let probed = rig.probe(&world, 3.0, shader, twin.len() as u32, body, sabotage);
            probed.iter().zip(twin).map(|(gpu, cpu)| gpu.distance(*cpu)).max_by(f32::total_cmp).unwrap()
        };
        assert!(worst(None) < tolerance, "{}: {}", rig.name, worst(None));
        assert!(worst(Some(broken)) > 3.0 * tolerance, "{}: the control passes", rig.name);
    }
}

#[test]
fn the_body_lies_along_the_spine() {
    let world = world(SCENE, &[]);
    let mut life = Simulation::new(&world).unwrap();
    life.advance(3.0, 1.0, false);
    let (pose, koi) = (life.poses().next().unwrap(), &world.layers.pond.as_ref().unwrap().koi[0]);
    let (offset, flex) = (Vec3::new(0.01, 0.05, -0.08), Vec3::new(0.03, -0.02, 0.04));
    let size = Vec3::new(1.0, koi.girth, koi.girth) * koi.length;
    let place = |i: u32| {
        let vertex = KoiVertex {
            along: i as f32 * 0.1 - 1.2,
            offset,
            flex,
            drive: i % 4,
            ..body::mesh(0.1).vertices[0]
        };
        pose.place(&vertex, size).extend(0.0)
    };
    let body = format!(
        "let placed = placed_on(0u, vec4f{:?}, vec3f{:?}, KoiVertex(f32(i) * 0.1 - 1.2, vec3f{:?}, vec3f{:?}, i % 4u, vec3f(), 0u, vec3f()));
        return vec4f(placed.spine + placed.offset, 0.0);",
        <(f32, f32, f32, f32)>::from(pose.drives), <(f32, f32, f32)>::from(size), <(f32, f32, f32)>::from(offset),
        <(f32, f32, f32)>::from(flex),
    );
    let twin: Vec<_> = (0..140).map(place).collect();
    assert_twins(source("pond::koi"), &body, &twin, 2e-5, ("t * (square + t * cube)", "t * square"));
}

#[test]
fn the_markings_are_those_that_were_bred() {
    let world = world(SCENE, &[]);
    let pattern = world.layers.pond.as_ref().unwrap().koi[0].pattern;
    let fields = |i: u32| {
        let skin = Vec2::new((i / 10) as f32 * 0.02, (i % 10) as f32 * 0.05 - 0.22);
        Vec4::from((pattern.fields(skin), 0.0, 0.0))
    };
    let body = &format!(
        "let skin = vec2f(f32(i / 10u) * 0.02, f32(i % 10u) * 0.05 - 0.22);
        return vec4f(pattern_fields({}u, vec2f{:?}, skin), 0.0, 0.0);",
        pattern.seed,
        <(f32, f32)>::from(pattern.scales)
    );
    let twin: Vec<_> = (0..400).map(fields).collect();
    assert_twins(source("pond::markings"), body, &twin, 1e-3, ("skin + 0.035 *", "skin + 0.0 *"));
}

#[test]
fn a_pad_has_its_notch_and_its_waves() {
    let point =
        |i: u32| pad::point(i.wrapping_mul(0x9e37_79b9), (i % 51) as f32 / 50.0, (i / 51) as f32 / 4.0);
    let body = "return vec4f(pad_point(i * 0x9e3779b9u, f32(i % 51u) / 50.0, f32(i / 51u) / 4.0), 0.0);";
    let twin: Vec<_> = (0..255).map(|i| point(i).extend(0.0)).collect();
    assert_twins(source("pond::pad"), body, &twin, 1e-3, ("0.13 * lobe", "0.0 * lobe"));
}

#[test]
fn the_floor_and_the_shore_are_where_the_koi_find_them() {
    let world = world(SCENE, &[]);
    let shore = &world.layers.pond.as_ref().unwrap().shore;
    let sounding = |i: u32| {
        let inside = shore.inside(Vec2::from_angle(i as f32) * (i as f32 * 0.015));
        Vec4::new(inside, shore.depth_at(inside), 0.0, 0.0)
    };
    let body = "let inside = inside_shore(vec2f(cos(f32(i)), sin(f32(i))) * f32(i) * 0.015);
        return vec4f(inside, depth_at(inside), 0.0, 0.0);";
    let twin: Vec<_> = (0..400).map(sounding).collect();
    assert_twins(source("pond::floor"), body, &twin, 6e-3, (" - distance(place, within)", ""));
}

#[test]
fn grass_finds_level_ground_and_no_room_in_the_water() {
    let world = world(SCENE, &[]);
    let middle = DVec2::new(1000.0, -300.0);
    let ground = |i: u32| {
        let point = middle - DVec2::new(f64::from(i) * 0.04, 0.5);
        Vec4::new(world.layers.ground.height(point), world.layers.ground.room(point).min(1.0), 0.0, 0.0)
    };
    let body = "let point = vec2f(1000.0, -300.0) - globals.origin.xz - vec2f(f32(i) * 0.04, 0.5);
        return vec4f(plot_at(point).height, min(plot_at(point).room, 1.0), 0.0, 0.0);";
    let twin: Vec<_> = (0..300).map(ground).collect();
    assert_twins(source("meadow::draw"), body, &twin, 0.01, ("shore_reach.x > 0.0", "shore_reach.x < 0.0"));
}
