//! What vines may climb: the graph of hosts that touch, and how welcome they are at each node of it.

use std::collections::BinaryHeap;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::Plot;
use super::climber::Climber;
use super::face::find_face;
use super::graph::Graph;
use super::guides::Guides;
use super::route::Lead;
use crate::host::Host;
use crate::math::random::{hash, unit_pair};
use crate::scene::VineSettings;

/// One climber on one graph.
#[derive(Clone)]
pub(super) struct Trellis<'a> {
    pub plot: Plot<'a>,
    pub settings: &'a VineSettings,
    pub host: &'a Host,
    pub graph: &'a Graph,
    /// The graph's.
    pub size: f32,
    pub climber: &'a Climber,
    /// What the lengths in the climber's file are multiplied by.
    pub scale: f32,
    pub guides: Guides,
    /// The middle and radius of a face. It is only a guess, so a route that has no other way may cross it.
    pub face: Option<(Vec3, f32)>,
    /// Empty for a stroke, which needs no routes and goes wherever it was drawn.
    pub places: Vec<Place>,
}

/// What vines know of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// How thickly shoots would start here if there were no regions. Plans go by this, so that a region changes only
    /// what is in it.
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

impl Place {
    pub fn is_wanted(&self) -> bool {
        self.weight > 0.0 && self.toll.is_finite()
    }
}

impl<'a> Trellis<'a> {
    pub fn for_stroke(plot: Plot<'a>, graph: &'a Graph, climber: &'a Climber) -> Self {
        let (Plot { settings, host, .. }, size) = (plot, graph.size);
        let (scale, guides) = (climber.scale(settings, graph), Guides::new(settings, host, size));
        Self { plot, settings, host, graph, size, climber, scale, guides, face: None, places: Vec::new() }
    }

    pub fn new(plot: Plot<'a>, graph: &'a Graph, climber: &'a Climber) -> Self {
        let (mut trellis, Plot { settings, host, .. }) = (Self::for_stroke(plot, graph, climber), plot);
        let spared = crate::smoothstep(1.0, 0.75, settings.coverage);
        let face = find_face(graph, trellis.rotation())
            .filter(|_| settings.bare_face && host.sign_span.is_none() && spared > 0.0);
        trellis.face = face.map(|(center, radius)| (center, radius * spared));
        let ask = |node: &super::graph::Node| {
            [
                trellis.permits(node.position, node.attachment.mesh(), 0.0),
                plot.regions.clearance(node.position, 0.0) > 0.0,
            ]
        };
        let answers: Vec<_> = graph.nodes.iter().map(ask).collect();
        trellis.places = (0..graph.nodes.len()).map(|node| trellis.place(node, &answers)).collect();
        trellis.choose_starts(trellis.roots().into_iter());
        trellis.measure_climbs();
        trellis.root_fenced_hosts();
        trellis
    }

    /// The same for another climber.
    pub fn with(&self, climber: &'a Climber) -> Self {
        Self { climber, scale: climber.scale(self.settings, self.graph), ..self.clone() }
    }

    /// In degrees, that of the first host here.
    pub fn rotation(&self) -> f32 {
        let own = self.host.members.iter().find(|member| member.bounds.overlaps(self.graph.bounds));
        own.map_or(0.0, |member| member.settings.rotation)
    }

    pub fn roots(&self) -> Vec<Vec3> {
        let local = |[x, z]: [f64; 2]| (DVec3::new(x, 0.0, z) - self.host.position).as_vec3();
        self.settings.roots.iter().map(|root| local(root.position)).collect()
    }

    /// The length of a usual leaf, before `leaf_size`. Shoots are measured in it.
    pub fn leaf(&self) -> f32 {
        self.scale * self.climber.anatomy.file.leaf_length()
    }

    pub fn is_painted(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether parts and `climb` let a vine be within `margin` of a point, whose nearest mesh is given.
    fn permits(&self, point: Vec3, mesh: usize, margin: f32) -> bool {
        let climb = self.settings.climb;
        self.weight(mesh) > 0.0 && (climb == 1.0 || point.y + margin <= climb * self.graph.bounds.max.y)
    }

    /// Whether bare regions do too.
    pub fn allows(&self, point: Vec3, mesh: usize, margin: f32) -> bool {
        self.is_painted()
            || self.permits(point, mesh, margin) && self.plot.regions.clearance(point, margin) > 0.0
    }

    /// Whether a shoot's tip may be there.
    pub fn welcomes(&self, point: Vec3, mesh: usize, margin: f32) -> bool {
        self.allows(point, mesh, margin)
            && !self.is_on_face(point, 0.0)
            && self.passes_regions(point, 0.0, 0.0)
    }

    /// Whether a leaf or a flower may fill a ball, but for regions.
    pub fn has_room(&self, middle: Vec3, mesh: usize, radius: f32) -> bool {
        let is_over_bare = |way: glam::IVec3| {
            let under = self.host.surface.nearest(middle + way.as_vec3() * radius, 2.0 * radius);
            under.is_some_and(|contact| self.weight(contact.at.mesh()) == 0.0)
        };
        // Its whole breadth must be clear, or it would hang over a bare part's edge.
        let is_clear =
            || !self.plot.scaffold.has_bare_parts || !super::air::SIDES.into_iter().any(is_over_bare);
        self.is_painted()
            || self.permits(middle, mesh, radius) && !self.is_on_face(middle, 0.7 * radius) && is_clear()
    }

    /// `luck` is from 0 to 1, and thins things out over the regions' soft edges.
    pub fn passes_regions(&self, point: Vec3, radius: f32, luck: f32) -> bool {
        self.is_painted() || self.plot.regions.welcome(point, radius) > luck
    }

    /// Whether a shoot that was planned at a node is grown.
    pub fn keeps(&self, node: usize) -> bool {
        let luck = unit_pair(hash(node as u32)).x;
        self.places[node].climb.is_finite() && self.passes_regions(self.graph.nodes[node].position, 0.0, luck)
    }

    fn is_on_face(&self, point: Vec3, margin: f32) -> bool {
        self.face.is_some_and(|(center, radius)| point.distance(center) < radius + margin)
    }

    pub fn weight(&self, mesh: usize) -> f32 {
        self.plot.scaffold.weights[mesh]
    }

    pub fn floor(&self, point: Vec3) -> f32 {
        self.plot.ground.height(self.host.position.xz() + point.xz().as_dvec2())
    }

    pub fn is_ashore(&self, point: Vec3) -> bool {
        self.plot.ground.ashore(self.host.position.xz() + point.xz().as_dvec2()) > 0.0
    }

    /// `answers` say of each node whether it is permitted, and whether it is outside bare regions.
    fn place(&self, index: usize, answers: &[[bool; 2]]) -> Place {
        let node = &self.graph.nodes[index];
        // A node's width is kept clear too, since smoothing moves a route aside.
        let [is_permitted, is_outside] = [0, 1].map(|which| {
            answers[index][which] && self.graph.neighbours(index).all(|other| answers[other][which])
        });
        let weight =
            if self.is_on_face(node.position, 0.0) { 0.0 } else { self.weight(node.attachment.mesh()) };
        let toll = if node.is_hidden { 4.0 } else { weight.clamp(0.02, 1.0).sqrt().recip() };
        let is_open = is_permitted && is_outside;
        Place {
            weight: if is_permitted && !node.is_hidden {
                weight * self.guides.weight(node.position)
            } else {
                0.0
            },
            toll: if is_open { toll } else { f32::INFINITY },
            is_start: is_open && node.is_foot && self.settings.roots.is_empty(),
            climb: f32::INFINITY,
            ..Place::default()
        }
    }

    /// Dijkstra's search, from every start at once.
    pub fn measure_climbs(&mut self) {
        let (graph, places) = (self.graph, &mut self.places);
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
