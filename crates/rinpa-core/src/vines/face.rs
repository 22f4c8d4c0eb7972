//! Guesses where a figure's face is, so that a statue is not blindfolded unless its owner asks.

use glam::Vec3;

use super::graph::Graph;
use crate::Bounds;
use crate::math::Rotation;

/// A middle and a radius.
type Ball = (Vec3, f32);

/// A ball round what looks like a face, on a host that has been turned by so many degrees.
pub(super) fn find_face(graph: &Graph, degrees: f32) -> Option<Ball> {
    let seen = |degrees: f32, find: fn(&[Vec3], Bounds) -> Option<Ball>| {
        let turn = Rotation::from_rotation_y(degrees.to_radians());
        let points: Vec<_> = graph.nodes.iter().map(|node| turn.inverse() * node.foot()).collect();
        find(&points, points.iter().copied().collect()).map(|(middle, radius)| (turn * middle, radius))
    };
    // Whole quarter turns are more often to bring a face to the front than to turn it away.
    let aside = degrees - 90.0 * (degrees / 90.0).round();
    seen(aside, figure).or_else(|| seen(degrees, animal)).or_else(|| seen(aside, animal))
}

/// The +z end of a long host, if that is raised and narrow as a muzzle is.
fn animal(points: &[Vec3], bounds: Bounds) -> Option<Ball> {
    let (extent, size) = (bounds.extent(), bounds.extent().max_element());
    let end: Bounds = points.iter().copied().filter(|point| point.z > bounds.max.z - 0.1 * size).collect();
    let is_head =
        extent.z > 1.8 * extent.x && end.min.y > 0.25 * bounds.max.y && end.extent().x < 0.25 * size;
    is_head.then(|| (end.center(), 0.75 * end.extent().length().max(0.16 * size)))
}

/// On the +z side of the host's top, if the host stands and its top is round and narrow as a head is.
fn figure(points: &[Vec3], bounds: Bounds) -> Option<Ball> {
    let (top, size) = (bounds.max.y, bounds.extent().max_element());
    let between = |low: f32, high: f32| {
        points.iter().copied().filter(move |point| (top - low..=top - high).contains(&point.y))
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
