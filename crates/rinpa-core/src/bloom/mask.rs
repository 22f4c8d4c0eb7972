//! A petal's shape, as the distance to its edge. One texture then gives both its cut and its ink rim,
//! crisp at any size.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, Vec2, Vec4};
use serde::{Deserialize, Serialize};

use crate::flowers::Form;
use crate::math::noise::Lattice;

/// A petal's half-width along its length, from 0 to 1.
pub(super) struct Outline {
    widest: f32,
    point: f32,
}

impl Outline {
    pub fn new(form: &Form) -> Self {
        Self { widest: form.widest, point: form.point }
    }

    fn half_width(&self, along: f32) -> f32 {
        if along < self.widest {
            return 0.16 + 0.84 * libm::powf(libm::sinf(FRAC_PI_2 * along / self.widest), 1.1);
        }
        let past = ((along - self.widest) / (1.0 - self.widest)).min(1.0);
        libm::powf(1.0 - past * past, 0.5 + 0.65 * self.point)
    }

    /// A half-width for a mesh's row that, with rows this far apart, leaves the whole shape inside.
    pub fn envelope(&self, along: f32, spacing: f32) -> f32 {
        let towards_widest = (self.widest - along).clamp(-0.6 * spacing, 0.6 * spacing);
        (self.half_width(along + towards_widest) + 0.04).min(1.0)
    }
}

/// Rows from the petal's base. Each texel is how far inside the edge it is, as a share of the mask's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mask {
    pub texels: Vec<f32>,
}

impl Mask {
    pub const SIDE: usize = 128;

    pub(super) fn uv(point: Vec2) -> Vec2 {
        Vec2::new(point.x / 2.0 + 0.5, point.y)
    }

    pub(super) fn new(outline: &Outline, ragged: f32, seed: u32) -> Self {
        const POINTS: usize = 40;
        // Kept a little inside the mesh, and crowded towards the tip, where it turns fastest.
        let inset = Vec2::new(0.47, 0.975);
        let edge: [Vec2; POINTS + 1] = std::array::from_fn(|index| {
            let along = libm::sinf(FRAC_PI_2 * index as f32 / POINTS as f32);
            Vec2::new(outline.half_width(along), along) * inset
        });
        let noise = Lattice::new(DVec2::splat(0.16), seed);
        let mut texels = vec![0.0; Self::SIDE * Self::SIDE];
        let middle = |index: usize| (index as f32 + 0.5) / Self::SIDE as f32;
        for (row, texels) in texels.chunks_mut(Self::SIDE).enumerate() {
            let half_width = outline.half_width(middle(row) / inset.y) * inset.x;
            // Four texels at a time, and their mirror images.
            for first in (0..Self::SIDE / 2).step_by(4) {
                let (x, y) =
                    (0.5 - middle(first) - Vec4::new(0.0, 1.0, 2.0, 3.0) / Self::SIDE as f32, middle(row));
                let mut least = Vec4::INFINITY;
                for &[from, to] in edge.array_windows() {
                    let (x, y, side) = (x - from.x, y - from.y, to - from);
                    let share =
                        ((x * side.x + y * side.y) / side.length_squared()).clamp(Vec4::ZERO, Vec4::ONE);
                    let (x, y) = (x - share * side.x, y - share * side.y);
                    least = least.min(x * x + y * y);
                }
                for lane in 0..4 {
                    let signed = least[lane].sqrt() * if x[lane] < half_width { 1.0 } else { -1.0 };
                    for column in [first + lane, Self::SIDE - 1 - first - lane] {
                        let uv = Vec2::new(middle(column), y).as_dvec2();
                        let nibbled = 0.5 + noise.sample(uv) + 0.2 * noise.sample(uv * 2.7);
                        texels[column] = signed - 0.05 * ragged * nibbled * y * y;
                    }
                }
            }
        }
        Self { texels }
    }
}
