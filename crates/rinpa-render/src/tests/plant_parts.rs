//! Probes of a stem's girth, its leaves, and the baked bloom as the GPU unpacks it.

use glam::{Vec3Swizzles, Vec4Swizzles};
use rinpa_core::bloom::FRAMES;

use super::rig::{Sabotage, rigs, world};
use crate::gpu::shaders::source;

const SCENE: &str = r#"
    sun.shadows = false
    wind.mode = "off"
    [flowers]
    count = 1
    scale = 1
    leaves = 4
    leaf_size = 0.2
    height = [1, 1]
    life.stagger = 0
    species = [{ base = "rose", petals = 8 }]
"#;

#[test]
fn leaves_alternate_and_uncurl_in_turn_as_the_stem_passes() {
    const NEVER_CURLED: Sabotage = Some(("mix(5.0, 0.6", "mix(0.6, 0.6"));
    const STEPS: usize = 41;
    let body = "var plant = plant_at(0u);
        plant.stem = f32(i % 41u) / 40.0;
        let leaf = f32(i / 41u);
        let base = leaf_vertex(plant, vec2f(0.0), leaf, 0.0).position;
        let middle = leaf_vertex(plant, vec2f(0.0, 0.5), leaf, 0.0).position;
        let tip = leaf_vertex(plant, vec2f(0.0, 1.0), leaf, 0.0).position;
        return vec4f(tip - base, distance(base, middle) + distance(middle, tip));";
    let world = world(SCENE, &[]);
    for rig in rigs().iter() {
        let probe =
            |sabotage| rig.probe(&world, 0.0, &source("flowers::greenery"), 4 * STEPS as u32, body, sabotage);
        let (real, control) = (probe(None), probe(NEVER_CURLED));
        let first_seen = |leaf: &[glam::Vec4]| leaf.iter().position(|step| step.w > 1e-3).unwrap();
        let straightness = |step: glam::Vec4| step.xyz().length() / step.w;
        let leaves: Vec<_> = real.chunks(STEPS).collect();
        for pair in leaves.windows(2) {
            assert!(0 < first_seen(pair[0]) && first_seen(pair[0]) < first_seen(pair[1]), "{}", rig.name);
            assert!(pair[0][STEPS - 1].xyz().xz().dot(pair[1][STEPS - 1].xyz().xz()) < 0.0, "{}", rig.name);
        }
        for (leaf, flat) in leaves.iter().zip(control.chunks(STEPS)) {
            assert!(
                straightness(leaf[first_seen(leaf)]) < 0.6 && straightness(leaf[STEPS - 1]) > 0.9,
                "{}",
                rig.name
            );
            assert!(straightness(flat[first_seen(flat)]) > 0.9);
        }
    }
}

#[test]
fn a_stem_flares_at_its_foot_and_tapers() {
    const EVEN: Sabotage = Some(("plant.radius * shaft", "plant.radius"));
    let body = "let plant = plant_at(0u);
        let along = 0.1 + 0.2 * f32(i);
        let to_viewer = vec3f(0.0, 0.0, 1.0);
        let width = distance(stem_vertex(plant, vec2f(-1.0, along), to_viewer).position, stem_vertex(plant, vec2f(1.0, along), to_viewer).position);
        return vec4f(width / (2.0 * plant.radius));";
    let world = world(SCENE, &[]);
    for rig in rigs().iter() {
        let narrows = |sabotage| {
            let girths = rig.probe(&world, 0.0, &source("flowers::greenery"), 4, body, sabotage);
            girths[0].x > 1.1 && girths[3].x < 0.9 && girths.is_sorted_by(|a, b| a.x > b.x)
        };
        assert!(narrows(None) && !narrows(EVEN), "{}", rig.name);
    }
}

#[test]
fn the_gpu_reads_the_bloom_that_was_baked() {
    const FIRST_FRAME_ONLY: Sabotage = Some(("frame * petals.frame_texels", "0u"));
    let body = "let posed = baked_at(i / 2u * 7u, 5.25 / f32(FRAMES - 1u));
        return vec4f(select(posed.position, posed.normal, i % 2u == 1u), 0.0);";
    let world = world(SCENE, &[]);
    let frames = &world.layers.flowers.as_ref().unwrap().species[0].bloom.levels[0].frames;
    assert_eq!(frames.len(), FRAMES);
    for rig in rigs().iter() {
        let worst = |sabotage| {
            let probed = rig.probe(&world, 0.0, &source("flowers::head"), 1000, body, sabotage);
            [0, 1].map(|part| {
                let baked =
                    |vertex: usize| frames[5][vertex * 7][part].lerp(frames[6][vertex * 7][part], 0.25);
                (0..500)
                    .map(|vertex| probed[2 * vertex + part].xyz().distance(baked(vertex)))
                    .fold(0.0, f32::max)
            })
        };
        let [position, normal] = worst(None);
        assert!(position < 2e-4 && normal < 0.03, "{}: {position}, {normal}", rig.name);
        assert!(worst(FIRST_FRAME_ONLY)[0] > 0.05);
    }
}
