//! Moss: one skin of triangles over the host, whose edge the fragment shader paints.

use glam::Vec3;
use rinpa_core::Layers;
use rinpa_core::host::riding::{Binder, Rider};
use rinpa_core::model::GridMesh;
use rinpa_core::moss::{Moss, MossVertex};
use rinpa_core::util::is_same;

use crate::gpu::{Gpu, Mesh, Output, Pass, Pipeline, Uniform, binding, shader_struct, vertices_of};
use crate::layer::{Layer, Phase};
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

shader_struct!(MossPaint { rim: Vec3, level: f32, body: Vec3, size: f32, light: Vec3, _pad: u32 });

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    own: MossVertex,
    rider: Rider,
}

pub(crate) struct MossLayer {
    mesh: Mesh,
    uniform: Uniform<MossPaint>,
    group: wgpu::BindGroup,
    pipeline: wgpu::RenderPipeline,
}

impl Layer for MossLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let Some(moss) = layers.moss.as_ref().filter(|moss| !moss.triangles.is_empty()) else {
            return Ok(None);
        };
        let layout = gpu.layout("moss", wgpu::ShaderStages::VERTEX_FRAGMENT, &[binding::UNIFORM]);
        let uniform = Uniform::new(gpu, "moss");
        let playable = layers.host.as_deref().filter(|host| host.can_play());
        let mut riders = playable.map(|host| moss.riders(&Binder::new(host))).unwrap_or_default().into_iter();
        let vertices =
            moss.vertices.iter().map(|&own| Vertex { own, rider: riders.next().unwrap_or_default() });
        let skin = GridMesh { vertices: vertices.collect(), indices: moss.triangles.as_flattened().to_vec() };
        Ok(Some(Self {
            mesh: Mesh::new(gpu, "the moss", [skin])?,
            group: gpu.group(&layout, &[uniform.binding()]),
            pipeline: gpu.pipeline(Pipeline {
                shader: "moss::draw",
                vertex: "moss_vertex",
                fragment: Some("moss_fragment"),
                groups: &[&gpu.shared_layout, &layout],
                buffers: &[Some(vertices_of::<Vertex>(
                    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32x4, 3 => Float32x4],
                ))],
                output: Output::Blended(target),
            }),
            uniform,
        }))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.moss, &other.moss)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let Some(moss) = &view.layers.moss else { return };
        let [rim, body, light] = view.palette.moss.map(|color| color.linear().map(f32::sqrt));
        self.uniform.set(
            gpu,
            MossPaint { rim, level: Moss::level(view.growth), body, size: moss.size, light, _pad: 0 },
        );
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        if phase == Phase::Blended {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(1, &self.group, &[]);
            self.mesh.draw(pass, 0, 0..1);
        }
    }
}
