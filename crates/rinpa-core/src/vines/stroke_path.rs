//! The line of a stroke, and how far things are from it.

use glam::{DVec3, Vec3};

use super::Plot;
use super::graph::Graph;
use crate::Bounds;
use crate::host::surface::nearest_on_segment;
use crate::scene::Stroke;

/// Segments that one box can rule out.
const RUN: usize = 16;

/// A stroke as the host has it.
pub(super) struct Path<'a> {
    pub graph: &'a Graph,
    /// No closer together than is needed.
    pub points: Vec<Vec3>,
    pub radius: f32,
    /// Round all that it reaches.
    pub bounds: Bounds,
    /// The same for each run of its segments, with the distance at which that starts.
    runs: Vec<(Bounds, f32)>,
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
        // A drift's ragged edge reaches past the brush.
        let around = |points: &[Vec3]| {
            points.iter().copied().collect::<Bounds>().padded(Vec3::splat(1.5 * radius + 2.0 * graph.spacing))
        };
        let (mut runs, mut along) = (Vec::new(), 0.0);
        for first in (0..points.len()).step_by(RUN) {
            let run = &points[first..points.len().min(first + RUN + 1)];
            runs.push((around(run), along));
            along += length_of(run);
        }
        Some(Self { graph, bounds: around(&points), points, radius, runs })
    }

    pub fn length(&self) -> f32 {
        length_of(&self.points)
    }

    /// How far a point is from it, and how far along it that is. Points well out of reach are infinitely far.
    pub fn locate(&self, point: Vec3) -> [f32; 2] {
        let mut best = [f32::INFINITY, 0.0];
        let runs = self.runs.iter().enumerate().take_while(|_| self.bounds.distance_to(point) == 0.0);
        for (run, &(_, mut along)) in runs.filter(|(_, (bounds, _))| bounds.distance_to(point) == 0.0) {
            for &ends in self.points[run * RUN..].array_windows().take(RUN) {
                let nearest = nearest_on_segment(point, ends);
                if nearest.distance(point) < best[0] {
                    best = [nearest.distance(point), along + ends[0].distance(nearest)];
                }
                along += ends[0].distance(ends[1]);
            }
        }
        best
    }
}

fn length_of(points: &[Vec3]) -> f32 {
    points.array_windows().map(|[from, to]| from.distance(*to)).sum()
}
