//! The geometry of a host's ink outline.
//!
//! An inverted hull is the model swollen along its normals and seen from inside. Files split vertices
//! at hard edges, where such a hull tears, so it is welded first. It still thins at sharp creases and
//! misses the rims of open shells, so those edges are listed too, to be drawn as strips of exact width.

use std::collections::HashMap;

use glam::Vec3;

use crate::model::{Alpha, Model};

/// A rough scan is creases all over, and its hull is even enough without the short ones.
const MAX_EDGES: usize = 200_000;

/// The cosine of the gentlest fold that counts as a crease.
const CREASE: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hull {
    /// Positions and normals.
    pub vertices: Vec<[Vec3; 2]>,
    pub triangles: Vec<[u32; 3]>,
    pub edges: Vec<Edge>,
}

/// It is on the silhouette when one of its faces looks at the eye and the other does not.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Edge {
    pub ends: [Vec3; 2],
    /// At a rim, one normal and its opposite.
    pub normals: [Vec3; 2],
    /// A point in one of its faces, which the strip keeps away from.
    pub inside: Vec3,
}

impl Hull {
    /// Leaves out cut-outs and foliage, whose triangles are not their shape. Glass gets only edges,
    /// since a hull would show through it.
    pub fn new(model: &Model) -> Self {
        let cells_per_metre = 1e5 / model.bounds().extent().max_element();
        let (mut hull, mut welded, mut sides) = (Self::default(), HashMap::new(), Vec::new());
        let mut faces = Vec::new();
        for mesh in &model.meshes {
            let material = &model.materials[mesh.material];
            let is_glass = material.alpha == Alpha::Blend && material.texture.is_none();
            if material.foliage || (material.alpha != Alpha::Opaque && !is_glass) {
                continue;
            }
            let weld = |&position: &Vec3| {
                *welded.entry(((position * cells_per_metre + 0.37).as_ivec3(), is_glass)).or_insert_with(
                    || {
                        hull.vertices.push([position, Vec3::ZERO]);
                        hull.vertices.len() as u32 - 1
                    },
                )
            };
            let ids: Vec<u32> = mesh.positions.iter().map(weld).collect();
            for triangle in mesh.triangles.iter().map(|triangle| triangle.map(|index| ids[index as usize])) {
                let corners = triangle.map(|id| hull.vertices[id as usize][0]);
                let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()
                else {
                    continue;
                };
                for corner in 0..3 {
                    let [next, last] =
                        [1, 2].map(|step| (corners[(corner + step) % 3] - corners[corner]).normalize());
                    // Near enough to the corner's angle that the way a face is cut up does not matter.
                    hull.vertices[triangle[corner] as usize][1] += normal * next.distance(last);
                    let (from, to) = (triangle[corner], triangle[(corner + 1) % 3]);
                    sides.push(([from.min(to), from.max(to)], faces.len() as u32, from < to));
                }
                faces.push((normal, corners.iter().sum::<Vec3>() / 3.0, is_glass));
                hull.triangles.extend((!is_glass).then_some(triangle));
            }
        }
        hull.vertices.iter_mut().for_each(|[_, normal]| *normal = normal.normalize_or_zero());

        sides.sort_unstable();
        for sharers in sides.chunk_by(|a, b| a.0 == b.0) {
            let (ends, face, forwards) = sharers[0];
            let (normal, inside, is_glass) = faces[face as usize];
            // A neighbour that runs along the edge the same way is wound inside out.
            let other = sharers.get(1).map_or(-normal, |&(_, face, also_forwards)| {
                faces[face as usize].0 * if forwards == also_forwards { -1.0 } else { 1.0 }
            });
            if normal.dot(other) < if is_glass { 0.9999 } else { CREASE } {
                hull.edges.push(Edge {
                    ends: ends.map(|id| hull.vertices[id as usize][0]),
                    normals: [normal, other],
                    inside,
                });
            }
        }
        crate::sort_by_number(&mut hull.edges, |edge| -edge.ends[0].distance_squared(edge.ends[1]));
        hull.edges.truncate(MAX_EDGES);
        hull
    }
}
