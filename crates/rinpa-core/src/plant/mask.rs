//! An outline as the distance to its edge. One texture then gives both its cut and its ink rim, crisp at any size.

use glam::{DVec2, Vec2};

use super::outline::{Blade, Outline};
use crate::math::noise::Lattice;

/// Distances are kept only so many texels from an edge.
const BAND: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// The part of the outline's plane that it covers, which is as wide on either side of the midrib.
    pub corner: Vec2,
    pub size: Vec2,
    /// Rows from the base. Each is how many texels inside the edge it is, and how much of a vein lies there.
    pub texels: Vec<[f32; 2]>,
    /// The share of it that is inside.
    pub cover: f32,
}

impl Mask {
    pub const SIDE: usize = 256;

    /// Fitted round the outline.
    pub(super) fn new(outline: &Outline) -> Self {
        let edges = outline.blades.iter().flat_map(|blade| {
            (0..=64)
                .map(move |step| blade.edge(if step % 2 == 0 { -1.0 } else { 1.0 }, (step / 2) as f32 / 32.0))
        });
        let (least, most) = edges.fold((Vec2::ZERO, Vec2::splat(1e-3)), |(least, most), point| {
            (least.min(point), most.max(point.with_x(point.x.abs())))
        });
        let size = Vec2::new(2.0 * most.x, most.y - least.y);
        Self::within(
            outline,
            Vec2::new(-most.x, least.y) - 0.035 * size * Vec2::X,
            size * Vec2::new(1.07, 1.03),
        )
    }

    pub(super) fn within(outline: &Outline, corner: Vec2, size: Vec2) -> Self {
        let mut mask = Self { corner, size, texels: vec![[-BAND, 0.0]; Self::SIDE * Self::SIDE], cover: 0.0 };
        let mut distances = vec![BAND * BAND; mask.texels.len()];
        for blade in &outline.blades {
            mask.add_blade(blade, &mut distances);
            if let Some(ribs) = outline.ribs {
                mask.add_veins(blade, ribs);
            }
        }
        if outline.notch + outline.ragged > 0.0 {
            mask.nibble(outline);
        }
        mask.cover =
            mask.texels.iter().filter(|texel| texel[0] > 0.0).count() as f32 / mask.texels.len() as f32;
        mask
    }

    fn in_texels(&self, point: Vec2) -> Vec2 {
        (point - self.corner) / self.size * Self::SIDE as f32
    }

    /// `distances` is room for squared ones, which it leaves as it finds it.
    #[inline(never)]
    fn add_blade(&mut self, blade: &Blade, distances: &mut [f32]) {
        let texels = self.in_texels(blade.point(0.0, 1.0)).distance(self.in_texels(blade.base));
        let teeth = 4 * blade.profile.tooth_count as usize;
        let steps = ((texels / 4.0) as usize).clamp(10, 64).next_multiple_of(teeth.max(1));
        // Without teeth to keep in step with, points crowd towards the ends, where it turns fastest.
        let along = |step: usize| match step as f32 / steps as f32 {
            share if teeth == 0 => crate::smoothstep(0.0, 1.0, share),
            share => share,
        };
        let side = |side: f32| (0..=steps).map(move |step| blade.edge(side, along(step)));
        let mut polygon: Vec<_> =
            side(1.0).chain(side(-1.0).rev()).map(|point| self.in_texels(point)).collect();
        polygon.push(polygon[0]);
        for &[from, to] in polygon.array_windows() {
            near_line(from, to, BAND, |index, squared| distances[index] = distances[index].min(squared));
        }
        let (least, most) =
            polygon.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &point| (a.min(point), b.max(point)));
        let mut crossings = Vec::new();
        for row in texels_between(least.y - BAND, most.y + BAND) {
            let y = row as f32 + 0.5;
            crossings.clear();
            let crossing = polygon.array_windows().filter(|[from, to]| (from.y < y) != (to.y < y));
            crossings
                .extend(crossing.map(|[from, to]| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)));
            for column in texels_between(least.x - BAND, most.x + BAND) {
                let index = row * Self::SIDE + column;
                let distance = std::mem::replace(&mut distances[index], BAND * BAND).sqrt();
                let is_inside = crossings.iter().filter(|&&x| x < column as f32 + 0.5).count() % 2 == 1;
                let own = &mut self.texels[index][0];
                *own = own.max(if is_inside { distance } else { -distance });
            }
        }
    }

    fn add_veins(&mut self, blade: &Blade, ribs: u32) {
        // A strap is stretched across the whole mask, so its midrib needs more texels.
        let stretch = (0.5 * self.size.y / self.size.x).clamp(1.0, 5.0);
        self.add_stroke(2.4 * stretch, &|share| blade.point(0.0, 0.93 * share));
        for rib in 0..2 * ribs {
            let side = if rib % 2 == 0 { -0.86 } else { 0.86 };
            let start = 0.04 + 0.74 * ((rib / 2) as f32 + 0.15 * (rib % 2) as f32) / ribs as f32;
            let end = start + (0.9 * blade.half_width).min(0.55 * (1.0 - start));
            let across = side * blade.profile.half_width(end);
            self.add_stroke(1.8, &|share| {
                blade.point(across * share * (1.35 - 0.35 * share), start + (end - start) * share)
            });
        }
    }

    /// It thins from `width` texels either side.
    fn add_stroke(&mut self, width: f32, curve: &dyn Fn(f32) -> Vec2) {
        const STEPS: u32 = 6;
        for step in 0..STEPS {
            let [from, to] = [step, step + 1].map(|step| self.in_texels(curve(step as f32 / STEPS as f32)));
            let thinned = width * (1.0 - 0.5 * step as f32 / STEPS as f32);
            near_line(from, to, width, |index, squared| {
                self.texels[index][1] =
                    self.texels[index][1].max((thinned - squared.sqrt()) / (0.75 * width));
            });
        }
    }

    /// Notches a petal's tip, and makes its edge ragged.
    fn nibble(&mut self, outline: &Outline) {
        let noise = Lattice::new(DVec2::splat(0.16), 1);
        for (index, [distance, _]) in self.texels.iter_mut().enumerate() {
            let uv = (Vec2::new((index % Self::SIDE) as f32, (index / Self::SIDE) as f32) + 0.5)
                / Self::SIDE as f32;
            // Where the distance has been cut short, noise would show as a false edge.
            if distance.abs() < BAND {
                let nibbled = 0.5 + noise.sample(uv.as_dvec2()) + 0.3 * noise.sample(uv.as_dvec2() * 2.7);
                *distance -= (0.9 * BAND * outline.ragged * nibbled * uv.y * uv.y).clamp(0.0, 0.9 * BAND);
            }
            let past_notch = 1.4 * (uv.x - 0.5).abs() + 0.975 - outline.notch - uv.y;
            if outline.notch > 0.0 {
                *distance = distance.min(0.58 * past_notch * Self::SIDE as f32).max(-BAND);
            }
        }
    }
}

fn texels_between(least: f32, most: f32) -> std::ops::Range<usize> {
    least as usize..(most as usize + 1).min(Mask::SIDE)
}

/// Visits the texels within `reach` of a line's box, with their squared distances from the line.
fn near_line(from: Vec2, to: Vec2, reach: f32, mut visit: impl FnMut(usize, f32)) {
    let (line, least, most) = (to - from, from.min(to) - reach, from.max(to) + reach);
    let towards = line / line.length_squared().max(1e-9);
    for row in texels_between(least.y, most.y) {
        for column in texels_between(least.x, most.x) {
            let (x, y) = (column as f32 + 0.5 - from.x, row as f32 + 0.5 - from.y);
            let share = (x * towards.x + y * towards.y).clamp(0.0, 1.0);
            let (x, y) = (x - share * line.x, y - share * line.y);
            visit(row * Mask::SIDE + column, x * x + y * y);
        }
    }
}
