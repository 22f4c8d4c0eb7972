//! Remembers which blocks have no blades, since finding out is dear and the answer changes only with the ground.

use std::sync::{Arc, Weak};

use rinpa_core::ground::Ground;
use rinpa_core::meadow::{Block, Meadow};

#[derive(Default)]
pub(super) struct BareBlocks {
    /// For each slot, the seed of the block that was last in it, and the answer.
    known: Vec<Option<(u32, bool)>>,
    ground: Weak<Ground>,
}

impl BareBlocks {
    /// Forgets what is of other ground.
    pub fn prepare(&mut self, meadow: &Meadow, ground: &Arc<Ground>) {
        if self.ground.as_ptr() != Arc::as_ptr(ground) {
            self.known = vec![None; meadow.layout.resident_blocks() as usize];
            self.ground = Arc::downgrade(ground);
        }
    }

    pub fn holds(&mut self, meadow: &Meadow, ground: &Ground, block: &Block) -> bool {
        if meadow.settings.bare == 0.0 && meadow.settings.clearing == 0.0 {
            return false;
        }
        let known = &mut self.known[block.slot as usize];
        known.take_if(|(seed, _)| *seed != block.seed);
        known.get_or_insert_with(|| (block.seed, meadow.is_bare(ground, block))).1
    }
}
