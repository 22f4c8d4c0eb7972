//! Plants in a fixed number of neighbourly chunks. A frame culls and grades the chunks, so its work
//! on the CPU is the same for ten thousand plants as for two hundred.

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::flowers::{Flowers, Plant, SITES};

/// Each species may add one that is part full.
const MOST_FULL_CHUNKS: usize = 192;

pub(super) struct Chunk {
    pub species: usize,
    /// As `Field::chunks` holds it.
    pub packed: u32,
    pub bounds: Bounds,
    pub heads: Bounds,
    pub head_radius: f32,
}

pub(super) struct Chunks<'a> {
    pub size: u32,
    pub chunks: Vec<Chunk>,
    /// In the order of their chunks.
    pub plants: Vec<&'a Plant>,
}

impl<'a> Chunks<'a> {
    pub fn new(flowers: &'a Flowers, max_push: f32) -> Self {
        let size = flowers.plants.len().div_ceil(MOST_FULL_CHUNKS).max(1);
        let mut plants: Vec<_> = flowers.plants.iter().collect();
        rinpa_core::sort_by_number(&mut plants, |plant| plant.species as u32);
        let (mut chunks, mut first) = (Vec::new(), 0);
        for kind in plants.chunk_by_mut(|a, b| a.species == b.species) {
            gather(kind, size);
            for members in kind.chunks(size) {
                let stems = || members.iter().flat_map(|plant| &plant.sites);
                chunks.push(Chunk {
                    species: members[0].species,
                    packed: (first << 12 | members.len()) as u32,
                    bounds: members
                        .iter()
                        .map(|plant| flowers.bounds(plant, max_push))
                        .fold(Bounds::EMPTY, Bounds::join),
                    heads: stems().map(|stem| stem.root + stem.tip).collect(),
                    head_radius: stems().map(|stem| stem.head_radius).sum::<f32>() / stems().count() as f32,
                });
                first += members.len();
            }
        }
        Self { size: size as u32, chunks, plants }
    }
}

/// Halves the plants again and again along their longest side, always between two chunks.
fn gather(plants: &mut [&Plant], size: usize) {
    if plants.len() <= size {
        return;
    }
    let home = |plant: &Plant| plant.sites.iter().map(|stem| stem.root).sum::<Vec3>() / SITES as f32;
    let axis = plants.iter().map(|plant| home(plant)).collect::<Bounds>().extent().max_position();
    let half = plants.len().div_ceil(size) / 2 * size;
    plants.select_nth_unstable_by(half, |a, b| home(a)[axis].total_cmp(&home(b)[axis]));
    let (low, high) = plants.split_at_mut(half);
    gather(low, size);
    gather(high, size);
}
