//! Bind group 1 of a model: a batch's textures, and the colours that a frame gives it.

use std::sync::OnceLock;

use glam::{UVec2, Vec3};
use rinpa_core::model::{Alpha, ColorSource, Texture};
use rinpa_core::palette::{ModelPaint, Palette};
use wgpu::BindingResource::{Sampler, TextureView};

use super::mesh::{Batch, GpuMesh, SOLID_ALPHA};
use super::texture::{self, SAMPLER_KINDS, sampler_kind};
use crate::gpu::binding::{SAMPLER, TEXTURE, UNIFORM};
use crate::gpu::{Gpu, Uniform, shader_struct};

shader_struct!(Surface {
    tint: Vec3,
    cutoff: f32,
    emission: Vec3,
    shadow_cutoff: f32,
    dirt: f32,
    dirt_height: f32,
    pale: f32,
    foot: f32,
    textured: f32,
    modelled: f32,
    _pad: [u32; 2],
});

/// What a set of models' surfaces share.
pub(super) struct Surfaces {
    pub layout: wgpu::BindGroupLayout,
    /// Devices allow few samplers, and models may have many textures.
    samplers: [OnceLock<wgpu::Sampler>; SAMPLER_KINDS],
    /// Not anisotropic, which would mix the rows of `swatches`.
    plain: wgpu::Sampler,
    white: wgpu::TextureView,
    swatches: wgpu::TextureView,
    /// The one in `swatches`.
    palette: Option<Palette>,
}

pub(super) struct BoundSurface {
    pub group: wgpu::BindGroup,
    uniform: Uniform<Surface>,
}

impl Surfaces {
    pub fn new(gpu: &Gpu) -> Self {
        let (kinds, format) =
            ([UNIFORM, TEXTURE, SAMPLER, TEXTURE, SAMPLER], wgpu::TextureFormat::Rgba8UnormSrgb);
        Self {
            layout: gpu.layout("surface", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds),
            samplers: Default::default(),
            plain: gpu.sampler(wgpu::AddressMode::ClampToEdge, None),
            white: gpu.image("white", UVec2::ONE, format, 1, &[u8::MAX; 4]),
            swatches: gpu.writable_texture("swatches", Palette::SWATCH_SIZE, format),
            palette: None,
        }
    }

    pub fn bind(&self, gpu: &Gpu, mesh: &GpuMesh, Batch { material, .. }: &Batch) -> BoundSurface {
        let sampled = |texture: Option<Texture>, otherwise| {
            let Some(texture) = texture else { return [TextureView(otherwise), Sampler(&self.plain)] };
            let sampler = self.samplers[sampler_kind(texture)].get_or_init(|| texture::sampler(gpu, texture));
            [TextureView(&mesh.images[texture.image]), Sampler(sampler)]
        };
        let plain = if material.source == ColorSource::Own { &self.white } else { &self.swatches };
        let pictures = [sampled(material.texture, plain), sampled(material.emission_texture, &self.white)];
        let uniform = Uniform::new(gpu, "a material");
        let group = gpu.group(&self.layout, &[&[uniform.binding()], pictures.as_flattened()].concat());
        BoundSurface { group, uniform }
    }

    pub fn prepare(&mut self, gpu: &Gpu, palette: &Palette) {
        if self.palette.as_ref() != Some(palette) {
            gpu.write_texture(&self.swatches, &self.palette.insert(palette.clone()).swatches().rgba);
        }
    }
}

impl BoundSurface {
    pub fn paint(&mut self, gpu: &Gpu, batch: &Batch, paint: ModelPaint) {
        let (material, is_replaced) = (&batch.material, paint.replaces(batch.material.source));
        let [cutoff, shadow_cutoff] =
            if let Alpha::Mask(cutoff) = material.alpha { [cutoff; 2] } else { [SOLID_ALPHA, 0.5] };
        let surface = Surface {
            tint: paint.tint() * if is_replaced { Vec3::ONE } else { batch.color },
            cutoff,
            emission: material.emission,
            shadow_cutoff,
            dirt: paint.dirt,
            dirt_height: 0.25 * batch.height.max(1e-3),
            pale: paint.pale,
            foot: batch.foot,
            textured: (!is_replaced).into(),
            modelled: paint.is_modelled.into(),
            _pad: [0; 2],
        };
        self.uniform.set(gpu, surface);
    }
}
