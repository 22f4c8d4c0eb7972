//! The grids that `wood.wesl` and `leaf.wesl` bend into shape, at each level of detail.

use glam::{Vec2, Vec4};
use rinpa_core::bloom::LEVELS;
use rinpa_core::model::{GridMesh, slid};

use crate::RenderError;
use crate::gpu::{Gpu, Mesh, vertices_of};

/// A vertex is its place, and its parent's in the next level.
pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout =
    vertices_of::<Vec4>(&wgpu::vertex_attr_array![0 => Float32x4]);

/// Of wood, and of a leaf.
pub(super) fn meshes(gpu: &Gpu) -> Result<[Mesh; 2], RenderError> {
    let spans = levels([[4, 5], [2, 3], [1, 2], [1, 1]], |at| at);
    // A leaf's edge turns most at its lobes.
    let mut leaves = levels([[6, 24], [4, 14], [2, 8], [2, 4]], |at| at.with_y(at.y * at.y));
    for leaf in &mut leaves {
        leaf.add_grid([1, 1], |at| Vec4::new(at.x, at.y - 2.0, at.x, at.y - 2.0));
    }
    Ok([Mesh::new(gpu, "vines", spans)?, Mesh::new(gpu, "vines", leaves)?])
}

fn levels(squares: [[u32; 2]; LEVELS], shape: fn(Vec2) -> Vec2) -> [GridMesh<Vec4>; LEVELS] {
    std::array::from_fn(|level| {
        let (own, coarser) = (squares[level], squares[(level + 1).min(LEVELS - 1)]);
        GridMesh::grid(own, |at| {
            let place =
                [((at.x + 1.0) / 2.0 * own[0] as f32).round() as u32, (at.y * own[1] as f32).round() as u32];
            let [column, row] = slid(place, own, coarser);
            let parent =
                Vec2::new(2.0 * column as f32 / coarser[0] as f32 - 1.0, row as f32 / coarser[1] as f32);
            (shape(at), shape(parent)).into()
        })
    })
}
