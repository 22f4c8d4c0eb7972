//! Meshes that never change, and the layouts of vertex buffers.

use std::ops::Range;

use bytemuck::Pod;
use rinpa_core::model::GridMesh;

use super::{Gpu, Pass};
use crate::RenderError;

/// One thing at several levels of detail.
pub(crate) struct Mesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    levels: Vec<Range<u32>>,
}

impl Mesh {
    pub fn new<Vertex: Pod>(
        gpu: &Gpu,
        what: &'static str,
        meshes: impl IntoIterator<Item = GridMesh<Vertex>>,
    ) -> Result<Self, RenderError> {
        let (mut vertices, mut indices, mut levels) = (Vec::new(), Vec::new(), Vec::new());
        for mesh in meshes {
            levels.push(indices.len() as u32..(indices.len() + mesh.indices.len()) as u32);
            // WebGL2 has no base vertex.
            indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend(mesh.vertices);
        }
        Ok(Self {
            vertices: gpu.filled(what, &vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled(what, &indices, wgpu::BufferUsages::INDEX)?,
            levels,
        })
    }

    pub fn draw(&self, pass: &mut Pass, level: usize, instances: Range<u32>) {
        self.draw_indices(pass, self.levels[level].clone(), instances);
    }

    pub fn draw_indices(&self, pass: &mut Pass, indices: Range<u32>, instances: Range<u32>) {
        self.bind(pass);
        pass.draw_indexed(indices, instances);
    }

    pub fn bind(&self, pass: &mut Pass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

pub(crate) const fn vertices_of<Vertex>(
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes,
    }
}

pub(crate) const fn instances_of<Part>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout { step_mode: wgpu::VertexStepMode::Instance, ..vertices_of::<Part>(attributes) }
}
