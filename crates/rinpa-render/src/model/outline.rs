//! The host's ink outline.

use std::ops::Range;

use glam::Vec3;
use rinpa_core::host::hull::{Edge, Hull};

use crate::gpu::{Gpu, Levels, Output, Pass, Pipeline, Shape, instances_of, vertices_of};
use crate::{RenderError, Target};

/// The six corners of an edge's strip: inner, bevel and outer at one end, then at the other.
const STRIP: [u32; 12] = [0, 1, 2, 0, 2, 5, 0, 5, 3, 3, 5, 4];

/// In pixels. Beside a hull, the strip of a shorter crease adds nothing that can be seen.
const SHORTEST_CREASE: f32 = 1.5;

pub(crate) struct Outline {
    /// The strip's, and then the hull's.
    indices: wgpu::Buffer,
    hull: Option<(wgpu::RenderPipeline, wgpu::Buffer)>,
    levels: Levels,
    edges: Option<(wgpu::RenderPipeline, wgpu::Buffer)>,
    /// As [`Hull::needs`].
    needs: Vec<f32>,
    /// The hull's indices and the edges, in the prepared frame.
    drawn: [Range<u32>; 2],
}

impl Outline {
    pub fn new(gpu: &Gpu, hull: Hull, target: Target) -> Result<Self, RenderError> {
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3];
        let ink = |vertex, culled, layout, vertices: &[u8]| {
            let (groups, buffers, output) = (&[&gpu.shared_layout], &[Some(layout)], Output::Opaque(target));
            let pipeline = Pipeline {
                shader: "model::outline",
                vertex,
                fragment: Some("ink_fragment"),
                groups,
                buffers,
                output,
            };
            Ok((
                gpu.culling_pipeline(pipeline, culled),
                gpu.filled("the outline", vertices, wgpu::BufferUsages::VERTEX)?,
            ))
        };
        let swollen = || {
            let layout = vertices_of::<[Vec3; 2]>(&attributes[..2]);
            ink("hull_vertex", Some(wgpu::Face::Front), layout, bytemuck::cast_slice(&hull.vertices))
        };
        let strips =
            || ink("edge_vertex", None, instances_of::<Edge>(&attributes), bytemuck::cast_slice(&hull.edges));
        let (swollen, edges) =
            ((!hull.triangles.is_empty()).then(swollen), (!hull.edges.is_empty()).then(strips));
        let mut indices = STRIP.to_vec();
        let shape = Shape { values: bytemuck::cast_slice(&hull.vertices), stride: 6, keeps_seams: false };
        let levels = Levels::append(&mut indices, hull.triangles.into_flattened(), Some(shape));
        Ok(Self {
            indices: gpu.filled("the outline", &indices, wgpu::BufferUsages::INDEX)?,
            hull: swollen.transpose()?,
            edges: edges.transpose()?,
            levels,
            needs: hull.needs,
            drawn: Default::default(),
        })
    }

    /// `pixel` is the size of one on the host, or `None` in a frame with no outline.
    pub fn prepare(&mut self, pixel: Option<f32>) {
        self.drawn = pixel.map_or_else(Default::default, |pixel| {
            [
                self.levels.suiting(pixel),
                0..self.needs.partition_point(|&need| need > SHORTEST_CREASE * pixel) as u32,
            ]
        });
    }

    pub fn draw(&self, pass: &mut Pass) {
        let [hull, edges] = self.drawn.clone();
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (ink, indices, instances) in
            [(&self.hull, hull, 0..1), (&self.edges, 0..STRIP.len() as u32, edges)]
        {
            if let Some((pipeline, vertices)) = ink {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.draw_indexed(indices, instances);
            }
        }
    }
}
