//! Gathers a vine's organs into clumps. Each is drawn as one plant, and so is culled, graded and blown by itself.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, IVec3, Vec2, Vec3};

use super::canopy::{Laid, Patch};
use super::climber::Climber;
use super::trellis::Trellis;
use crate::plant::{
    Anatomy, Attachment, Bed, Calendar, Lifespan, Listing, Plant, Scales, Species, Specimen, Stem,
};
use crate::scene::{LifeSettings, ShedSettings};
use crate::{Bounds, Looping};

/// The growth by which all wood is there, and how much more a leaf and a flower take to open.
const EXTENDED: f32 = 0.8;
const LEAF_SPAN: f32 = 0.13;
const FLOWER_SPAN: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clump {
    pub anatomy: Arc<Anatomy>,
    life: Lifespan,
    /// From its file's lengths to metres.
    pub scale: f32,
    leaf_size: f32,
    /// One for each tree that it lives through.
    pub pieces: Vec<Piece>,
    sites: Vec<(Stem, Arc<Specimen>)>,
    /// Round where its organs start, in metres.
    pub bounds: Bounds,
}

/// Organs at their file's scale, whose births are distances from the ground.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Piece {
    /// The first has whatever is held by the host. Each of the rest is a shoot that is held only at its base.
    pub sprigs: Vec<Specimen>,
    /// The last birth in its whole vine.
    length: f32,
}

/// Organs as they are grown, sorted by vine and by cube of space.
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
    pub fn into_clumps(mut self, life: &dyn Fn(usize) -> Lifespan) -> Vec<Arc<Clump>> {
        let (trellis, length) = (self.trellis, self.length());
        let clump = |(vine, sprigs)| Clump::new(trellis, life(vine), vec![Piece { sprigs, length }]);
        self.pieces.into_iter().map(clump).collect()
    }
}

impl Clump {
    pub fn new(trellis: &Trellis, life: Lifespan, pieces: Vec<Piece>) -> Arc<Self> {
        let (anatomy, scale, leaf_size) =
            (Arc::clone(&trellis.climber.anatomy), trellis.scale, trellis.settings.leaf_size);
        Self { anatomy, life, scale, leaf_size, pieces: Vec::new(), sites: Vec::new(), bounds: Bounds::EMPTY }
            .with(pieces)
    }

    /// The same with other organs.
    pub fn with(&self, pieces: Vec<Piece>) -> Arc<Self> {
        let mut points = Vec::new();
        for sprig in pieces.iter().flat_map(|piece| &piece.sprigs) {
            points.extend(sprig.segments.iter().flat_map(|segment| segment.ends.map(|ring| ring.position)));
            points.extend(sprig.leaves.iter().flatten().map(|leaf| leaf.at.position));
            points.extend(sprig.florets.iter().flatten().map(|floret| floret.at.position));
        }
        let bounds: Bounds = points.iter().map(|point| point * self.scale).collect();
        let root = if points.is_empty() { Vec3::ZERO } else { bounds.center().with_y(0.0) };
        let sites = pieces.iter().map(|piece| self.site(piece, root)).collect();
        Self { anatomy: Arc::clone(&self.anatomy), pieces, sites, bounds, ..*self }.into()
    }

    /// A stem that leaves its specimen's organs just where they were grown.
    fn site(&self, piece: &Piece, root: Vec3) -> (Stem, Arc<Specimen>) {
        let (mut all, scale, rate) = (Specimen::bare(&self.anatomy), self.scale, EXTENDED / piece.length);
        piece.sprigs.iter().for_each(|sprig| all.extend(sprig));
        let (shift, mut base) = (root / scale, f32::MAX);
        for ring in all.segments.iter_mut().flat_map(|segment| &mut segment.ends) {
            (ring.position, ring.birth, base) =
                (ring.position - shift, ring.birth * rate, base.min(ring.position.y));
        }
        let mut place = |at: &mut Attachment, span: f32| {
            base = base.min(at.position.y);
            *at = Attachment { position: at.position - shift, birth: at.birth * rate, span, ..*at };
        };
        all.leaves.iter_mut().flatten().for_each(|leaf| place(&mut leaf.at, LEAF_SPAN));
        all.florets.iter_mut().flatten().for_each(|floret| place(&mut floret.at, FLOWER_SPAN));
        all.settle(&self.anatomy, self.leaf_size);
        all.base = base.min(all.height);
        let stem = Stem {
            root,
            tip: Vec3::Y * (all.spine * scale),
            bow: Vec2::ZERO,
            nod: Vec2::ZERO,
            turn: Vec2::X,
            scales: Scales { spread: scale, girth: scale, leaf: scale * self.leaf_size, flower: scale },
            head_radius: 0.0,
            opening: 1.0,
            sway: 0.0,
            pliancy: 1.0,
            flutter: 0.4,
            specimen: 0,
            // The same for all, so that an edit changes no leaf beside it. Each leaf has its own tone.
            seed: 0,
        };
        (stem, all.into())
    }
}

/// With a species for each climber, whether or not it grew.
pub(super) fn bed(
    clumps: &[Arc<Clump>],
    climbers: &[(String, Climber)],
    center: DVec2,
    looping: Looping,
) -> Bed {
    let mut bed = Bed {
        center,
        calendar: Calendar::new(&LifeSettings::default(), looping),
        // A vine's petals drop, where the field's rise.
        shed: ShedSettings { rise: 0.1, spread: 0.25, stagger: 0.55 },
        species: Vec::new(),
        plants: Vec::new(),
    };
    for (index, (_, Climber { anatomy, .. })) in climbers.iter().enumerate() {
        let mut specimens = Vec::new();
        for clump in clumps.iter().filter(|clump| Arc::ptr_eq(&clump.anatomy, anatomy)) {
            let site = |(stem, specimen): &(Stem, Arc<Specimen>)| {
                specimens.push(Arc::clone(specimen));
                Stem { specimen: specimens.len() - 1, ..*stem }
            };
            if clump.sites.iter().any(|(_, specimen)| specimen.organ_count() > 0) {
                bed.plants.push(Plant {
                    species: index,
                    life: clump.life,
                    sites: clump.sites.iter().map(site).collect(),
                });
            }
        }
        if specimens.is_empty() {
            specimens.push(Specimen::bare(anatomy).into());
        }
        bed.species.push(Species { anatomy: Arc::clone(anatomy), specimens, listing: Listing::Vines });
    }
    bed
}
