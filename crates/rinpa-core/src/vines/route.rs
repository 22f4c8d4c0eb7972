//! The cheapest way from the ground to a station, over the graph.
//!
//! Wood that the same vine has already grown is cheap, so routes merge into a tree. Running with the
//! vine's own current is cheap too, so it twines round a limb and meanders over a wall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::swirl::Swirl;
use super::trellis::Trellis;

/// What a length of the vine's own wood costs, against new ground.
const WOOD: f32 = 0.55;
/// What a second root costs, in radii of the climber's trunk.
const NEW_ROOT: f32 = 75.0;

/// A node and its cost in one word, so that a heap gives the cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lead(Reverse<u64>);

impl Lead {
    pub fn new(cost: f32, node: usize) -> Self {
        // The bits of positive floats sort as the floats do.
        Self(Reverse(u64::from(cost.to_bits()) << 32 | node as u64))
    }

    pub fn open(self) -> (f32, usize) {
        (f32::from_bits((self.0.0 >> 32) as u32), self.0.0 as u32 as usize)
    }
}

/// How a vine leans from the straight way up.
#[derive(Clone, Copy)]
pub(super) struct Current {
    /// The tangent of its mean lean. Its sign is the hand with which it twines.
    pub twine: f32,
    pub swirl: Swirl,
}

pub(super) struct Route {
    /// The strand of the vine that it branches from, if it does not start at the ground.
    pub parent: Option<usize>,
    /// From there to the station.
    pub nodes: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that `cost` and `next` are from.
    search: u32,
    is_settled: bool,
    cost: f32,
    next: usize,
    /// The last vine to grow here, counted from 1, with its strand and its length from the ground.
    vine: u32,
    strand: usize,
    length: f32,
}

pub(super) struct Router<'a> {
    trellis: &'a Trellis<'a>,
    marks: Vec<Mark>,
    leads: BinaryHeap<Lead>,
    search: u32,
    vine: u32,
}

impl<'a> Router<'a> {
    pub fn new(trellis: &'a Trellis) -> Self {
        Self {
            trellis,
            marks: vec![Mark::default(); trellis.places.len()],
            leads: BinaryHeap::new(),
            search: 0,
            vine: 0,
        }
    }

    /// Later routes keep off the wood grown so far, and no longer join it.
    pub fn begin_vine(&mut self) {
        self.vine += 1;
    }

    /// Finds a route for the vine's next `strand`, which later ones may join. The station must be reachable.
    pub fn route(&mut self, station: usize, strand: usize, current: Current) -> Route {
        let (mut at, nodes) = (self.search(station, strand == 0, current), &self.trellis.graph.nodes);
        let start = self.marks[at];
        let parent = (start.vine == self.vine).then_some(start.strand);
        let (mut route, mut length) = (vec![at], parent.map_or(0.0, |_| start.length));
        while at != station {
            let next = self.marks[at].next;
            length += nodes[at].position.distance(nodes[next].position);
            at = next;
            route.push(at);
            if self.marks[at].vine != self.vine {
                self.marks[at] = Mark { vine: self.vine, strand, length, ..self.marks[at] };
            }
        }
        Route { parent, nodes: route }
    }

    /// An A* search back from the station. Returns the node at which the route starts.
    fn search(&mut self, station: usize, is_trunk: bool, current: Current) -> usize {
        let Trellis { graph, places, size, climber, .. } = self.trellis;
        let least_left = |node: usize| places[node].climb * if is_trunk { 1.0 } else { WOOD };
        self.search += 1;
        self.leads.clear();
        self.leads.push(Lead::new(least_left(station), station));
        self.marks[station] =
            Mark { search: self.search, is_settled: false, cost: 0.0, ..self.marks[station] };
        let mut best = (f32::INFINITY, station);
        while let Some((_, at)) = self.leads.pop().map(Lead::open).filter(|&(least, _)| least < best.0) {
            let (mark, node, place) = (self.marks[at], &graph.nodes[at], &places[at]);
            if std::mem::replace(&mut self.marks[at].is_settled, true) {
                continue;
            }
            if mark.vine == self.vine {
                let total = mark.cost + WOOD * mark.length;
                best = if total < best.0 { (total, at) } else { best };
                continue;
            }
            let rooted = mark.cost + if is_trunk { 0.0 } else { NEW_ROOT * climber.habit().trunk * size };
            if place.is_start && rooted < best.0 {
                best = (rooted, at);
            }
            // It rises straight from the ground before it begins to wind.
            let lean = (current.twine + 1.5 * current.swirl.at(node.position).x)
                * crate::smoothstep(0.0, 8.0 * climber.habit().trunk * size, place.climb);
            let flow = (place.onward + node.normal.cross(place.onward) * lean).normalize_or_zero();
            let toll = place.toll * if mark.vine == 0 { 1.0 } else { 2.5 };
            for from in graph.neighbours(at).filter(|&from| places[from].climb.is_finite()) {
                let step = node.position - graph.nodes[from].position;
                let cost = mark.cost + toll * (2.6 * step.length() - 1.6 * step.dot(flow));
                let known = &mut self.marks[from];
                if known.search != self.search || (cost < known.cost && !known.is_settled) {
                    *known = Mark { search: self.search, is_settled: false, cost, next: at, ..*known };
                    self.leads.push(Lead::new(cost + least_left(from), from));
                }
            }
        }
        best.1
    }
}
