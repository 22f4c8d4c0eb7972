//! What an artist's strokes do. Each only adds clumps or cuts into those that it touches, so the rest stay as they were.

use std::sync::Arc;

use glam::Vec3;

use super::Plot;
use super::canopy::Canopy;
use super::climber::Climber;
use super::clump::Clump;
use super::harvest::Harvest;
use super::laying::Patch;
use super::stroke_path::Path;
use super::stroke_wood::{tufts, vine};
use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::math::random::{Purpose, Stream, join, seed_for};
use crate::plant::{Attachment, Lifespan, Specimen};
use crate::scene::{Brush, Stroke};
use crate::smoothstep;

/// About how many a stroke adds.
pub(super) fn organs(plot: Plot, stroke: &Stroke, climber: &Climber) -> f32 {
    let Some(path) = Path::new(plot, stroke).filter(|_| stroke.brush != Brush::Clear) else { return 0.0 };
    let (trellis, length) = (Trellis::for_stroke(plot, path.graph, climber), path.length());
    let whole = path.graph.nodes.len() as f32 * path.graph.spacing.powi(2);
    let area = (path.radius * (2.0 * length + 3.0 * path.radius)).min(whole);
    let shoots = length / trellis.shoot_gap() + area / trellis.shoot_gap().powi(2);
    length / trellis.step()
        + 12.0 * shoots
        + climber.organs(
            plot.settings,
            area / trellis.scale.powi(2),
            shoots * 5.0 * trellis.leaf() / trellis.node_scale(),
            shoots,
        )
}

#[inline(never)]
pub(super) fn apply(
    plot: Plot,
    stroke: &Stroke,
    climber: &Climber,
    before: &[Arc<Clump>],
) -> Vec<Arc<Clump>> {
    let Some(path) = Path::new(plot, stroke) else { return before.to_vec() };
    let trellis = Trellis::for_stroke(plot, path.graph, climber);
    if stroke.brush == Brush::Clear {
        return before.iter().map(|clump| cleared(clump, &path, &trellis)).collect();
    }
    // By its own points, so that taking out an earlier stroke does not reseed it.
    let seed = stroke.points.as_flattened().iter().fold(0, |seed, &part| join(seed, (part as f32).to_bits()));
    let seed = seed_for(plot.scene.seed, Purpose::Stroke, seed);
    let mut canopy = canopy_round(&trellis, &path, before);
    let (is_vine, patches) =
        (stroke.brush == Brush::Vine, patches(&trellis, &path, stroke.brush == Brush::Vine, seed));
    let random = &mut Stream::new(seed, Purpose::Vine, 0);
    let mut strands = if is_vine { vine(&trellis, &path, random) } else { tufts(&trellis, &patches, random) };
    trellis.thicken(&mut strands, 40.0);
    // It does not start at the ground, where a plant's foot would be faded.
    let start = 0.15 * (path.length() + 12.0 * trellis.leaf() + path.radius);
    strands.iter_mut().flat_map(|strand| &mut strand.knots).for_each(|knot| knot.distance += start);
    let patches: Vec<_> =
        patches.into_iter().map(|patch| Patch { distance: patch.distance + start, ..patch }).collect();

    let mut harvest = Harvest::new(&trellis);
    // Thickening fills the gaps first, and then lays more on top.
    for lift in [0.0, 0.45].into_iter().take(if is_vine { 1 } else { 2 }) {
        let reseeded: Vec<_> =
            patches.iter().map(|&patch| Patch { seed: patch.seed ^ f32::to_bits(lift), ..patch }).collect();
        harvest.add_laid(trellis.lay(&reseeded, lift, &mut canopy), &patches);
    }
    let lushness = (climber.habit().drifts == 0.0).then_some(1.0);
    strands.iter().for_each(|strand| trellis.dress(strand, 0, lushness, &mut canopy, &mut harvest));
    [before, &harvest.into_clumps(&|_| Lifespan::Permanent)].concat()
}

/// The leaves that are there already.
fn canopy_round(trellis: &Trellis, path: &Path, before: &[Arc<Clump>]) -> Canopy {
    let mut canopy = Canopy::for_all(trellis, std::slice::from_ref(trellis.climber));
    let near = path.bounds.padded(Vec3::splat(4.0 * trellis.leaf()));
    for clump in before.iter().filter(|clump| clump.bounds.overlaps(near)) {
        for leaf in clump.pieces[0].sprigs.iter().flat_map(|sprig| sprig.leaves.iter().flatten()) {
            let (middle, length) = (middle_of(&leaf.at) * clump.scale, leaf.at.size * clump.scale);
            if near.distance_to(middle) == 0.0 {
                canopy.add(middle, leaf.at.normal, 0.35 * length);
            }
        }
    }
    canopy
}

fn middle_of(at: &Attachment) -> Vec3 {
    at.position + at.direction * (0.5 * at.size)
}

fn patches(trellis: &Trellis, path: &Path, is_vine: bool, seed: u32) -> Vec<Patch> {
    let (length, noise) =
        (path.length(), Swirl { cell: (0.7 * path.radius).max(1.5 * trellis.leaf()), seed });
    let mut patches = Vec::new();
    for (index, node) in path.graph.nodes.iter().enumerate() {
        let [off, along] = path.locate(node.foot());
        if off.is_finite() {
            // A vine runs out towards its tip.
            let taper = if is_vine {
                0.35 + 0.65 * smoothstep(0.0, 4.0 * path.radius, length - along + path.radius)
            } else {
                1.0
            };
            let depth = path.radius * taper * (1.0 + 0.55 * noise.slanted(node.position).x)
                + 0.5 * path.graph.spacing
                - off;
            let (distance, seed) = (along + 1.3 * off, join(seed, index as u32));
            let patch = Patch {
                point: node.foot(),
                normal: node.normal,
                depth: 1.5 * depth,
                node: index,
                is_on_host: true,
                flow: None,
                distance,
                vine: 0,
                seed,
            };
            patches.extend((depth > 0.0 && !node.is_hidden).then_some(patch));
        }
    }
    patches
}

/// Less what is under the brush, and what hung from that.
fn cleared(clump: &Arc<Clump>, path: &Path, trellis: &Trellis) -> Arc<Clump> {
    // A brush lies on the host, and leaves stand off it.
    let tallest = 0.1 * trellis.size + 3.0 * clump.scale * clump.anatomy.file.leaf_length();
    let near = path.bounds.padded(Vec3::splat(tallest));
    if !clump.bounds.overlaps(near) {
        return Arc::clone(clump);
    }
    let is_under = |point: Vec3| {
        let point = point * clump.scale;
        let foot = || trellis.host.surface.nearest(point, 0.5 * tallest).map(|contact| contact.point);
        near.distance_to(point) == 0.0
            && (path.locate(point)[0] < path.radius
                || foot().is_some_and(|foot| path.locate(foot)[0] < path.radius))
    };
    let mut pieces = clump.pieces.clone();
    for (index, sprig) in pieces.iter_mut().flat_map(|piece| piece.sprigs.iter_mut().enumerate()) {
        let Specimen { segments, leaves, florets, .. } = sprig;
        let cut = segments
            .iter()
            .map(|segment| segment.ends[0])
            .filter(|ring| index > 0 && is_under(ring.position));
        let cut = cut.map(|ring| ring.birth).fold(f32::INFINITY, f32::min);
        segments.retain(|segment| segment.ends[0].birth < cut && !is_under(segment.ring(0.5).position));
        leaves
            .iter_mut()
            .for_each(|all| all.retain(|leaf| leaf.at.birth < cut && !is_under(middle_of(&leaf.at))));
        florets
            .iter_mut()
            .for_each(|all| all.retain(|floret| floret.at.birth < cut && !is_under(floret.at.position)));
    }
    if pieces == clump.pieces { Arc::clone(clump) } else { clump.with(pieces) }
}
