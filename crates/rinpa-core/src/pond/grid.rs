//! Finds neighbours on the water in time that grows only with their number. It allocates only when made.

use glam::{IVec2, Vec2};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    cells_per_metre: f32,
    /// The last item put in each bucket. Cells share buckets by a hash.
    last: Vec<u32>,
    /// Each item's cell, and the item before it in its bucket.
    items: Vec<(IVec2, u32)>,
}

impl Grid {
    pub fn new(reach: f32, most_items: usize) -> Self {
        let last = vec![NONE; (2 * most_items).next_power_of_two()];
        Self { cells_per_metre: reach.recip(), last, items: Vec::with_capacity(most_items) }
    }

    pub fn clear(&mut self) {
        self.last.fill(NONE);
        self.items.clear();
    }

    /// Items are numbered in the order that they are put in.
    pub fn insert(&mut self, place: Vec2) {
        let cell = self.cell(place);
        let bucket = self.bucket(cell);
        let before = std::mem::replace(&mut self.last[bucket], self.items.len() as u32);
        self.items.push((cell, before));
    }

    /// Every item within reach of a place and some beyond, starting with those in its own cell.
    pub fn near(&self, place: Vec2) -> impl Iterator<Item = usize> + Clone {
        let middle = self.cell(place);
        (4..13).map(move |step| middle + IVec2::new(step % 3, step / 3 % 3) - 1).flat_map(move |cell| {
            let known = |item: u32| (item != NONE).then_some(item as usize);
            std::iter::successors(known(self.last[self.bucket(cell)]), move |&item| known(self.items[item].1))
                .filter(move |&item| self.items[item].0 == cell)
        })
    }

    fn cell(&self, place: Vec2) -> IVec2 {
        (place * self.cells_per_metre).floor().as_ivec2()
    }

    fn bucket(&self, cell: IVec2) -> usize {
        cell.x.wrapping_add(cell.y.wrapping_mul(0x9e37)) as usize & (self.last.len() - 1)
    }
}
