//! Climbers with no drifts, whose wood wanders over the whole host. Shoots gather in knots and thin out with height, until
//! coverage is full. Each vine has a few trees grown in advance, and lives through them in turn.

use glam::{UVec3, Vec3};
use ordered_float::OrderedFloat;

use super::canopy::Canopy;
use super::clump::Clump;
use super::harvest::Harvest;
use super::swirl::Swirl;
use super::tree::{Grower, Station};
use super::trellis::Trellis;
use super::{Life, Vine, Wild};
use crate::math::random::{Purpose, Stream};
use crate::plant::Lifespan;
use crate::{Bounds, smoothstep};

const TREES: usize = 3;
const TENDRILS_ON_A_VINE: usize = 18;
const MOST_VINES: usize = 10;

/// A trellis's share of the tendrils. A larger area gets more, but in proportion only when overgrown.
pub(super) fn share(trellis: &Trellis) -> f32 {
    const FIGURE: f32 = 0.6;
    let (coverage, cell) = (trellis.settings.coverage, trellis.graph.spacing / trellis.size);
    let weights = || trellis.places.iter().map(|place| place.weight).filter(|&weight| weight > 0.0);
    let figures = (weights().count() as f32 * cell * cell / FIGURE).max(1.0);
    weights().sum::<f32>() * cell * cell * libm::powf(figures, 0.75 * coverage * coverage - 0.95)
}

/// Tendrils for a share of 1, which is about the area of a square as wide as the host.
pub(super) fn density(coverage: f32) -> f32 {
    900.0 * coverage * coverage
}

pub(super) fn organs(trellis: &Trellis, count: usize) -> f32 {
    let (strands, length) = ((TREES * count) as f32, 0.25 * trellis.size);
    strands * length / trellis.step()
        + trellis.climber.organs(trellis.settings, 0.0, strands * length / trellis.node_scale(), strands)
}

pub(super) fn grow(trellis: &Trellis, count: usize, seed: u32, canopy: &Canopy, wild: &mut Wild) {
    let (knots, vines) = (Knots::new(trellis, seed), count.div_ceil(TENDRILS_ON_A_VINE).min(MOST_VINES));
    let grow_trees = |number: u32| {
        let (random, mut canopy) = (&mut Stream::new(seed, Purpose::Vine, number), canopy.clone());
        let mut grower = Grower::new(trellis, random.bits());
        let tree = |group: Vec<usize>| {
            let stations = group.into_iter().map(|node| Station { node, shoot: knots.shoot(trellis, node) });
            let (strands, mut harvest) =
                (grower.grow(stations.collect(), random.bits()), Harvest::whole(trellis));
            for strand in &strands {
                let lushness = knots.lushness(strand.knots[strand.hitch].position);
                trellis.dress(strand, 0, Some(lushness), &mut canopy, &mut harvest);
            }
            (strands, harvest.into_piece())
        };
        let stations = knots.pick(count, &mut Stream::new(seed, Purpose::Heart, number));
        gather(trellis, stations, vines).into_iter().map(tree).collect::<Vec<_>>().into_iter()
    };
    let mut lives =
        crate::util::parallel::map(std::array::from_fn::<_, TREES, _>(|number| number as u32), grow_trees);
    let random = &mut Stream::new(seed, Purpose::Plant, 0);
    for number in 0..vines {
        let life = Life::new(&trellis.settings.life, trellis.plot.looping(), number, random);
        let (trees, pieces) = lives.iter_mut().filter_map(Iterator::next).unzip();
        wild.vines.push(Vine { trees });
        wild.clumps.push(Clump::new(trellis, Lifespan::Vine(life), pieces));
    }
}

struct Knots {
    noise: Swirl,
    /// The height at which they thin, the mean of their noise, and the most that lushness may be.
    top: f32,
    mean: f32,
    fullest: f32,
    /// Nodes in an order that keeps neighbours together, each with the sum of the weights up to it.
    sums: Vec<(usize, f32)>,
}

impl Knots {
    fn new(trellis: &Trellis, seed: u32) -> Self {
        let (nodes, places, bounds, span) =
            (&trellis.graph.nodes, &trellis.places, trellis.graph.bounds, trellis.host.sign_span);
        let mut knots = Self {
            noise: Swirl { cell: 0.19 * trellis.size, seed },
            // The top line of a text is as much to be overgrown as the bottom one.
            top: span.map_or(trellis.size, |_| trellis.size.max(bounds.max.y)),
            mean: 0.0,
            // A full knot would bury a letter.
            fullest: if span.is_some_and(|span| span < 2.0 * trellis.host.size) { 0.6 } else { 1.0 },
            sums: Vec::new(),
        };
        // Measured against its own mean, so that no seed leaves a host without knots, or all knot.
        let sample = nodes.iter().step_by(16);
        knots.mean =
            sample.clone().map(|node| knots.height(node.position)).sum::<f32>() / sample.count() as f32;

        // A count is met wherever there is room.
        let has_room = |node: usize| trellis.settings.count.is_none() || trellis.keeps(node);
        let mut order: Vec<_> =
            (0..nodes.len()).filter(|&node| places[node].weight > 0.0 && has_room(node)).collect();
        let cell =
            |node: usize| ((nodes[node].position - bounds.min) / trellis.graph.spacing + 3.0).as_uvec3();
        order.sort_by_cached_key(|&node| z_order(cell(node)));
        let evenness = smoothstep(0.55, 1.0, trellis.settings.coverage);
        let sums = order.into_iter().scan(0.0, |sum, node| {
            // Few look underneath.
            let shown = 0.15 + 0.85 * smoothstep(-0.8, 0.0, nodes[node].normal.y);
            let gathered = shown * (0.17 + 0.83 * knots.lushness(nodes[node].position).powi(2));
            *sum += places[node].weight * (gathered + (1.0 - gathered) * evenness);
            Some((node, *sum))
        });
        Self { sums: sums.collect(), ..knots }
    }

    fn height(&self, point: Vec3) -> f32 {
        self.noise.at(point).x - 0.2 * (point.y / self.top).powi(2)
    }

    /// From 0 to 1: how near a point is to the heart of a knot.
    fn lushness(&self, point: Vec3) -> f32 {
        self.fullest * smoothstep(-0.2, 0.4, self.height(point) - self.mean)
    }

    fn shoot(&self, trellis: &Trellis, node: usize) -> Option<super::Shoot> {
        let luck = Stream::new(self.noise.seed, Purpose::Organ, node as u32).unit();
        (trellis.graph.nodes[node].normal.y < 0.05 && luck < 0.7 * trellis.hang())
            .then_some(super::Shoot::Hanging)
    }

    /// One node from each equal share of the weight, which spreads them more evenly than chance would.
    fn pick(&self, count: usize, random: &mut Stream) -> Vec<usize> {
        let Some(&(last, total)) = self.sums.last() else { return Vec::new() };
        let pick = |share: usize| {
            let wanted = (share as f32 + random.unit()) / count as f32 * total;
            self.sums.get(self.sums.partition_point(|&(_, sum)| sum < wanted)).map_or(last, |&(node, _)| node)
        };
        (0..count).map(pick).collect()
    }
}

/// Deals stations into so many neighbourly groups, by halving them along their longest side.
fn gather(trellis: &Trellis, mut stations: Vec<usize>, groups: usize) -> Vec<Vec<usize>> {
    if groups <= 1 {
        return vec![stations];
    }
    let position = |node: &usize| trellis.graph.nodes[*node].position;
    let axis = stations.iter().map(position).collect::<Bounds>().extent().max_position();
    stations.sort_by_cached_key(|station| OrderedFloat(position(station)[axis]));
    let upper = stations.split_off(stations.len() * (groups / 2) / groups);
    [gather(trellis, stations, groups / 2), gather(trellis, upper, groups - groups / 2)].concat()
}

fn z_order(cell: UVec3) -> u32 {
    (0..8u32).map(|bit| ((cell >> bit) & 1u32).dot(UVec3::new(1, 2, 4)) << (3 * bit)).sum()
}
