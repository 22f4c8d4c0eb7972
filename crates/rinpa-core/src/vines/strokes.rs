//! What an artist's strokes do. Each only adds clumps or cuts into those that it touches, so the rest stay as they were.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::canopy::{Canopy, Patch};
use super::climber::Climber;
use super::cling::{CurvePoint, Relaxing};
use super::clump::{Clump, Harvest};
use super::graph::Graph;
use super::swirl::Swirl;
use super::trellis::Trellis;
use super::{Guide, Plot, Shoot, Strand};
use crate::host::surface::nearest_on_segment;
use crate::math::random::{Purpose, Stream, join, seed_for};
use crate::plant::{Attachment, Lifespan, Specimen};
use crate::scene::{Brush, Stroke};
use crate::util::PointGrid;
use crate::{Bounds, smoothstep};

/// A stroke as the host has it.
struct Path<'a> {
    graph: &'a Graph,
    /// No closer together than is needed.
    points: Vec<Vec3>,
    radius: f32,
    /// Round all that it reaches.
    bounds: Bounds,
}

impl<'a> Path<'a> {
    /// Points that are far from the host are left out, and `None` is for a stroke that has no others.
    fn new(plot: Plot<'a>, stroke: &Stroke) -> Option<Self> {
        let mut points: Vec<_> =
            stroke.points.iter().map(|&point| (DVec3::from(point) - plot.host.position).as_vec3()).collect();
        let distance =
            |graph: &&Graph| points.iter().map(|&point| graph.bounds.distance_to(point)).sum::<f32>();
        let graph = plot.scaffold.graphs.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        points.retain(|&point| graph.bounds.distance_to(point) < stroke.radius + 0.5 * graph.size);
        let (last, radius) = (*points.last()?, stroke.radius);
        points.dedup_by(|next, kept| {
            next.distance(*kept) < (0.3 * radius).clamp(graph.spacing, 3.0 * graph.spacing)
        });
        points.push(last);
        let bounds =
            points.iter().copied().collect::<Bounds>().padded(Vec3::splat(radius + 2.0 * graph.spacing));
        Some(Self { graph, points, radius, bounds })
    }

    fn length(&self) -> f32 {
        self.points.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }

    /// How far a point is from it, and how far along it that is. Points well out of reach are infinitely far.
    fn locate(&self, point: Vec3) -> [f32; 2] {
        let (mut best, mut along) = ([f32::INFINITY, 0.0], 0.0);
        for &ends in self.points.array_windows().take_while(|_| self.bounds.distance_to(point) == 0.0) {
            let nearest = nearest_on_segment(point, ends);
            if nearest.distance(point) < best[0] {
                best = [nearest.distance(point), along + ends[0].distance(nearest)];
            }
            along += ends[0].distance(ends[1]);
        }
        best
    }
}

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

impl Trellis<'_> {
    /// The distance between a stroke's shoots.
    fn shoot_gap(&self) -> f32 {
        (self.leaf() * if self.climber.habit().drifts > 0.0 { 2.2 } else { 1.5 }).max(0.03 * self.size)
    }

    /// A shoot that sets off from a hold, after a step in some direction.
    fn side_shoot(&self, from: CurvePoint, way: Vec3, random: &mut Stream) -> (Vec<CurvePoint>, Shoot) {
        let mut curve = vec![from, self.slide(&from, from.position + way * self.step())];
        let (luck, habit) = (random.unit(), self.climber.habit());
        let free = match () {
            () if from.normal.y < 0.2 && luck < self.hang() * (0.4 - from.normal.y) => Some(Shoot::Hanging),
            () if luck > 1.0 - 0.35 * habit.canes => Some(Shoot::Cane),
            () => None,
        };
        let shoot =
            free.and_then(|shoot| self.set_free(&mut curve, shoot, &[], random)).unwrap_or_else(|| {
                let wobble = Swirl { cell: 0.07 * self.size, seed: random.bits() };
                self.wrap_evenly(&mut curve, Guide::Planar { along: None }, wobble, random)
            });
        (curve, shoot)
    }
}

/// One strand along the path, with shoots on either side.
fn vine(trellis: &Trellis, path: &Path, random: &mut Stream) -> Vec<Strand> {
    let (graph, reach) = (path.graph, 2.5 * path.graph.spacing);
    let mut near = PointGrid::new(reach);
    let shown = graph.nodes.iter().filter(|node| path.bounds.distance_to(node.position) < reach);
    shown.for_each(|node| near.insert(node.position, node));
    let mut curve: Vec<CurvePoint> = Vec::new();
    for &point in &path.points {
        // A point on the surface does not say which side of it is out. The nodes beside it do.
        let (mut best, before) = ((f32::MAX, None), curve.last().map_or(Vec3::ZERO, |last| last.normal));
        near.any(point, |position, &node| {
            let cost = position.distance(point)
                + reach * (f32::from(node.is_hidden) - 0.2 * node.normal.dot(before));
            best = if cost < best.0 { (cost, Some(*node)) } else { best };
            false
        });
        let in_air = || {
            graph.nodes.first().map(|&node| CurvePoint {
                position: point,
                normal: Vec3::Y,
                gap: reach,
                ..node.into()
            })
        };
        let beside = best.1.map(|node| trellis.slide(&node.into(), point + node.normal * graph.spacing));
        curve.extend(beside.or_else(in_air));
    }
    if curve.len() < 2 {
        return Vec::new();
    }
    let shape = Relaxing { standoff: trellis.standoff(), pull: 0.8, sweeps: 2, firmness: 1.0 };
    let wobble = Swirl { cell: 0.05 * trellis.size, seed: random.bits() };
    curve[0] = trellis.slide(&curve[0], curve[0].settled(shape.standoff, 1.0));
    curve = trellis.divide(&curve, 1, 1.25 * trellis.step());
    if curve.len() < 2 {
        curve.push(
            trellis.slide(
                &curve[0],
                curve[0].position + curve[0].normal.any_orthonormal_vector() * trellis.step(),
            ),
        );
    }
    let astray = (0.7 * graph.spacing * trellis.settings.wobble).min(0.3 * path.radius);
    trellis.relax(&mut curve, 1, shape, |_, hold| wobble.at(hold.position) * astray);
    trellis.relax(&mut curve, 1, shape, |_, _| Vec3::ZERO);

    let spine = (curve.len() - 1, Shoot::Wrap(Guide::Planar { along: None }));
    let mut strands = vec![Strand::new(&[], None, &curve, spine, random.bits())];
    let (mut next, mut hand) = (0.0, 1.0);
    for index in 1..curve.len() {
        let (distance, hold, is_last) = (strands[0].knots[index].distance, curve[index], index == spine.0);
        if distance > next || is_last {
            (next, hand) = (distance + trellis.shoot_gap() * random.between(0.6, 1.4), -hand);
            let ahead = (hold.position - curve[index - 1].position).normalize_or(Vec3::Y);
            let way = if is_last { ahead } else { 0.8 * ahead + 0.6 * hand * hold.normal.cross(ahead) };
            let (branch, shoot) = trellis.side_shoot(hold, way, random);
            strands.push(Strand::new(&strands, Some((0, index)), &branch, (1, shoot), random.bits()));
        }
    }
    strands
}

/// Shoots that start under the brush.
fn tufts(trellis: &Trellis, patches: &[Patch], random: &mut Stream) -> Vec<Strand> {
    let (mut taken, mut strands) = (PointGrid::new(trellis.shoot_gap()), Vec::new());
    for patch in patches.iter().filter(|patch| patch.seed.is_multiple_of(4) && taken.claim(patch.point)) {
        let node = CurvePoint::from(trellis.graph.nodes[patch.node]);
        let (hold, (across, along), way) = (
            trellis.slide(&node, node.settled(trellis.standoff(), 1.0)),
            node.normal.any_orthonormal_pair(),
            random.direction(),
        );
        let (curve, shoot) = trellis.side_shoot(hold, across * way.x + along * way.y, random);
        strands.push(Strand::new(&[], None, &curve, (1, shoot), random.bits()));
    }
    strands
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
