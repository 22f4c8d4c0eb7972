//! The air round a host, as a grid flooded from outside.
//!
//! It asks only how far each cell is from a triangle, and never how triangles are joined or wound. So
//! loose, open, mirrored and overlapping parts are all one solid, coarse faces are cut as finely as any,
//! and whatever is walled in is never met.

use glam::{IVec3, Vec3};

use crate::Bounds;
use crate::host::surface::{Contact, Surface};

/// Cells along the length of the host's size.
pub(super) const CELLS: f32 = 80.0;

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

        air.flood(surface);
        air.number_depth_first();
        air
    }

    /// In waves, so that each wave's questions to the surface can be shared between threads.
    fn flood(&mut self, surface: &Surface) {
        /// Fewer questions are not worth a thread.
        const MANY: usize = 200;
        let (side, blocks) = (self.side, self.counts / BLOCK + 1);
        let mut is_near = vec![None; blocks.element_product() as usize];
        let block_reach = side * (SHELL + 0.87 * (BLOCK - 1) as f32);
        let mut wave = vec![self.counts - 1];
        while !wave.is_empty() {
            let mut near = Vec::new();
            for at in std::mem::take(&mut wave).into_iter().flat_map(|from| SIDES.map(|step| from + step)) {
                let Some(index) = self.index(at).filter(|&index| self.cells[index] == Cell::Unreached) else {
                    continue;
                };
                self.cells[index] = Cell::Open;
                let block = at / BLOCK;
                let may_touch = *is_near[flat(block, blocks)].get_or_insert_with(|| {
                    surface.is_near(self.middle(block * BLOCK) + side * (BLOCK - 1) as f32 / 2.0, block_reach)
                });
                if may_touch { &mut near } else { &mut wave }.push(at);
            }
            let ask = |cells: &[IVec3]| -> Vec<_> {
                cells
                    .iter()
                    .map(|&at| surface.near_enough(self.middle(at), SHELL * side, 0.99 * SOLID * side))
                    .collect()
            };
            let (first, second) = near.split_at(near.len() / 2);
            let (first, second) = match near.len() > MANY {
                true => crate::util::parallel::join(|| ask(first), || ask(second)),
                false => (ask(first), ask(second)),
            };
            for (at, contact) in near.into_iter().zip(first.into_iter().chain(second)) {
                let is_solid =
                    contact.is_some_and(|contact| contact.point.distance(self.middle(at)) <= SOLID * side);
                self.cells[flat(at, self.counts)] = match contact {
                    None => Cell::Open,
                    Some(_) if is_solid => Cell::Solid,
                    Some(contact) => {
                        self.shell.push((at, contact));
                        Cell::Shell(self.shell.len() as u32 - 1)
                    }
                };
                wave.extend((!is_solid).then_some(at));
            }
        }
    }

    /// Puts the shell in an order in which neighbours lie together, as searches over it want.
    fn number_depth_first(&mut self) {
        let (flooded, mut seen) = (std::mem::take(&mut self.shell), vec![false; self.cells.len()]);
        let mut pending = vec![self.counts - 1];
        while let Some(from) = pending.pop() {
            for at in SIDES.map(|step| from + step) {
                let Some(index) = self.index(at).filter(|&index| !std::mem::replace(&mut seen[index], true))
                else {
                    continue;
                };
                if let Cell::Shell(number) = &mut self.cells[index] {
                    self.shell.push(flooded[*number as usize]);
                    *number = self.shell.len() as u32 - 1;
                }
                pending.extend((self.cells[index] != Cell::Solid).then_some(at));
            }
        }
    }

    /// Whether a ray from a cell's middle meets a solid cell. It is quick, and takes thin things for thick.
    pub fn blocks(&self, from: IVec3, direction: Vec3) -> bool {
        let step = direction / direction.abs().max_element();
        let mut cells = (1..).map_while(|steps| self.index(from + (step * steps as f32).round().as_ivec3()));
        cells.any(|index| self.cells[index] == Cell::Solid)
    }

    /// The cell that a point is in.
    pub fn cell_of(&self, point: Vec3) -> IVec3 {
        ((point - self.corner) / self.side).round().as_ivec3()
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
