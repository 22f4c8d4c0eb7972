//! Petals that the wind carries from the flowers to the water.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use rinpa_core::model::GridMesh;
use rinpa_core::pond::petals::MOST_PETALS;
use rinpa_core::pond::ripples::Ripple;

use super::PipelineFactory;
use crate::RenderError;
use crate::gpu::{Mesh, Output, Pass, instances_of, vertices_of};
use crate::view::View;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    position: Vec3,
    axes: glam::Mat3,
    colors: [Vec3; 2],
}

pub(super) struct Petals {
    /// Those that petals are making now.
    pub rings: Vec<Ripple>,
    instances: Vec<Instance>,
    buffer: wgpu::Buffer,
    mesh: Mesh,
    pipeline: wgpu::RenderPipeline,
}

impl Petals {
    pub fn new(factory: &PipelineFactory) -> Result<Self, RenderError> {
        let buffers = [
            vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]),
            instances_of::<Instance>(
                &const {
                    wgpu::vertex_attr_array![1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3]
                },
            ),
        ];
        Ok(Self {
            rings: Vec::new(),
            instances: Vec::new(),
            buffer: factory.gpu.buffer(
                "petals",
                MOST_PETALS * size_of::<Instance>(),
                wgpu::BufferUsages::VERTEX,
            ),
            mesh: Mesh::new(factory.gpu, "a petal", [GridMesh::grid([4, 4], |at| at)])?,
            pipeline: factory.pipeline("pond::petal", "petal", 2, &buffers, Output::Blended(factory.target)),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, view: &View) {
        self.rings.clear();
        self.instances.clear();
        let Some(flowers) = &view.layers.flowers else { return };
        let paints: Vec<_> = flowers
            .bed
            .species
            .iter()
            .map(|species| species.petal_paint(view.scene, &view.palette))
            .collect();
        view.layers.loose_petals(
            &view.wind,
            view.time,
            view.growth * view.layers.field_vigor(view.scene.season()),
            |petal| {
                let [throat, middle, tip] =
                    paints[petal.species].map(|paint| paint.colors).unwrap_or_default();
                self.rings.extend(petal.landing.filter(|ring| ring.age(view.time) < Ripple::SECONDS));
                self.instances.push(Instance {
                    position: petal.position,
                    axes: petal.axes,
                    colors: [throat.mix(middle, 0.5).linear(), tip.linear()],
                });
            },
        );
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
    }

    pub fn render(&self, pass: &mut Pass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        self.mesh.draw(pass, 0, 0..self.instances.len() as u32)
    }
}
