//! Joins a graph's separate pieces to one another and to the ground, by the shortest gaps first.

use std::collections::VecDeque;

use ordered_float::OrderedFloat;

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

/// The shortest bridge found so far from one piece to another.
#[derive(Clone, Copy)]
struct Candidate {
    other_piece: usize,
    length: f32,
    bridge: Bridge,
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

    // Indexed by the lower piece of a pair, and sorted by the higher. A `BTreeMap` would add to the download.
    let mut shortest: Vec<Vec<Candidate>> = vec![Vec::new(); nodes.len() + 1];
    let mut offer = |(from, to): Bridge, limit: f32| {
        let start = nodes[from].position;
        let end = to.map_or(start.with_y(0.0), |to| nodes[to].position);
        let (length, a, b) = (start.distance(end), pieces.of(Some(from)), pieces.of(to));
        let (known, other_piece) = (&mut shortest[a.min(b)], a.max(b));
        let found = known.binary_search_by_key(&other_piece, |candidate| candidate.other_piece);
        let is_best = found.ok().is_none_or(|at| length < known[at].length);
        let is_usable = is_open[from] && to.is_none_or(|to| is_open[to]);
        if a != b && is_usable && length <= limit && is_best && host.has_way(start, end, 1.5 * air.side) {
            let candidate = Candidate { other_piece, length, bridge: (from, to) };
            match found {
                Ok(at) => known[at] = candidate,
                Err(at) => known.insert(at, candidate),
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
    let mut candidates = shortest.concat();
    candidates.sort_by_cached_key(|candidate| OrderedFloat(candidate.length));
    candidates.into_iter().map(|candidate| candidate.bridge).filter(|&bridge| pieces.join(bridge)).collect()
}
