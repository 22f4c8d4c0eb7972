//! Finds the vertices that are in one place.

use glam::Vec3;

/// For each of the numbers up to `count`, the first that has the same key.
pub(crate) fn first_alike(count: usize, key: &dyn Fn(usize) -> [u32; 3]) -> Vec<u32> {
    // A hash table by open addressing. It holds numbers plus 1, so that 0 is a free slot.
    let mut table = vec![0u32; (count + count / 4 + 1).next_power_of_two()];
    (0..count).map(|number| find_or_add(&mut table, number, key)).collect()
}

#[inline(never)]
fn find_or_add(table: &mut [u32], number: usize, key: &dyn Fn(usize) -> [u32; 3]) -> u32 {
    let (mask, [x, y, z]) = (table.len() - 1, key(number));
    let differs = |[other_x, other_y, other_z]: [u32; 3]| (other_x, other_y, other_z) != (x, y, z);
    let mut slot = mix(mix(u64::from(x) << 32 | u64::from(y)) ^ u64::from(z)) as usize & mask;
    while table[slot] != 0 && differs(key(table[slot] as usize - 1)) {
        slot = (slot + 1) & mask;
    }
    if table[slot] == 0 {
        table[slot] = number as u32 + 1;
    }
    table[slot] - 1
}

/// For each vertex, the first that is in exactly its place.
pub fn first_in_place(positions: &[Vec3]) -> Vec<u32> {
    first_alike(positions.len(), &|vertex| bits_of(positions[vertex]))
}

/// The same for 0 and -0.
#[inline]
pub(super) fn bits_of(position: Vec3) -> [u32; 3] {
    [(position.x + 0.0).to_bits(), (position.y + 0.0).to_bits(), (position.z + 0.0).to_bits()]
}

#[inline]
pub(super) fn mix(bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = (bits ^ (bits >> 32)).wrapping_mul(ODD);
    let bits = (bits ^ (bits >> 29)).wrapping_mul(ODD);
    bits ^ (bits >> 32)
}
