//! What a plant does through the year: when it stands, and when it has each organ.
//!
//! A season runs from 0 up to 4, and is `None` in a scene that has no seasons.

use std::sync::Arc;

use super::{Anatomy, Attachment, Bed, Source};
use crate::smoothstep;

/// How much of one kind of organ a plant has. From 0 to 1 they are all unfolding, and from -1 to 0 they drop one by one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence(pub f32);

impl Presence {
    pub const FULL: Self = Self(1.0);
    pub const NONE: Self = Self(0.0);

    /// They take `coming` to appear after the first of two seasons, and `going` to be gone by the second.
    pub fn within([from, to]: [f32; 2], season: f32, coming: f32, going: f32) -> Self {
        let (length, age) = ((to - from).rem_euclid(4.0), (season - from).rem_euclid(4.0));
        let [come, left] = [age / coming.min(0.4 * length), (length - age) / going.min(0.6 * length)];
        match () {
            () if length == 0.0 => Self::FULL,
            () if left < 1.0 => Self(-left.max(0.0)),
            () => Self(come.min(1.0)),
        }
    }

    pub fn share(self) -> f32 {
        self.0.abs()
    }

    /// How far one organ is there, by its tone. The twin of `shown_of` in `plant/pose.wesl`.
    pub fn shown(self, tone: f32) -> f32 {
        let draw = ((tone.to_bits() >> 8) & 255) as f32 / 255.0;
        smoothstep(
            0.0,
            1.0,
            if self.0 >= 0.0 { 1.6 * self.0 - 0.6 * draw } else { -12.0 * self.0 - 11.0 * draw },
        )
    }
}

impl Anatomy {
    /// Multiplies the growth of a plant that dies back.
    pub fn vigor(&self, season: Option<f32>) -> f32 {
        let standing = self.file.heading.in_season.zip(season);
        standing.map_or(1.0, |(range, season)| {
            smoothstep(0.0, 1.0, Presence::within(range, season, 0.7, 0.45).share())
        })
    }

    pub fn presence(&self, source: Source, season: Option<f32>) -> Presence {
        let file = &self.file;
        let (range, needs_season) = match source {
            Source::Leaf(leaf) | Source::FallenLeaf(leaf) | Source::Litter(leaf) => {
                (file.leaves[leaf].shape.in_season, file.leaves[leaf].shape.needs_season)
            }
            Source::Flower(flower) | Source::FallenPetal(flower) => {
                (file.flowers[flower].shape.in_season, false)
            }
            Source::Replaced => (None, false),
        };
        let Some(([from, to], season)) = range.zip(season) else {
            let is_absent = matches!(source, Source::Litter(_)) || needs_season && season.is_none();
            return if is_absent { Presence::NONE } else { Presence::FULL };
        };
        // What has fallen appears one by one too.
        let singly = |range, coming, going| Presence(-Presence::within(range, season, coming, going).share());
        match source {
            Source::FallenLeaf(_) => singly([to - 1.2, to + 0.05], 0.4, 0.2),
            Source::Litter(_) => singly([to - 1.15, to + 0.5], 0.7, 0.7),
            Source::FallenPetal(_) => singly([from + 0.2, to + 0.15], 0.2, 0.2),
            Source::Flower(_) => Presence::within([from, to], season, 0.4, 0.3),
            _ => Presence::within([from, to], season, 0.5, 0.7),
        }
    }
}

impl Bed {
    /// A copy with only the organs of a season, each about as far out as a frame would draw it.
    pub(crate) fn in_season(&self, season: Option<f32>) -> Self {
        let mut bed = self.clone();
        for species in &mut bed.species {
            let anatomy = &species.anatomy;
            let keep = |presence: Presence, at: &mut Attachment, tone: f32| {
                let shown = presence.shown(tone);
                (at.size, at.open) = (at.size * shown.sqrt(), at.open * shown);
                shown > 0.0
            };
            for specimen in species.specimens.iter_mut().map(Arc::make_mut) {
                for (sheet, leaves) in anatomy.sheets.iter().zip(&mut specimen.leaves) {
                    let presence = anatomy.presence(sheet.source, season);
                    leaves.retain_mut(|leaf| keep(presence, &mut leaf.at, leaf.tone));
                }
                for (head, florets) in anatomy.heads.iter().zip(&mut specimen.florets) {
                    let presence = anatomy.presence(head.source, season);
                    florets.retain_mut(|floret| keep(presence, &mut floret.at, floret.tone));
                }
            }
        }
        bed
    }
}
