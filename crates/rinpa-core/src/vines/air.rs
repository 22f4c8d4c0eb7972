//! The air round a host, as a grid flooded from outside.
//!
//! It asks only how far each cell is from a triangle, and never how triangles are joined or wound. So
//! loose, open, mirrored and overlapping parts are all one solid, coarse faces are cut as finely as any,
//! and whatever is walled in is never met.

use glam::{IVec3, Vec3};

use crate::Bounds;
use crate::surface::{Contact, Surface};

/// Cells along the length of the host's size.
const CELLS: f32 = 80.0;

/// In cells. No step between two cells farther than this from the surface can pass through it.
const SOLID: f32 = 0.505;
/// In cells. The layer of air up to here holds every cell that is beside a solid one.
const SHELL: f32 = 1.51;
/// Cells along a block that one question can show to be empty.
const BLOCK: i32 = 4;

pub(super) const SIDES: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Unreached,
    Solid,
    Open,
    /// An index into [`Air::shell`].
    Shell(u32),
}

pub(super) struct Air {
    /// The length of a cell's side.
    pub side: f32,
    /// The middle of the first cell.
    corner: Vec3,
    counts: IVec3,
    pub cells: Vec<Cell>,
    /// The cells that lie against the surface, and what each is nearest to.
    pub shell: Vec<(IVec3, Contact)>,
}

impl Air {
    /// Leaves out what is under the ground, so that an open base is closed by it.
    pub fn round(surface: &Surface, bounds: Bounds, size: f32) -> Self {
        let side = size / CELLS;
        let padded = bounds.padded(Vec3::splat(2.1 * side));
        let corner = padded.min.with_y(padded.min.y.max(0.6 * side));
        let counts = ((padded.max - corner) / side).as_ivec3().max(IVec3::ZERO) + 2;
        let cells = vec![Cell::Unreached; counts.element_product() as usize];
        let mut air = Self { side, corner, counts, cells, shell: Vec::new() };

        let blocks = counts / BLOCK + 1;
        let mut is_near = vec![None; blocks.element_product() as usize];
        let block_reach = side * (SHELL + 0.87 * (BLOCK - 1) as f32);
        let mut pending = vec![counts - 1];
        while let Some(from) = pending.pop() {
            for at in SIDES.map(|step| from + step) {
                let Some(index) = air.index(at).filter(|&index| air.cells[index] == Cell::Unreached) else {
                    continue;
                };
                let (block, middle) = (at / BLOCK, air.middle(at));
                let may_touch = *is_near[flat(block, blocks)].get_or_insert_with(|| {
                    surface.is_near(air.middle(block * BLOCK) + side * (BLOCK - 1) as f32 / 2.0, block_reach)
                });
                air.cells[index] = match may_touch.then(|| surface.nearest(middle, SHELL * side)).flatten() {
                    None => Cell::Open,
                    Some(contact) if contact.point.distance(middle) <= SOLID * side => Cell::Solid,
                    Some(contact) => {
                        air.shell.push((at, contact));
                        Cell::Shell(air.shell.len() as u32 - 1)
                    }
                };
                if air.cells[index] != Cell::Solid {
                    pending.push(at);
                }
            }
        }
        air
    }

    #[inline]
    pub fn middle(&self, at: IVec3) -> Vec3 {
        self.corner + at.as_vec3() * self.side
    }

    /// Into [`Self::cells`]; `None` outside the grid.
    #[inline]
    pub fn index(&self, at: IVec3) -> Option<usize> {
        at.as_uvec3().cmplt(self.counts.as_uvec3()).all().then(|| flat(at, self.counts))
    }
}

#[inline]
fn flat(at: IVec3, counts: IVec3) -> usize {
    ((at.z * counts.y + at.y) * counts.x + at.x) as usize
}
