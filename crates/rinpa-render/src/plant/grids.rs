//! The grids that shaders bend into axes and sheets. Small ones are repeated, so that one instance draws a run of organs.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rinpa_core::model::{GridMesh, slid};

use crate::RenderError;
use crate::gpu::{Gpu, Mesh, vertices_of};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Across or round, and along.
    pub squares: [u32; 2],
    pub copies: u32,
}

const fn grid(across: u32, along: u32, copies: u32) -> Grid {
    Grid { squares: [across, along], copies }
}

/// Two tubes and two ribbons; sheets from the finest; a sheet too narrow to show its fold; and a leaf that is painted in one colour.
pub(super) const GRIDS: [Grid; 10] = [
    grid(22, 9, 1),
    grid(8, 3, 4),
    grid(1, 3, 8),
    grid(1, 1, 16),
    grid(8, 32, 1),
    grid(2, 16, 2),
    grid(2, 4, 4),
    grid(1, 1, 8),
    grid(1, 8, 4),
    grid(1, 1, 16),
];
pub(super) const RIBBONS: usize = 2;
pub(super) const SHEETS: usize = 4;
pub(super) const SQUARE: usize = 7;
pub(super) const STRAP: usize = 8;
pub(super) const SPECK: usize = 9;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    /// Its own, and its parent's in the next grid.
    places: [Vec2; 2],
    member: u32,
    /// 1 if it has rows enough to be drawn in to a sheet's outline, and the same for the next grid.
    fits: Vec2,
}

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout =
    vertices_of::<Vertex>(&wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32, 2 => Float32x2]);

pub(super) fn mesh(gpu: &Gpu) -> Result<Mesh, RenderError> {
    let repeated = |(index, &Grid { squares, copies }): (usize, &Grid)| {
        let (coarser, mut mesh) = (GRIDS[(index + 1).min(SQUARE)].squares, GridMesh::default());
        let fits = Vec2::new(f32::from(squares[1] > 1), f32::from(coarser[1] > 1));
        let parent = |place: Vec2| {
            let corner =
                (place.with_x(0.5 + 0.5 * place.x) * UVec2::from(squares).as_vec2()).round().as_uvec2();
            let share =
                UVec2::from(slid(corner.into(), squares, coarser)).as_vec2() / UVec2::from(coarser).as_vec2();
            share.with_x(2.0 * share.x - 1.0)
        };
        (0..copies).for_each(|member| {
            mesh.add_grid(squares, |place| Vertex { places: [place, parent(place)], member, fits })
        });
        mesh
    };
    Mesh::new(gpu, "plants' grids", GRIDS.iter().enumerate().map(repeated))
}
