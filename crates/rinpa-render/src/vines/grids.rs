//! The grids that `wood.wesl` and `leaf.wesl` bend into shape, at each level of detail.

use std::ops::Range;

use glam::Vec2;
use rinpa_core::bloom::LEVELS;

use crate::RenderError;
use crate::gpu::Gpu;

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec2>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2],
};

pub(super) struct Grids {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub spans: [Range<u32>; LEVELS],
    pub leaves: [Range<u32>; LEVELS],
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vec2>,
    indices: Vec<u16>,
}

impl Builder {
    /// Runs from -1 to 1 across. `along` places each row, given its share of the way.
    fn grid(&mut self, (columns, rows): (u16, u16), along: impl Fn(f32) -> f32) -> Range<u32> {
        let first = self.indices.len() as u32;
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (corner, above) = (self.vertices.len() as u16, self.vertices.len() as u16 + columns + 1);
            let across = 2.0 * f32::from(column) / f32::from(columns) - 1.0;
            self.vertices.push(Vec2::new(across, along(f32::from(row) / f32::from(rows))));
            if row < rows && column < columns {
                self.indices.extend([corner, corner + 1, above, above, corner + 1, above + 1]);
            }
        }
        first..self.indices.len() as u32
    }
}

impl Grids {
    pub fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let mut builder = Builder::default();
        let spans = [(4, 5), (2, 3), (1, 2), (1, 1)].map(|squares| builder.grid(squares, |share| share));
        // A leaf's edge turns most at its lobes.
        let leaves = [(6, 24), (4, 14), (2, 8), (2, 4)].map(|squares| {
            builder.grid(squares, |share| share * share).start..builder.grid((1, 1), |share| share - 2.0).end
        });
        Ok(Self {
            vertices: gpu.filled("vines", &builder.vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled("vines", &builder.indices, wgpu::BufferUsages::INDEX)?,
            spans,
            leaves,
        })
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }
}
