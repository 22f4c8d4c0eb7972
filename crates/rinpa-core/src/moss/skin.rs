//! Cuts the host's triangles finely enough to carry the moss's field, and keeps those that have any.
//!
//! An edge is halved whenever it is too long, whichever triangle asks, so neighbours always meet.

use std::collections::HashMap;

use glam::Vec3;

use super::field::{BARE, Field};
use super::{Moss, MossVertex};
use crate::host::surface::Surface;
use crate::vines::graph::Graph;

/// Noise in the shader can raise lushness by this much, so the skin reaches that far beyond the edge.
const FRINGE: f32 = 0.4;

pub(super) fn add(moss: &mut Moss, field: &Field, graph: &Graph, surface: &Surface) {
    let (longest, mut numbers) = (1.5 * graph.spacing, HashMap::new());
    let mut pending = Vec::new();
    for whole in surface.triangles().filter(|[a, ..]| graph.bounds.distance_to(*a) < longest) {
        let Some(normal) = (whole[1] - whole[0]).cross(whole[2] - whole[0]).try_normalize() else { continue };
        pending.push(whole);
        while let Some(corners) = pending.pop() {
            let length = |edge: &usize| corners[*edge].distance_squared(corners[(edge + 1) % 3]);
            let edge = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
            let [a, b, c] = [0, 1, 2].map(|step| corners[(edge + step) % 3]);
            if length(&edge) > longest * longest {
                pending.extend([[a, a.midpoint(b), c], [a.midpoint(b), b, c]]);
                continue;
            }
            // Files are wound either way, so the moss says which side is out.
            let [front, back] = [normal, -normal].map(|side| field.at((a + b + c) / 3.0, side));
            let is_back = back.0 > front.0 && back.1.dot(normal) < 0.0;
            if front.0.max(back.0) <= BARE + 0.02 {
                continue;
            }
            let (corners, normal) = if is_back { ([a, c, b], -normal) } else { ([a, b, c], normal) };
            let mut vertex = |position: Vec3| {
                *numbers.entry(position.to_array().map(f32::to_bits)).or_insert_with(|| {
                    let (lushness, normal) = field.at(position, normal);
                    moss.vertices.push(MossVertex { position, lushness, normal });
                    moss.vertices.len() as u32 - 1
                })
            };
            let triangle = corners.map(&mut vertex);
            if triangle.iter().any(|&corner| moss.vertices[corner as usize].lushness > -FRINGE) {
                moss.triangles.push(triangle);
            }
        }
    }
}
