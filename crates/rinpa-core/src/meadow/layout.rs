//! Which blocks of blades are resident, and which of those can be seen.

use std::ops::Range;

use glam::{DVec2, DVec3, I64Vec2, Vec2, Vec3, Vec3Swizzles};

use super::Meadow;
use crate::ground::Ground;
use crate::math::random::{hash, join};
use crate::scene::MeadowSettings;
use crate::{Bounds, Frustum};

pub const MAX_CELLS_PER_SIDE: u32 = 128;

/// Small enough to cull and grade finely, and large enough to keep a GPU's instance busy.
const MAX_BLADES_IN_BLOCK: u32 = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The corner of cell (0, 0).
    anchor: DVec2,
    cell_size: DVec2,
    /// Resident cells along x and z.
    cells: I64Vec2,
    /// Blocks along each side of a cell.
    split: i64,
    block_size: DVec2,
    /// In units of 2^-32, rounded up.
    blades_per_block: u64,
    follows_camera: bool,
    seed: u32,
}

struct Cell {
    corner: DVec2,
    seed: u32,
    /// How many resident blocks come before its own.
    first_rank: i64,
}

/// A rectangle of blades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub corner: DVec2,
    pub seed: u32,
    pub blades: u32,
    /// Its number among the resident blocks, which it keeps for as long as it is one.
    pub slot: u32,
}

/// Who is looking at the meadow.
#[derive(Clone, Copy, Debug)]
pub struct CullView {
    /// The frustum and all boxes are relative to this point, which keeps them precise anywhere.
    pub origin: DVec3,
    pub frustum: Frustum,
    pub eye: DVec3,
    /// The middle of the resident square.
    pub focus: DVec2,
    /// From [`Meadow::reach`].
    pub reach: Vec3,
    /// Blocks beyond this distance need not be told apart, and may be given their cell's distance.
    pub ungraded_beyond: f32,
}

impl Layout {
    pub(super) fn new(settings: &MeadowSettings, seed: u32) -> Self {
        let wanted = f64::from(settings.cell_size);
        let (anchor, cell_size, cells) = match settings.bounds {
            Some(area) => {
                let extent = DVec2::from(area.max) - DVec2::from(area.min);
                let cells = (extent / wanted).round().max(DVec2::ONE);
                (area.min.into(), extent / cells, cells)
            }
            None => {
                let cells = (f64::from(settings.size) / wanted).round();
                (DVec2::ZERO, DVec2::splat(wanted), DVec2::splat(cells))
            }
        };
        let blocks_in_cell =
            f64::from(settings.blades) / cells.element_product() / f64::from(MAX_BLADES_IN_BLOCK);
        let split = blocks_in_cell.sqrt().ceil();
        Self {
            anchor,
            cell_size,
            cells: cells.as_i64vec2(),
            split: split as i64,
            block_size: cell_size / split,
            blades_per_block: (u64::from(settings.blades) << 32)
                .div_ceil((cells * split).element_product() as u64),
            follows_camera: settings.bounds.is_none(),
            seed,
        }
    }

    pub fn block_size(&self) -> Vec2 {
        self.block_size.as_vec2()
    }

    pub fn resident_blocks(&self) -> u32 {
        (self.cells * self.split).element_product() as u32
    }

    pub fn most_in_block(&self) -> u32 {
        self.blades_per_block.div_ceil(1 << 32) as u32
    }

    /// How far from the focus the ground is covered wherever the focus lies in its cell. Blades have
    /// shrunk to nothing there, so no cell is seen to enter. `None` for fixed bounds.
    pub fn radius(&self) -> Option<f32> {
        self.follows_camera.then(|| (self.cell_size.x * (self.cells.x - 1) as f64 / 2.0) as f32)
    }

    /// Every resident block, seen or not.
    pub fn blocks(&self, focus: DVec2) -> impl Iterator<Item = Block> {
        let first = self.first_cell(focus);
        outward(first, first + self.cells, first).flat_map(move |at| {
            let cell = self.cell(at);
            let inner = outward(I64Vec2::ZERO, I64Vec2::splat(self.split), I64Vec2::ZERO);
            inner.map(move |inner| self.block(&cell, inner))
        })
    }

    fn first_cell(&self, focus: DVec2) -> I64Vec2 {
        let first = (focus / self.cell_size - self.cells.as_dvec2() / 2.0).round();
        if self.follows_camera { first.as_i64vec2() } else { I64Vec2::ZERO }
    }

    fn cell(&self, at: I64Vec2) -> Cell {
        // Any resident square holds each place in this pattern once, so the total is always exact.
        let place = at.rem_euclid(self.cells);
        Cell {
            corner: self.anchor + at.as_dvec2() * self.cell_size,
            seed: join(join(self.seed, at.x as u32), at.y as u32),
            first_rank: (place.y * self.cells.x + place.x) * self.split * self.split,
        }
    }

    #[inline]
    fn block(&self, cell: &Cell, inner: I64Vec2) -> Block {
        let index = inner.y * self.split + inner.x;
        let before = |index: i64| ((cell.first_rank + index) as u64 * self.blades_per_block) >> 32;
        Block {
            corner: cell.corner + inner.as_dvec2() * self.block_size,
            seed: hash(cell.seed.wrapping_add(index as u32)),
            blades: (before(index + 1) - before(index)) as u32,
            slot: (cell.first_rank + index) as u32,
        }
    }
}

impl Meadow {
    /// Calls `visit` for each block that may be seen, nearer ones before those they hide, with the
    /// distance from the eye to its nearest possible root. Nothing is sorted or allocated.
    pub fn visit_blocks(&self, view: &CullView, ground: &Ground, mut visit: impl FnMut(Block, f32)) {
        let layout = &self.layout;
        let mounds = ground.scenery.as_ref().map_or(0.0, |scenery| scenery.tallest_mound());
        let (gather, slope) = (self.gather_reach(), ground.max_slope);
        let focus = (view.focus - view.origin.xz()).as_vec2();
        let radius = layout.radius().unwrap_or(f32::INFINITY);
        let half_extent = |size: DVec2| {
            let half = size.as_vec2() / 2.0 + gather;
            Vec3::new(half.x, slope * half.length() + ground.sink() + mounds, half.y)
        };
        let (cell_half, block_half) = (half_extent(layout.cell_size), half_extent(layout.block_size));
        let below = view.reach.with_y(0.25 * view.reach.y);
        // Asking the ground is the dearest step, so first the box is tried at every height there is.
        let roots_in_view = |middle: DVec2, half: Vec3| {
            let local = (middle - view.origin.xz()).as_vec2();
            let around = |height: f32, rise: f32| {
                let (center, half) =
                    (Vec3::new(local.x, height - view.origin.y as f32, local.y), half.with_y(rise));
                let roots = Bounds { min: center - half, max: center + half };
                view.frustum
                    .may_see(Bounds { min: roots.min - below, max: roots.max + view.reach })
                    .then_some(roots)
            };
            if ((local - focus).abs() - half.xz()).max(Vec2::ZERO).length_squared() > radius * radius {
                return None;
            }
            let anywhere = around(0.0, ground.relief + ground.sink() + mounds)?;
            if ground.relief == 0.0 { Some(anywhere) } else { around(ground.hill_height(middle), half.y) }
        };

        let eye = (view.eye - view.origin).as_vec3();
        let eye_block = ((view.eye.xz() - layout.anchor) / layout.block_size).floor().as_i64vec2();
        let split = I64Vec2::splat(layout.split);
        let first = layout.first_cell(view.focus);
        outward(first, first + layout.cells, eye_block.div_euclid(split)).for_each(|at| {
            let middle = layout.anchor + (at.as_dvec2() + 0.5) * layout.cell_size;
            let Some(roots) = roots_in_view(middle, cell_half) else { return };
            let (cell, distance) = (layout.cell(at), roots.distance_to(eye));
            let blocks =
                outward(I64Vec2::ZERO, split, eye_block - at * split).map(|inner| layout.block(&cell, inner));
            if distance >= view.ungraded_beyond && view.frustum.sees_all_of(roots) {
                return blocks.for_each(|block| visit(block, distance));
            }
            blocks.for_each(|block| {
                if let Some(roots) = roots_in_view(block.corner + layout.block_size / 2.0, block_half) {
                    visit(block, roots.distance_to(eye));
                }
            });
        });
    }
}

/// A grid's squares in an order in which none comes after a square that it hides from `pivot`.
fn outward(first: I64Vec2, end: I64Vec2, pivot: I64Vec2) -> impl Iterator<Item = I64Vec2> {
    let along = |range: Range<i64>, pivot: i64| {
        let pivot = pivot.clamp(range.start, range.end);
        (pivot..range.end).chain((range.start..pivot).rev())
    };
    along(first.y..end.y, pivot.y)
        .flat_map(move |z| along(first.x..end.x, pivot.x).map(move |x| I64Vec2::new(x, z)))
}
