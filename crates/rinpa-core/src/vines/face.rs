//! Guesses where a figure's face is, so that a statue is not blindfolded unless its owner asks.

use glam::Vec3;

use super::graph::Graph;
use crate::Bounds;

/// A ball on the +z side of the host's top, if the host stands and its top is round and narrow as a head is.
pub(super) fn find_face(graph: &Graph, bounds: Bounds) -> Option<(Vec3, f32)> {
    let (top, size) = (bounds.max.y, bounds.extent().max_element());
    let between = |low: f32, high: f32| {
        let surface = graph.nodes.iter().map(|node| node.position - node.normal * node.gap);
        surface.filter(move |point| (top - low..=top - high).contains(&point.y))
    };
    let crown: Bounds = between(0.12 * size, 0.0).collect();
    let (width, depth) = (crown.extent().x, crown.extent().z);
    let is_head = top > 0.8 * size && (0.06 * size..0.56 * size).contains(&width) && depth > 0.6 * width;
    is_head.then(|| {
        // A broad crown is a bust's, whose face is far down; a narrow one already holds most of the head.
        let drop = width * (0.45 + 0.9 * width / size);
        let front = between(drop + 0.2 * width, drop - 0.2 * width)
            .map(|point| point.z)
            .fold(crown.center().z, f32::max);
        (Vec3::new(crown.center().x, top - drop, front.min(crown.max.z + 0.3 * width)), 0.56 * width)
    })
}
