//! The triangles of one species' organs, as the shaders in `plant/` pose and paint them.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::math::random::unit_bytes;
use rinpa_core::model::Image;
use rinpa_core::plant::{
    Air, Bed, FallCycle, Head, Lifespan, LoosePetal, Mask, Paint, Plant, Pose, Segment, Sheet, Source,
    Species, Specimen,
};
use rinpa_core::smoothstep;
use serde_json::Value;

use super::Snapshot;
use super::document::Document;
use super::grain::grain;
use super::head::{self, Flower, Heads};
use super::paint::{MaterialSpec, cut_out, darkening, uv_of};
use super::primitive::{Masks, Primitive, Vertex};

/// Squares round and along a segment: of a trunk, of a stem or a branch, and of a twig.
const TUBES: [[[u32; 2]; 3]; LEVELS] = [
    [[20, 8], [8, 5], [5, 3]],
    [[12, 4], [5, 2], [3, 1]],
    [[8, 2], [4, 1], [3, 1]],
    [[6, 1], [3, 1], [3, 1]],
];

/// Squares across and along a leaf that arches by a right angle.
const LEAVES: [[u32; 2]; LEVELS + 1] = [[6, 16], [2, 8], [2, 4], [2, 2], [1, 1]];

/// What a leaf's texture is between its veins, which leaves room for those to be paler.
const BETWEEN_VEINS: f32 = 0.7;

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

pub(super) struct Organs<'a> {
    /// Whether what has fallen from it is included.
    pub has_fallen: bool,
    snapshot: &'a Snapshot<'a>,
    bed: &'a Bed,
    species: &'a Species,
    /// Vertices are relative to this point of the bed.
    origin: Vec3,
    paints: Vec<Paint>,
    wood: Primitive,
    sheets: Vec<Primitive>,
    heads: Vec<Heads<'a>>,
}

/// One of many gets less detail.
fn level_among(count: usize, level: usize) -> usize {
    level + [12, 150, 1000].iter().filter(|&&least| count > least).count()
}

fn head_level(specimen: &Specimen, head: usize, level: usize) -> usize {
    level_among(specimen.florets[head].len(), level).min(LEVELS - 1)
}

fn tube(specimen: &Specimen, segment: &Segment, level: usize) -> [u32; 2] {
    let radius = segment.ends[0].radius / specimen.height;
    TUBES[level][usize::from(radius < 0.012) + usize::from(radius < 0.004)]
}

fn leaf_grid(sheet: &Sheet, count: usize, level: usize) -> [u32; 2] {
    let [columns, rows] = LEAVES[level_among(count, level + usize::from(sheet.falls())).min(LEVELS)];
    [columns, (rows as f32 * (sheet.typical[2] / (PI / 2.0)).clamp(1.0, 4.0)) as u32]
}

/// About how much a plant adds to a file.
pub(super) fn bytes(bed: &Bed, plant: &Plant, level: usize) -> u64 {
    let (anatomy, specimen) = (&bed.species[plant.species].anatomy, bed.specimen(plant, &plant.sites[0]));
    let wood = specimen.segments.iter().map(|segment| Primitive::grid_bytes(tube(specimen, segment, level)));
    let leaves = anatomy.sheets.iter().zip(&specimen.leaves);
    let leaves = leaves
        .map(|(sheet, all)| all.len() as u64 * Primitive::grid_bytes(leaf_grid(sheet, all.len(), level)));
    let heads = anatomy.heads.iter().zip(&specimen.florets).enumerate();
    let heads = heads
        .map(|(index, (head, all))| all.len() as u64 * head::bytes(head, head_level(specimen, index, level)));
    wood.chain(leaves).chain(heads).sum()
}

impl<'a> Organs<'a> {
    pub fn new(snapshot: &'a Snapshot, bed: &'a Bed, species: &'a Species, origin: Vec3) -> Self {
        let (anatomy, paints) = (&species.anatomy, species.paints(&snapshot.world.scene, &snapshot.palette));
        let heads = |head| {
            Heads::new(
                anatomy,
                head,
                &paints,
                head_level(&species.specimens[0], head, snapshot.level),
                snapshot,
            )
        };
        Self {
            heads: (0..anatomy.heads.len()).map(heads).collect(),
            sheets: anatomy.sheets.iter().map(|_| Primitive::default()).collect(),
            wood: Primitive::default(),
            has_fallen: true,
            snapshot,
            bed,
            species,
            origin,
            paints,
        }
    }

    pub fn add(&mut self, plant: &Plant, pose: &Pose) {
        let (snapshot, bed, origin) = (self.snapshot, self.bed, self.origin);
        let (specimen, anatomy) = (bed.specimen(plant, pose.stem), &self.species.anatomy);
        let (first, rate) = if let Lifespan::Field(life) = plant.life {
            ((1.0 - RISING - OPENING) * life.lateness, RISING)
        } else {
            (0.0, 1.0)
        };
        let masks = |position: Vec3, birth: f32, flutter: f32, tone: f32| {
            let bend = (position.y / specimen.height).powi(2);
            Masks { bend, flutter, phase: unit_bytes(pose.seed(tone))[3], growth: first + rate * birth }
        };
        let vertex = |[position, normal]: [Vec3; 2], color: Vec3, masks: Masks| Vertex {
            normal: Some(normal),
            ..Vertex::alive(position - origin, color, masks)
        };
        for segment in specimen.segments.iter().filter(|segment| segment.ends[0].birth < pose.stage.stem) {
            let paint = &self.paints[segment.paint as usize];
            self.wood.add_grid(tube(specimen, segment, snapshot.level), |at| {
                let (ring, bark) =
                    (segment.ring(at.y), pose.bark(segment, Vec2::from_angle(PI * at.x), at.y));
                let color = bark_color(paint, ring.tone, bark[0], ring.radius, snapshot.line_opacity);
                vertex(bark, color, masks(ring.position, ring.birth, 0.0, ring.tone))
            });
        }

        let floor = |point: Vec2| snapshot.world.layers.ground.height(bed.center + point.as_dvec2());
        let air = Air { drift: snapshot.world.wind.mean_push(), floor: &floor };
        let phase = FallCycle::new(snapshot.world.layers.looping).phase(snapshot.options.time);
        for ((sheet, leaves), primitive) in anatomy.sheets.iter().zip(&specimen.leaves).zip(&mut self.sheets)
        {
            let is_petal = matches!(sheet.source, Source::FallenPetal(_));
            if sheet.falls() && (!self.has_fallen || is_petal && plant.life != Lifespan::Permanent) {
                continue;
            }
            let scale = if is_petal { pose.stem.scales.flower } else { pose.stem.scales.leaf };
            for leaf in leaves {
                let fallen = sheet.falls().then(|| air.fallen(pose, leaf, leaf.at.size * scale, phase));
                primitive.add_grid(leaf_grid(sheet, leaves.len(), snapshot.level), |at| {
                    let (uv, at) = (uv_of(at), &leaf.at);
                    let point = sheet.corner + uv * sheet.size;
                    let posed =
                        fallen.map_or_else(|| pose.leaf(sheet, leaf, point), |fallen| fallen.point(point));
                    // A coarse grid has only corners, which lie beyond the colours of the leaf itself.
                    let along = 0.5 * (point.length().min(1.0) + 0.55);
                    let tone = along + (leaf.tone - along) * sheet.color_variety;
                    let birth = if sheet.falls() { 1.0 } else { at.birth + at.span * uv.y };
                    let color = self.paints[sheet.paint].ramp(tone) / BETWEEN_VEINS;
                    Vertex { uv, ..vertex(posed, color, masks(at.position, birth, uv.y, leaf.tone)) }
                });
            }
        }

        for ((kind, florets), heads) in anatomy.heads.iter().zip(&specimen.florets).zip(&mut self.heads) {
            for floret in florets {
                let (mut head, mut bloom, stood) =
                    (pose.head(floret), pose.opening(floret), pose.at_rest().head(floret));
                if matches!(kind.source, Source::Leaf(_)) {
                    head.axes *= pose.stem.scales.leaf / pose.stem.scales.flower;
                    bloom = pose.unfolded(&floret.at);
                }
                let (masks, shed) =
                    (masks(floret.at.position, floret.at.birth, 0.0, floret.tone), pose.stage.shed);
                let head = Head { position: head.position - origin, ..head };
                let flower = Flower {
                    head,
                    seed: pose.stem.seed,
                    bloom,
                    spent: floret.spent,
                    masks,
                    heart_delay: OPENING,
                };
                let size = stood.axes.y_axis.length() * (0.6 + 0.4 * bloom);
                heads.add(&flower, |order, attached, flat| {
                    let (reach, seed) = (pose.stem.length(), pose.seed(floret.tone));
                    let petal = LoosePetal { start: stood.position, reach, shed, order, seed };
                    air.shed_vertex(&bed.shed, &petal, attached + origin, flat * size) - origin
                });
            }
        }
    }

    /// Each primitive that has triangles, with what it is. `materials` keeps theirs for more plants of the species.
    pub fn finish(self, document: &mut Document, materials: &mut Vec<Option<usize>>) -> Vec<(Part, Value)> {
        let (anatomy, paints, opacity) = (&self.species.anatomy, &self.paints, self.snapshot.line_opacity);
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
        add(Part::Stems, self.wood, MaterialSpec::MATTE, None);
        for (sheet, primitive) in anatomy.sheets.iter().zip(self.sheets) {
            let image = || leaf_ink(sheet, &anatomy.masks[sheet.mask], &paints[sheet.paint], opacity);
            add(
                if sheet.falls() { Part::Fallen } else { Part::Leaves },
                primitive,
                MaterialSpec::CUT_OUT,
                Some(&image),
            );
        }
        for (kind, heads) in anatomy.heads.iter().zip(self.heads) {
            let part = if matches!(kind.source, Source::Leaf(_)) { Part::Leaves } else { Part::Heads };
            heads.finish(|primitive, spec, image| add(part, primitive, spec, Some(image)));
        }
        parts.into_iter().flatten().collect()
    }
}

/// Its pools, as far as vertices can show them, and on a thin stem the line that is much of its width.
fn bark_color(paint: &Paint, tone: f32, position: Vec3, radius: f32, line_opacity: f32) -> Vec3 {
    let wet =
        grain((position.xy() + 0.4 * position.z) * Vec2::new(0.62, 0.4)).x * smoothstep(0.01, 0.04, radius);
    let color = paint.ramp(0.3 + 0.3 * tone * (1.0 - paint.mottle) + paint.mottle * (0.18 + wet));
    color.lerp(paint.ink.linear(), 0.2 * line_opacity * paint.line.min(1.0))
}

/// A sheet's outline in alpha, with its fold, veins and rim.
fn leaf_ink(sheet: &Sheet, mask: &Mask, paint: &Paint, opacity: f32) -> Image {
    let (albedo, is_leaf) = (paint.ramp(0.5), !matches!(sheet.source, Source::FallenPetal(_)));
    let [ink, mark] = [paint.ink, paint.mark].map(|color| darkening(albedo / BETWEEN_VEINS, color.linear()));
    cut_out(mask, |uv, [inside, vein]| {
        let half = Vec3::splat(BETWEEN_VEINS * if is_leaf && uv.x < 0.5 { 0.8 } else { 1.0 });
        let veined = half.lerp(mark, if is_leaf { vein.min(1.0) * paint.veins } else { 0.0 });
        veined.lerp(ink, opacity * paint.line.min(1.0) * 0.8 * smoothstep(3.0, 1.0, inside))
    })
}
