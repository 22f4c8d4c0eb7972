//! Ties each organ of the vines to a host that moves.
//!
//! What clings follows the surface under it, and a free shoot follows its base. What lies on the ground, or would be
//! stretched from one limb to another, is left behind.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::Vines;
use super::clump::Piece;
use crate::host::animation::PosedVertices;
use crate::host::riding::{Binder, Rider};
use crate::plant::{Attachment, Bed, Specimen, Stem};

/// For each organ of a specimen, in the order of its lists.
#[derive(Clone, Debug, Default)]
pub struct Riders {
    pub segments: Vec<[Rider; 2]>,
    pub leaves: Vec<Vec<Rider>>,
    pub florets: Vec<Vec<Rider>>,
}

impl Vines {
    /// For each species of its bed, and each of that one's specimens that has any organs.
    #[inline(never)]
    pub fn riders(&self, binder: &Binder) -> Vec<Vec<Riders>> {
        let of_species = |species: &crate::plant::Species| {
            let mut riders = Vec::new();
            for clump in super::clump::drawn(self.clumps(), &species.anatomy) {
                for (piece, (stem, specimen)) in clump.pieces.iter().zip(&clump.sites) {
                    riders.push(Riders::new(binder, piece, stem, specimen));
                }
            }
            riders
        };
        self.bed.species.iter().map(of_species).collect()
    }

    /// Its bed, on a posed host that has been lifted by so much.
    pub(crate) fn carried(&self, binder: &Binder, posed: &PosedVertices, lift: Vec3) -> Bed {
        let (mut bed, riders) = (self.bed.clone(), self.riders(binder));
        for plant in &self.bed.plants {
            for stem in &plant.sites {
                let specimen = Arc::make_mut(&mut bed.species[plant.species].specimens[stem.specimen]);
                let carry = |rider: &Rider, position: &mut Vec3, directions: &mut [&mut Vec3]| {
                    let (moved, turn) = posed.carry(rider, stem.root + *position * stem.scales.spread);
                    *position = (moved + lift - stem.root) / stem.scales.spread;
                    directions.iter_mut().for_each(|direction| **direction = turn * **direction);
                    !rider.is_left_behind()
                };
                riders[plant.species][stem.specimen].carry(specimen, &carry);
            }
        }
        bed
    }
}

type Carry<'a> = &'a dyn Fn(&Rider, &mut Vec3, &mut [&mut Vec3]) -> bool;

impl Riders {
    fn new(binder: &Binder, piece: &Piece, stem: &Stem, specimen: &Specimen) -> Self {
        let (scale, size) = (stem.scales.spread, binder.host.size);
        let (reach, shift) = (0.07 * size, stem.root / scale);
        // A specimen's organs have been sorted, so those of free shoots are found again by their places.
        let (mut shoot_at, mut bases) = (HashMap::<[u32; 3], u32>::new(), Vec::new());
        for points in piece.sprigs.iter().skip(1).map(Specimen::points).filter(|points| !points.is_empty()) {
            let floor = binder.host.bounds.min.y.max(0.0) + 0.04 * size;
            let base = points[0] * scale;
            let is_runner = points[points.len() - 1].y * scale < floor && base.y < 2.0 * floor;
            bases.push((if is_runner { Rider::LEFT_BEHIND } else { binder.bind(base, reach) }, base.y));
            for point in points {
                shoot_at
                    .entry((point - shift).to_array().map(f32::to_bits))
                    .or_insert(bases.len() as u32 - 1);
            }
        }
        let bind = |position: Vec3| {
            let point = stem.root + position * scale;
            match shoot_at.get(&position.to_array().map(f32::to_bits)).map(|&shoot| bases[shoot as usize]) {
                Some((base, _)) if base.is_left_behind() => base,
                Some((base, height)) => base.hanging((height - point.y) / (0.22 * size)),
                None => binder.bind(point, reach),
            }
        };
        let ends = |segment: &crate::plant::Segment| match segment.ends.map(|ring| bind(ring.position)) {
            ends if ends.iter().any(Rider::is_left_behind) || binder.pulls_apart(&ends) => {
                [Rider::LEFT_BEHIND; 2]
            }
            ends => ends,
        };
        Self {
            segments: specimen.segments.iter().map(ends).collect(),
            leaves: specimen
                .leaves
                .iter()
                .map(|all| all.iter().map(|leaf| bind(leaf.at.position)).collect())
                .collect(),
            florets: specimen
                .florets
                .iter()
                .map(|all| all.iter().map(|own| bind(own.at.position)).collect())
                .collect(),
        }
    }

    /// `carry` moves a point and turns some directions, and says whether its organ is kept.
    fn carry(&self, specimen: &mut Specimen, carry: Carry) {
        fn keep<T>(organs: &mut Vec<T>, riders: &[Rider], at: fn(&mut T) -> &mut Attachment, carry: Carry) {
            let mut riders = riders.iter();
            organs.retain_mut(|organ| {
                let Attachment { position, direction, normal, .. } = at(organ);
                riders.next().is_some_and(|rider| carry(rider, position, &mut [direction, normal]))
            });
        }
        let mut ends = self.segments.iter();
        specimen.segments.retain_mut(|segment| {
            let [start, end] = &mut segment.ends;
            ends.next().is_some_and(|[first, last]| {
                carry(first, &mut start.position, &mut [&mut start.tangent, &mut segment.reference])
                    && carry(last, &mut end.position, &mut [&mut end.tangent])
            })
        });
        for (leaves, riders) in specimen.leaves.iter_mut().zip(&self.leaves) {
            keep(leaves, riders, |leaf| &mut leaf.at, carry);
        }
        for (florets, riders) in specimen.florets.iter_mut().zip(&self.florets) {
            keep(florets, riders, |floret| &mut floret.at, carry);
        }
    }
}
