//! A petal's shape, as the distance to its edge. One texture then gives both its cut and its ink rim,
//! crisp at any size.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, Vec2};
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
        let texel = |index: usize| {
            let uv = (Vec2::new((index % Self::SIDE) as f32, (index / Self::SIDE) as f32) + 0.5)
                / Self::SIDE as f32;
            let at = Vec2::new((uv.x - 0.5).abs(), uv.y);
            let to_segment = |ends: &[Vec2]| {
                let share = (at - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1]);
                at.distance_squared(ends[0].lerp(ends[1], share.clamp(0.0, 1.0)))
            };
            let distance = edge.windows(2).map(to_segment).fold(f32::INFINITY, f32::min).sqrt();
            let is_inside = at.x < outline.half_width(at.y / inset.y) * inset.x;
            let nibbled = 0.5 + noise.sample(uv.as_dvec2()) + 0.2 * noise.sample(uv.as_dvec2() * 2.7);
            let signed = if is_inside { distance } else { -distance };
            signed - 0.05 * ragged * nibbled * at.y * at.y
        };
        Self { texels: (0..Self::SIDE * Self::SIDE).map(texel).collect() }
    }
}
