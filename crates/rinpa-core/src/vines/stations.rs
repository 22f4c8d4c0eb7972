//! Where tendrils start. They gather in knots and thin out with height, until coverage is full.

use glam::{UVec3, Vec3};

use super::swirl::Swirl;
use super::trellis::Trellis;
use crate::math::random::Stream;
use crate::{Bounds, smoothstep};

pub(super) struct Stations {
    /// Nodes in an order that keeps neighbours together, each with the sum of the weights up to it.
    sums: Vec<(usize, f32)>,
    /// From 0 to 1 at each node: how near it is to the heart of a knot.
    pub lushness: Vec<f32>,
}

impl Stations {
    pub fn new(trellis: &Trellis, seed: u32) -> Self {
        let (nodes, places) = (&trellis.graph.nodes, &trellis.places);
        let knots = Swirl { cell: 0.19 * trellis.size, seed };
        let evenness = smoothstep(0.55, 1.0, trellis.settings.coverage);
        let lush = |position: Vec3| {
            // The top line of a text is as much to be overgrown as the bottom one.
            let height = position.y
                / trellis.host.sign_span.map_or(trellis.size, |_| trellis.size.max(trellis.bounds.max.y));
            knots.at(position).x - 0.2 * height * height
        };
        let mut lushness: Vec<_> = nodes.iter().map(|node| lush(node.position)).collect();
        // Measured against its own mean, so that no seed leaves a host without knots, or all knot.
        let mean = lushness.iter().sum::<f32>() / nodes.len() as f32;
        // A full knot would bury a letter.
        let fullest =
            if trellis.host.sign_span.is_some_and(|span| span < 2.0 * trellis.host.size) { 0.6 } else { 1.0 };
        lushness.iter_mut().for_each(|lush| *lush = fullest * smoothstep(-0.2, 0.4, *lush - mean));

        let mut order: Vec<_> = (0..nodes.len())
            .filter(|&node| places[node].weight > 0.0 && places[node].climb.is_finite())
            .collect();
        let cell = |node: usize| {
            ((nodes[node].position - trellis.bounds.min) / trellis.graph.spacing + 3.0).as_uvec3()
        };
        crate::sort_by_number(&mut order, |&node| z_order(cell(node)));
        let sums = order.into_iter().scan(0.0, |sum, node| {
            // Few look underneath.
            let shown = 0.15 + 0.85 * smoothstep(-0.8, 0.0, nodes[node].normal.y);
            let gathered = shown * (0.17 + 0.83 * lushness[node] * lushness[node]);
            *sum += places[node].weight * (gathered + (1.0 - gathered) * evenness);
            Some((node, *sum))
        });
        Self { sums: sums.collect(), lushness }
    }

    /// Its share of the tendrils. A larger area gets more, but in proportion only when overgrown.
    pub fn share(&self, trellis: &Trellis) -> f32 {
        const FIGURE: f32 = 0.6;
        let (coverage, cell) = (trellis.settings.coverage, trellis.graph.spacing / trellis.size);
        let weighted =
            self.sums.iter().map(|&(node, _)| trellis.places[node].weight).sum::<f32>() * cell * cell;
        let figures = (self.sums.len() as f32 * cell * cell / FIGURE).max(1.0);
        weighted * libm::powf(figures, 0.75 * coverage * coverage - 0.95)
    }

    /// One node from each equal share of the weight, which spreads them more evenly than chance would.
    pub fn pick(&self, count: usize, random: &mut Stream) -> Vec<usize> {
        let Some(&(last, total)) = self.sums.last() else { return Vec::new() };
        let pick = |share: usize| {
            let wanted = (share as f32 + random.unit()) / count as f32 * total;
            self.sums.get(self.sums.partition_point(|&(_, sum)| sum < wanted)).map_or(last, |&(node, _)| node)
        };
        (0..count).map(pick).collect()
    }
}

/// Tendrils for a share of 1, which is about the area of a square as wide as the host.
pub(super) fn density(coverage: f32) -> f32 {
    900.0 * coverage * coverage
}

/// Deals stations into so many neighbourly groups, by halving them along their longest side.
pub(super) fn gather(trellis: &Trellis, mut stations: Vec<usize>, groups: usize) -> Vec<Vec<usize>> {
    if groups <= 1 {
        return vec![stations];
    }
    let position = |node: &usize| trellis.graph.nodes[*node].position;
    let axis = stations.iter().map(position).collect::<Bounds>().extent().max_position();
    crate::sort_by_number(&mut stations, |station| position(station)[axis]);
    let upper = stations.split_off(stations.len() * (groups / 2) / groups);
    [gather(trellis, stations, groups / 2), gather(trellis, upper, groups - groups / 2)].concat()
}

fn z_order(cell: UVec3) -> u32 {
    (0..8u32).map(|bit| ((cell >> bit) & 1u32).dot(UVec3::new(1, 2, 4)) << (3 * bit)).sum()
}
