//! The host's ink outline.

use glam::Vec3;
use rinpa_core::host::hull::{Edge, Hull};

use crate::gpu::{Gpu, Output, Pass, Pipeline};
use crate::{RenderError, Target};

/// The six corners of an edge's strip: inner, bevel and outer at one end, then at the other.
const STRIP: [u32; 12] = [0, 1, 2, 0, 2, 5, 0, 5, 3, 3, 5, 4];

/// The hull, the strips, or both.
pub(crate) struct Outline(Vec<Ink>);

struct Ink {
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: u32,
}

impl Outline {
    pub fn new(gpu: &Gpu, hull: &Hull, target: Target) -> Result<Self, RenderError> {
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3];
        let ink =
            |vertex, culled, step_mode, stride: usize, vertices: &[u8], indices: &[u32], instances: usize| {
                let attributes = &attributes[..stride / size_of::<Vec3>()];
                let buffers =
                    &[Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })];
                let groups = &[&gpu.shared_layout];
                Ok(Ink {
                    pipeline: gpu.culling_pipeline(
                        Pipeline {
                            shader: "model::outline",
                            vertex,
                            fragment: Some("ink_fragment"),
                            groups,
                            buffers,
                            output: Output::Opaque(target),
                        },
                        culled,
                    ),
                    vertices: gpu.filled("the outline", vertices, wgpu::BufferUsages::VERTEX)?,
                    indices: gpu.filled("the outline", indices, wgpu::BufferUsages::INDEX)?,
                    instances: instances as u32,
                })
            };
        let mut inks = Vec::new();
        if !hull.triangles.is_empty() {
            let (vertices, indices) = (bytemuck::cast_slice(&hull.vertices), hull.triangles.as_flattened());
            inks.push(ink(
                "hull_vertex",
                Some(wgpu::Face::Front),
                wgpu::VertexStepMode::Vertex,
                size_of::<[Vec3; 2]>(),
                vertices,
                indices,
                1,
            )?);
        }
        if !hull.edges.is_empty() {
            let edges = bytemuck::cast_slice(&hull.edges);
            inks.push(ink(
                "edge_vertex",
                None,
                wgpu::VertexStepMode::Instance,
                size_of::<Edge>(),
                edges,
                &STRIP,
                hull.edges.len(),
            )?);
        }
        Ok(Self(inks))
    }

    pub fn draw(&self, pass: &mut Pass) {
        for ink in &self.0 {
            pass.set_pipeline(&ink.pipeline);
            pass.set_vertex_buffer(0, ink.vertices.slice(..));
            pass.set_index_buffer(ink.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..ink.indices.size() as u32 / 4, 0..ink.instances);
        }
    }
}
