//! What vines may climb: the graph of hosts that touch, and how welcome they are at each node of it.

use std::collections::BinaryHeap;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::USUAL_BRIDGE;
use super::face::find_face;
use super::graph::Graph;
use super::guides::Guides;
use super::route::Lead;
use crate::Bounds;
use crate::ground::Ground;
use crate::host::Host;
use crate::scene::VineSettings;

pub(super) struct Trellis<'a> {
    pub settings: &'a VineSettings,
    pub host: &'a Host,
    ground: &'a Ground,
    pub bounds: Bounds,
    /// Its longest side, or less on long words. Every length is a share of it.
    pub size: f32,
    pub graph: Graph,
    pub guides: Guides,
    /// For each of the host's meshes. At 0 it is kept bare.
    weights: &'a [f32],
    /// The middle and radius of each bare region.
    bare: Vec<(Vec3, f32)>,
    /// Likewise. It is only a guess, so a route that has no other way may cross it.
    face: Option<(Vec3, f32)>,
    pub places: Vec<Place>,
}

/// What vines know of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// How thickly tendrils start here.
    pub weight: f32,
    /// Multiplies the length of a route through here; infinite where none may pass.
    pub toll: f32,
    /// The point on the ground from which a route may start here, if one was chosen.
    pub root: Option<Vec3>,
    pub is_start: bool,
    /// The length of the shortest route from the ground; infinite if there is none.
    pub climb: f32,
    /// The way that such a route runs here.
    pub onward: Vec3,
}

impl<'a> Trellis<'a> {
    pub fn new(
        settings: &'a VineSettings,
        host: &'a Host,
        ground: &'a Ground,
        weights: &'a [f32],
        bounds: Bounds,
    ) -> Self {
        let size = bounds.extent().max_element();
        let size = host.sign_span.map_or(size, |span| span.clamp(size / 4.0, size));
        let bridge =
            settings.bridge.unwrap_or(if host.sign_span.is_some() { f32::INFINITY } else { USUAL_BRIDGE });
        let local = |point: [f64; 3]| (DVec3::from(point) - host.position).as_vec3();
        let mut trellis = Self {
            graph: Graph::new(host, bounds, size, bridge * size),
            guides: Guides::new(settings, host, size),
            bare: settings.bare.iter().map(|region| (local(region.center), region.radius)).collect(),
            face: None,
            places: Vec::new(),
            settings,
            host,
            ground,
            bounds,
            size,
            weights,
        };
        let spared = crate::smoothstep(1.0, 0.75, settings.coverage);
        let face = find_face(&trellis.graph, bounds)
            .filter(|_| settings.bare_face && host.sign_span.is_none() && spared > 0.0);
        trellis.face = face.map(|(center, radius)| (center, radius * spared));
        trellis.places = (0..trellis.graph.nodes.len()).map(|node| trellis.place(node)).collect();
        trellis.choose_starts(
            settings.roots.iter().map(|root| local([root.position[0], 0.0, root.position[1]])),
        );
        trellis.measure_climbs();
        trellis.root_fenced_hosts();
        trellis
    }

    /// Whether a vine may be within `margin` of a point, whose nearest mesh is given.
    pub fn allows(&self, point: Vec3, mesh: usize, margin: f32) -> bool {
        let climb = self.settings.climb;
        self.weights[mesh] > 0.0
            && (climb == 1.0 || point.y + margin <= climb * self.bounds.max.y)
            && self.bare.iter().all(|&(center, radius)| point.distance(center) > radius + margin)
    }

    /// Whether a tendril's tip, a leaf or a flower may be there too.
    pub fn welcomes(&self, point: Vec3, mesh: usize, margin: f32) -> bool {
        self.allows(point, mesh, margin) && !self.is_on_face(point)
    }

    fn is_on_face(&self, point: Vec3) -> bool {
        self.face.is_some_and(|(center, radius)| point.distance(center) < radius)
    }

    pub fn weight(&self, mesh: usize) -> f32 {
        self.weights[mesh]
    }

    pub fn floor(&self, point: Vec3) -> f32 {
        self.ground.height(self.host.position.xz() + point.xz().as_dvec2())
    }

    fn place(&self, index: usize) -> Place {
        let (nodes, node) = (&self.graph.nodes, &self.graph.nodes[index]);
        let is_allowed = |node: usize| self.allows(nodes[node].position, nodes[node].attachment.mesh(), 0.0);
        // A node's width is kept clear too, since smoothing moves a route aside.
        let is_open = is_allowed(index) && self.graph.neighbours(index).all(is_allowed);
        let weight = if self.is_on_face(node.position) { 0.0 } else { self.weights[node.attachment.mesh()] };
        let toll = if node.is_hidden { 4.0 } else { weight.clamp(0.02, 1.0).sqrt().recip() };
        Place {
            weight: if is_open && !node.is_hidden { weight * self.guides.weight(node.position) } else { 0.0 },
            toll: if is_open { toll } else { f32::INFINITY },
            is_start: is_open && node.is_foot && self.settings.roots.is_empty(),
            climb: f32::INFINITY,
            ..Place::default()
        }
    }

    /// Dijkstra's search, from every start at once.
    pub fn measure_climbs(&mut self) {
        let (graph, places) = (&self.graph, &mut self.places);
        let mut leads = BinaryHeap::new();
        for (node, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_start) {
            place.climb = 0.0;
            leads.push(Lead::new(0.0, node));
        }
        while let Some((climb, from)) = leads.pop().map(Lead::open) {
            if climb > places[from].climb {
                continue;
            }
            for to in graph.neighbours(from) {
                let further = climb + graph.nodes[from].position.distance(graph.nodes[to].position);
                if places[to].toll.is_finite() && further < places[to].climb {
                    places[to].climb = further;
                    leads.push(Lead::new(further, to));
                }
            }
        }
        for (index, node) in graph.nodes.iter().enumerate() {
            let slope = |other: usize| {
                (graph.nodes[other].position - node.position) * (places[other].climb - places[index].climb)
            };
            let slope: Vec3 = graph.neighbours(index).map(slope).filter(|slope| slope.is_finite()).sum();
            places[index].onward = slope.reject_from_normalized(node.normal).normalize_or_zero();
        }
    }
}
