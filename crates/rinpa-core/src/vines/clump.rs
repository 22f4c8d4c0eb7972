//! A clump is part of a vine that is drawn as one plant, and so is culled, graded and blown by itself.

use std::sync::Arc;

use glam::{DVec2, IVec3, Vec2, Vec3};

use super::climber::Climber;
use super::trellis::Trellis;
use crate::model::Alpha;
use crate::plant::{
    Anatomy, Attachment, Bed, Calendar, Lifespan, Listing, Occlusion, Plant, Scales, Species, Specimen, Stem,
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
    pub sites: Vec<(Stem, Arc<Specimen>)>,
    /// Round where its organs start, in metres.
    pub bounds: Bounds,
    occlusion: Occlusion,
}

/// Organs at their file's scale, whose births are distances from the ground.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Piece {
    /// The first has whatever is held by the host. Each of the rest is a shoot that is held only at its base.
    pub sprigs: Vec<Specimen>,
    /// The last birth in its whole vine.
    pub length: f32,
}

impl Clump {
    pub fn new(trellis: &Trellis, life: Lifespan, pieces: Vec<Piece>) -> Arc<Self> {
        let (anatomy, scale, leaf_size) =
            (Arc::clone(&trellis.climber.anatomy), trellis.scale, trellis.settings.leaf_size);
        Self {
            anatomy,
            life,
            scale,
            leaf_size,
            pieces: Vec::new(),
            sites: Vec::new(),
            bounds: Bounds::EMPTY,
            occlusion: occlusion(trellis, &pieces),
        }
        .with(pieces)
    }

    /// The same with other organs.
    pub fn with(&self, pieces: Vec<Piece>) -> Arc<Self> {
        let points: Vec<_> =
            pieces.iter().flat_map(|piece| &piece.sprigs).flat_map(Specimen::points).collect();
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
        (all.base, all.occlusion) = (base.min(all.height), self.occlusion);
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

/// Worth working out only for many small leaves, on a host that cannot be seen through.
fn occlusion(trellis: &Trellis, pieces: &[Piece]) -> Occlusion {
    let is_opaque = trellis.host.model.materials.iter().all(|material| material.alpha == Alpha::Opaque);
    let leaves =
        || pieces.iter().flat_map(|piece| &piece.sprigs).flat_map(|sprig| sprig.leaves.iter().flatten());
    if !is_opaque || trellis.size < 50.0 * trellis.leaf() || leaves().count() < 200 {
        return Occlusion::default();
    }
    let mut points: Vec<_> = leaves().map(|leaf| leaf.at.position * trellis.scale).collect();
    let wood = pieces.iter().flat_map(|piece| &piece.sprigs).flat_map(|sprig| &sprig.segments);
    points.extend(wood.map(|segment| segment.ends[1].position * trellis.scale));
    // The farthest towards each face and corner of a cube would be the first to show. A few more find holes in the host.
    let ways = (0..27)
        .map(|way| IVec3::new(way % 3, way / 3 % 3, way / 9) - 1)
        .filter(|way| way.abs().element_sum() % 2 == 1);
    let farthest = |way: IVec3| {
        points.iter().copied().max_by(|a, b| a.dot(way.as_vec3()).total_cmp(&b.dot(way.as_vec3())))
    };
    let sample: Vec<_> =
        ways.filter_map(farthest).chain(points.iter().copied().step_by(points.len() / 8)).collect();
    Occlusion::of(&sample, &trellis.host.surface, trellis.size)
}

/// Those of one climber that have any organs.
pub(super) fn drawn<'a>(
    clumps: &'a [Arc<Clump>],
    anatomy: &'a Arc<Anatomy>,
) -> impl Iterator<Item = &'a Arc<Clump>> {
    let has_organs = |clump: &&Arc<Clump>| clump.sites.iter().any(|(_, specimen)| specimen.organ_count() > 0);
    clumps.iter().filter(|clump| Arc::ptr_eq(&clump.anatomy, anatomy)).filter(has_organs)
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
        for clump in drawn(clumps, anatomy) {
            let site = |(stem, specimen): &(Stem, Arc<Specimen>)| {
                specimens.push(Arc::clone(specimen));
                Stem { specimen: specimens.len() - 1, ..*stem }
            };
            bed.plants.push(Plant {
                species: index,
                life: clump.life,
                sites: clump.sites.iter().map(site).collect(),
            });
        }
        if specimens.is_empty() {
            specimens.push(Specimen::bare(anatomy).into());
        }
        bed.species.push(Species { anatomy: Arc::clone(anatomy), specimens, listing: Listing::Vines });
    }
    bed
}
