//! Guesses where a figure's face is, so that a statue is not blindfolded unless its owner asks.

use glam::Vec3;

use super::graph::Graph;
use crate::Bounds;

/// A ball on the +z side of the host's top, if the host stands and its top is round and narrow as a head is.
pub(super) fn find_face(graph: &Graph, bounds: Bounds) -> Option<(Vec3, f32)> {
    let (top, size) = (bounds.max.y, bounds.extent().max_element());
    let between = |low: f32, high: f32| {
        let surface = graph.nodes.iter().map(|node| node.foot());
        surface.filter(move |point| (top - low..=top - high).contains(&point.y))
    };
    let crown: Bounds = between(0.12 * size, 0.0).collect();
    let (width, depth) = (crown.extent().x, crown.extent().z);
    let is_head = top > 0.8 * size && (0.06 * size..0.56 * size).contains(&width) && depth > 0.6 * width;
    is_head.then(|| {
        let front_at =
            |drop: f32| between(drop + 0.02 * size, drop).map(|point| point.z).fold(f32::MIN, f32::max);
        // A broad crown is a bust's, whose face is far down; a narrow one already holds most of the head.
        let longest = width * (0.8 + 1.6 * width / size);
        let mut drops = (6..50).map(|level| level as f32 * 0.02 * size).take_while(|&drop| drop < longest);
        let chin = drops.find(|&drop| front_at(drop) < crown.max.z - 0.3 * depth).unwrap_or(longest);
        let middle = Vec3::new(
            crown.center().x,
            top - 0.57 * chin,
            front_at(0.57 * chin).clamp(crown.center().z, crown.max.z + 0.3 * width),
        );
        (middle, (0.56 * width).min(0.55 * chin))
    })
}
