//! Joins a graph's separate pieces to one another and to the ground, by the shortest gaps first.

use std::collections::VecDeque;

use super::air::{Air, Cell, SIDES};
use super::graph::Graph;
use crate::DisjointSets;
use crate::host::Host;

/// Two nodes, or one node and the ground.
type Bridge = (usize, Option<usize>);

/// Which nodes are joined. The ground is one more, after the last.
struct Pieces {
    sets: DisjointSets,
    ground: usize,
}

impl Pieces {
    fn of(&mut self, node: Option<usize>) -> usize {
        self.sets.find(node.unwrap_or(self.ground))
    }

    /// Whether they were apart.
    fn join(&mut self, (from, to): Bridge) -> bool {
        self.sets.join(from, to.unwrap_or(self.ground))
    }
}

pub(super) fn find_bridges(graph: &Graph, air: &Air, host: &Host, widest: f32) -> Vec<Bridge> {
    let nodes = &graph.nodes;
    let mut pieces = Pieces { sets: DisjointSets::new(nodes.len() + 1), ground: nodes.len() };
    // No route may cross a bare host or the nodes beside it, so those join nothing.
    let is_bare: Vec<_> = nodes.iter().map(|node| host.is_bare(node.attachment.mesh())).collect();
    let is_open: Vec<_> = (0..nodes.len())
        .map(|node| !is_bare[node] && graph.neighbours(node).all(|other| !is_bare[other]))
        .collect();
    for (from, node) in nodes.iter().enumerate().filter(|&(from, _)| is_open[from]) {
        for to in
            graph.neighbours(from).filter(|&to| is_open[to]).map(Some).chain(node.is_foot.then_some(None))
        {
            pieces.join((from, to));
        }
    }
    let ground = pieces.of(None);
    if (0..nodes.len()).all(|node| !is_open[node] || pieces.of(Some(node)) == ground) {
        return Vec::new();
    }
    let is_afloat = nodes.iter().all(|node| !node.is_foot);

    // For each piece, its shortest bridge to each later piece, sorted by that piece.
    let mut shortest: Vec<Vec<(usize, f32, Bridge)>> = vec![Vec::new(); nodes.len() + 1];
    let mut offer = |(from, to): Bridge, limit: f32| {
        let start = nodes[from].position;
        let end = to.map_or(start.with_y(0.0), |to| nodes[to].position);
        let (length, a, b) = (start.distance(end), pieces.of(Some(from)), pieces.of(to));
        let (known, later) = (&mut shortest[a.min(b)], a.max(b));
        let found = known.binary_search_by_key(&later, |bridge| bridge.0);
        let is_best = found.ok().is_none_or(|at| length < known[at].1);
        let is_usable = is_open[from] && to.is_none_or(|to| is_open[to]);
        if a != b && is_usable && length <= limit && is_best && host.has_way(start, end, 1.5 * air.side) {
            match found {
                Ok(at) => known[at] = (later, length, (from, to)),
                Err(at) => known.insert(at, (later, length, (from, to))),
            }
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
    let mut bridges = shortest.concat();
    crate::sort_by_number(&mut bridges, |bridge| bridge.1);
    bridges.into_iter().map(|(.., bridge)| bridge).filter(|&bridge| pieces.join(bridge)).collect()
}
