//! Plants in a fixed number of neighbourly chunks. A frame culls and grades the chunks, so its work
//! on the CPU is the same for ten thousand plants as for two hundred.

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::flowers::{Flowers, Plant, SITES};

/// Each species may add one that is part full.
const MOST_FULL_CHUNKS: usize = 192;

pub(super) struct Chunk {
    pub species: usize,
    /// The index of its first plant times 4096, plus its count of plants.
    pub packed: u32,
    /// Under the wind that the chunks were last fitted to.
    pub bounds: Bounds,
    pub heads: Bounds,
    pub head_radius: f32,
}

pub(super) struct Chunks {
    /// Plants in a full chunk.
    pub size: u32,
    pub list: Vec<Chunk>,
    /// Indices of plants, in the order of their chunks.
    pub plants: Vec<usize>,
    fitted_push: Option<f32>,
}

impl Chunks {
    pub fn new(flowers: &Flowers) -> Self {
        let (all, size) = (&flowers.plants, flowers.plants.len().div_ceil(MOST_FULL_CHUNKS).max(1));
        let mut plants: Vec<_> = (0..all.len()).collect();
        rinpa_core::sort_by_number(&mut plants, |&plant| all[plant].species as u32);
        let (mut list, mut first) = (Vec::new(), 0);
        for kind in plants.chunk_by_mut(|&a, &b| all[a].species == all[b].species) {
            gather(kind, all, size);
            for members in kind.chunks(size) {
                let stems = || members.iter().flat_map(|&plant| &all[plant].sites);
                list.push(Chunk {
                    species: all[members[0]].species,
                    packed: (first << 12 | members.len()) as u32,
                    bounds: Bounds::EMPTY,
                    heads: stems().map(|stem| stem.root + stem.tip).collect(),
                    head_radius: stems().map(|stem| stem.head_radius).sum::<f32>() / stems().count() as f32,
                });
                first += members.len();
            }
        }
        Self { size: size as u32, list, plants, fitted_push: None }
    }

    /// It visits every plant, so the push is rounded up: a wind that rises smoothly seldom needs it.
    pub fn fit_to_wind(&mut self, flowers: &Flowers, max_push: f32) {
        let push = (max_push * 8.0).ceil() / 8.0;
        if self.fitted_push.replace(push) == Some(push) {
            return;
        }
        for chunk in &mut self.list {
            let members = &self.plants[chunk.packed as usize >> 12..][..chunk.packed as usize & 4095];
            let boxes = members.iter().map(|&plant| flowers.bounds(&flowers.plants[plant], push));
            chunk.bounds = boxes.fold(Bounds::EMPTY, Bounds::join);
        }
    }
}

/// Halves the plants again and again along their longest side, always between two chunks.
fn gather(plants: &mut [usize], all: &[Plant], size: usize) {
    if plants.len() <= size {
        return;
    }
    let home = |plant: &usize| all[*plant].sites.iter().map(|stem| stem.root).sum::<Vec3>() / SITES as f32;
    let axis = plants.iter().map(home).collect::<Bounds>().extent().max_position();
    let half = plants.len().div_ceil(size) / 2 * size;
    rinpa_core::sort_by_number(plants, |plant| home(plant)[axis]);
    let (low, high) = plants.split_at_mut(half);
    gather(low, all, size);
    gather(high, all, size);
}
