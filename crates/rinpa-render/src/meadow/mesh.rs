//! The indices that draw one block of blades at each level.

use std::ops::Range;

use rinpa_core::meadow::FINEST_LEVEL;

pub(super) const LEVELS: usize = FINEST_LEVEL as usize + 1;

/// Adds a block's first `blades` blades, of which the first `plumes` may be plumes, and returns their range. An index is
/// `blade * 32 + row * 2 + side`, with rows counted as in the finest blade.
pub(super) fn append_block(indices: &mut Vec<u16>, level: usize, blades: u32, plumes: u32) -> Range<u32> {
    const ROWS: u16 = 1 << FINEST_LEVEL;
    let start = indices.len() as u32;
    for blade in 0..blades {
        // A plume needs all its rows at any distance.
        let step = if blade < plumes { 1 } else { ROWS >> level };
        for row in (0..ROWS).step_by(step.into()) {
            let [low, high] = [row, row + step].map(|row| blade as u16 * 32 + row * 2);
            indices.extend([low, low + 1, high]);
            if row + step < ROWS {
                indices.extend([high, low + 1, high + 1]);
            }
        }
    }
    start..indices.len() as u32
}
