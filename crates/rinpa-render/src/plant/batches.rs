//! Chooses what one view draws of each plant, and in how much detail. A sheet is an alpha-cut grid, such as a leaf, and a
//! card is the one quad that stands for a far flower.
//!
//! Thin axes are left out once they are narrower than part of a pixel. Of leaves and flowers that are only a few pixels
//! wide, a random share is kept and widened to cover for the rest (Cook and others' stochastic simplification).

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rinpa_core::bloom::{LEVELS, MAX_REACH};
use rinpa_core::plant::{
    Anatomy, Floret, Leaf, Pose, Presence, Segment, Sheet, Source, Specimen, Stage, Stem,
};
use rinpa_core::{Bounds, Frustum, smoothstep};

use super::grids::{GRIDS, RIBBONS, SHEETS, SPECK, SQUARE, STRAP};
use super::materials::level_for;
use super::records::{Lists, SHEET_TEXELS};
use crate::gpu::instances_of;

/// The radius in pixels above which an axis is each of the tubes, and then a ribbon.
const LEAST_RADII: [f32; 3] = [20.0, 2.4, 0.2];

/// Organs with fewer pixels than this are thinned, to no fewer than so many and no less than this share.
const LEAST_AREA: f32 = 18.0;
/// A drift has no gaps for the eye to count its leaves by, so it is thinned sooner. This is at 1080 lines, and
/// shrinks with the picture, so that a small one does not have larger leaves.
const LEAST_AREA_IN_DRIFT: f32 = 82.0;
/// Likewise, the least radius of its wood, most of which is hidden.
const LEAST_RADIUS_IN_DRIFT: f32 = 0.4;
const FEWEST: f32 = 12.0;
const LEAST_SHARE: f32 = 0.02;

/// With more flowers than this, a plant's flowers become cards sooner and get a firmer line.
const MASS: usize = 40;

/// One instance: a run of one plant's organs. Its layout is that of `Batch` in `pose.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Batch {
    /// Texel offsets in the record texture: of the plant's site, and of the run's first organ.
    site: u32,
    first: u32,
    /// The offset of the sheet's record. Heads have none, and use 1 to mean an artist's leaf.
    sheet: u32,
    count: u32,
    stage: [f32; 4],
    morph: f32,
    /// Multiplies a sheet's area to make up for thinning. For a head it multiplies the size that sets its line width.
    widening: f32,
    /// The first organ's place among those that thinning keeps, from 0 to 1, and the step to the next.
    ranks: [f32; 2],
    presence: f32,
}

pub(super) const BATCH_LAYOUT: wgpu::VertexBufferLayout = instances_of::<Batch>(
    &wgpu::vertex_attr_array![3 => Uint32x4, 4 => Float32x4, 5 => Float32x4, 7 => Float32],
);

/// One list for each draw: each of [`GRIDS`], and then each level of each head.
pub(super) type Draws = Vec<Vec<Batch>>;

/// One plant at this frame's time.
pub(super) struct Standing<'a> {
    pub anatomy: &'a Anatomy,
    pub specimen: &'a Specimen,
    pub stem: &'a Stem,
    pub stage: Stage,
    pub season: Option<f32>,
    /// Whether its own petals fall when it dies.
    pub is_mortal: bool,
    /// For a climber's drift, the size of the picture, as a share of 1080 lines and at most 1.
    pub drift: Option<f32>,
    pub lists: &'a Lists,
    pub site: u32,
    pub first_sheet: u32,
    pub first_head: usize,
}

/// How one view sees a plant.
pub(super) struct Sight<'a> {
    pub pixels_per_metre: f32,
    /// `None` for a shadow map.
    pub camera: Option<Near<'a>>,
}

/// What it takes to cull and grade a large plant's flowers one by one. Points are relative to the bed's centre.
pub(super) struct Near<'a> {
    pub frustum: &'a Frustum,
    pub center: Vec3,
    /// How far the wind may have moved a flower.
    pub slack: f32,
    pub pixels_per_metre_at: &'a dyn Fn(Vec3) -> f32,
}

const fn texels<T>() -> u32 {
    size_of::<T>() as u32 / 16
}

impl Standing<'_> {
    pub fn gather(&self, sight: &Sight, draws: &mut Draws) {
        self.axes(sight, draws);
        let scales = self.stem.scales;
        for (index, sheet) in self.anatomy.sheets.iter().enumerate() {
            let scale = match sheet.source {
                Source::FallenPetal(_) if self.is_mortal => continue,
                Source::FallenPetal(_) => scales.flower,
                _ => scales.leaf,
            };
            if sight.camera.is_some() || !sheet.falls() {
                self.sheets(
                    index,
                    (self.lists.leaves[index], self.specimen.leaves[index].len()),
                    scale,
                    sight,
                    draws,
                );
            }
        }
        (0..self.anatomy.heads.len()).for_each(|head| self.heads(head, sight, draws));
    }

    fn batch(&self, first: u32, count: u32) -> Batch {
        let Stage { stem, risen, bloom, shed, .. } = self.stage;
        Batch {
            site: self.site,
            first,
            count,
            stage: [stem, risen, bloom, shed],
            widening: 1.0,
            presence: 1.0,
            ..Batch::zeroed()
        }
    }

    fn axes(&self, sight: &Sight, draws: &mut Draws) {
        let (segments, pixels) = (&self.specimen.segments, sight.pixels_per_metre * self.stem.scales.girth);
        let least = (LEAST_RADIUS_IN_DRIFT * self.drift.unwrap_or(0.0)).max(LEAST_RADII[2]);
        let mut ends = [LEAST_RADII[0], LEAST_RADII[1], least]
            .map(|least| segments.partition_point(|segment| segment.ends[0].radius * pixels > least));
        // The thickest segments are always drawn, so that a far flower keeps its stem.
        if sight.camera.is_some() {
            ends[2] = ends[2].max(segments.len().min(GRIDS[RIBBONS].copies as usize));
        }
        let is_long = self.lists.stride * self.stem.scales.spread * sight.pixels_per_metre > 26.0;
        let runs = match sight.camera {
            Some(_) => {
                [(0, 0..ends[0]), (1, ends[0]..ends[1]), (RIBBONS + usize::from(!is_long), ends[1]..ends[2])]
            }
            None => [(RIBBONS + 1, 0..ends[2]), (0, 0..0), (0, 0..0)],
        };
        for (grid, run) in runs {
            let (copies, end) = (GRIDS[grid].copies, run.end as u32);
            let batch = |first: u32| {
                self.batch(self.lists.segments + first * texels::<Segment>(), copies.min(end - first))
            };
            draws[grid].extend((run.start as u32..end).step_by(copies as usize).map(batch));
        }
    }

    /// `start` is the record of the first organ, and `all` how many there are before thinning.
    fn sheets(&self, index: usize, (start, all): (u32, usize), scale: f32, sight: &Sight, draws: &mut Draws) {
        let (sheet, pixels) = (&self.anatomy.sheets[index], sight.pixels_per_metre * scale);
        let Presence(presence) = self.anatomy.presence(sheet.source, self.season);
        if all == 0 || presence == 0.0 {
            return;
        }
        let area = sheet.typical[0] * pixels * pixels;
        let is_massed = self.drift.is_some() && matches!(sheet.source, Source::Leaf(_));
        let least = self
            .drift
            .filter(|_| is_massed)
            .map_or(LEAST_AREA, |scale| (LEAST_AREA_IN_DRIFT * scale * scale).max(LEAST_AREA));
        let share = (area / least).max(LEAST_SHARE).max(FEWEST / all as f32);
        let share = if sheet.falls() { f32::from(area > 0.5) } else { share.min(1.0) };
        // The last fifth of those that are kept dwindle, so a tenth more are drawn.
        let kept = 1.11 * share * all as f32 * (1.0 + 0.2 * share.powi(8));
        let (grid, morph) = match sheet_grid(sheet, pixels) {
            (grid, _) if sight.camera.is_none() => (grid.max(SQUARE - 1), 0.0),
            (SQUARE, _) if matches!(sheet.source, Source::Leaf(_)) => (SPECK, 0.0),
            graded => graded,
        };
        let (copies, end) = (GRIDS[grid].copies, (kept.ceil() as u32).min(all as u32));
        let batch = |first: u32| Batch {
            sheet: self.first_sheet + index as u32 * SHEET_TEXELS,
            morph,
            // Massed leaves overlap, so they need not make up for all that is left out.
            widening: share.recip() * if is_massed { 0.75 + 0.25 * share } else { 1.0 },
            ranks: [first as f32 / kept, kept.recip()],
            presence,
            ..self.batch(start + first * texels::<Leaf>(), copies.min(end - first))
        };
        draws[grid].extend((0..end).step_by(copies as usize).map(batch));
    }

    fn heads(&self, index: usize, sight: &Sight, draws: &mut Draws) {
        let (head, florets, first) =
            (&self.anatomy.heads[index], &self.specimen.florets[index], self.lists.florets[index]);
        let Presence(presence) = self.anatomy.presence(head.source, self.season);
        if florets.is_empty() || presence == 0.0 {
            return;
        }
        let is_leaf = matches!(head.source, Source::Leaf(_));
        let scale = if is_leaf { self.stem.scales.leaf / 2.0 } else { self.stem.scales.flower };
        // Cards take over one flower at a time, so that a whole crown does not change at once.
        let mut modelled = florets.len();
        if let Some((card, least)) = head.card {
            let pixels = 2.0 * self.anatomy.sheets[card].typical[1] * scale * sight.pixels_per_metre;
            // A card cannot shed, so only flowers in a mass become one while their petals could still be seen.
            let least = if florets.len() > MASS { least } else { least.min(12.0) };
            let share = if sight.camera.is_some() { smoothstep(least, 1.4 * least, pixels) } else { 0.0 };
            modelled = (share * florets.len() as f32).ceil() as usize;
            let cards = (first + modelled as u32 * texels::<Floret>(), florets.len() - modelled);
            self.sheets(card, cards, scale, sight, draws);
        }
        let pose = Pose::still(self.stem, self.specimen);
        // A few flowers are graded together, as are those of a plant that is small in the picture.
        let near = sight
            .camera
            .as_ref()
            .filter(|_| florets.len() > 8 && self.stem.tip.y * sight.pixels_per_metre > 700.0);
        for (number, floret) in (0..).zip(&florets[..modelled]) {
            let (radius, mut pixels_per_metre) = (floret.at.size * scale, sight.pixels_per_metre);
            if let Some(near) = near {
                let position = pose.position(&floret.at);
                let bounds = Bounds { min: position, max: position }
                    .padded(Vec3::splat(near.slack + 2.0 * MAX_REACH * radius));
                if self.stage.shed == 0.0 && !near.frustum.may_see(bounds.shifted(near.center)) {
                    continue;
                }
                pixels_per_metre = (near.pixels_per_metre_at)(position);
            }
            // A bud is about half as wide.
            let pixels = 2.0 * radius * pixels_per_metre * (0.5 + 0.5 * floret.at.open);
            let (level, morph) = if sight.camera.is_some() { level_for(pixels) } else { (LEVELS - 1, 0.0) };
            let line = if florets.len() > MASS { 2.2 } else { 1.0 };
            let batch = Batch {
                sheet: is_leaf.into(),
                morph,
                widening: line,
                presence,
                ..self.batch(first + number * texels::<Floret>(), 1)
            };
            draws[GRIDS.len() + (self.first_head + index) * LEVELS + level].push(batch);
        }
    }
}

/// The coarsest grid whose rows follow a sheet's arch to within a pixel, and how far it has slid onto the next.
fn sheet_grid(sheet: &Sheet, pixels_per_metre: f32) -> (usize, f32) {
    /// The rows that each grid but the coarsest is needed above.
    const LEAST_ROWS: [f32; 3] = [17.0, 5.0, 1.7];
    let [area, length, arch] = sheet.typical;
    let rows = (length * pixels_per_metre * arch / 6.0).sqrt().max(area.sqrt() * pixels_per_metre / 9.0);
    let level = LEAST_ROWS.iter().filter(|&&least| rows < least).count();
    let slid = |least: &f32| (1.0 - (rows / least - 1.0) / 0.15).max(0.0);
    if (1..3).contains(&level) && sheet.size.x * length * pixels_per_metre < 7.0 && sheet.size.x < 0.12 {
        return (STRAP, slid(&LEAST_ROWS[2]));
    }
    (SHEETS + level, LEAST_ROWS.get(level).map_or(0.0, slid))
}
