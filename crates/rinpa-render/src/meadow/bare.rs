//! Remembers which blocks have no blades, since finding out is dear and the answer changes only with the ground.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::IVec2;
use rinpa_core::ground::Ground;
use rinpa_core::meadow::{Block, Meadow};

#[derive(Default)]
pub(super) struct BareBlocks {
    known: HashMap<IVec2, bool>,
    ground: Weak<Ground>,
}

impl BareBlocks {
    /// Forgets what is of other ground, or has been left far behind.
    pub fn prepare(&mut self, meadow: &Meadow, ground: &Arc<Ground>) {
        if self.ground.as_ptr() != Arc::as_ptr(ground)
            || self.known.len() > 4 * meadow.layout.resident_blocks() as usize
        {
            self.known.clear();
            self.ground = Arc::downgrade(ground);
        }
    }

    pub fn holds(&mut self, meadow: &Meadow, ground: &Ground, block: &Block) -> bool {
        if meadow.settings.bare == 0.0 && meadow.settings.clearing == 0.0 {
            return false;
        }
        // Halves, since a corner may lie anywhere within a block's width of the grid.
        let place = (2.0 * block.corner / meadow.layout.block_size().as_dvec2()).round().as_ivec2();
        *self.known.entry(place).or_insert_with(|| meadow.is_bare(ground, block))
    }
}
