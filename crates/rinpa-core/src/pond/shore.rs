//! The pond's outline, as a polygon and as a distance field in metres. The twin of `shore.wesl`.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use crate::random::{Purpose, Stream};
use crate::scene::PondSettings;

const CORNERS: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct Shore {
    pub center: DVec2,
    /// At even steps of angle round the middle, from which all of it can be seen.
    pub outline: Vec<Vec2>,
    /// The field reaches this far each way.
    pub reach: Vec2,
    /// Rows of the distance from the shore, which is positive in the water.
    pub texels: Vec<f32>,
    /// The most of those.
    pub widest: f32,
    pub depth: f32,
}

impl Shore {
    pub const SIDE: usize = 128;

    pub(crate) fn new(settings: &PondSettings, seed: u32) -> Self {
        let mut random = Stream::new(seed, Purpose::Shore, 0);
        let lobes = [(2.0, 0.08), (3.0, 0.17), (4.0, 0.09), (5.0, 0.07), (8.0, 0.025)]
            .map(|(count, swell)| (count, swell * settings.irregularity, random.unit() * TAU));
        let corner = |index: usize| {
            let angle = index as f32 / CORNERS as f32 * TAU;
            let swell: f32 = lobes.iter().map(|&(count, by, at)| by * libm::sinf(count * angle + at)).sum();
            Vec2::from_angle(angle) * (1.0 + swell) * Vec2::from(settings.size) / 2.0
        };
        let outline: Vec<_> = (0..CORNERS).map(corner).collect();
        let reach = outline.iter().fold(Vec2::ZERO, |most, corner| most.max(corner.abs())) * 1.05 + 0.5;
        let texel = |index: usize| {
            let at = Vec2::new((index % Self::SIDE) as f32, (index / Self::SIDE) as f32) + 0.5;
            signed_distance(&outline, (at / Self::SIDE as f32 * 2.0 - 1.0) * reach)
        };
        let texels: Vec<_> = (0..Self::SIDE * Self::SIDE).map(texel).collect();
        let widest = texels.iter().copied().fold(0.0, f32::max);
        Self { center: settings.position.into(), outline, reach, texels, widest, depth: settings.depth }
    }

    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.center).as_vec2()
    }

    /// How far a place is from the shore: positive in the water, and negative on land.
    pub fn inside(&self, place: Vec2) -> f32 {
        let within = place.clamp(-self.reach, self.reach);
        let last = (Self::SIDE - 1) as f32;
        let at = ((within / self.reach + 1.0) * (Self::SIDE / 2) as f32 - 0.5)
            .clamp(Vec2::ZERO, Vec2::splat(last));
        let low = at.as_uvec2().min(glam::UVec2::splat(Self::SIDE as u32 - 2));
        let share = at - low.as_vec2();
        let first = low.y as usize * Self::SIDE + low.x as usize;
        let row = |first: usize| self.texels[first] * (1.0 - share.x) + self.texels[first + 1] * share.x;
        row(first) * (1.0 - share.y) + row(first + Self::SIDE) * share.y - place.distance(within)
    }

    /// The way to open water.
    pub fn inwards(&self, place: Vec2) -> Vec2 {
        let step = self.reach * (2.0 / Self::SIDE as f32);
        let slope = |by: Vec2| self.inside(place + by) - self.inside(place - by);
        (Vec2::new(slope(step.with_y(0.0)), slope(step.with_x(0.0))) / step).normalize_or_zero()
    }

    /// How deep the water is, at a distance from the shore.
    pub fn depth_at(&self, inside: f32) -> f32 {
        let short = 1.0 - (inside / self.widest).clamp(0.0, 1.0);
        self.depth * (1.0 - short * short * short)
    }

    /// The point of the outline at a share of a turn.
    pub fn at_turn(&self, turns: f32) -> Vec2 {
        let at = turns.rem_euclid(1.0) * CORNERS as f32;
        self.outline[at as usize % CORNERS].lerp(self.outline[(at as usize + 1) % CORNERS], at.fract())
    }

    /// The distance from the middle to the farthest shore.
    pub fn radius(&self) -> f32 {
        self.outline.iter().map(|corner| corner.length()).fold(0.0, f32::max)
    }
}

fn signed_distance(outline: &[Vec2], point: Vec2) -> f32 {
    let (mut nearest, mut is_inside) = (f32::MAX, false);
    let mut from = outline[outline.len() - 1];
    for &to in outline {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance_squared(edge * along));
        is_inside ^=
            (from.y > point.y) != (to.y > point.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
        from = to;
    }
    if is_inside { nearest.sqrt() } else { -nearest.sqrt() }
}
