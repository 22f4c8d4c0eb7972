//! The blurred shadow that the ground's ink wash is painted from.

use glam::{UVec2, Vec3};
use rinpa_core::World;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, binding, overwrite_pass, shader, shader_struct};
use crate::shared::Shared;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

shader_struct!(Wash {
    color: Vec3,
    strength: f32,
    contour_color: Vec3,
    contour_strength: f32,
    blur: f32,
    start: f32,
    softness: f32,
    bleed: f32,
    mottle: f32,
    noise_scale: f32,
    contour_at: f32,
    contour_width: f32,
    wobble: f32,
    contour_scale: f32,
    _pad: [u32; 2],
});

impl Wash {
    pub fn new(world: &World, view: &View) -> Self {
        let (wash, contour) = (&world.scene.look.wash, &world.scene.look.contour);
        Self {
            color: world.palette.wash.linear(),
            strength: wash.strength,
            contour_color: world.palette.contour.linear(),
            contour_strength: contour.strength,
            blur: wash.blur,
            start: wash.start,
            softness: wash.softness,
            bleed: wash.bleed,
            mottle: wash.mottle,
            noise_scale: wash.noise_scale,
            contour_at: contour.at,
            contour_width: contour.width * view.pixel,
            wobble: contour.wobble,
            contour_scale: contour.noise_scale,
            _pad: [0; 2],
        }
    }
}

pub(crate) struct WashMap {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) group: wgpu::BindGroup,
    view: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
}

impl WashMap {
    pub(super) fn new(gpu: &Gpu, shared: &Shared, side: u32) -> Self {
        let layout = gpu.layout("wash", wgpu::ShaderStages::FRAGMENT, &[binding::TEXTURE, binding::SAMPLER]);
        let view = gpu.attachment("wash", UVec2::splat(side), FORMAT, 1);
        let group = gpu.group(
            &layout,
            &[TextureView(&view), Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, None))],
        );
        let pipeline = gpu.pipeline(Pipeline {
            module: &gpu.module("wash", shader!("ground_blur")),
            vertex: "blur_vertex",
            fragment: Some("blur_fragment"),
            groups: &[&shared.layout],
            buffers: &[],
            output: Output::Flat(FORMAT),
        });
        Self { layout, group, view, pipeline }
    }

    pub fn blur(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        shared: &Shared,
        stamps: Option<wgpu::RenderPassTimestampWrites>,
    ) {
        overwrite_pass(encoder, &self.view, &self.pipeline, stamps, |pass| shared.bind_for_camera(pass));
    }
}
