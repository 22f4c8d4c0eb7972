//! How well moss likes each place: tops, creases and the damp near the ground.

use glam::Vec3;
use ordered_float::OrderedFloat;

use crate::math::random::{Purpose, seed_for};
use crate::regions::Regions;
use crate::smoothstep;
use crate::util::PointGrid;
use crate::vines::graph::{Graph, Node};
use crate::vines::swirl::Swirl;

/// The lushness where there is none at all.
pub(super) const BARE: f32 = -0.6;

/// In the graph's spacings: how far a node's lushness spreads.
const REACH: f32 = 1.5;

/// The nodes in and beside the moss, each with its normal and its lushness.
pub(super) struct Field {
    grid: PointGrid<(Vec3, f32)>,
    reach: f32,
}

impl Field {
    pub fn new(graph: &Graph, weights: &[f32], regions: &Regions, coverage: f32, seed: u32) -> Self {
        let (nodes, size, seed) = (&graph.nodes, graph.size, seed_for(seed, Purpose::Moss, 0));
        let noises = [0.22, 0.08, 0.03].map(|cell| Swirl { cell: cell * size, seed });
        let habitat = |(node, crease): (&Node, f32)| {
            let damp = smoothstep(0.07 * size, 0.0, node.position.y);
            let suits = smoothstep(0.15, 0.8, node.normal.y)
                .max(crease * (0.36 + 0.64 * smoothstep(0.0, 0.4, node.normal.y)))
                .max(0.7 * damp)
                * smoothstep(-0.7, -0.2, node.normal.y);
            (suits * f32::from(!node.is_hidden && weights[node.attachment.mesh()] > 0.0), crease)
        };
        let habitats: Vec<_> = nodes.iter().zip(creases(graph)).map(habitat).collect();
        let score = |(node, &(suits, crease)): (&Node, &(f32, f32))| {
            let noise: f32 = noises
                .iter()
                .zip([0.6, 0.35, 0.18])
                .map(|(noise, by)| by * noise.slanted(node.position).x)
                .sum();
            0.6 * suits + 0.3 * crease + noise
        };
        let scores: Vec<_> = nodes.iter().zip(&habitats).map(score).collect();
        let suited = (0..nodes.len()).step_by(5).filter(|&node| habitats[node].0 > 0.5);
        let mut sample: Vec<_> = suited.map(|node| scores[node]).collect();
        sample.sort_by_cached_key(|score| OrderedFloat(-score));
        let least = sample
            .get((coverage * sample.len() as f32) as usize)
            .or(sample.last())
            .filter(|_| coverage > 0.0);
        let (best, least) = (
            sample.first().copied().unwrap_or(1.0),
            least.map_or(f32::MAX, |least| least - 0.3 * smoothstep(0.9, 1.0, coverage)),
        );

        let lushness = |node: usize| {
            let welcome =
                smoothstep(0.05, 0.6, habitats[node].0) * regions.welcome(nodes[node].foot(), graph.spacing);
            let own = ((scores[node] - least) / (best - least).max(0.5)).clamp(BARE, 1.0);
            BARE + (own - BARE) * welcome
        };
        let values: Vec<_> = (0..nodes.len()).map(lushness).collect();
        let mut field = Self { grid: PointGrid::new(REACH * graph.spacing), reach: REACH * graph.spacing };
        for (index, node) in nodes.iter().enumerate() {
            if graph.neighbours(index).chain([index]).any(|other| values[other] > BARE + 0.2) {
                field.grid.insert(node.foot(), (node.normal, values[index]));
            }
        }
        field
    }

    /// The lushness at a point on the side that `normal` faces, and the smooth normal there.
    pub fn at(&self, point: Vec3, normal: Vec3) -> (f32, Vec3) {
        // A little of nothing, so that it fades where there are no nodes.
        let (mut total, mut lushness, mut smooth) = (0.03, 0.03 * BARE, 0.01 * normal);
        self.grid.any(point, |other, &(own_normal, own)| {
            let weight = (1.0 - other.distance_squared(point) / (self.reach * self.reach)).powi(2);
            let weight = weight * smoothstep(-0.7, -0.2, own_normal.dot(normal));
            (total, lushness, smooth) =
                (total + weight, lushness + weight * own, smooth + weight * own_normal);
            false
        });
        (lushness / total, smooth.normalize_or(normal))
    }
}

/// From 0 to 1 at each node. In a crease, the normals of neighbours lean together.
fn creases(graph: &Graph) -> Vec<f32> {
    let nodes = &graph.nodes;
    let mean = |node: usize, value: &dyn Fn(usize) -> f32| {
        graph.neighbours(node).map(value).sum::<f32>() / graph.links[node].len().max(1) as f32
    };
    let lean = |from: &Node, to: &Node| {
        (from.normal - to.normal).dot((to.position - from.position).normalize_or_zero())
    };
    let sharp: Vec<_> =
        (0..nodes.len()).map(|node| mean(node, &|other| lean(&nodes[node], &nodes[other]))).collect();
    let blurred = |node: usize| sharp[node].max(mean(node, &|other| sharp[other].max(0.0)));
    (0..nodes.len()).map(|node| smoothstep(0.06, 0.24, blurred(node))).collect()
}
