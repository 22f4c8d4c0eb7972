//! Which way a tendril runs from its station: round a limb, or in a stroke across a broad face.

use glam::{DVec3, Mat3, Vec3};

use super::graph::Graph;
use crate::host::Host;
use crate::host::surface::nearest_on_segment;
use crate::scene::{GuideKind, VineSettings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guide {
    /// An arc round an axis, at about this distance from it.
    Radial { axis: Vec3, radius: f32 },
    /// A stroke in a direction, or else onward from the route.
    Planar { along: Option<Vec3> },
}

#[derive(Clone)]
struct Capsule {
    kind: GuideKind,
    ends: [Vec3; 2],
    radius: f32,
    weight: f32,
}

#[derive(Clone)]
pub(super) struct Guides {
    written: Vec<Capsule>,
    bones: Vec<[Vec3; 2]>,
    /// Nothing broader is a limb.
    widest: f32,
}

impl Guides {
    pub fn new(settings: &VineSettings, host: &Host, size: f32) -> Self {
        let written = settings.guides.iter().map(|guide| Capsule {
            kind: guide.kind,
            ends: [guide.from, guide.to].map(|end| (DVec3::from(end) - host.position).as_vec3()),
            radius: guide.radius,
            weight: guide.weight,
        });
        let bones = host.model.bones.iter().copied().filter(|[from, to]| from.distance(*to) > 0.03 * size);
        Self { written: written.collect(), bones: bones.collect(), widest: 0.16 * size }
    }

    pub fn weight(&self, point: Vec3) -> f32 {
        self.written_at(point).map_or(1.0, |capsule| capsule.weight)
    }

    pub fn at(&self, graph: &Graph, station: usize) -> Guide {
        let (point, normal) = (graph.nodes[station].position, graph.nodes[station].normal);
        let round = |[from, to]: [Vec3; 2]| {
            let axis = (to - from).normalize_or(Vec3::Y);
            Guide::Radial { axis, radius: (point - from).reject_from_normalized(axis).length() }
        };
        let written = self.written_at(point).map(|capsule| match capsule.kind {
            GuideKind::Radial => round(capsule.ends),
            GuideKind::Planar => Guide::Planar { along: (capsule.ends[1] - capsule.ends[0]).try_normalize() },
        });
        written
            .or_else(|| self.bone_under(point, normal).map(round))
            .unwrap_or_else(|| self.shape_at(graph, station))
    }

    fn written_at(&self, point: Vec3) -> Option<&Capsule> {
        self.written
            .iter()
            .find(|capsule| point.distance(nearest_on_segment(point, capsule.ends)) < capsule.radius)
    }

    /// The nearest bone that the surface there faces away from.
    fn bone_under(&self, point: Vec3, normal: Vec3) -> Option<[Vec3; 2]> {
        let offsets = self.bones.iter().map(|&bone| (bone, point - nearest_on_segment(point, bone)));
        let under = offsets.filter(|(_, offset)| {
            offset.length() < self.widest && offset.dot(normal) > 0.7 * offset.length()
        });
        under.min_by(|a, b| a.1.length().total_cmp(&b.1.length())).map(|(bone, _)| bone)
    }

    /// Round a limb, normals turn about one axis, and spread out in proportion to the distance round it.
    fn shape_at(&self, graph: &Graph, station: usize) -> Guide {
        let own = graph.nodes[station];
        let nodes = graph.around(station, 70).into_iter().map(|node| graph.nodes[node]);
        let offsets: Vec<_> = nodes.map(|node| (node.position - own.position, node.normal)).collect();
        let turns = offsets.iter().map(|(_, normal)| normal.reject_from_normalized(own.normal));
        let spread: Mat3 =
            turns.map(|turn| Mat3::from_cols(turn * turn.x, turn * turn.y, turn * turn.z)).sum();
        // Repeated multiplication finds the way in which they turn most.
        let start = own.normal.any_orthonormal_pair();
        let across = (0..8).fold(start.0 + 0.61 * start.1, |way, _| (spread * way).normalize_or(way));
        let sum = |term: &dyn Fn(f32, f32) -> f32| -> f32 {
            offsets.iter().map(|(offset, normal)| term(offset.dot(across), normal.dot(across))).sum()
        };
        let radius = sum(&|offset, _| offset * offset) / sum(&|offset, turn| offset * turn);
        match own.normal.cross(across).try_normalize() {
            Some(axis) if radius > 0.0 && radius < self.widest => Guide::Radial { axis, radius },
            _ => Guide::Planar { along: None },
        }
    }
}
