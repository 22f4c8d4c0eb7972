//! A flower as its file has it, sampled at the bloom's frames.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use rinpa_core::Bounds;
use rinpa_core::bloom::FRAMES;
use rinpa_core::model::{Image, Material};

use crate::ModelError;
use crate::error::Result;
use crate::gltf::animated::Figure;

/// The frames of the bud, of half way, and of the full flower.
pub const KEY_FRAMES: [usize; 3] = [0, FRAMES / 2, FRAMES - 1];

/// Parts with one of these in their name are green, and stay on the stem.
const GREEN_NAMES: [&str; 6] = ["sepal", "calyx", "stem", "stalk", "leaf", "leaves"];

/// Areas are products of lengths, and must stay finite when squared.
const MAX_COORDINATE: f32 = 1e8;

pub struct Head {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub path: [Vec3; FRAMES],
    /// Zero where the file has none.
    pub normals: [Vec3; FRAMES],
    /// In linear light.
    pub color: Vec3,
    pub uv: Vec2,
    pub material: usize,
    pub is_sepal: bool,
}

impl Point {
    pub fn open(&self) -> Vec3 {
        self.path[FRAMES - 1]
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |a: &[Vec3; FRAMES], b: &[Vec3; FRAMES]| {
            std::array::from_fn(|frame| a[frame] * (1.0 - share) + b[frame] * share)
        };
        Self {
            path: mix(&self.path, &other.path),
            normals: mix(&self.normals, &other.normals),
            color: self.color.lerp(other.color, share),
            uv: self.uv.lerp(other.uv, share),
            ..*self
        }
    }
}

impl Head {
    /// `pose` gives every vertex's position at one of the `moments`.
    pub fn new(
        figure: Figure,
        moments: [f32; FRAMES],
        pose: impl Fn(f32) -> Result<Vec<Vec3>>,
    ) -> Result<Self> {
        let Figure { vertices, triangles, parts, materials, images, warnings } = figure;
        let is_green = |name: &str| {
            let mut words = name.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase);
            words.any(|word| {
                GREEN_NAMES
                    .iter()
                    .any(|green| word.strip_suffix('s').unwrap_or(&word) == *green || word == *green)
            })
        };
        let mut green: Vec<_> =
            parts.iter().map(|part| part.names.iter().any(|name| is_green(name))).collect();
        // Then the name is that of the whole, as in "rose_without_stem".
        if !green.contains(&false) {
            green.fill(false);
        }
        let points = vertices.iter().map(|vertex| Point {
            path: [Vec3::ZERO; FRAMES],
            normals: [Vec3::ZERO; FRAMES],
            color: vertex.color.unwrap_or(Vec3::ONE).clamp(Vec3::ZERO, Vec3::ONE),
            uv: vertex.uv,
            material: parts[vertex.part].material,
            is_sepal: green[vertex.part],
        });
        let mut points: Vec<_> = points.collect();
        for (frame, moment) in moments.into_iter().enumerate() {
            points.iter_mut().zip(pose(moment)?).for_each(|(point, position)| point.path[frame] = position);
        }
        let is_sound = |position: &Vec3| position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        if let Some(lost) = points.iter().position(|point| !point.path.iter().all(is_sound)) {
            return Err(ModelError::NotFinite(parts[vertices[lost].part].names[0].clone()));
        }
        Ok(Self { points, triangles, materials, images, warnings })
    }

    /// For each point, the first that stays in the same place as it. glTF splits vertices at every seam.
    pub fn welds(&self) -> Vec<u32> {
        let bounds: Bounds = self.points.iter().map(Point::open).collect();
        let step = 1e-5 * bounds.extent().max_element();
        let mut firsts = HashMap::new();
        let first = |(index, point): (u32, &Point)| {
            let place = KEY_FRAMES.map(|frame| ((point.path[frame] - bounds.min) / step).round().as_ivec3());
            *firsts.entry((place, point.is_sepal)).or_insert(index)
        };
        (0..).zip(&self.points).map(first).collect()
    }
}

/// A triangle's normal at a frame, as long as twice its area.
pub fn face(points: &[Point], triangle: [u32; 3], frame: usize) -> Vec3 {
    let [a, b, c] = triangle.map(|corner| points[corner as usize].path[frame]);
    (b - a).cross(c - a)
}

/// A triangle's edges, each with its lesser end first.
pub fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
}

/// The points that the triangles use, in the order of their first use, and the triangles renumbered to suit.
pub fn used_points(triangles: &[[u32; 3]]) -> (Vec<usize>, Vec<[u32; 3]>) {
    let (mut used, mut numbers) = (Vec::new(), HashMap::new());
    let mut renumber = |corner: u32| {
        *numbers.entry(corner).or_insert_with(|| {
            used.push(corner as usize);
            used.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|triangle| triangle.map(&mut renumber)).collect();
    (used, triangles)
}
