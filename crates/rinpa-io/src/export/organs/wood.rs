//! Stems and branches, as one tube for each run of segments that is worth keeping.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::LEVELS;
use rinpa_core::plant::{Floret, Paint, Segment, Specimen, Stem};
use rinpa_core::smoothstep;

use super::posed::Posed;
use super::strands::strands;
use crate::export::grain::grain;
use crate::export::primitive::Primitive;

/// Squares round and along a segment: of a trunk, of a stem or a branch, and of a twig.
const TUBES: [[[u32; 2]; 3]; LEVELS] = [
    [[20, 8], [8, 5], [5, 3]],
    [[12, 4], [5, 2], [3, 1]],
    [[8, 2], [4, 1], [3, 1]],
    [[6, 1], [3, 1], [3, 1]],
];

/// Wood with a smaller radius than these shares of its plant's size is a branch, and a twig.
const BRANCH: f32 = 0.012;
const TWIG: f32 = 0.004;

/// A climber's ring is left out if that moves its wood by no more than this share of a twig's radius.
const STRAIGHTENING: [f32; LEVELS] = [0.02, 0.15, 0.25, 0.4];

/// A twig is hidden if it shows from less than this share of the directions that the host leaves open.
const LEAST_EXPOSURE: f32 = 0.35;

/// A plant with fewer segments than this needs them all.
const FEWEST_PRUNED: usize = 300;

/// How the wood of one species is saved.
#[derive(Clone, Copy)]
pub struct Wood<'a> {
    pub level: usize,
    pub line_opacity: f32,
    /// For a climber, the size of its host. Any other plant goes by its own height.
    pub host_size: Option<f32>,
    pub paints: &'a [Paint],
}

impl Wood<'_> {
    /// In the specimen's own lengths.
    fn size(&self, stem: &Stem, specimen: &Specimen) -> f32 {
        self.host_size.map_or(specimen.height, |size| size / stem.scales.girth)
    }

    fn tube(&self, size: f32, segment: &Segment) -> [u32; 2] {
        let radius = segment.ends[0].radius / size;
        TUBES[self.level][usize::from(radius < BRANCH) + usize::from(radius < TWIG)]
    }

    pub fn bytes(&self, stem: &Stem, specimen: &Specimen) -> u64 {
        let squares = specimen.segments.iter().map(|segment| self.tube(self.size(stem, specimen), segment));
        let squares = squares.map(|[sides, rows]| (sides * rows) as usize).sum();
        Primitive::bytes(squares, 2 * squares)
    }

    /// How much each segment adds to a picture: its relative radius times its exposure, or 0 if it is hidden. Without `exposures`
    /// all of it shows.
    pub fn worths(&self, stem: &Stem, specimen: &Specimen, exposures: Option<&[f32]>) -> Vec<f32> {
        let size = self.size(stem, specimen);
        let mut worths: Vec<_> =
            specimen.segments.iter().map(|segment| segment.ends[0].radius / size).collect();
        let Some(exposures) = exposures else { return worths };
        for strand in strands(&specimen.segments) {
            for (place, &index) in strand.iter().enumerate() {
                // Averaged along the strand, so that it is not cut into dashes.
                let near = &strand[place.saturating_sub(2)..strand.len().min(place + 3)];
                let exposure = near.iter().map(|&index| exposures[index]).sum::<f32>() / near.len() as f32;
                // A trunk would be missed even through a small gap.
                let bulk = (2.0 * worths[index] / TWIG).clamp(1.0, 6.0);
                worths[index] *= if exposure * bulk < LEAST_EXPOSURE { 0.0 } else { exposure };
            }
        }
        worths
    }

    /// Adds the grown segments that `is_kept` picks by their indices.
    pub fn add(&self, primitive: &mut Primitive, plant: &Posed, is_kept: &dyn Fn(usize) -> bool) {
        let segments = &plant.specimen.segments;
        let is_left_out =
            |&index: &usize| !is_kept(index) || segments[index].ends[0].birth >= plant.pose.stage.stem;
        for strand in strands(segments) {
            for run in strand.split(is_left_out).filter(|run| !run.is_empty()) {
                self.add_tube(primitive, plant, run);
            }
        }
    }

    fn add_tube(&self, primitive: &mut Primitive, plant: &Posed, run: &[usize]) {
        let (specimen, size, mut sides) = (plant.specimen, self.size(plant.pose.stem, plant.specimen), 0);
        let mut rings = vec![(specimen.segments[run[0]], 0.0)];
        for segment in run.iter().map(|&index| &specimen.segments[index]) {
            // The angle round it is counted on from the last segment's, so that the tube does not twist.
            let (last, tangent) =
                (rings[rings.len() - 1].0.reference, segment.ends[0].tangent.normalize_or_zero());
            let reference = match last == segment.reference {
                true => last,
                false => last.reject_from_normalized(tangent).normalize_or(segment.reference),
            };
            let [round, rows] = self.tube(size, segment);
            sides = sides.max(round);
            rings.extend((1..=rows).map(|row| (Segment { reference, ..*segment }, row as f32 / rows as f32)));
        }
        if self.host_size.is_some() {
            straighten(&mut rings, STRAIGHTENING[self.level] * TWIG * size);
        }
        let mut vertices = Vec::with_capacity(rings.len() * sides as usize);
        for (segment, along) in &rings {
            let (ring, paint) = (segment.ring(*along), &self.paints[segment.paint as usize]);
            let color =
                |position: Vec3| bark_color(paint, ring.tone, position, ring.radius, self.line_opacity);
            vertices.extend((0..sides).map(|side| {
                let round = Vec2::from_angle(side as f32 / sides as f32 * TAU);
                plant.vertex(&|pose| pose.bark(segment, round, *along), &color, plant.ring_masks(&ring))
            }));
        }
        primitive.add_tube(&vertices, sides);
    }
}

/// Gives no worth to the segments that end at these flowers.
pub fn drop_stalks(worths: &mut [f32], segments: &[Segment], florets: &[Floret]) {
    let key = |point: Vec3| point.to_array().map(f32::to_bits);
    let tips: BTreeSet<_> = florets.iter().map(|floret| key(floret.at.position)).collect();
    for (worth, segment) in worths.iter_mut().zip(segments) {
        if tips.contains(&key(segment.ends[1].position)) {
            *worth = 0.0;
        }
    }
}

/// The worth that a segment must exceed, for about `share` of those that show to be kept.
pub fn least_worth(worths: impl Iterator<Item = f32>, share: f32) -> f32 {
    // The bits of positive floats sort as the floats do.
    let mut shown: Vec<_> =
        worths.filter(|&worth| worth > 0.0).map(|worth| u64::from(worth.to_bits())).collect();
    let dropped = shown.len().saturating_sub(FEWEST_PRUNED.max((share * shown.len() as f32) as usize));
    shown.sort_unstable();
    shown[..dropped].last().map_or(0.0, |&bits| f32::from_bits(bits as u32))
}

/// Leaves out the rings that lie within `tolerance` of the line between those that stay.
fn straighten(rings: &mut Vec<(Segment, f32)>, tolerance: f32) {
    /// A longer stretch could not bend in the wind.
    const MOST_SKIPPED: usize = 4;
    let middles: Vec<_> = rings.iter().map(|(segment, along)| segment.ring(*along).position).collect();
    let (mut index, mut kept) = (0, 0);
    rings.retain(|_| {
        let is_spare = index > 0 && index + 1 < middles.len() && index - kept <= MOST_SKIPPED && {
            let (from, way) = (middles[kept], (middles[index + 1] - middles[kept]).normalize_or_zero());
            let off = |&middle: &Vec3| (middle - from - way * way.dot(middle - from)).length();
            middles[kept + 1..=index].iter().all(|middle| off(middle) <= tolerance)
        };
        (index, kept) = (index + 1, if is_spare { kept } else { index });
        !is_spare
    });
}

/// Its pools, as far as vertices can show them, and on a thin stem the line that is much of its width.
fn bark_color(paint: &Paint, tone: f32, position: Vec3, radius: f32, line_opacity: f32) -> Vec3 {
    let wet =
        grain((position.xy() + 0.4 * position.z) * Vec2::new(0.62, 0.4)).x * smoothstep(0.01, 0.04, radius);
    let color = paint.ramp(0.3 + 0.3 * tone * (1.0 - paint.mottle) + paint.mottle * (0.18 + wet));
    color.lerp(paint.ink.linear(), 0.2 * line_opacity * paint.line.min(1.0))
}
