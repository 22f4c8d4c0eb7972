//! White bush clover: a fountain of arching canes, with small oval leaves and sprays of blossom.

use glam::{Vec2, Vec3};

use super::builder::{Leaf, LeafShape, PlantBuilder};
use crate::math::random::{Purpose, Stream};
use crate::model::Model;
use crate::palette::Swatch;

const CANES: u32 = 48;
const PAIRS: u32 = 20;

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
    shadow: &[[1, 3, 5]],
};

pub(crate) fn shrub(seed: u32, variant: u32) -> Model {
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

        // Leaves stand in pairs along the cane and shrink to its tip, where it flowers.
        let (phase, tone) = (random.unit(), random.signed(0.08));
        let side = Vec3::new(-out.y, 0.0, out.x);
        for pair in 0..PAIRS {
            let t = 0.2 + 0.8 * libm::powf((pair as f32 + 0.5) / PAIRS as f32, 0.8);
            let ahead = (along(t + 0.01) - along(t)).normalize();
            let in_flower = t > 0.84;
            for hand in [-1.0, 1.0] {
                let direction = (side * hand + ahead * 0.5 + Vec3::Y * random.signed(1.3)).normalize();
                let tilt = random.in_disc() * 0.5 + out * 0.8;
                let leaf = Leaf {
                    stalk: along(t),
                    length: direction * if in_flower { 0.05 } else { 0.2 - 0.13 * t },
                    facing: Vec3::new(tilt.x, 1.0, tilt.y),
                    normal: along(t) + Vec3::Y * 0.6,
                    tone: if in_flower { 1.0 } else { (0.55 * t * t + tone).min(0.5) },
                    phase,
                };
                plant.leaf(&OVAL, &leaf);
            }
        }
    }
    plant.finish(Swatch::Bark, Swatch::Shrub)
}
