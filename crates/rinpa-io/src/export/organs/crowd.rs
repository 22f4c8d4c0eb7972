//! How much detail a plant's organs get. One of many gets less, and when size is short only some are kept.

use std::f32::consts::PI;

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::bloom::LEVELS;
use rinpa_core::plant::{Anatomy, Bed, HeadKind, Listing, Sheet, Source, Specimen, Stem};

use crate::export::quality::Quality;

/// Squares across and along a leaf that arches by a right angle.
const LEAVES: [[u32; 2]; LEVELS + 1] = [[6, 16], [2, 8], [2, 4], [2, 2], [1, 1]];

/// A climber with more blossoms than this has a painted card for each.
const MOST_BLOSSOMS: [usize; LEVELS] = [20_000, 2_500, 1_500, 1_000];

/// In a field of more plants than this, heads get less detail unless the highest is asked for.
const CROWDED_FIELD: usize = 60;

/// Thinning leaves at least so many, so that the few leaves of a stem do not become one huge one.
const FEWEST_KEPT: f32 = 150.0;

/// The organs that are seen together: a plant's own, or for a climber those of all its chunks.
pub struct Crowd {
    pub is_climber: bool,
    quality: Quality,
    /// Whether it is one of a crowded field.
    is_in_field: bool,
    leaves: Vec<usize>,
    florets: Vec<usize>,
}

impl Crowd {
    pub fn new(bed: &Bed, species: usize, quality: Quality) -> Self {
        let is_climber = bed.species[species].listing == Listing::Vines;
        let Anatomy { sheets, heads, .. } = &*bed.species[species].anatomy;
        let (mut leaves, mut florets) = (vec![0; sheets.len()], vec![0; heads.len()]);
        for (_, specimen) in specimens(bed, species).take(if is_climber { usize::MAX } else { 1 }) {
            leaves.iter_mut().zip(&specimen.leaves).for_each(|(count, own)| *count += own.len());
            florets.iter_mut().zip(&specimen.florets).for_each(|(count, own)| *count += own.len());
        }
        let is_in_field =
            matches!(bed.species[species].listing, Listing::Field(_)) && bed.plants.len() > CROWDED_FIELD;
        Self { is_climber, quality, is_in_field, leaves, florets }
    }

    fn level_among(&self, count: usize) -> usize {
        self.quality.detail.level() + [12, 150, 1000].iter().filter(|&&least| count > least).count()
    }

    pub fn leaf_grid(&self, index: usize, sheet: &Sheet) -> [u32; 2] {
        let level = self.level_among(self.leaves[index]) + usize::from(sheet.falls());
        let [columns, rows] = LEAVES[level.min(LEVELS)];
        [columns, (rows as f32 * (sheet.typical[2] / (PI / 2.0)).clamp(1.0, 4.0)) as u32]
    }

    pub fn head_level(&self, head: usize) -> usize {
        let level = self.level_among(self.florets[head]);
        (level + usize::from(self.is_in_field && level > 0)).min(LEVELS - 1)
    }

    /// Whether there are too many of a flower to give each its petals, whatever the size.
    pub fn is_mass(&self, head: usize) -> bool {
        self.is_climber && self.florets[head] > MOST_BLOSSOMS[self.quality.detail.level()]
    }

    /// The squares of a flower's card, if it is to be one. One of a few is cupped, so that it shows from the side.
    pub fn card_grid(&self, head: usize, kind: &HeadKind) -> Option<[u32; 2]> {
        let count = self.florets[head];
        let is_card = matches!(kind.source, Source::Flower(_))
            && (self.is_mass(head) || count > self.quality.cards_beyond);
        is_card.then_some([1 + u32::from(count <= 1000); 2])
    }

    pub fn leaves_kept(&self, sheet: usize) -> f32 {
        self.kept(self.leaves[sheet])
    }

    pub fn florets_kept(&self, head: usize) -> f32 {
        self.kept(self.florets[head])
    }

    fn kept(&self, count: usize) -> f32 {
        self.quality.foliage.max(FEWEST_KEPT / count as f32).min(1.0)
    }
}

/// What each plant of a species first grows as.
pub fn specimens(bed: &Bed, species: usize) -> impl Iterator<Item = (&Stem, &Specimen)> {
    let plants = bed.plants.iter().filter(move |plant| plant.species == species);
    plants.map(|plant| (&plant.sites[0], bed.specimen(plant, &plant.sites[0])))
}

/// A share of some organs, taken evenly along a Morton curve. That leaves fewer gaps than a random choice, and puts
/// neighbours together, which compresses well.
pub fn thinned<T>(organs: &[T], share: f32, position: fn(&T) -> Vec3) -> impl Iterator<Item = &T> {
    let order = spatial_order(&organs.iter().map(position).collect::<Vec<_>>());
    let taken = move |rank: usize| (rank as f64 * f64::from(share)).round();
    let kept = order.into_iter().enumerate().filter(move |&(rank, _)| taken(rank + 1) > taken(rank));
    kept.map(|(_, key)| &organs[key as u32 as usize])
}

/// Each point's Morton code above its index, sorted.
fn spatial_order(points: &[Vec3]) -> Vec<u64> {
    let bounds: Bounds = points.iter().copied().collect();
    let scale = 1023.0 / bounds.extent().max_element().max(1e-9);
    let key = |(index, point): (u64, &Vec3)| {
        let cell = ((point - bounds.min) * scale).as_uvec3();
        let bits = |bit: u32| ((cell >> bit) & 1).dot([1, 2, 4].into()) << (3 * bit);
        (u64::from((0..10).map(bits).sum::<u32>()) << 32) | index
    };
    let mut keys: Vec<_> = (0..).zip(points).map(key).collect();
    keys.sort_unstable();
    keys
}
