//! The grids that `wood.wesl` and `leaf.wesl` bend into shape, at each level of detail.

use glam::Vec2;
use rinpa_core::bloom::LEVELS;
use rinpa_core::model::GridMesh;

use crate::RenderError;
use crate::gpu::{Gpu, Mesh, vertices_of};

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout =
    vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]);

/// Of wood, and of a leaf.
pub(super) fn meshes(gpu: &Gpu) -> Result<[Mesh; 2], RenderError> {
    let spans: [_; LEVELS] = [[4, 5], [2, 3], [1, 2], [1, 1]].map(|squares| GridMesh::grid(squares, |at| at));
    let leaves: [_; LEVELS] = [[6, 24], [4, 14], [2, 8], [2, 4]].map(|squares| {
        // A leaf's edge turns most at its lobes.
        let mut leaf = GridMesh::grid(squares, |at| at.with_y(at.y * at.y));
        leaf.add_grid([1, 1], |at| at.with_y(at.y - 2.0));
        leaf
    });
    Ok([Mesh::new(gpu, "vines", spans)?, Mesh::new(gpu, "vines", leaves)?])
}
