//! Where the shoots of a drift start: at its edges, under its overhangs, on its tops and at its feet.

use std::ops::RangeInclusive;

use glam::Vec3;
use ordered_float::OrderedFloat;

use super::Shoot;
use super::graph::Node;
use super::tree::Station;
use super::trellis::Trellis;
use crate::math::random::{hash, join, unit_pair};
use crate::util::PointGrid;

/// `depths` are the cover's. Their number is brought within `quota`.
pub(super) fn choose(
    trellis: &Trellis,
    depths: &[f32],
    quota: RangeInclusive<usize>,
    seed: u32,
) -> Vec<Station> {
    let (nodes, habit, leaf, size) =
        (&trellis.graph.nodes, trellis.climber.habit(), trellis.leaf(), trellis.size);
    let luck = |node: usize| unit_pair(join(seed, node as u32));
    let covered: Vec<_> = (0..nodes.len()).filter(|&node| depths[node] > 0.0).collect();
    // A sample serves as well as all, and does not favour the order in which nodes are numbered.
    let mut sample: Vec<_> =
        covered.iter().copied().filter(|&node| hash(node as u32).is_multiple_of(3)).collect();
    sample.sort_by_cached_key(|&node| OrderedFloat(luck(node).x));
    let mut stations = Vec::new();
    let mut scatter =
        |grid: &mut PointGrid<()>, shoot: Option<Shoot>, suits: &dyn Fn(usize, &Node) -> bool| {
            // What hangs is spaced as seen from above, so a thin eave has as many as a round belly.
            let squash = if shoot == Some(Shoot::Hanging) { Vec3::new(1.0, 0.2, 1.0) } else { Vec3::ONE };
            for &node in &sample {
                if suits(node, &nodes[node]) && grid.claim(nodes[node].position * squash) {
                    let is_swag = shoot == Some(Shoot::Hanging) && luck(node).y < 0.12;
                    stations.push(Station { node, shoot: if is_swag { Some(Shoot::Swag) } else { shoot } });
                }
            }
        };
    let apart = |leaves: f32, least: f32, thickness: f32| {
        PointGrid::new((leaves * leaf).max(least * size) / thickness)
    };

    scatter(&mut PointGrid::new(0.15 * size), None, &|_, _| true);
    if habit.shoots > 0.0 {
        scatter(&mut apart(1.7, 0.035, habit.shoots), None, &|node, _| {
            depths[node] < 1.5 * trellis.graph.spacing
        });
    }
    if trellis.hang() > 0.0 {
        let (grid, middle) = (&mut apart(0.4, 0.007, trellis.hang()), 0.55 * trellis.graph.bounds.max.y);
        let is_high = |node: &Node| node.position.y > 3.5 * leaf;
        scatter(grid, Some(Shoot::Hanging), &|_, node| {
            (-0.9..-0.2).contains(&node.normal.y) && is_high(node)
        });
        // From a drift's lower edge, they show against clean surface.
        let is_hem = |index: usize| {
            let is_below =
                |other: usize| depths[other] < 0.0 && nodes[other].position.y < nodes[index].position.y;
            trellis.graph.neighbours(index).filter(|&other| is_below(other)).count() > 1
        };
        scatter(grid, Some(Shoot::Hanging), &|index, node| {
            node.normal.y.abs() < 0.75 && node.position.y > middle && is_hem(index)
        });
        scatter(grid, Some(Shoot::Hanging), &|index, node| {
            (-0.2..0.5).contains(&node.normal.y) && node.position.y > middle && luck(index).y > 0.96
        });
    }
    if habit.canes > 0.0 {
        scatter(&mut apart(2.4, 0.04, habit.canes.sqrt()), Some(Shoot::Cane), &|_, node| {
            node.normal.y > -0.3
        });
    }
    if habit.runners > 0.0 {
        let is_low = |node: &Node| node.position.y < 2.5 * trellis.graph.spacing;
        scatter(&mut apart(1.3, 0.025, habit.runners), Some(Shoot::Runner), &|_, node| is_low(node));
    }

    if *quota.start() > 0 {
        stations.retain(|station| trellis.keeps(station.node));
        let spare: Vec<_> = covered.into_iter().filter(|&node| trellis.keeps(node)).collect();
        let more = (stations.len()..*quota.start()).filter(|_| !spare.is_empty());
        stations.extend(more.map(|number| Station {
            node: spare[join(seed, number as u32) as usize % spare.len()],
            shoot: None,
        }));
    }
    stations.sort_by_cached_key(|station| hash(station.node as u32));
    stations.truncate(*quota.end());
    stations
}
