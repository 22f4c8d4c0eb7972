//! Flower heads, baked from bud to full bloom as vertex animations.

mod islands;
mod mask;
mod petal;
mod request;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use islands::{Island, find_islands};
pub use mask::Mask;
pub use request::BloomRequest;

use self::mask::Outline;
use self::petal::Petal;
use crate::flowers::Form;
use crate::math::random::{Purpose, Stream};
use crate::model::slid;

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
    /// The shape of every petal. An artist's petals are shaped by their triangles, and it cuts nothing.
    pub mask: Mask,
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

    pub fn bake(form: &Form, seed: u32, variant: u32) -> Self {
        let mut random = Stream::new(seed, Purpose::Bloom, variant);
        let outline = Outline::new(form);
        let mut parts: Vec<_> = (0..form.petals).map(|index| Petal::new(form, index, &mut random)).collect();
        parts.extend((0..form.sepals).map(|index| Petal::sepal(form, index, &mut random)));
        let mut stride = 1;
        let grids = SQUARES.map(|squares| Grid::new(parts.len(), squares, &mut stride));
        let mut levels: [_; LEVELS] =
            std::array::from_fn(|level| bake_level(&parts, &outline, grids[level], grids.get(level + 1)));

        let open = || levels[0].frames[FRAMES - 1].iter().map(|[position, _]| *position);
        let radius = open().map(|position| position.with_y(0.0).length()).fold(0.0, f32::max);
        let all = levels.iter().flat_map(|level| level.frames.iter().flatten());
        let reach = all.map(|[position, _]| position.length()).fold(0.0, f32::max);
        let scale = radius.max(reach / MAX_REACH).recip();
        levels
            .iter_mut()
            .flat_map(|level| level.frames.iter_mut().flatten())
            .for_each(|[position, _]| *position *= scale);
        Self { levels, mask: Mask::new(&outline, form.ragged, random.bits()) }
    }
}

/// How the petals of one level are meshed.
#[derive(Clone, Copy)]
struct Grid {
    /// When there are too few squares to go round, only one in so many is kept, and widened.
    stride: usize,
    /// Across each, and along it.
    squares: [u32; 2],
}

impl Grid {
    /// `stride` is the finer level's, and then this one's, which keeps only petals that that did.
    fn new(parts: usize, squares: f32, stride: &mut usize) -> Self {
        *stride = ((2.0 * parts as f32 / squares).round() as usize).max(1).next_multiple_of(*stride);
        let each = (squares * *stride as f32 / parts as f32).min(500.0);
        let columns = 2 * ((each.sqrt() / 2.0).round() as u32).max(1);
        Self { stride: *stride, squares: [columns, ((each / columns as f32).round() as u32).max(1)] }
    }
}

fn bake_level(parts: &[Petal], outline: &Outline, own: Grid, coarser: Option<&Grid>) -> VertexAnimation {
    let Grid { stride, squares: [columns, rows] } = own;
    let widening = (stride as f32).sqrt();

    let mut level = VertexAnimation { frames: vec![Vec::new(); FRAMES], ..VertexAnimation::default() };
    let grid: Vec<Vec2> = (0..=rows)
        .flat_map(|row| {
            let along = row as f32 / rows as f32;
            let half_width = outline.envelope(along, 1.0 / rows as f32);
            (0..=columns).map(move |column| {
                Vec2::new((2.0 * column as f32 / columns as f32 - 1.0) * half_width, along)
            })
        })
        .collect();
    for (index, part) in parts.iter().enumerate().step_by(stride) {
        let parent = |vertex: u32| {
            let coarser = coarser.filter(|coarser| index % coarser.stride == 0)?;
            let [column, row] =
                slid([vertex % (columns + 1), vertex / (columns + 1)], [columns, rows], coarser.squares);
            let [columns, rows] = coarser.squares;
            Some(((index / coarser.stride) as u32 * (rows + 1) + row) * (columns + 1) + column)
        };
        level.parents.extend((0..grid.len() as u32).map(parent));
        let first = level.vertices.len() as u32;
        let vertex =
            |point: &Vec2| BloomVertex { uv: Mask::uv(*point), depth: part.depth, is_sepal: part.is_sepal };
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
    level
}
