//! One life of a vine: routes merged into a tree, each strand ending in a shoot.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use ordered_float::OrderedFloat;

use super::cling::{CurvePoint, Relaxing};
use super::route::{Current, Route, Router};
use super::swirl::Swirl;
use super::trellis::Trellis;
use super::{Shoot, Strand};
use crate::math::random::{Purpose, Stream, join};

/// Points that a branch shares with its parent, so that it starts inside it and peels away.
const SHARED: usize = 2;

/// A node to grow a route to, and what is to grow from there.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub node: usize,
    /// With `None`, or if this finds no room, it wraps.
    pub shoot: Option<Shoot>,
}

pub(super) struct Grower<'a> {
    trellis: &'a Trellis<'a>,
    router: Router<'a>,
    wobble: Swirl,
    /// The places that a swag may end at.
    pub holds: Vec<CurvePoint>,
}

impl<'a> Grower<'a> {
    pub fn new(trellis: &'a Trellis, seed: u32) -> Self {
        let wobble = Swirl { cell: 0.07 * trellis.size, seed };
        Self { trellis, router: Router::new(trellis), wobble, holds: Vec::new() }
    }

    /// One tree. Each strand draws from its own station's stream, so that taking one away leaves the rest alike.
    pub fn grow(&mut self, mut stations: Vec<Station>, seed: u32) -> Vec<Strand> {
        let (trellis, random) = (self.trellis, &mut Stream::new(seed, Purpose::Vine, u32::MAX));
        let hand = random.signed(1.0).signum() * trellis.climber.habit().twine;
        let swirl = Swirl { cell: 0.15 * trellis.size, seed: random.bits() };
        let (current, planned) = (Current { twine: hand * random.between(0.25, 0.9), swirl }, stations.len());
        stations.retain(|station| trellis.keeps(station.node));
        // The farthest first, so that its route is the trunk.
        stations.sort_by_cached_key(|station| OrderedFloat(-trellis.places[station.node].climb));
        self.router.begin_vine();

        let (mut strands, mut curves) = (Vec::<Strand>::new(), Vec::<Vec<CurvePoint>>::new());
        let mut before = (usize::MAX, 0);
        for Station { node, shoot } in stations {
            before = (node, if before.0 == node { before.1 + 1 } else { 0 });
            let random = &mut Stream::new(seed, Purpose::Vine, join(node as u32, before.1));
            let route = self.router.route(node, strands.len(), current);
            let (parent, mut curve) = self.begin(&route, &strands, &curves, random);
            curve = self.smooth(curve, if parent.is_some() { SHARED } else { 1 }, random);
            let hitch = curve.len() - 1;
            let free = shoot.and_then(|shoot| trellis.set_free(&mut curve, shoot, &self.holds, random));
            let shoot = free.unwrap_or_else(|| {
                let guide = trellis.guides.at(trellis.graph, node);
                trellis.wrap_evenly(&mut curve, guide, self.wobble, random)
            });
            strands.push(Strand::new(&strands, parent, &curve, (hitch, shoot), random.bits()));
            curves.push(curve);
        }
        trellis.thicken(&mut strands, 0.4 * planned as f32);
        strands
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
            return (None, self.lead_in(first, root, random).into_iter().chain(nodes).collect());
        };
        // Smoothing has moved the parent off its nodes.
        let wood = &curves[parent][..=strands[parent].hitch];
        let in_sight = |hold: &CurvePoint| {
            hold.gap + first.gap > hold.position.distance(first.position)
                || !trellis.host.surface.separates(hold.position, first.position)
        };
        let mut by_distance: Vec<_> = (0..wood.len()).collect();
        by_distance
            .sort_by_cached_key(|&knot| OrderedFloat(wood[knot].position.distance_squared(first.position)));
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
    fn lead_in(&self, foot: CurvePoint, root: Option<Vec3>, random: &mut Stream) -> Vec<CurvePoint> {
        let trellis = self.trellis;
        // A stout trunk rises straight from the ground.
        let outward = (foot.normal.xz() + random.in_disc() * 0.7)
            * (random.between(0.015, 0.04) * trellis.size * (0.006 / trellis.climber.habit().trunk).min(1.0));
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
