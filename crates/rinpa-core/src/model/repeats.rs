//! Finds faces that a file lists more than once. They add nothing to a picture, and much to its cost.

use super::weld::{bits_of, mix};
use super::{Alpha, Model};

impl Model {
    /// Keeps the first of each. A copy that is wound the other way, or that is a decal, is no repeat.
    pub(crate) fn drop_repeated_faces(&mut self) {
        // A hash set by open addressing, in which 0 is a free slot.
        let mut seen = vec![0u64; (2 * self.triangle_count()).next_power_of_two()];
        let mask = seen.len() - 1;
        for mesh in &mut self.meshes {
            let material = &self.materials[mesh.material];
            let layer = match material.alpha {
                Alpha::Opaque => material.double_sided.into(),
                _ => 2 + mesh.material as u64,
            };
            let of_corner = |corner: u32| {
                let [x, y, z] = bits_of(mesh.positions[corner as usize]);
                mix(mix(u64::from(x) << 32 | u64::from(y)) ^ (layer << 32 | u64::from(z)))
            };
            let of_face = |&[a, b, c]: &[u32; 3]| {
                let (a, b, c) = (of_corner(a), of_corner(b), of_corner(c));
                let of_edge = |from: u64, to: u64| mix(from.rotate_left(21).wrapping_add(to) ^ 1);
                // The sum is the same whichever corner comes first.
                of_edge(a, b).wrapping_add(of_edge(b, c)).wrapping_add(of_edge(c, a)) | 1
            };
            // All first, so that the table's cache misses overlap.
            let mut hashes = mesh.triangles.iter().map(of_face).collect::<Vec<_>>().into_iter();
            mesh.triangles.retain(|_| {
                let hash = hashes.next().unwrap_or_default();
                let mut slot = (hash >> 24) as usize & mask;
                while seen[slot] != 0 && seen[slot] != hash {
                    slot = (slot + 1) & mask;
                }
                std::mem::replace(&mut seen[slot], hash) != hash
            });
        }
    }
}
