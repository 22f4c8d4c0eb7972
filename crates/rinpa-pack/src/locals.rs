//! Numbers a function's locals by how lately they were used, which makes most numbers small.

use alloc::vec::Vec;

/// Browsers allow a function no more.
const MOST_LOCALS: u32 = 50_000;

#[derive(Default)]
pub(crate) struct Locals {
    /// The one that was used last.
    pub last: u32,
    /// The one that points to the function's stack frame. It is used throughout, so it keeps the place 0.
    pub frame: Option<u32>,
    /// From the place 1. Those that have not been used follow in order.
    recent: Vec<u32>,
}

impl Locals {
    pub fn start_function(&mut self) {
        self.frame = None;
        self.recent.clear();
    }

    #[cfg(feature = "pack")]
    pub fn place_of(&self, local: u32) -> u32 {
        let place = || self.recent.iter().position(|&own| own == local).map_or(local, |place| place as u32);
        if Some(local) == self.frame { 0 } else { 1 + place() }
    }

    /// Gives the local at this place, and moves it to the front.
    pub fn take(&mut self, place: u32) -> Option<u32> {
        self.last = match place {
            0 => self.frame?,
            MOST_LOCALS.. => return None,
            _ => {
                self.recent.extend(self.recent.len() as u32..place);
                let nearer = &mut self.recent[..place as usize];
                nearer[0] = nearer.iter_mut().fold(0, |before, own| core::mem::replace(own, before));
                nearer[0]
            }
        };
        Some(self.last)
    }
}
