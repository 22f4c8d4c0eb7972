//! White bush clover: a fountain of arching canes, with small oval leaves and sprays of blossom.

use glam::{Vec2, Vec3};

use super::builder::{Leaf, LeafShape, PlantBuilder};
use crate::model::Model;
use crate::palette::Palette;
use crate::random::{Purpose, Stream};

const CANES: u32 = 38;

const OVAL: LeafShape = LeafShape {
    outline: &[
        Vec2::new(0.0, 0.0),
        Vec2::new(0.3, -0.27),
        Vec2::new(0.72, -0.25),
        Vec2::new(1.0, 0.0),
        Vec2::new(0.72, 0.25),
        Vec2::new(0.3, 0.27),
    ],
    triangles: &[[0, 1, 5], [1, 2, 4], [1, 4, 5], [2, 3, 4]],
};

pub(crate) fn shrub(seed: u32, variant: u32, palette: &Palette) -> Model {
    let mut random = Stream::new(seed, Purpose::Shrub, variant);
    let mut plant = PlantBuilder::default();
    for _ in 0..CANES {
        let out = random.direction();
        let (foot, openness) = (out * random.between(0.02, 0.3), random.unit());
        let length = random.between(1.5, 2.3) * (1.0 - 0.2 * openness);
        let (reach, sag) = (0.25 + 0.6 * openness, 0.36 + 0.45 * openness);
        let along = |t: f32| {
            let aside = foot + out * (length * reach * t * (0.3 + 0.7 * t));
            Vec3::new(aside.x, length * t * (1.0 - sag * t * t), aside.y)
        };
        let rings: Vec<_> =
            (0..=10).map(|ring| ring as f32 / 10.0).map(|t| (along(t), 0.007 - 0.005 * t)).collect();
        plant.branch(&rings, 3);

        let phase = random.unit();
        let mut add = |random: &mut Stream, t: f32, spread: f32, size: f32, tone: f32| {
            let point = (random.direction() + out * 0.5).normalize_or(out);
            let direction = Vec3::new(point.x, random.signed(0.7), point.y).normalize();
            let stalk = along(t) + direction * (spread * random.unit());
            let tilt = random.in_disc() + out * 0.6;
            let (facing, normal) = (Vec3::new(tilt.x, 1.0, tilt.y), stalk - Vec3::Y * 0.35);
            let phase = (phase + 0.3 * random.unit()).fract();
            plant.leaf(&OVAL, &Leaf { stalk, length: direction * size, facing, normal, tone, phase });
        };
        for _ in 0..44 {
            let t = random.between(0.12, 0.95);
            let tone = 0.5 * (0.1 + 0.75 * t + random.signed(0.15));
            add(&mut random, t, 0.07, 0.17 - 0.08 * t, tone);
        }
        for _ in 0..14 {
            let t = random.between(0.72, 1.0);
            add(&mut random, t, 0.06, 0.065, 1.0);
        }
    }
    let [dark, light] = palette.shrub_leaves;
    plant.finish(palette.bark, &[dark, light, palette.shrub_blossom])
}
