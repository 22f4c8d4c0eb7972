//! Joins a graph's separate pieces to one another and to the ground, by the shortest gaps first.

use std::collections::{BTreeMap, VecDeque};

use super::air::{Air, Cell, SIDES};
use super::graph::Graph;
use crate::surface::Surface;

/// Two nodes, or one node and the ground.
type Bridge = (usize, Option<usize>);

/// Which nodes are joined, as a disjoint-set forest. The last entry is the ground.
struct Pieces(Vec<usize>);

impl Pieces {
    fn of(&mut self, node: Option<usize>) -> usize {
        let mut at = node.unwrap_or(self.0.len() - 1);
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    /// Whether they were apart.
    fn join(&mut self, (from, to): Bridge) -> bool {
        let (from, to) = (self.of(Some(from)), self.of(to));
        self.0[from.min(to)] = from.max(to);
        from != to
    }
}

pub(super) fn find_bridges(graph: &Graph, air: &Air, surface: &Surface, widest: f32) -> Vec<Bridge> {
    let nodes = &graph.nodes;
    let mut pieces = Pieces((0..=nodes.len()).collect());
    for (from, node) in nodes.iter().enumerate() {
        for to in graph.neighbours(from).map(Some).chain(node.is_foot.then_some(None)) {
            pieces.join((from, to));
        }
    }
    let ground = pieces.of(None);
    if (0..nodes.len()).all(|node| pieces.of(Some(node)) == ground) {
        return Vec::new();
    }
    let is_afloat = nodes.iter().all(|node| !node.is_foot);

    let mut shortest = BTreeMap::new();
    let mut offer = |(from, to): Bridge, limit: f32| {
        let start = nodes[from].position;
        let end = to.map_or(start.with_y(0.0), |to| nodes[to].position);
        let (length, a, b) = (start.distance(end), pieces.of(Some(from)), pieces.of(to));
        let pair = (a.min(b), a.max(b));
        let is_best = || shortest.get(&pair).is_none_or(|&(least, _)| length < least);
        if a != b && length <= limit && is_best() && !surface.separates(start, end) {
            shortest.insert(pair, (length, (from, to)));
        }
    };
    let lowest = nodes.iter().map(|node| node.position.y).fold(f32::INFINITY, f32::min);
    (0..nodes.len())
        .for_each(|node| offer((node, None), if is_afloat { widest.max(lowest) } else { widest }));

    // Every node spreads through the air, and where two pieces meet there may be a bridge.
    let mut owners: Vec<_> =
        air.cells.iter().map(|cell| if let Cell::Shell(node) = cell { Some(*node) } else { None }).collect();
    let mut pending: VecDeque<_> = air.shell.iter().map(|(at, _)| *at).zip(0..).collect();
    while let Some((from, owner)) = pending.pop_front() {
        for (at, index) in SIDES.iter().filter_map(|step| Some((from + step, air.index(from + step)?))) {
            let is_in_reach =
                || air.middle(at).distance(nodes[owner as usize].position) < widest / 2.0 + air.side;
            match owners[index] {
                Some(other) if other != owner => offer((owner as usize, Some(other as usize)), widest),
                None if air.cells[index] == Cell::Open && is_in_reach() => {
                    owners[index] = Some(owner);
                    pending.push_back((at, owner));
                }
                _ => {}
            }
        }
    }
    let mut bridges: Vec<_> = shortest.into_values().collect();
    crate::sort_by_number(&mut bridges, |bridge| bridge.0);
    bridges.into_iter().map(|(_, bridge)| bridge).filter(|&bridge| pieces.join(bridge)).collect()
}
