//! The wood that a stroke grows. It needs no route, and starts where the brush was put down.

use glam::Vec3;

use super::cling::{CurvePoint, Relaxing};
use super::laying::Patch;
use super::stroke_path::Path;
use super::swirl::Swirl;
use super::trellis::Trellis;
use super::{Guide, Shoot, Strand};
use crate::math::random::Stream;
use crate::util::PointGrid;

impl Trellis<'_> {
    /// The distance between a stroke's shoots.
    pub fn shoot_gap(&self) -> f32 {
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
pub(super) fn vine(trellis: &Trellis, path: &Path, random: &mut Stream) -> Vec<Strand> {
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
pub(super) fn tufts(trellis: &Trellis, patches: &[Patch], random: &mut Stream) -> Vec<Strand> {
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
