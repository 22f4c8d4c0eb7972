//! Petals that the wind carries from the flowers to the water.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use rinpa_core::World;
use rinpa_core::flowers::Flowers;
use rinpa_core::pond::petals::MOST_PETALS;
use rinpa_core::pond::ripples::Ripple;
use rinpa_core::sheet::Sheet;

use super::Workshop;
use crate::RenderError;
use crate::frame::View;
use crate::gpu::{Mesh, Output, instances_of, shader, vertices_of};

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
    /// Each species' base and tip.
    colors: Vec<[Vec3; 2]>,
    instances: Vec<Instance>,
    buffer: wgpu::Buffer,
    mesh: Mesh,
    pipeline: wgpu::RenderPipeline,
}

impl Petals {
    pub fn new(workshop: &Workshop, flowers: &Flowers) -> Result<Self, RenderError> {
        let buffers = [
            vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]),
            instances_of::<Instance>(
                &const {
                    wgpu::vertex_attr_array![1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3]
                },
            ),
        ];
        let ends = |[throat, middle, tip]: [rinpa_core::Color; 3]| {
            [throat.mix(middle, 0.5), tip].map(|color| color.linear())
        };
        Ok(Self {
            rings: Vec::new(),
            colors: flowers.species.iter().map(|species| ends(species.colors.ramp)).collect(),
            instances: Vec::new(),
            buffer: workshop.gpu.buffer(
                "petals",
                MOST_PETALS * size_of::<Instance>(),
                wgpu::BufferUsages::VERTEX,
            ),
            mesh: Mesh::new(workshop.gpu, "a petal", [Sheet::grid([4, 4], |at| at)])?,
            pipeline: workshop.pipeline(
                shader!("pond_petal"),
                "petal",
                2,
                &buffers,
                Output::Blended(workshop.target),
            ),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, world: &World, view: &View) {
        self.rings.clear();
        self.instances.clear();
        world.loose_petals(view.frame.time, view.growth, |petal| {
            self.rings.extend(petal.landing.filter(|ring| ring.age(view.frame.time) < Ripple::SECONDS));
            self.instances.push(Instance {
                position: petal.position,
                axes: petal.axes,
                colors: self.colors[petal.species],
            });
        });
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        self.mesh.draw(pass, 0, 0..self.instances.len() as u32)
    }
}
