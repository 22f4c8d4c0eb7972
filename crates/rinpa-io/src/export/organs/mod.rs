//! The triangles of one species' organs, as the shaders in `plant/` pose and paint them.

mod card;
mod crowd;
mod leaves;
mod posed;
mod strands;
mod wood;

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use rinpa_core::model::Image;
use rinpa_core::plant::{
    Air, Bed, FallCycle, Floret, Head, Lifespan, LoosePetal, Paint, Plant, Pose, Source, Species,
};
use serde_json::Value;

use self::card::{Cards, PICTURED_LEVEL};
use self::crowd::{Crowd, specimens, thinned};
use self::leaves::Sheets;
use self::posed::Posed;
use self::wood::{Wood, drop_stalks, least_worth};
use super::Snapshot;
use super::document::Document;
use super::head::{self, Flower, Heads};
use super::paint::MaterialSpec;
use super::primitive::Primitive;
use super::quality::Reduction;

/// Of a mortal plant, the share of the growth order that its wood takes, and then its flowers.
const RISING: f32 = 0.3;
const OPENING: f32 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Stems,
    Leaves,
    Heads,
    Fallen,
}

impl Part {
    pub fn name(self) -> &'static str {
        ["stems", "stem leaves", "heads", "fallen"][self as usize]
    }
}

/// A plant to be added.
pub(super) struct Member<'a> {
    pub plant: &'a Plant,
    pub pose: Pose<'a>,
    /// From how much of the outside each of its segments can be seen, if any may be hidden.
    pub exposures: Option<&'a [f32]>,
}

pub(super) struct Organs<'a> {
    /// Whether what has fallen from it is included.
    pub has_fallen: bool,
    snapshot: &'a Snapshot<'a>,
    bed: &'a Bed,
    species: &'a Species,
    crowd: Crowd,
    /// Vertices are relative to this point of the bed.
    origin: Vec3,
    paints: Vec<Paint>,
    wood: Primitive,
    sheets: Vec<Primitive>,
    heads: Vec<Heads<'a>>,
    /// For each kind of head, the cards that stand in for it, if any do.
    cards: Vec<Option<Cards>>,
    reductions: BTreeSet<Reduction>,
}

fn wood_of<'a>(snapshot: &Snapshot, crowd: &Crowd, paints: &'a [Paint]) -> Wood<'a> {
    let host = snapshot.world.layers.host.as_deref().filter(|_| crowd.is_climber);
    Wood {
        level: snapshot.level,
        line_opacity: snapshot.line_opacity,
        host_size: host.map(|host| host.size),
        paints,
    }
}

/// About how much the first so many plants of a species add to a file.
pub(super) fn bytes(snapshot: &Snapshot, bed: &Bed, species: usize, plants: usize) -> u64 {
    let (anatomy, crowd) = (&bed.species[species].anatomy, Crowd::new(bed, species, snapshot.quality));
    let leaf = |index: usize| {
        crowd.leaves_kept(index)
            * Primitive::grid_bytes(crowd.leaf_grid(index, &anatomy.sheets[index])) as f32
    };
    let floret = |index: usize| {
        let kind = &anatomy.heads[index];
        let card = crowd.card_grid(index, kind).map(Primitive::grid_bytes);
        crowd.florets_kept(index) * card.unwrap_or_else(|| head::bytes(kind, crowd.head_level(index))) as f32
    };
    let wood = wood_of(snapshot, &crowd, &[]);
    let each = specimens(bed, species).take(plants).map(|(stem, specimen)| {
        let leaves = specimen.leaves.iter().enumerate().map(|(index, all)| all.len() as f32 * leaf(index));
        let florets =
            specimen.florets.iter().enumerate().map(|(index, all)| all.len() as f32 * floret(index));
        (wood.bytes(stem, specimen) as f32 * snapshot.quality.wood + leaves.chain(florets).sum::<f32>())
            as u64
    });
    each.sum()
}

impl<'a> Organs<'a> {
    pub fn new(snapshot: &'a Snapshot, bed: &'a Bed, species: usize, origin: Vec3) -> Self {
        let (crowd, species) = (Crowd::new(bed, species, snapshot.quality), &bed.species[species]);
        let (anatomy, paints) = (&species.anatomy, species.paints(&snapshot.world.scene, &snapshot.palette));
        let cards = |(head, kind)| crowd.card_grid(head, kind).map(|grid| Cards::new(kind, grid));
        let cards: Vec<_> = anatomy.heads.iter().enumerate().map(cards).collect();
        let heads = |head| Heads::new(anatomy, head, &paints, crowd.head_level(head), snapshot);
        Self {
            heads: (0..anatomy.heads.len()).map(heads).collect(),
            cards,
            sheets: anatomy.sheets.iter().map(|_| Primitive::default()).collect(),
            wood: Primitive::default(),
            reductions: BTreeSet::new(),
            has_fallen: true,
            snapshot,
            bed,
            species,
            crowd,
            origin,
            paints,
        }
    }

    /// Adds one plant, or all the chunks of a climber.
    pub fn add(&mut self, members: &[Member]) {
        let (bed, wood) = (self.bed, wood_of(self.snapshot, &self.crowd, &self.paints));
        let specimens = || members.iter().map(|member| bed.specimen(member.plant, member.pose.stem));
        let worths = members.iter().zip(specimens()).map(|(member, own)| {
            let mut worths = wood.worths(member.pose.stem, own, member.exposures);
            // A mass of blossoms hides its own stalks, which would outweigh it.
            for (_, florets) in own.florets.iter().enumerate().filter(|&(head, _)| self.crowd.is_mass(head)) {
                drop_stalks(&mut worths, &own.segments, florets);
            }
            worths
        });
        let worths: Vec<_> = worths.collect();
        let least = least_worth(worths.iter().flatten().copied(), self.snapshot.quality.wood);
        self.reductions.extend((least > 0.0).then_some(Reduction::ThinWood));
        let gives = members.iter().zip(specimens()).flat_map(|(member, own)| {
            own.segments.iter().map(|segment| segment.ends[1].give.x * member.pose.stem.scales.spread)
        });
        let most_give = gives.fold(f32::MIN_POSITIVE, f32::max);

        let floor = |point: Vec2| self.snapshot.world.layers.ground.height(bed.center + point.as_dvec2());
        let air = Air { drift: self.snapshot.world.wind.mean_push(), floor: &floor };
        for ((member, specimen), worths) in members.iter().zip(specimens()).zip(&worths) {
            let life = member.plant.life;
            let plant = Posed {
                pose: member.pose,
                specimen,
                origin: self.origin,
                growth: match life {
                    Lifespan::Field(life) => [(1.0 - RISING - OPENING) * life.lateness, RISING],
                    Lifespan::Permanent | Lifespan::Vine(_) => [0.0, 1.0],
                },
                most_give: self.crowd.is_climber.then_some(most_give),
                breeze: self.snapshot.breeze,
            };
            let wood = wood_of(self.snapshot, &self.crowd, &self.paints);
            wood.add(&mut self.wood, &plant, &|segment| worths[segment] > least);
            self.add_leaves(&plant, &air, life != Lifespan::Permanent);
            self.add_flowers(&plant, &air);
        }
    }

    fn note_thinning(&mut self, kept: f32) {
        let percent = Reduction::percent(self.snapshot.quality.foliage);
        self.reductions.extend((kept < 1.0).then_some(Reduction::Leaves(percent)));
    }

    fn add_leaves(&mut self, plant: &Posed, air: &Air, is_mortal: bool) {
        let (Snapshot { world, options, .. }, scales) = (self.snapshot, plant.pose.stem.scales);
        let phase = FallCycle::new(world.layers.looping).phase(options.time);
        for (index, (sheet, leaves)) in
            self.species.anatomy.sheets.iter().zip(&plant.specimen.leaves).enumerate()
        {
            let is_petal = matches!(sheet.source, Source::FallenPetal(_));
            if leaves.is_empty() || sheet.falls() && (!self.has_fallen || is_petal && is_mortal) {
                continue;
            }
            let (kept, grid) = (self.crowd.leaves_kept(index), self.crowd.leaf_grid(index, sheet));
            self.note_thinning(kept);
            let mut sheets =
                Sheets { sheet, paint: &self.paints[sheet.paint], grid, primitive: &mut self.sheets[index] };
            for leaf in thinned(leaves, kept, |leaf| leaf.at.position) {
                if sheet.falls() {
                    let size = leaf.at.size * if is_petal { scales.flower } else { scales.leaf };
                    let fallen = match sheet.source {
                        Source::Litter(_) => air.litter(&plant.pose, leaf, size),
                        _ => air.fallen(&plant.pose, leaf, size, phase),
                    };
                    sheets.add(plant, leaf, 0.0, &|_, point| fallen.point(point));
                } else {
                    sheets.add_leaf(plant, leaf, kept.recip());
                }
            }
        }
    }

    fn add_flowers(&mut self, plant: &Posed, air: &Air) {
        for (index, florets) in plant.specimen.florets.iter().enumerate() {
            let kept = self.crowd.florets_kept(index);
            self.note_thinning(kept);
            if self.cards[index].is_some() && !self.crowd.is_mass(index) {
                self.reductions.insert(Reduction::Petals);
            }
            for mut floret in thinned(florets, kept, |floret| floret.at.position).copied() {
                floret.at.size /= kept.sqrt();
                match &mut self.cards[index] {
                    Some(cards) => cards.add(plant, &floret),
                    None => self.add_head(index, plant, &floret, air),
                }
            }
        }
    }

    fn add_head(&mut self, index: usize, plant: &Posed, floret: &Floret, air: &Air) {
        let (Posed { pose, origin, .. }, bed) = (plant, self.bed);
        let is_leaf = matches!(self.species.anatomy.heads[index].source, Source::Leaf(_));
        let scale = if is_leaf { pose.stem.scales.leaf / pose.stem.scales.flower } else { 1.0 };
        let place = |pose: &Pose| {
            let head = pose.head(floret);
            Head { position: head.position - origin, axes: head.axes * scale }
        };
        let (head, in_gust) = (place(pose), plant.in_gust().as_ref().map(place));
        let flower = Flower {
            head,
            seed: pose.stem.seed,
            bloom: if is_leaf { pose.unfolded(&floret.at) } else { pose.opening(floret) },
            spent: floret.spent,
            masks: plant.organ_masks(&floret.at, floret.at.birth, floret.tone),
            heart_delay: OPENING,
            // Its middle sets the phase of all of it, so that it keeps its shape.
            sway: in_gust
                .and_then(|moved| plant.sway(head.position + origin, moved.position - head.position)),
        };
        let stood = pose.at_rest().head(floret);
        let size = stood.axes.y_axis.length() * (0.6 + 0.4 * flower.bloom);
        self.heads[index].add(&flower, |order, attached, flat| {
            let (reach, seed) = (pose.stem.length(), pose.seed(floret.tone));
            let petal = LoosePetal { start: stood.position, reach, shed: pose.stage.shed, order, seed };
            air.shed_vertex(&bed.shed, &petal, attached + origin, flat * size) - origin
        });
    }

    /// Each primitive that has triangles, with what it is. `materials` keeps theirs for more plants of the species.
    pub fn finish(self, document: &mut Document, materials: &mut Vec<Option<usize>>) -> Vec<(Part, Value)> {
        let (anatomy, paints, opacity) = (&self.species.anatomy, &self.paints, self.snapshot.line_opacity);
        document.reductions.extend(self.reductions);
        let mut parts = Vec::new();
        let mut add =
            |part: Part, mut primitive: Primitive, spec: MaterialSpec, image: Option<&dyn Fn() -> Image>| {
                materials.resize(materials.len().max(parts.len() + 1), None);
                if image.is_none() {
                    primitive.uvs.clear();
                }
                let material = &mut materials[parts.len()];
                parts.push((!primitive.triangles.is_empty()).then(|| {
                    let material = *material.get_or_insert_with(|| {
                        document.painted(part.name(), spec, image.map(|image| image()))
                    });
                    (part, document.primitive(primitive, material))
                }));
            };
        // Readers give a mesh with no normals flat ones, which are all that single squares need.
        let flattened = |mut grids: Primitive| {
            if self.snapshot.quality.is_compact && grids.positions.len() >= 2 * grids.triangles.len() {
                grids.normals.clear();
            }
            grids
        };
        add(Part::Stems, self.wood, MaterialSpec::MATTE, None);
        for (sheet, primitive) in anatomy.sheets.iter().zip(self.sheets) {
            let image = || leaves::ink(sheet, &anatomy.masks[sheet.mask], &paints[sheet.paint], opacity);
            let part = if sheet.falls() { Part::Fallen } else { Part::Leaves };
            add(part, flattened(primitive), MaterialSpec::CUT_OUT, Some(&image));
        }
        for (index, (heads, cards)) in self.heads.into_iter().zip(self.cards).enumerate() {
            let is_leaf = matches!(anatomy.heads[index].source, Source::Leaf(_));
            let part = if is_leaf { Part::Leaves } else { Part::Heads };
            if let Some(mut cards) = cards {
                // The picture has all their colours.
                let primitive = Primitive { colors: Vec::new(), ..std::mem::take(&mut cards.primitive) };
                let image =
                    || cards.picture(Heads::new(anatomy, index, paints, PICTURED_LEVEL, self.snapshot));
                add(part, flattened(primitive), MaterialSpec::CUT_OUT, Some(&image));
            } else {
                heads.finish(|primitive, spec, image| add(part, primitive, spec, Some(image)));
            }
        }
        parts.into_iter().flatten().collect()
    }
}
