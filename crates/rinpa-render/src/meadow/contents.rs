//! Remembers what each block holds, since finding out is dear and the answer changes only with the ground.

use std::sync::{Arc, Weak};

use rinpa_core::ground::Ground;
use rinpa_core::meadow::{Block, Meadow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Bare,
    Blades,
    /// And blades.
    Plumes,
}

#[derive(Default)]
pub(super) struct Contents {
    /// For each slot, the seed of the block that was last in it, and the answer.
    known: Vec<Option<(u32, Content)>>,
    ground: Weak<Ground>,
}

impl Contents {
    /// Forgets what is of other ground.
    pub fn prepare(&mut self, meadow: &Meadow, ground: &Arc<Ground>) {
        if self.ground.as_ptr() != Arc::as_ptr(ground) {
            self.known = vec![None; meadow.layout.resident_blocks() as usize];
            self.ground = Arc::downgrade(ground);
        }
    }

    #[inline]
    pub fn of(&mut self, meadow: &Meadow, ground: &Ground, block: &Block) -> Content {
        let find = || match () {
            () if block.blades == 0 || meadow.is_bare(ground, block) => Content::Bare,
            () if meadow.has_plumes(block) => Content::Plumes,
            () => Content::Blades,
        };
        let known = &mut self.known[block.slot as usize];
        known.take_if(|(seed, _)| *seed != block.seed);
        known.get_or_insert_with(|| (block.seed, find())).1
    }
}
