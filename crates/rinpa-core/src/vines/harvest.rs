//! Gathers a climber's organs as they are grown, and cuts them into clumps.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use super::clump::{Clump, Piece};
use super::laying::{Laid, Patch};
use super::trellis::Trellis;
use crate::plant::{Lifespan, Specimen};

/// Organs, sorted by vine and by cube of space.
pub(super) struct Harvest<'a> {
    trellis: &'a Trellis<'a>,
    cube: f32,
    numbers: HashMap<(usize, IVec3), usize>,
    pieces: Vec<(usize, Vec<Specimen>)>,
}

impl<'a> Harvest<'a> {
    pub fn new(trellis: &'a Trellis) -> Self {
        let cube = (25.0 * trellis.leaf()).clamp(0.14 * trellis.size, 0.6 * trellis.size);
        Self { trellis, cube, numbers: HashMap::new(), pieces: Vec::new() }
    }

    /// One that is not cut into cubes.
    pub fn whole(trellis: &'a Trellis) -> Self {
        Self { cube: f32::INFINITY, ..Self::new(trellis) }
    }

    fn sprigs(&mut self, vine: usize, at: Vec3) -> &mut Vec<Specimen> {
        let key = (vine, (at / self.cube).floor().as_ivec3());
        let number = *self.numbers.entry(key).or_insert(self.pieces.len());
        if number == self.pieces.len() {
            self.pieces.push((vine, vec![Specimen::bare(&self.trellis.climber.anatomy)]));
        }
        &mut self.pieces[number].1
    }

    pub fn loose(&mut self, vine: usize, at: Vec3) -> &mut Specimen {
        &mut self.sprigs(vine, at)[0]
    }

    pub fn add_free(&mut self, vine: usize, at: Vec3, sprig: Specimen) {
        if sprig.organ_count() > 0 {
            self.sprigs(vine, at).push(sprig);
        }
    }

    /// Leaves out what regions forbid, and what no wood has reached.
    pub fn add_laid(&mut self, laid: Vec<(usize, Laid)>, patches: &[Patch]) {
        let trellis = self.trellis;
        for (patch, laid) in laid {
            let Patch { point, vine, distance, .. } = patches[patch];
            // Leaves follow the wood, each in its own time.
            let birth = |tone: f32| {
                (distance + trellis.leaf() * (0.5 + 2.0 * (7000.0 * tone).fract())) / trellis.scale
            };
            match laid {
                Laid::Leaf(kind, mut leaf)
                    if distance.is_finite() && trellis.is_in_regions(&leaf.at, leaf.tone) =>
                {
                    leaf.at.birth = birth(leaf.tone);
                    self.loose(vine, point).leaves[kind].push(leaf);
                }
                Laid::Sprig(mut sprig) if distance.is_finite() => {
                    trellis.keep_to_regions(&mut sprig);
                    let delay = birth(0.0) + 2.0 * trellis.leaf() / trellis.scale;
                    sprig.attachments().for_each(|at| at.birth += delay);
                    sprig
                        .segments
                        .iter_mut()
                        .flat_map(|segment| &mut segment.ends)
                        .for_each(|ring| ring.birth += delay);
                    self.add_free(vine, point, *sprig);
                }
                _ => {}
            }
        }
    }

    fn length(&mut self) -> f32 {
        let last = |sprig: &mut Specimen| {
            let wood = sprig.segments.iter().map(|segment| segment.ends[1].birth).fold(1e-4, f32::max);
            sprig.attachments().map(|at| at.birth).fold(wood, f32::max)
        };
        self.pieces.iter_mut().flat_map(|(_, sprigs)| sprigs).map(last).fold(1e-4, f32::max)
    }

    pub fn into_piece(mut self) -> Piece {
        Piece { length: self.length(), sprigs: std::mem::take(self.sprigs(0, Vec3::ZERO)) }
    }

    /// `life` gives each vine's.
    pub fn into_clumps(mut self, life: &(dyn Fn(usize) -> Lifespan + Sync)) -> Vec<Arc<Clump>> {
        let (trellis, length) = (self.trellis, self.length());
        let clump = |(vine, sprigs)| Clump::new(trellis, life(vine), vec![Piece { sprigs, length }]);
        let second = self.pieces.split_off(self.pieces.len() / 2);
        crate::util::parallel::map([self.pieces, second], |half| {
            half.into_iter().map(clump).collect::<Vec<_>>()
        })
        .concat()
    }
}
