//! Probes of a plant's stage, stem and shed petals, against their twins in Rust.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles, Vec4};
use rinpa_core::World;
use rinpa_core::flowers::{Plant, shed_vertex};

use super::rig::{Rig, Sabotage, rigs, world};
use crate::gpu::shaders::source;

const YEAR: f64 = 365.0 * 86_400.0;

/// More plants than a row of their texture holds, away from the origin.
const SCENE: &str = r#"
    sun.shadows = false
    ground.relief = 1
    wind = { mode = "noise", strength = 0.8 }
    [flowers]
    count = 70
    scale = 1
    sway = 0.4
    height = [0.4, 1]
    head_size = [0.2, 0.3]
    life = { delay = [0.5, 1], grow = [4, 6], keep = [2, 4], die = [5, 7], stagger = 1 }
    shed = { rise = 1, spread = 0.5, stagger = 0.5 }
    species = [{ petals = 3 }]
    anchors = [{ position = [3, -2], radius = [2, 1] }]
"#;

const VALUES: usize = 7;

/// The layer reorders plants, so each says which it is by its head start.
const PROBE: &str = "
    let plant = plant_at(i / 7u);
    let head = head_of(plant);
    let petal = Posed(vec3f(0.7, 0.5, -0.2), vec3f(0.0, 1.0, 0.0));
    var values = array(
        vec3f(plant.stem, plant.bloom, plant.shed),
        stem_point(plant, 0.0).position,
        stem_point(plant, 0.2).position,
        stem_point(plant, 0.5).position,
        stem_point(plant, 0.9).position,
        head.position + head.axes * petal.position * head.size,
        shed_vertex(shedding_of(plant, head), head, 0.25, petal, vec3f(0.1, 0.0, 0.05)).position,
    );
    return vec4f(values[i % 7u], f32(plant_texel(i / 7u, 1u).y >> 8u));";

fn twin(world: &World, plant: &Plant, time: f64) -> [Vec3; VALUES] {
    let flowers = world.layers.flowers.as_ref().unwrap();
    let (stage, wind) = (plant.life.stage(&flowers.calendar, time, world.scene.growth), world.wind.at(time));
    let stem = &plant.sites[stage.site];
    let push = wind.push(flowers.center + stem.root.xz().as_dvec2());
    let sway = stem.sway(push, wind.flutter, flowers.settings.sway);
    let (head, petal) = (stem.head(&stage, sway), [Vec3::new(0.7, 0.5, -0.2), Vec3::new(0.1, 0.0, 0.05)]);
    let center = flowers.center.as_vec2().extend(0.0).xzy();
    let at = |along| center + stem.curve(along, sway)[0];
    [
        Vec3::new(stage.stem, stage.bloom * stem.opening, stage.shed),
        at(0.0),
        at(0.2),
        at(0.5),
        at(0.9),
        center + head.position + head.axes * petal[0],
        center + shed_vertex(&flowers.settings.shed, stem, &head, push, stage.shed, 0.25, petal),
    ]
}

/// How far each value is from its twin, at worst.
fn errors(rig: &Rig, world: &Arc<World>, time: f64, sabotage: Sabotage) -> [f32; VALUES] {
    let plants = &world.layers.flowers.as_ref().unwrap().plants;
    let probed =
        rig.probe(world, time, &source("flowers::head"), (plants.len() * VALUES) as u32, PROBE, sabotage);
    assert!(plants.len() == 70 && probed.iter().all(|value| value.is_finite()));
    plants.iter().fold([0.0; VALUES], |worst, plant| {
        let is_it = |values: &&[Vec4]| values[0].w == (plant.life.head_start >> 8) as f32;
        let (found, twin) = (probed.chunks(VALUES).find(is_it).unwrap(), twin(world, plant, time));
        std::array::from_fn(|index| worst[index].max(found[index].truncate().distance(twin[index])))
    })
}

#[test]
fn stage_stem_and_shed_petals_match_their_twins_at_any_time() {
    let cases = [
        ("growth=1", 0.0),
        ("growth=1", 16_383.9),
        ("growth=1", YEAR),
        ("growth=0.5", 7.3),
        ("period=40", -71.0),
    ];
    for rig in rigs().iter() {
        for (setting, time) in cases {
            let errors = errors(rig, &world(SCENE, &[setting]), time, None);
            assert!(errors.iter().all(|&error| error < 1e-3), "{} {setting} at {time}: {errors:?}", rig.name);
        }
    }
}

#[test]
fn a_broken_clock_stem_or_petal_does_not_match() {
    const STOPPED: Sabotage = Some(("product + head_start", "head_start"));
    const NO_CARRY: Sabotage = Some(("u32(ticks < product)", "0u"));
    const STIFF: Sabotage = Some(("* field.sway", "* 0.0"));
    const GROUNDED: Sabotage = Some(("+ flight", ""));
    let world = world(SCENE, &[]);
    for rig in rigs().iter() {
        for (sabotage, value) in [(STOPPED, 0), (NO_CARRY, 1), (STIFF, 4), (GROUNDED, 6)] {
            assert!(errors(rig, &world, YEAR, sabotage)[value] > 0.02, "{} {sabotage:?}", rig.name);
        }
    }
}
