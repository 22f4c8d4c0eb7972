//! A maple as a screen painter draws one: a leaning, winding trunk under flat clouds of starry leaves.
//!
//! The clouds are placed first. Each then draws a bough from the wood that is already there, and wood
//! thickens with the number of clouds that it carries.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::builder::{Leaf, LeafShape, PlantBuilder};
use crate::math::random::{Purpose, Stream};
use crate::model::Model;
use crate::palette::Swatch;

const HEIGHT: f32 = 5.0;
const CLOUDS: usize = 17;
const LEAVES_PER_SQUARE_METRE: f32 = 145.0;

/// Five lobes round a small pentagon.
const STAR: LeafShape = LeafShape {
    outline: &[
        Vec2::new(0.08, 0.0),
        Vec2::new(0.33, -0.19),
        Vec2::new(0.54, -0.12),
        Vec2::new(0.54, 0.12),
        Vec2::new(0.33, 0.19),
        Vec2::new(0.05, -0.42),
        Vec2::new(0.66, -0.5),
        Vec2::new(1.0, 0.0),
        Vec2::new(0.66, 0.5),
        Vec2::new(0.05, 0.42),
    ],
    triangles: &[[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 5, 1], [1, 6, 2], [2, 7, 3], [3, 8, 4], [4, 9, 0]],
    shadow: &[[5, 7, 9]],
};

struct Cloud {
    center: Vec3,
    radius: f32,
}

struct Joint {
    position: Vec3,
    parent: usize,
    /// The clouds that it feeds.
    load: f32,
}

pub(crate) fn tree(seed: u32, variant: u32) -> Model {
    let mut random = Stream::new(seed, Purpose::Tree, variant);
    let lean = Vec3::new(random.between(0.7, 1.2), 0.0, random.signed(0.4));
    let clouds = place_clouds(&mut random, lean);

    let mut joints = vec![Joint { position: Vec3::ZERO, parent: 0, load: 0.0 }];
    let boughs: Vec<_> =
        clouds.iter().map(|cloud| grow_bough(&mut random, &mut joints, cloud.center)).collect();
    let mut plant = PlantBuilder::default();
    for bough in boughs {
        let ring = |joint: &Joint| {
            let flare = 1.0 + 0.7 * libm::expf(-4.0 * joint.position.y);
            (joint.position, 0.022 * libm::powf(joint.load, 0.68) * flare)
        };
        let mut rings: Vec<_> = joints[bough.clone()].iter().map(ring).collect();
        let (fork, thickest) = ring(&joints[joints[bough.start].parent]);
        rings.insert(0, (fork, (rings[0].1 * 1.3).min(thickest)));
        plant.branch(&rings, if rings[0].1 > 0.06 { 12 } else { 6 });
    }
    for cloud in &clouds {
        dress(&mut random, &mut plant, cloud);
    }
    spread_roots(&mut random, &mut plant, &joints);
    plant.finish(Swatch::Bark, Swatch::Tree)
}

/// Spurs that leave the trunk's foot and dive, so that it does not end as if sawn off.
fn spread_roots(random: &mut Stream, plant: &mut PlantBuilder, joints: &[Joint]) {
    const ROOTS: usize = 5;
    let knee = joints[4].position;
    for root in 0..ROOTS {
        let out = Vec2::from_angle((root as f32 + random.signed(0.3)) / ROOTS as f32 * TAU);
        let end = (out * random.between(0.5, 0.85)).extend(-0.04).xzy();
        let at = |t: f32| knee.lerp(0.2 * end, t).lerp((0.2 * end).lerp(end, t), t);
        plant.branch(&[0.0, 0.25, 0.5, 0.75, 1.0].map(|t| (at(t), 0.15 - 0.125 * t)), 6);
    }
}

/// The top cloud first, then wider and wider tiers below it.
fn place_clouds(random: &mut Stream, lean: Vec3) -> Vec<Cloud> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let start = random.unit() * TAU;
    let cloud = |index: usize| {
        let down = index as f32 / (CLOUDS - 1) as f32;
        let out = Vec2::from_angle(start + index as f32 * GOLDEN_ANGLE + random.signed(0.4));
        let spread = 2.5 * libm::powf(down, 0.6) * random.between(0.7, 1.15);
        let height = HEIGHT * (0.95 - 0.5 * down) + random.signed(0.12);
        let center = lean + Vec3::new(out.x * spread, height, out.y * spread);
        Cloud { center, radius: random.between(0.55, 1.05) }
    };
    (0..CLOUDS).map(cloud).collect()
}

/// Adds joints that lead to `end`, and returns them.
fn grow_bough(random: &mut Stream, joints: &mut Vec<Joint>, end: Vec3) -> std::ops::Range<usize> {
    // Boughs prefer to climb, and to leave the trunk clear of the ground.
    let cost = |joint: &Joint| {
        let way = end - joint.position;
        way.length()
            + 2.5 * (0.55 * way.xz().length() - way.y).max(0.0)
            + 4.0 * (1.1 - joint.position.y).max(0.0)
    };
    let fork = (0..joints.len()).min_by(|&a, &b| cost(&joints[a]).total_cmp(&cost(&joints[b]))).unwrap_or(0);
    let start = joints[fork].position;
    let length = start.distance(end);
    let heading = (start - joints[joints[fork].parent].position).normalize_or(Vec3::Y);
    let control = start + (heading * 0.3 + (end - start) / length * 0.15) * length;
    let winding = [0; 2].map(|_| Vec3::new(random.signed(1.0), random.signed(0.6), random.signed(1.0)));
    let turns = random.between(1.0, 1.5) * (0.5 + length / 4.0);

    let (first, steps) = (joints.len(), (length / 0.12).ceil().max(3.0) as usize);
    for step in 1..=steps {
        let t = step as f32 / steps as f32;
        // A zigzag, which gives elbows where a sine would give a hose.
        let coil = (4.0 * ((t * turns + Vec2::new(0.0, 0.75)).fract() - 0.5).abs() - 1.0) * 1.15;
        let wander = (winding[0] * coil.y + winding[1] * coil.x * 0.6) * (t * (1.0 - t) * length * 0.3);
        let position = start.lerp(control, t).lerp(control.lerp(end, t), t) + wander;
        joints.push(Joint {
            position,
            parent: if step == 1 { fork } else { joints.len() - 1 },
            load: 1.9 - 1.65 * t,
        });
    }
    // The load eases in below a fork, so that the wood swells rather than steps.
    let (mut joint, mut carried) = (fork, 0.0);
    loop {
        carried = f32::min(carried + 0.25, 1.0);
        joints[joint].load += carried;
        if joint == 0 {
            return first..joints.len();
        }
        joint = joints[joint].parent;
    }
}

/// Twigs fan out from the bough's end, and sprays of leaves gather along them.
fn dress(random: &mut Stream, plant: &mut PlantBuilder, cloud: &Cloud) {
    const TWIGS: usize = 8;
    let hue = random.signed(0.18);
    let leaves = (LEAVES_PER_SQUARE_METRE * std::f32::consts::PI * cloud.radius * cloud.radius) as usize;
    for twig in 0..TWIGS {
        let out = Vec2::from_angle((twig as f32 + random.unit()) / TWIGS as f32 * TAU);
        let reach = out * cloud.radius * random.between(0.6, 1.15);
        let along =
            |t: f32| cloud.center + Vec3::new(reach.x * t, cloud.radius * t * (0.35 - 0.5 * t), reach.y * t);
        plant.branch(&[0.0, 0.3, 0.6, 0.9].map(|t| (along(t), 0.011 - 0.009 * t)), 3);
        let phase = random.unit();
        for _ in 0..leaves / TWIGS {
            let t = libm::powf(random.unit(), 0.7);
            let (aside, lift) = (random.in_disc() * cloud.radius * 0.3, random.unit());
            let rise = (lift * (0.36 - 0.24 * t) - 0.03) * cloud.radius;
            let point = (out + random.in_disc() * 1.1).normalize_or(out);
            let tilt = random.in_disc() * 0.9 + out * t;
            let leaf = Leaf {
                stalk: along(t) + Vec3::new(aside.x, rise, aside.y),
                length: Vec3::new(point.x, random.between(-1.1, 0.1), point.y).normalize()
                    * random.between(0.13, 0.2),
                facing: Vec3::new(tilt.x, 1.0, tilt.y),
                normal: Vec3::new(out.x * t * 0.6, 0.35 + lift, out.y * t * 0.6),
                tone: 0.2 + hue + 0.4 * lift + 0.2 * t + random.signed(0.14),
                phase: (phase + random.unit() * 0.3).fract(),
            };
            plant.leaf(&STAR, &leaf);
        }
    }
}
