//! Adds nodes in gaps that are too narrow for the grid of air to enter.
//!
//! A finer grid would cost four times as much for each halving. Instead, a short ray from each patch of surface finds any
//! wall that faces it, and the point midway is kept if it can be reached from outside.

use glam::{IVec3, Vec3};

use super::air::{Air, Cell};
use super::graph::{Graph, Node};
use crate::Bounds;
use crate::host::surface::Surface;
use crate::math::random::{hash, unit_pair};
use crate::util::PointGrid;

/// In cells: the gaps that are looked for, the distance between rays, and the longest link.
const WIDTHS: [f32; 2] = [0.4, 2.1];
const PITCH: f32 = 1.5;
const LINK: f32 = 2.6;

/// Links from the open air, beyond which nothing in a gap can be seen.
const SHOWN: u32 = 4;

/// Nodes of the open air that are tried as the way to one midpoint.
const TRIED: usize = 12;

pub(super) fn add(graph: &mut Graph, gaps: &[(Vec3, f32)], air: &Air, surface: &Surface) {
    let found = midpoints(gaps, air, surface);
    let mut grid = PointGrid::new(LINK * air.side);
    found.iter().enumerate().for_each(|(index, node)| grid.insert(node.position, index));
    // For each that has been reached, its node. They are reached breadth first, with their depth.
    let (mut numbers, mut reached) = (vec![None; found.len()], Vec::new());
    let admit = |graph: &mut Graph, index: usize, from: usize, depth: u32| {
        let is_hidden = graph.nodes[from].is_hidden || depth > SHOWN;
        graph.nodes.push(Node { is_hidden, ..found[index] });
        graph.links.push(Vec::new());
        graph.link(from, graph.nodes.len() - 1);
        Some(graph.nodes.len() - 1)
    };
    for (index, node) in found.iter().enumerate() {
        if let Some(from) = way_in(node, graph, air, surface) {
            numbers[index] = admit(graph, index, from, 1);
            reached.push((index, 1));
        }
    }
    let mut next = 0;
    while let Some(&(index, depth)) = reached.get(next) {
        let Some(from) = numbers[index] else { break };
        grid.any(found[index].position, |point, &other| {
            if numbers[other].is_none_or(|to| to > from)
                && is_along(&found[index], point)
                && !surface.separates(found[index].position, point)
            {
                if let Some(to) = numbers[other] {
                    graph.link(from, to);
                } else {
                    numbers[other] = admit(graph, other, from, depth + 1);
                    reached.push((other, depth + 1));
                }
            }
            false
        });
        next += 1;
    }
}

/// The node of the open air from which a midpoint can be reached.
#[inline(never)]
fn way_in(node: &Node, graph: &Graph, air: &Air, surface: &Surface) -> Option<usize> {
    let (own, steps) =
        (air.cell_of(node.position), (0..125).map(|step| IVec3::new(step % 5, step / 5 % 5, step / 25) - 2));
    let cells = steps.filter_map(|step| air.index(own + step));
    let outside = cells
        .filter_map(|cell| if let Cell::Shell(node) = air.cells[cell] { Some(node as usize) } else { None });
    outside
        .filter(|&from| is_along(node, graph.nodes[from].position))
        .take(TRIED)
        .find(|&from| !surface.separates(graph.nodes[from].position, node.position))
}

/// Whether a point lies along the gap from a node in it. Any other is behind a wall, and not worth a ray.
fn is_along(node: &Node, point: Vec3) -> bool {
    let offset = point - node.position;
    offset.dot(node.normal).abs() < node.gap + 0.25 * offset.length()
}

/// The middle and the width of each gap that a ray crosses. It needs no grid, and so can run beside the flood.
pub(super) fn find(surface: &Surface, bounds: Bounds, side: f32) -> Vec<(Vec3, f32)> {
    /// A machine or a thicket has so much surface, and so many gaps, that rays may be farther apart.
    const MOST_RAYS: f32 = 18_000.0;
    let triangles = || surface.triangles().filter(|[a, ..]| bounds.distance_to(*a) < side);
    let whole: f32 = triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
    let patch = (PITCH * side).powi(2).max(whole / MOST_RAYS);
    let (mut owed, mut rays, mut gaps) = (0.0, 0, Vec::new());
    for [a, b, c] in triangles() {
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        owed += area / 2.0 / patch;
        while owed >= 1.0 {
            (owed, rays) = (owed - 1.0, rays + 1);
            let place = unit_pair(hash(rays));
            let start = a.lerp(b.lerp(c, place.x), place.y.sqrt()) + normal * (0.01 * side);
            let wall = surface.first_hit(start, normal, WIDTHS[1] * side);
            let gap = wall.map(|wall| (start.midpoint(wall.point), start.distance(wall.point)));
            gaps.extend(gap.filter(|&(middle, width)| width > WIDTHS[0] * side && middle.y > 0.5 * side));
        }
    }
    gaps
}

/// Evenly spaced, and only where the grid has no node.
fn midpoints(gaps: &[(Vec3, f32)], air: &Air, surface: &Surface) -> Vec<Node> {
    let (mut taken, mut found) = (PointGrid::new(0.9 * air.side), Vec::new());
    for &(middle, width) in gaps {
        let is_solid =
            air.index(air.cell_of(middle)).is_some_and(|cell| !matches!(air.cells[cell], Cell::Shell(_)));
        if is_solid && !taken.any(middle, |_, _| true) {
            found.extend(node_at(middle, width, surface).filter(|_| taken.claim(middle)));
        }
    }
    found
}

fn node_at(position: Vec3, width: f32, surface: &Surface) -> Option<Node> {
    let contact = surface.nearest(position, width)?;
    let (normal, gap) = (position - contact.point).normalize_and_length();
    (gap > 0.35 * width).then_some(Node {
        position,
        normal,
        gap,
        attachment: contact.at,
        is_foot: false,
        is_hidden: false,
    })
}
