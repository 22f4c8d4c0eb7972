//! A flower whose every vertex is known at every moment, and checks on what it is read as.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::{Bloom, FRAMES, MAX_REACH, VertexAnimation, find_islands};

/// Petals that all start at the origin. Each is longer than the last, so that a mirror image shows.
#[derive(Clone, Copy)]
pub struct Flower {
    pub petals: u32,
    /// Squares along each side of a petal.
    pub grid: u32,
}

pub const SMALL: Flower = Flower { petals: 5, grid: 4 };

impl Flower {
    pub fn vertices(self) -> impl Iterator<Item = u32> + Clone {
        0..self.petals * (self.grid + 1).pow(2)
    }

    /// Across its petal, then along it, from 0 to 1.
    pub fn uv(self, vertex: u32) -> Vec2 {
        let side = self.grid + 1;
        Vec2::new((vertex % side) as f32, (vertex / side % side) as f32) / self.grid as f32
    }

    pub fn petal(self, vertex: u32) -> u32 {
        vertex / (self.grid + 1).pow(2)
    }

    /// The ways along a vertex's petal and across it.
    fn axes(self, vertex: u32, moment: f32) -> [Vec3; 2] {
        let share = self.petal(vertex) as f32 / self.petals as f32;
        let (out, spread) = (Vec2::from_angle(TAU * share), Vec2::from_angle(0.2 + moment));
        let along = Vec3::new(out.x * spread.y, spread.x, out.y * spread.y) * (1.0 + 0.3 * share);
        [along, Vec3::new(-out.y, 0.0, out.x)]
    }

    pub fn position(self, vertex: u32, moment: f32) -> Vec3 {
        let ([along, across], uv) = (self.axes(vertex, moment), self.uv(vertex));
        along * uv.y + across * (uv.x - 0.5) * 2.4 * uv.y * (1.2 - uv.y)
    }

    pub fn flat_normal(self, vertex: u32, moment: f32) -> Vec3 {
        let [along, across] = self.axes(vertex, moment);
        across.cross(along).normalize()
    }

    /// What textures hold. It leans, so that it cannot be mistaken for one found from the shape.
    pub fn normal(self, vertex: u32, moment: f32) -> Vec3 {
        (self.flat_normal(vertex, moment) + Vec3::new(0.2, 0.0, 0.1)).normalize()
    }

    pub fn triangles(self) -> Vec<u32> {
        let corners = self.vertices().filter(|&vertex| self.uv(vertex).max_element() < 1.0);
        let square =
            |at: u32| [at, at + 1, at + self.grid + 1, at + self.grid + 1, at + 1, at + self.grid + 2];
        corners.flat_map(square).collect()
    }

    /// The greatest error of any vertex's position in any frame, and of its normal.
    pub fn errors(self, bloom: &Bloom, normal: fn(Self, u32, f32) -> Vec3) -> [f32; 2] {
        let frames = &bloom.levels[0].frames;
        let radius =
            self.vertices().map(|vertex| self.position(vertex, 1.0).xz().length()).fold(0.0, f32::max);
        let moments = || (0..FRAMES).map(|frame| (frame, frame as f32 / (FRAMES - 1) as f32));
        // The base is shared, and has no one normal.
        let errors = self.vertices().filter(|&vertex| self.uv(vertex).y > 0.0).map(|vertex| {
            let error = |index: usize| {
                let off = |(frame, moment): (usize, f32)| {
                    let [position, own] = frames[frame][index];
                    Vec2::new(
                        position.distance(self.position(vertex, moment) / radius),
                        own.distance(normal(self, vertex, moment)),
                    )
                };
                moments().map(off).fold(Vec2::ZERO, Vec2::max)
            };
            (0..frames[0].len()).map(error).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap()
        });
        errors.fold(Vec2::ZERO, Vec2::max).into()
    }
}

pub fn petal_count(level: &VertexAnimation) -> usize {
    find_islands(level).iter().map(|island| island.pivot).collect::<BTreeSet<_>>().len()
}

pub fn open_area(level: &VertexAnimation) -> f32 {
    let corners = level
        .triangles
        .iter()
        .map(|triangle| triangle.map(|corner| level.frames[FRAMES - 1][corner as usize][0]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// Checks all that the renderer relies on.
#[track_caller]
pub fn assert_whole(bloom: &Bloom) {
    for VertexAnimation { frames, vertices, triangles, modelled, .. } in &bloom.levels {
        let count = vertices.len();
        assert!(
            !triangles.is_empty() && triangles.as_flattened().iter().all(|&corner| (corner as usize) < count)
        );
        assert!(
            frames.len() == FRAMES
                && frames.iter().all(|frame| frame.len() == count)
                && modelled.len() == count
        );
        for [position, normal] in frames.iter().flatten() {
            assert!(position.length() < MAX_REACH + 1e-3 && normal.is_normalized(), "{position}, {normal}");
        }
        assert!(vertices.iter().all(|vertex| vertex.uv.is_finite() && (0.0..=1.0).contains(&vertex.depth)));
        for vertex in modelled {
            assert!((0.0..=0.5).contains(&vertex.inside) && (vertex.island.pivot as usize) < count);
            assert!(vertex.color.is_none_or(Vec3::is_finite));
        }
    }
}
