//! Grows a climber that has drifts: its leaves and its wood side by side, and then the order in which they appear.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};

use super::canopy::Canopy;
use super::cover::Cover;
use super::harvest::Harvest;
use super::laying::Patch;
use super::route::Lead;
use super::spray::{self, Spray};
use super::tree::{Grower, Station};
use super::trellis::Trellis;
use super::{Life, Shoot, Strand, Vine, Wild, stations};
use crate::math::random::{Purpose, Stream, join};
use crate::plant::Lifespan;
use crate::scene::VineLifeSettings;
use crate::util::PointGrid;

/// How much more slowly leaves spread through a drift than wood grows.
const LAG: f32 = 1.3;

/// The most drifts on a host. Sprays are numbered after them.
const DRIFTS: usize = 5;

pub(super) struct Drifts {
    cover: Cover,
    patches: Vec<Patch>,
    stations: Vec<Station>,
    sprays: Vec<Spray>,
    seed: u32,
}

impl Drifts {
    pub fn plan(trellis: &Trellis, cover: Cover, quota: RangeInclusive<usize>, seed: u32) -> Self {
        let mut patches = Vec::new();
        for (index, node) in
            trellis.graph.nodes.iter().enumerate().filter(|&(node, _)| cover.depths[node] > 0.0)
        {
            let patch = Patch {
                point: node.foot(),
                normal: node.normal,
                depth: cover.depths[index],
                node: index,
                is_on_host: true,
                flow: None,
                distance: 0.0,
                vine: cover.drifts[index].into(),
                seed: join(seed, index as u32),
            };
            patches.push(patch);
            if node.position.y < trellis.graph.spacing {
                patches.extend(skirt(trellis, patch));
            }
        }
        let stations = stations::choose(trellis, &cover.depths, quota, seed);
        let sprays = if spray::suits(trellis) { spray::plan(trellis, seed) } else { Vec::new() };
        Self { cover, patches, stations, sprays, seed }
    }

    /// About how many it will have.
    pub fn organs(&self, trellis: &Trellis) -> f32 {
        let patches = self.patches.len() + self.sprays.iter().map(|spray| spray.patches.len()).sum::<usize>();
        let area = patches as f32 * (trellis.graph.spacing / trellis.scale).powi(2);
        let shoots = (self.stations.len() + 40 * self.sprays.len()) as f32;
        let length = shoots * 0.3 * trellis.longest_fall() / trellis.scale;
        25.0 * shoots + trellis.climber.organs(trellis.settings, area, length, shoots)
    }

    pub fn grow(mut self, mut trellis: Trellis, canopy: &mut Canopy, wild: &mut Wild) {
        // Wood keeps under its leaves where it can, so that no bare stick crosses clean surface.
        let bare = trellis.places.iter_mut().zip(&self.cover.depths).filter(|(_, depth)| **depth < 0.0);
        bare.for_each(|(place, _)| place.toll *= 2.5);
        // A trunk is worth seeing, so it favours the front.
        let nodes = &trellis.graph.nodes;
        trellis
            .places
            .iter_mut()
            .zip(nodes)
            .for_each(|(place, node)| place.toll *= 1.15 - 0.15 * node.normal.z);
        let (trellis, on_graph) = (&trellis, self.patches.len());
        for (number, spray) in self.sprays.iter().enumerate() {
            self.patches.extend(spray.patches.iter().map(|&patch| Patch { vine: DRIFTS + number, ..patch }));
        }
        let (mut trees, laid) =
            crate::util::parallel::join(|| self.wood(trellis), || trellis.lay(&self.patches, 0.0, canopy));

        let distances = spread(trellis, &trees, &self.cover.depths);
        self.patches[..on_graph].iter_mut().for_each(|patch| patch.distance += distances[patch.node]);
        trees.extend(self.sprays.iter().map(|spray| spray.wood(trellis)));
        let mut harvest = Harvest::new(trellis);
        harvest.add_laid(laid, &self.patches);
        for (vine, strands) in trees.iter().enumerate() {
            strands.iter().for_each(|strand| trellis.dress(strand, vine, None, canopy, &mut harvest));
        }
        let life = |vine: usize| match &trellis.settings.life {
            own if *own == VineLifeSettings::default() => Lifespan::Permanent,
            own => {
                let random = &mut Stream::new(self.seed, Purpose::Plant, vine as u32);
                Lifespan::Vine(Life::new(own, trellis.plot.looping(), vine, random))
            }
        };
        wild.clumps.extend(harvest.into_clumps(&life));
        wild.vines
            .extend(trees.into_iter().filter(|tree| !tree.is_empty()).map(|tree| Vine { trees: vec![tree] }));
    }

    /// A tree for each drift.
    fn wood(&self, trellis: &Trellis) -> Vec<Vec<Strand>> {
        let mut grower = Grower::new(trellis, self.seed);
        let holds = self
            .stations
            .iter()
            .filter(|station| station.shoot == Some(Shoot::Hanging) && trellis.keeps(station.node));
        grower.holds = holds.map(|station| trellis.graph.nodes[station.node].into()).collect();
        let tree = |drift: usize| {
            let own =
                self.stations.iter().filter(|station| usize::from(self.cover.drifts[station.node]) == drift);
            grower.grow(own.copied().collect(), join(self.seed, drift as u32))
        };
        (0..DRIFTS).map(tree).collect()
    }
}

/// Where a drift meets the ground, it spills out over it.
fn skirt(trellis: &Trellis, foot: Patch) -> Vec<Patch> {
    let (side, outward) = (trellis.graph.spacing, foot.normal.xz().normalize_or_zero().extend(0.0).xzy());
    let ragged = 0.6
        + super::swirl::Swirl { cell: 0.08 * trellis.size, seed: trellis.plot.scene.seed }.at(foot.point).z;
    let reach =
        (0.6 * foot.depth).min(0.06 * trellis.size) * ragged * trellis.climber.habit().runners.min(1.5);
    let patch = |step: u32| {
        let (distance, point) = (step as f32 * side, foot.point + outward * (step as f32 * side));
        let (point, seed) = (point.with_y(trellis.floor(point)), join(foot.seed, step));
        Patch { point, normal: Vec3::Y, depth: reach - distance, is_on_host: false, distance, seed, ..foot }
    };
    let is_free = |patch: &Patch| {
        trellis.is_ashore(patch.point)
            && !trellis.host.surface.separates(foot.point + foot.normal * side, patch.point + Vec3::Y * side)
    };
    (1..=(reach / side) as u32).map(patch).take_while(is_free).collect()
}

/// For each node, the distance at which leaves come to it: along the wood, and then over the graph.
fn spread(trellis: &Trellis, trees: &[Vec<Strand>], depths: &[f32]) -> Vec<f32> {
    let (graph, mut wood, mut leads) =
        (trellis.graph, PointGrid::new(1.5 * trellis.graph.spacing), BinaryHeap::new());
    let clinging = trees.iter().flatten().flat_map(|strand| &strand.knots[..=strand.hitch]);
    clinging.for_each(|knot| wood.insert(knot.position, knot.distance));
    let mut distances = vec![f32::INFINITY; graph.nodes.len()];
    // Leaves cross a little clean surface to reach an island, but not much.
    let is_near = |node: usize| depths[node] > -0.06 * trellis.size;
    for (node, distance) in distances.iter_mut().enumerate().filter(|&(node, _)| is_near(node)) {
        wood.any(graph.nodes[node].position, |_, along| {
            *distance = distance.min(*along);
            false
        });
        leads.extend(distance.is_finite().then(|| Lead::new(*distance, node)));
    }
    while let Some((distance, from)) = leads.pop().map(Lead::open) {
        if distance > distances[from] {
            continue;
        }
        for to in graph.neighbours(from).filter(|&to| is_near(to)) {
            let further = distance + LAG * graph.nodes[from].position.distance(graph.nodes[to].position);
            if further < distances[to] && trellis.places[to].climb.is_finite() {
                distances[to] = further;
                leads.push(Lead::new(further, to));
            }
        }
    }
    distances
}
