//! Which blocks of blades are resident, and which of those can be seen.

use std::ops::Range;

use glam::{DVec2, DVec3, I64Vec2, Vec2, Vec3, Vec3Swizzles};

use super::Meadow;
use crate::ground::Ground;
use crate::random::join;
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
    blades: u32,
    follows_camera: bool,
    seed: u32,
}

/// A rectangle of blades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub corner: DVec2,
    pub seed: u32,
    pub blades: u32,
}

/// Who is looking at the meadow.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// The frustum and all boxes are relative to this point, which keeps them precise anywhere.
    pub origin: DVec3,
    pub frustum: Frustum,
    pub eye: DVec3,
    /// The middle of the resident square.
    pub focus: DVec2,
    /// From [`Meadow::reach`].
    pub reach: Vec3,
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
        Self {
            anchor,
            cell_size,
            cells: cells.as_i64vec2(),
            split: blocks_in_cell.sqrt().ceil() as i64,
            blades: settings.blades,
            follows_camera: settings.bounds.is_none(),
            seed,
        }
    }

    pub fn block_size(&self) -> Vec2 {
        (self.cell_size / self.split as f64).as_vec2()
    }

    pub fn resident_blocks(&self) -> u32 {
        (self.cells * self.split).element_product() as u32
    }

    pub fn most_in_block(&self) -> u32 {
        self.blades.div_ceil(self.resident_blocks())
    }

    /// How far from the focus the ground is covered wherever the focus lies in its cell. Blades have
    /// shrunk to nothing there, so no cell is seen to enter. `None` for fixed bounds.
    pub fn radius(&self) -> Option<f32> {
        self.follows_camera.then(|| (self.cell_size.x * (self.cells.x - 1) as f64 / 2.0) as f32)
    }

    /// Every resident block, seen or not.
    pub fn blocks(&self, focus: DVec2) -> impl Iterator<Item = Block> {
        let first = self.first_cell(focus) * self.split;
        let end = first + self.cells * self.split;
        (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| self.block(I64Vec2::new(x, z))))
    }

    fn first_cell(&self, focus: DVec2) -> I64Vec2 {
        let first = (focus / self.cell_size - self.cells.as_dvec2() / 2.0).round();
        if self.follows_camera { first.as_i64vec2() } else { I64Vec2::ZERO }
    }

    fn block(&self, at: I64Vec2) -> Block {
        // Any resident square holds each place in this pattern once, so the total is always exact.
        let across = self.cells * self.split;
        let place = at.rem_euclid(across);
        let rank = place.y * across.x + place.x;
        let before = |rank: i64| rank * i64::from(self.blades) / across.element_product();
        Block {
            corner: self.anchor + at.as_dvec2() * self.cell_size / self.split as f64,
            seed: join(join(self.seed, at.x as u32), at.y as u32),
            blades: (before(rank + 1) - before(rank)) as u32,
        }
    }
}

impl Meadow {
    /// Calls `visit` for each block that may be seen, nearer ones before those they hide, with the
    /// distance from the eye to its nearest possible root. Nothing is sorted or allocated.
    pub fn visit_blocks(&self, sight: &Sight, ground: &Ground, mut visit: impl FnMut(Block, f32)) {
        let layout = &self.layout;
        let (gather, slope) = (self.gather_reach(), ground.max_slope());
        let focus = (sight.focus - sight.origin.xz()).as_vec2();
        let radius = layout.radius().unwrap_or(f32::INFINITY);
        let roots_in_view = |at: I64Vec2, size: DVec2| {
            let middle = layout.anchor + (at.as_dvec2() + 0.5) * size;
            let (local, half) = ((middle - sight.origin.xz()).as_vec2(), size.as_vec2() / 2.0 + gather);
            if ((local - focus).abs() - half).max(Vec2::ZERO).length() > radius {
                return None;
            }
            let center = Vec3::new(local.x, ground.height(middle) - sight.origin.y as f32, local.y);
            let roots =
                Bounds { min: center, max: center }.padded(Vec3::new(half.x, slope * half.length(), half.y));
            let mut blades = roots.padded(sight.reach);
            blades.min.y = roots.min.y - 0.25 * sight.reach.y;
            sight.frustum.may_see(blades).then_some(roots)
        };

        let block_size = layout.cell_size / layout.split as f64;
        let eye = (sight.eye - sight.origin).as_vec3();
        let eye_block = ((sight.eye.xz() - layout.anchor) / block_size).floor().as_i64vec2();
        let eye_cell = eye_block.div_euclid(I64Vec2::splat(layout.split));
        let first = layout.first_cell(sight.focus);
        outward(first, first + layout.cells, eye_cell).for_each(|cell| {
            if roots_in_view(cell, layout.cell_size).is_none() {
                return;
            }
            outward(cell * layout.split, (cell + 1) * layout.split, eye_block).for_each(|at| {
                if let Some(roots) = roots_in_view(at, block_size) {
                    visit(layout.block(at), roots.distance_to(eye));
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
