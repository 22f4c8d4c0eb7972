//! The line of a stroke, and how far things are from it.

use glam::{DVec3, Vec3};

use super::Plot;
use super::graph::Graph;
use crate::Bounds;
use crate::host::surface::nearest_on_segment;
use crate::scene::Stroke;

/// A stroke as the host has it.
pub(super) struct Path<'a> {
    pub graph: &'a Graph,
    /// No closer together than is needed.
    pub points: Vec<Vec3>,
    pub radius: f32,
    /// Round all that it reaches.
    pub bounds: Bounds,
}

impl<'a> Path<'a> {
    /// Points that are far from the host are left out, and `None` is for a stroke that has no others.
    pub fn new(plot: Plot<'a>, stroke: &Stroke) -> Option<Self> {
        let mut points: Vec<_> =
            stroke.points.iter().map(|&point| (DVec3::from(point) - plot.host.position).as_vec3()).collect();
        let distance =
            |graph: &&Graph| points.iter().map(|&point| graph.bounds.distance_to(point)).sum::<f32>();
        let graph = plot.scaffold.graphs.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        points.retain(|&point| graph.bounds.distance_to(point) < stroke.radius + 0.5 * graph.size);
        let (last, radius) = (*points.last()?, stroke.radius);
        points.dedup_by(|next, kept| {
            next.distance(*kept) < (0.3 * radius).clamp(graph.spacing, 3.0 * graph.spacing)
        });
        points.push(last);
        let bounds =
            points.iter().copied().collect::<Bounds>().padded(Vec3::splat(radius + 2.0 * graph.spacing));
        Some(Self { graph, points, radius, bounds })
    }

    pub fn length(&self) -> f32 {
        self.points.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }

    /// How far a point is from it, and how far along it that is. Points well out of reach are infinitely far.
    pub fn locate(&self, point: Vec3) -> [f32; 2] {
        let (mut best, mut along) = ([f32::INFINITY, 0.0], 0.0);
        for &ends in self.points.array_windows().take_while(|_| self.bounds.distance_to(point) == 0.0) {
            let nearest = nearest_on_segment(point, ends);
            if nearest.distance(point) < best[0] {
                best = [nearest.distance(point), along + ends[0].distance(nearest)];
            }
            along += ends[0].distance(ends[1]);
        }
        best
    }
}
