//! The surface graph: evenly spaced nodes just off a host's outer surface, linked to their neighbours.

use glam::{IVec3, Vec3};

use super::air::{Air, CELLS, Cell};
use super::bridges::find_bridges;
use super::{crevices, parts};
use crate::Bounds;
use crate::host::surface::SurfacePoint;
use crate::host::{Host, UnknownPart};

/// A solid cube has 40,000 nodes. With more than this, the host is a thicket in which exact rays are slow.
const THICKET: usize = 80_000;

/// The widest gap that vines cross in a model unless its scene says, as a share of its size.
const USUAL_BRIDGE: f32 = 0.15;

/// What vines and moss learn from the hosts alone. It outlasts any other edit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scaffold {
    /// The scene's `vines.bridge`.
    pub bridge: Option<f32>,
    /// For each of the host's meshes. At 0 it is kept bare.
    pub weights: Vec<f32>,
    pub has_bare_parts: bool,
    /// One for each group of hosts that touch.
    pub graphs: Vec<Graph>,
}

impl Scaffold {
    pub fn new(host: &Host, bridge: Option<f32>) -> Result<Self, UnknownPart> {
        let weights = parts::weights(host)?;
        let widest = bridge.unwrap_or(if host.sign_span.is_some() { f32::INFINITY } else { USUAL_BRIDGE });
        let graph = |bounds: Bounds| {
            let size = bounds.extent().max_element();
            let size = host.sign_span.map_or(size, |span| span.clamp(size / 4.0, size));
            Graph::new(host, bounds, size, widest * size)
        };
        let graphs = parts::clusters(host, bridge.unwrap_or(USUAL_BRIDGE)).into_iter().map(graph).collect();
        Ok(Self { bridge, has_bare_parts: weights.contains(&0.0), weights, graphs })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    pub bounds: Bounds,
    /// Its longest side, or less on long words. Lengths are shares of it.
    pub size: f32,
    /// On words and logos, about the height of a letter.
    pub letter: Option<f32>,
    /// About how far apart nodes are. Each stands for the square of this in area.
    pub spacing: f32,
    pub nodes: Vec<Node>,
    /// Each node's neighbours. No link passes through the surface.
    pub links: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub position: Vec3,
    /// Away from the surface, which is `gap` off.
    pub normal: Vec3,
    pub gap: f32,
    pub attachment: SurfacePoint,
    /// A vine can step up to it from the ground.
    pub is_foot: bool,
    /// It is inside an open shell or under an overhang, where it sees no sky.
    pub is_hidden: bool,
}

impl Node {
    /// The point of the surface that it stands off from.
    pub fn foot(&self) -> Vec3 {
        self.position - self.normal * self.gap
    }
}

impl Graph {
    /// Parts up to `bridge` apart are linked, and so is the lowest part with the ground, however high.
    fn new(host: &Host, bounds: Bounds, size: f32, bridge: f32) -> Self {
        let surface = &host.surface;
        let (gaps, air) = crate::util::parallel::join(
            || crevices::find(surface, bounds, size / CELLS),
            || Air::round(surface, bounds, size),
        );
        let node = |(at, contact): &(IVec3, crate::host::surface::Contact)| {
            let position = air.middle(*at);
            let (normal, gap) = (position - contact.point).normalize_and_length();
            let is_hidden = sky_rays(normal).all(|way| match air.shell.len() > THICKET {
                true => air.blocks(*at, way),
                false => surface.blocks(position, way),
            });
            Node { position, normal, gap, attachment: contact.at, is_foot: position.y < air.side, is_hidden }
        };
        let halves = air.shell.split_at(air.shell.len() / 2).into();
        let nodes = crate::util::parallel::map::<_, _, 2>(halves, |half: &[_]| {
            half.iter().map(node).collect::<Vec<_>>()
        })
        .concat();
        let links = (0..nodes.len()).map(|_| Vec::with_capacity(12)).collect();
        let mut graph = Self {
            bounds,
            size,
            letter: host.sign_span.map(|span| span / 3.2),
            spacing: air.side,
            nodes,
            links,
        };

        // Half of the 26 steps, since a link goes both ways.
        let steps: Vec<_> = (14..27).map(|step| IVec3::new(step % 3, step / 3 % 3, step / 9) - 1).collect();
        for (from, (at, _)) in air.shell.iter().enumerate() {
            for index in steps.iter().filter_map(|step| air.index(at + step)) {
                let Cell::Shell(to) = air.cells[index] else { continue };
                let [a, b] = [&graph.nodes[from], &graph.nodes[to as usize]];
                let is_clear =
                    a.normal.dot(b.normal) > 0.7 || a.gap + b.gap > a.position.distance(b.position);
                if is_clear || !surface.separates(a.position, b.position) {
                    graph.link(from, to as usize);
                }
            }
        }
        crevices::add(&mut graph, &gaps, &air, surface);
        for (from, to) in find_bridges(&graph, &air, host, bridge) {
            match to {
                Some(to) => graph.link(from, to),
                None => graph.nodes[from].is_foot = true,
            }
        }
        graph
    }

    pub(super) fn link(&mut self, a: usize, b: usize) {
        self.links[a].push(b as u32);
        self.links[b].push(a as u32);
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.links[node].iter().map(|&other| other as usize)
    }

    /// Up to `count` nodes, from the fewest links away.
    pub(super) fn around(&self, node: usize, count: usize) -> Vec<usize> {
        let (mut found, mut seen, mut next) = (vec![node], vec![0u64; self.nodes.len() / 64 + 1], 0);
        seen[node / 64] = 1 << (node % 64);
        while next < found.len() && found.len() < count {
            for other in self.neighbours(found[next]) {
                found.extend((seen[other / 64] >> (other % 64) & 1 == 0).then_some(other));
                seen[other / 64] |= 1 << (other % 64);
            }
            next += 1;
        }
        found
    }
}

fn sky_rays(normal: Vec3) -> impl Iterator<Item = Vec3> {
    const LEANS: [Vec3; 6] = [
        Vec3::ZERO,
        Vec3::new(0.1, 2.0, 0.2),
        Vec3::new(1.6, 0.0, 0.3),
        Vec3::new(-1.6, 0.0, -0.3),
        Vec3::new(-0.3, 0.0, 1.6),
        Vec3::new(0.3, 0.0, -1.6),
    ];
    LEANS.into_iter().map(move |lean| normal + lean).map(|way| way.with_y(way.y.max(0.02)))
}
