//! Finds faces that a file lists more than once. They add nothing to a picture, and much to its cost.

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
            mesh.triangles.retain(|triangle| {
                let [a, b, c] = triangle.map(|corner| {
                    let parts = (mesh.positions[corner as usize] + 0.0).to_array();
                    parts.iter().fold(layer, |hash, part| mix(hash, part.to_bits().into()))
                });
                // The sum is the same whichever corner comes first.
                let hash = mix(a, b).wrapping_add(mix(b, c)).wrapping_add(mix(c, a)) | 1;
                let mut slot = (hash >> 24) as usize & mask;
                while seen[slot] != 0 && seen[slot] != hash {
                    slot = (slot + 1) & mask;
                }
                std::mem::replace(&mut seen[slot], hash) != hash
            });
        }
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = (hash.wrapping_add(1).wrapping_mul(ODD).rotate_left(29) ^ value).wrapping_mul(ODD);
    (bits ^ (bits >> 32)).wrapping_mul(ODD)
}
