//! A spatial hash, for finding the items near a point.

use glam::{IVec3, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PointGrid<T> {
    /// Twice the reach of a search, so that one looks in only eight cells.
    cell: f32,
    /// For each bucket, its last item, counted from 1.
    last: Vec<u32>,
    /// Each with the one before it in its bucket.
    items: Vec<(Vec3, T, u32)>,
}

impl<T> PointGrid<T> {
    /// Searches find what is within `reach`.
    pub fn new(reach: f32) -> Self {
        Self { cell: 2.0 * reach, last: vec![0; 64], items: Vec::new() }
    }

    #[inline]
    fn bucket(&self, cell: IVec3) -> usize {
        let [x, y, z] = cell.as_uvec3().to_array();
        let mixed = x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ z.wrapping_mul(0xcb1a_b31f);
        (mixed ^ mixed >> 15) as usize & (self.last.len() - 1)
    }

    fn link(&mut self, index: usize) {
        let bucket = self.bucket((self.items[index].0 / self.cell).floor().as_ivec3());
        self.items[index].2 = std::mem::replace(&mut self.last[bucket], index as u32 + 1);
    }

    pub fn insert(&mut self, point: Vec3, item: T) {
        self.items.push((point, item, 0));
        let mut unlinked = self.items.len() - 1;
        if self.items.len() > self.last.len() {
            (self.last, unlinked) = (vec![0; 4 * self.last.len()], 0);
        }
        (unlinked..self.items.len()).for_each(|index| self.link(index));
    }

    /// Visits the items within reach, with their points, until `is` holds for one.
    #[inline]
    pub fn any(&self, point: Vec3, mut is: impl FnMut(Vec3, &T) -> bool) -> bool {
        let first = (point / self.cell - 0.5).floor().as_ivec3();
        let mut buckets = [0; 8];
        for corner in 0..8 {
            let bucket =
                self.bucket(first.wrapping_add(IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2)));
            let is_new = !buckets[..corner as usize].contains(&bucket);
            buckets[corner as usize] = bucket;
            let mut next = if is_new { self.last[bucket] } else { 0 };
            while let Some((other, item, before)) = self.items.get((next as usize).wrapping_sub(1)) {
                if 4.0 * other.distance_squared(point) < self.cell * self.cell && is(*other, item) {
                    return true;
                }
                next = *before;
            }
        }
        false
    }
}

impl PointGrid<()> {
    /// Dart throwing: keeps a point unless another is within reach, and says whether it did.
    pub fn claim(&mut self, point: Vec3) -> bool {
        let is_free = !self.any(point, |_, _| true);
        if is_free {
            self.insert(point, ());
        }
        is_free
    }
}
