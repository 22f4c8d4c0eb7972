//! The host's ink outline.

use glam::Vec3;
use rinpa_core::host::hull::{Edge, Hull};

use crate::gpu::{
    Detail, Gpu, Level, Levels, Output, Pass, Pipeline, Shape, Simplify, instances_of, vertices_of,
};
use crate::{RenderError, Target};

/// The six corners of an edge's strip: inner, bevel and outer at one end, then at the other.
const STRIP: [u32; 12] = [0, 1, 2, 0, 2, 5, 0, 5, 3, 3, 5, 4];

/// In pixels. Beside a hull, the strip of a shorter crease adds nothing that can be seen.
const SHORTEST_CREASE: f32 = 1.5;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct HullVertex {
    vectors: [Vec3; 2],
    source: u32,
}

pub(crate) struct Outline {
    hull: Option<(wgpu::RenderPipeline, wgpu::Buffer)>,
    /// The hull's triangles, and a strip's.
    pub levels: Levels,
    edges: Option<(wgpu::RenderPipeline, wgpu::Buffer)>,
    /// As [`Hull::needs`].
    needs: Vec<f32>,
    /// In the prepared frame, the hull and the strip, and how many of each.
    drawn: [(Level, u32); 2],
}

impl Outline {
    pub fn new(gpu: &Gpu, hull: Hull, target: Target) -> Result<Self, RenderError> {
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Uint32x2];
        let hull_attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Uint32];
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
            let vertex = |(&vectors, &source)| HullVertex { vectors, source };
            let vertices: Vec<_> = hull.vertices.iter().zip(&hull.sources).map(vertex).collect();
            let layout = vertices_of::<HullVertex>(&hull_attributes);
            ink("hull_vertex", Some(wgpu::Face::Front), layout, bytemuck::cast_slice(&vertices))
        };
        let strips =
            || ink("edge_vertex", None, instances_of::<Edge>(&attributes), bytemuck::cast_slice(&hull.edges));
        let (swollen, edges) =
            ((!hull.triangles.is_empty()).then(swollen), (!hull.edges.is_empty()).then(strips));
        let shape = Shape { values: bytemuck::cast_slice(&hull.vertices).to_vec(), stride: 6 };
        let lists =
            vec![(hull.triangles.into_flattened(), Simplify::Freely), (STRIP.to_vec(), Simplify::Never)];
        Ok(Self {
            hull: swollen.transpose()?,
            edges: edges.transpose()?,
            levels: Levels::new(gpu, "the outline", lists, shape)?,
            needs: hull.needs,
            drawn: Default::default(),
        })
    }

    /// `pixel` is the size of one on the host, or `None` in a frame with no outline.
    pub fn prepare(&mut self, gpu: &Gpu, pixel: Option<f32>, detail: Detail) {
        self.levels.prepare(gpu, detail);
        self.drawn = pixel.map_or_else(Default::default, |pixel| {
            let edges = self.needs.partition_point(|&need| need > SHORTEST_CREASE * pixel) as u32;
            [(self.levels.suiting(0, pixel, detail), 1), (self.levels.suiting(1, pixel, detail), edges)]
        });
    }

    pub fn draw(&self, pass: &mut Pass) {
        for (ink, (level, count)) in [&self.hull, &self.edges].into_iter().zip(self.drawn.clone()) {
            if let Some((pipeline, vertices)) = ink {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, vertices.slice(..));
                self.levels.draw(pass, level, 0..count);
            }
        }
    }
}
