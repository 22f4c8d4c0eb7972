//! Shadows of the caller's own objects. They share the props' maps.

use glam::{DVec3, Mat4, Vec3, Vec4Swizzles};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::PROP_MAPS;
use crate::gpu::{Gpu, Output, Pass, Pipeline, instances_of, vertices_of};
use crate::view::View;

/// One of your objects, as far as its shadow goes. Clones share their buffers. Its shadow falls within 60 m of where
/// the camera looks, if it is no more than 40 m above the ground there.
#[derive(Clone, Debug)]
pub struct ShadowCaster {
    /// Takes its positions to the world.
    pub transform: Mat4,
    positions: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl ShadowCaster {
    pub(super) const GREATEST_HEIGHT: f32 = 40.0;

    pub fn new(device: &wgpu::Device, positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        let buffer = |contents, usage| {
            device.create_buffer_init(&BufferInitDescriptor {
                label: Some("a shadow caster"),
                contents,
                usage,
            })
        };
        Self::from_buffers(
            buffer(bytemuck::cast_slice(positions), wgpu::BufferUsages::VERTEX),
            buffer(bytemuck::cast_slice(triangles), wgpu::BufferUsages::INDEX),
        )
    }

    /// For a mesh that you deform yourself: a vertex buffer of `[f32; 3]`, and an index buffer of `u32`.
    pub fn from_buffers(positions: wgpu::Buffer, indices: wgpu::Buffer) -> Self {
        Self { transform: Mat4::IDENTITY, positions, indices }
    }
}

/// Three axes and an origin.
type Instance = [Vec3; 4];

#[derive(Default)]
pub(crate) struct Casters {
    list: Vec<ShadowCaster>,
    /// Made when there is first something to draw.
    resources: Option<(wgpu::Buffer, wgpu::RenderPipeline)>,
}

impl Casters {
    pub fn set(&mut self, casters: &[ShadowCaster]) {
        let has_triangles = |caster: &&ShadowCaster| caster.positions.size() > 0 && caster.indices.size() > 0;
        self.list.clear();
        self.list.extend(casters.iter().filter(has_triangles).cloned());
    }

    /// Returns whether there are any.
    pub fn prepare(&mut self, gpu: &Gpu, view: &View) -> bool {
        if self.list.is_empty() {
            return false;
        }
        let origin = view.origin + DVec3::Y * f64::from(view.layers.ground.datum);
        let instance = |ShadowCaster { transform, .. }: &ShadowCaster| {
            let place = (transform.w_axis.xyz().as_dvec3() - origin).as_vec3();
            [transform.x_axis.xyz(), transform.y_axis.xyz(), transform.z_axis.xyz(), place]
        };
        let instances: Vec<Instance> = self.list.iter().map(instance).collect();
        let bytes = size_of_val(&instances[..]);
        self.resources.take_if(|(buffer, _)| buffer.size() < bytes as u64);
        let (buffer, _) = self.resources.get_or_insert_with(|| {
            let axes =
                wgpu::vertex_attr_array![1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3];
            let positions = vertices_of::<Vec3>(&wgpu::vertex_attr_array![0 => Float32x3]);
            let pipeline = gpu.pipeline(Pipeline {
                shader: "shadow::casters",
                vertex: "caster_vertex",
                fragment: None,
                groups: &[&gpu.shared_layout],
                buffers: &[Some(positions), Some(instances_of::<Instance>(&axes))],
                output: Output::Shadow,
            });
            (gpu.counting().buffer("shadow casters", 2 * bytes, wgpu::BufferUsages::VERTEX), pipeline)
        });
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(&instances));
        true
    }

    pub fn draw(&self, map: usize, pass: &mut Pass) {
        let Some((instances, pipeline)) = self.resources.as_ref().filter(|_| PROP_MAPS.contains(&map)) else {
            return;
        };
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(1, instances.slice(..));
        for (index, caster) in (0..).zip(&self.list) {
            pass.set_vertex_buffer(0, caster.positions.slice(..));
            pass.set_index_buffer(caster.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(caster.indices.size() / 4) as u32, index..index + 1);
        }
    }
}
