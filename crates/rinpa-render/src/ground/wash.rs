//! The blurred shadow that the ground's ink wash is painted from.

use glam::{UVec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu::{Gpu, Output, Pipeline, binding, overwrite_pass, shader_struct};
use crate::shared::Shared;
use crate::timer::Timer;
use crate::view::View;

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
    pub fn new(view: &View) -> Self {
        let (wash, contour) = (&view.scene.look.wash, &view.scene.look.contour);
        Self {
            color: view.palette.wash.linear(),
            strength: wash.strength * f32::from(wash.enabled),
            contour_color: view.palette.contour.linear(),
            contour_strength: contour.strength * f32::from(wash.enabled),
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

pub(super) struct WashMap {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    view: wgpu::TextureView,
    /// `None` in a frame with no wash.
    pipeline: Option<wgpu::RenderPipeline>,
}

impl WashMap {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout("wash", wgpu::ShaderStages::FRAGMENT, &[binding::TEXTURE, binding::SAMPLER]);
        let (view, group) = texture_and_group(gpu, &layout, 1);
        Self { layout, group, view, pipeline: None }
    }

    /// `side` is `None` for a frame with no wash.
    pub fn fit(&mut self, gpu: &Gpu, side: Option<u32>) {
        let Some(side) = side else { return self.pipeline = None };
        if side != self.view.texture().width() {
            (self.view, self.group) = texture_and_group(gpu, &self.layout, side);
        }
        self.pipeline.get_or_insert_with(|| {
            gpu.pipeline(Pipeline {
                shader: "ground::blur",
                vertex: "blur_vertex",
                fragment: Some("blur_fragment"),
                groups: &[&gpu.shared_layout],
                buffers: &[],
                output: Output::Flat(FORMAT),
            })
        });
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.view.texture().width()).pow(2)
    }

    pub fn blur(&self, encoder: &mut wgpu::CommandEncoder, shared: &Shared, timer: &mut Timer) {
        let Some(pipeline) = &self.pipeline else { return };
        timer.begin("wash");
        shared
            .camera_pass(&mut overwrite_pass(encoder, &self.view, pipeline, timer.render_stamps()))
            .draw(0..3, 0..1);
    }
}

fn texture_and_group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    side: u32,
) -> (wgpu::TextureView, wgpu::BindGroup) {
    let view = gpu.counting().attachment("wash", UVec2::splat(side), FORMAT, 1);
    let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
    let group = gpu.group(layout, &[TextureView(&view), Sampler(&sampler)]);
    (view, group)
}
