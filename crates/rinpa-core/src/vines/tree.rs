//! One life of a vine: routes merged into a tree, each strand ending in a wrap.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::cling::{CurvePoint, Relaxing};
use super::route::{Current, Route, Router};
use super::swirl::Swirl;
use super::trellis::Trellis;
use super::{Knot, Strand};
use crate::math::random::Stream;

/// Points that a branch shares with its parent, so that it starts inside it and peels away.
const SHARED: usize = 2;

pub(super) struct Grower<'a> {
    pub trellis: &'a Trellis<'a>,
    pub router: Router<'a>,
    pub wobble: Swirl,
}

impl Grower<'_> {
    /// Returns the strands, and the hold of each of their knots.
    pub fn grow(
        &mut self,
        mut stations: Vec<usize>,
        random: &mut Stream,
    ) -> (Vec<Strand>, Vec<Vec<CurvePoint>>) {
        let trellis = self.trellis;
        let hand = if random.unit() < 0.5 { -1.0 } else { 1.0 };
        let swirl = Swirl { cell: 0.15 * trellis.size, seed: random.bits() };
        let current = Current { twine: hand * random.between(0.25, 0.9), swirl };
        // The farthest first, so that its route is the trunk.
        crate::sort_by_number(&mut stations, |&station| -trellis.places[station].climb);
        self.router.begin_vine();

        let (mut strands, mut curves) = (Vec::<Strand>::new(), Vec::<Vec<CurvePoint>>::new());
        for station in stations {
            let route = self.router.route(station, strands.len(), current);
            let (parent, mut curve) = self.begin(&route, &strands, &curves, random);
            curve = self.smooth(curve, if parent.is_some() { SHARED } else { 1 }, random);
            let (hitch, guide) = (curve.len() - 1, trellis.guides.at(&trellis.graph, station));
            let uncurled = trellis.wrap(&mut curve, guide, self.wobble, random);
            let even = Relaxing { standoff: trellis.standoff(), pull: 0.4, sweeps: 2, firmness: 1.0 };
            trellis.relax(&mut curve[hitch - 1..uncurled], 1 + usize::from(hitch < SHARED), even, |_, _| {
                Vec3::ZERO
            });

            let mut distance = parent.map_or(0.0, |(strand, knot)| strands[strand].knots[knot].distance);
            let knots = curve.iter().enumerate().map(|(index, hold)| {
                distance += hold.position.distance(curve[index.saturating_sub(1)].position);
                Knot { position: hold.position, radius: 0.0, distance, attachment: hold.attachment }
            });
            strands.push(Strand { parent, knots: knots.collect(), hitch, guide, station });
            curves.push(curve);
        }
        thicken(&mut strands, trellis.girth(), trellis.size);
        (strands, curves)
    }

    /// The route's nodes, led in from its parent or from the ground.
    fn begin(
        &self,
        route: &Route,
        strands: &[Strand],
        curves: &[Vec<CurvePoint>],
        random: &mut Stream,
    ) -> (Option<(usize, usize)>, Vec<CurvePoint>) {
        let trellis = self.trellis;
        let mut nodes = route.nodes.iter().map(|&node| CurvePoint::from(trellis.graph.nodes[node]));
        let first = CurvePoint::from(trellis.graph.nodes[route.nodes[0]]);
        let Some(parent) = route.parent else {
            let root = trellis.places[route.nodes[0]].root;
            return (None, self.runner(first, root, random).into_iter().chain(nodes).collect());
        };
        // Smoothing has moved the parent off its nodes.
        let wood = &curves[parent][..=strands[parent].hitch];
        let in_sight = |hold: &CurvePoint| {
            hold.gap + first.gap > hold.position.distance(first.position)
                || !trellis.host.surface.separates(hold.position, first.position)
        };
        let mut by_distance: Vec<_> = (0..wood.len()).collect();
        crate::sort_by_number(&mut by_distance, |&knot| wood[knot].position.distance_squared(first.position));
        let nearest = by_distance
            .iter()
            .copied()
            .take(12)
            .find(|&knot| in_sight(&wood[knot]))
            .unwrap_or(by_distance[0]);
        let fork = nearest.saturating_sub(SHARED + 1);
        let mut curve = wood[fork..=nearest.max(fork + 1)].to_vec();
        let last = curve[curve.len() - 1];
        // It need not go back to a node if it can see one farther on.
        let skipped = nodes
            .clone()
            .take(3)
            .take_while(|node| !trellis.host.surface.separates(last.position, node.position))
            .count();
        curve.extend(nodes.by_ref().skip(skipped.saturating_sub(1)));
        (Some((parent, fork)), curve)
    }

    /// From where it comes out of the ground to just short of the foot.
    fn runner(&self, foot: CurvePoint, root: Option<Vec3>, random: &mut Stream) -> Vec<CurvePoint> {
        let trellis = self.trellis;
        let outward =
            (foot.normal.xz() + random.in_disc() * 0.7) * (random.between(0.015, 0.04) * trellis.size);
        let end = root.unwrap_or(foot.position + Vec3::new(outward.x, 0.0, outward.y));
        let end = end.with_y(trellis.floor(end));
        let steps = (end.distance(foot.position) / trellis.graph.spacing).ceil().clamp(1.0, 200.0);
        let mut runner = vec![foot];
        for step in 1..=steps as u32 {
            let mut next = foot.position.lerp(end, step as f32 / steps);
            next.y = if foot.position.y < trellis.graph.spacing {
                trellis.floor(next) + trellis.standoff()
            } else {
                next.y
            };
            runner.push(trellis.slide(&runner[runner.len() - 1], next));
        }
        let last = runner[runner.len() - 1];
        runner.push(CurvePoint { position: last.position.with_y(trellis.floor(last.position)), ..last });
        runner.drain(1..).rev().collect()
    }

    /// Rounds and bends it while it is coarse and well clear, then lets it down onto the surface.
    fn smooth(&self, curve: Vec<CurvePoint>, pinned: usize, random: &mut Stream) -> Vec<CurvePoint> {
        let trellis = self.trellis;
        let (spacing, standoff) = (trellis.graph.spacing, trellis.standoff());
        let mut curve = trellis.divide(&curve, pinned, 1.8 * spacing);
        let clear = Relaxing { standoff: standoff.max(0.8 * spacing), pull: 0.7, sweeps: 3, firmness: 0.6 };
        trellis.relax(&mut curve, pinned, clear, |_, _| Vec3::ZERO);

        let (start, wavelength) = (random.unit(), random.between(8.0, 13.0));
        let points: Vec<_> = curve.iter().map(|hold| hold.position).collect();
        trellis.relax(&mut curve, pinned, clear, |index, hold| {
            let along = points[(index + 1).min(points.len() - 1)] - points[index - 1];
            let side = hold.normal.cross(along).normalize_or_zero();
            let stray = self.wobble.at(hold.position).dot(side)
                + 0.6 * libm::sinf(TAU * (start + index as f32 / wavelength));
            side * stray
                * spacing
                * trellis.settings.wobble
                * crate::smoothstep(0.0, 4.0, (index + 1 - pinned) as f32)
        });
        trellis.relax(
            &mut curve,
            pinned,
            Relaxing { standoff, pull: 0.8, sweeps: 1, firmness: 1.0 },
            |_, _| Vec3::ZERO,
        );
        curve = trellis.divide(&curve, pinned, 1.25 * trellis.step());
        trellis.relax(
            &mut curve,
            pinned,
            Relaxing { standoff, pull: 0.6, sweeps: 3, firmness: 1.0 },
            |_, _| Vec3::ZERO,
        );
        curve
    }
}

/// Wood thickens with the number of wraps that it feeds, and each wrap runs out to a point.
fn thicken(strands: &mut [Strand], girth: f32, size: f32) {
    let mut joining: Vec<Vec<f32>> = strands.iter().map(|strand| vec![0.0; strand.knots.len()]).collect();
    for (index, strand) in strands.iter_mut().enumerate().rev() {
        let end = strand.knots[strand.knots.len() - 1].distance;
        let (mut load, mut eased) = (1.0, 1.0);
        for (knot, joins) in strand.knots.iter_mut().zip(&joining[index]).rev() {
            load += joins;
            eased += 0.35 * ((1.0 + 0.42 * libm::log2f(load)).min(3.5) - eased);
            let tip = ((end - knot.distance) / (0.1 * size)).min(1.0);
            knot.radius = girth * eased * (0.42 + 0.58 * tip);
        }
        if let Some((parent, knot)) = strand.parent {
            // Counted a little beyond the fork, so that the parent is still the thicker there.
            let beyond = (knot + 2 * SHARED).min(joining[parent].len() - 1);
            joining[parent][beyond] += load;
        }
    }
    // A long branch may leave its parent where that has begun to run out.
    for index in 0..strands.len() {
        let most =
            strands[index].parent.map_or(f32::MAX, |(parent, knot)| strands[parent].knots[knot].radius);
        strands[index].knots.iter_mut().for_each(|knot| knot.radius = knot.radius.min(most));
    }
}
