//! Flower heads, baked from bud to full bloom as vertex animations.

mod islands;
mod petal;
mod request;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use islands::{Island, find_islands, laid_flat};
pub use request::BloomRequest;

use self::petal::Petal;
use crate::math::random::{Purpose, Stream};
use crate::model::slid;
use crate::plant::Profile;
use crate::plant::file::Flower;

/// Levels of detail, from the finest.
pub const LEVELS: usize = 4;

/// Frames from bud to full bloom.
pub const FRAMES: usize = 14;

/// No vertex is farther than this from the head's base, where the open head's radius is 1.
pub const MAX_REACH: f32 = 2.5;

/// About how many squares all of a head's petals have at each level.
pub const SQUARES: [f32; LEVELS] = [9000.0, 1100.0, 330.0, 64.0];

/// A head that opens along +y from the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bloom {
    pub levels: [VertexAnimation; LEVELS],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VertexAnimation {
    /// For each of [`FRAMES`], every vertex's position and normal. Normals leave a petal's inner face.
    pub frames: Vec<Vec<[Vec3; 2]>>,
    pub vertices: Vec<BloomVertex>,
    pub triangles: Vec<[u32; 3]>,
    /// For an artist's bloom, one for each vertex. Otherwise empty.
    pub modelled: Vec<ModelledVertex>,
    /// For each vertex, the one of the next level that it slides onto as a head gets smaller, so that levels blend.
    /// With `None`, as throughout the last level, its petal has no coarser form.
    pub parents: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BloomVertex {
    /// In the mask: across the petal, then from its base.
    pub uv: Vec2,
    /// From 0 for an outer petal to 1 at the heart.
    pub depth: f32,
    /// Sepals are green and are not shed.
    pub is_sepal: bool,
    /// Which of its flower's whorls it is in.
    pub whorl: u8,
}

/// What else is known of a vertex that an artist made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelledVertex {
    /// Takes the mask's place: 0 on its petal's edge, and up to 0.5 inside.
    pub inside: f32,
    /// In linear light. `None` throughout a bloom that the species' colours paint.
    pub color: Option<Vec3>,
    pub island: Island,
}

impl Bloom {
    /// Whether an artist made it.
    pub fn is_modelled(&self) -> bool {
        !self.levels[0].modelled.is_empty()
    }

    /// Whether an artist gave it colours.
    pub fn has_colors(&self) -> bool {
        self.levels[0].modelled.first().is_some_and(|vertex| vertex.color.is_some())
    }

    pub fn bake(flower: &Flower, seed: u32, variant: u32) -> Self {
        let mut random = Stream::new(seed, Purpose::Bloom, variant);
        let mut rings = Vec::new();
        for (number, whorl) in (0..).zip(&flower.whorls) {
            let petals = (0..whorl.form.petals).map(|index| Petal::new(whorl, index, &mut random)).collect();
            let sepals =
                (0..whorl.form.sepals).map(|index| Petal::sepal(whorl, index, &mut random)).collect();
            rings.extend([(petals, whorl.shape.fused), (sepals, false)].map(|(petals, is_fused)| Ring {
                petals,
                is_fused,
                profile: Profile::of_petal(whorl),
                whorl: number,
            }));
        }
        let whole: f32 = rings.iter().map(Ring::weight).sum();
        let finest = if flower.is_plain() { [160.0, 24.0, 4.0, 2.0] } else { [300.0, 60.0, 12.0, 4.0] };
        let mut levels: [_; LEVELS] = std::array::repeat(VertexAnimation::default());
        levels.iter_mut().for_each(|level| level.frames = vec![Vec::new(); FRAMES]);
        for ring in rings.iter().filter(|ring| !ring.petals.is_empty()) {
            let (mut stride, share) = (1, ring.weight() / whole);
            let grids: [_; LEVELS] = std::array::from_fn(|level| {
                Grid::new(ring, SQUARES[level] * share, finest[level], &mut stride)
            });
            for level in 0..LEVELS {
                let coarser =
                    grids.get(level + 1).map(|&grid| (grid, levels[level + 1].vertices.len() as u32));
                ring.add_to(&mut levels[level], grids[level], coarser);
            }
        }

        let open = || levels[0].frames[FRAMES - 1].iter().map(|[position, _]| *position);
        let radius = open().map(|position| position.with_y(0.0).length()).fold(0.0, f32::max);
        let all = levels.iter().flat_map(|level| level.frames.iter().flatten());
        let reach = all.map(|[position, _]| position.length()).fold(0.0, f32::max);
        let scale = radius.max(reach / MAX_REACH).recip();
        levels
            .iter_mut()
            .flat_map(|level| level.frames.iter_mut().flatten())
            .for_each(|[position, _]| *position *= scale);
        Self { levels }
    }
}

/// The petals of one whorl, or its sepals.
struct Ring {
    petals: Vec<Petal>,
    is_fused: bool,
    profile: Profile,
    whorl: u8,
}

/// How the petals of one ring are meshed at one level.
#[derive(Clone, Copy)]
struct Grid {
    /// When there are too few squares to go round, only one in so many is kept, and widened.
    stride: usize,
    /// Across each, and along it.
    squares: [u32; 2],
}

impl Grid {
    /// `stride` is the finer level's, and then this one's, which keeps only petals that that did.
    fn new(ring: &Ring, squares: f32, most_each: f32, stride: &mut usize) -> Self {
        let (count, size) = (ring.petals.len(), ring.petals[0].size());
        let most_each = most_each * (1.5 * size.element_product()).min(1.0);
        // Of a few petals, none can be spared.
        let wanted = (2.0 * count as f32 / squares).max(0.5 / most_each).round() as usize;
        *stride =
            wanted.clamp(1, if ring.is_fused { 1 } else { count.div_ceil(5) }).next_multiple_of(*stride);
        let each = (squares * *stride as f32 / count as f32).min(most_each);
        let slimness = (size.x / size.y).min(1.0);
        let columns =
            if slimness < 0.2 { 1 } else { 2 * ((0.5 * (each * slimness).sqrt()).round() as u32).max(1) };
        Self { stride: *stride, squares: [columns, ((each / columns as f32).round() as u32).max(1)] }
    }
}

impl Ring {
    /// Its claim on the head's squares.
    fn weight(&self) -> f32 {
        self.petals.iter().map(|petal| petal.size().element_product().sqrt()).sum()
    }

    /// `coarser` is its grid in the next level, and its first vertex there.
    fn add_to(&self, level: &mut VertexAnimation, own: Grid, coarser: Option<(Grid, u32)>) {
        let Grid { stride, squares: [columns, rows] } = own;
        let widening = libm::powf(stride as f32, 0.7);
        let grid: Vec<Vec2> = (0..=rows)
            .flat_map(|row| {
                let along = row as f32 / rows as f32;
                let half_width =
                    if self.is_fused { 1.0 } else { self.profile.envelope(along, 1.0 / rows as f32) };
                (0..=columns).map(move |column| {
                    Vec2::new((2.0 * column as f32 / columns as f32 - 1.0) * half_width, along)
                })
            })
            .collect();
        level
            .frames
            .iter_mut()
            .for_each(|poses| poses.reserve(grid.len() * self.petals.len().div_ceil(stride)));
        for (index, part) in self.petals.iter().enumerate().step_by(stride) {
            let parent = |vertex: u32| {
                let (coarser, first) = coarser.filter(|(coarser, _)| index % coarser.stride == 0)?;
                let [column, row] =
                    slid([vertex % (columns + 1), vertex / (columns + 1)], [columns, rows], coarser.squares);
                let [columns, rows] = coarser.squares;
                Some(first + ((index / coarser.stride) as u32 * (rows + 1) + row) * (columns + 1) + column)
            };
            level.parents.extend((0..grid.len() as u32).map(parent));
            let (first, Petal { depth, is_sepal, .. }) = (level.vertices.len() as u32, *part);
            let vertex = |at: &Vec2| BloomVertex {
                uv: at.with_x(0.5 + 0.5 * at.x),
                depth,
                is_sepal,
                whorl: self.whorl,
            };
            level.vertices.extend(grid.iter().map(vertex));
            for (frame, poses) in level.frames.iter_mut().enumerate() {
                let pose = part.pose(frame as f32 / (FRAMES - 1) as f32);
                poses.extend(
                    grid.iter().map(|point| pose.point_and_normal(Vec2::new(point.x * widening, point.y))),
                );
            }
            for corner in
                (0..rows).flat_map(|row| (0..columns).map(move |column| first + row * (columns + 1) + column))
            {
                let above = corner + columns + 1;
                level.triangles.extend([[corner, corner + 1, above], [above, corner + 1, above + 1]]);
            }
        }
    }
}
