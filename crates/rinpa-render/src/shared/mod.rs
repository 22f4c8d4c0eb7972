//! Bind group 0, which every layer reads: camera, light, wind, ground and shadows.

mod grain;
pub(crate) mod uniforms;

use glam::{Mat4, UVec2};
use half::f16;
use rinpa_core::ground::Chart;
use rinpa_core::scene::WindMode;
use rinpa_core::{World, wind};
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use self::uniforms::Globals;
use crate::Tier;
use crate::gpu::{Gpu, SHADOW_FORMAT, binding};
use crate::shadow::MAPS;

/// The largest alignment that a device may ask of a uniform's offset.
const PROJECTION_STRIDE: usize = 256;
const GLOBALS_START: usize = (1 + MAPS) * PROJECTION_STRIDE;
const UNIFORM_BYTES: usize = GLOBALS_START + size_of::<Globals>();

pub(crate) struct Shared {
    pub layout: wgpu::BindGroupLayout,
    /// The camera's projection, each shadow map's, and then the globals: one buffer, to be one upload.
    uniforms: wgpu::Buffer,
    with_shadows: wgpu::BindGroup,
    /// For drawing into the shadow maps, which cannot be read meanwhile.
    without_shadows: wgpu::BindGroup,
}

impl Shared {
    pub fn new(
        gpu: &Gpu,
        world: &World,
        tier: Tier,
        shadow_atlas: Option<&wgpu::TextureView>,
        parting: &wgpu::TextureView,
    ) -> Self {
        use binding::*;
        let mut stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        stages.set(wgpu::ShaderStages::COMPUTE, tier == Tier::Compute);
        let kinds = [
            UNIFORM,
            UNIFORM_AT_OFFSET,
            TEXTURE,
            SAMPLER,
            TEXTURE,
            SAMPLER,
            DEPTH_TEXTURE,
            DEPTH_SAMPLER,
            TEXTURE,
            SAMPLER,
            TEXTURE,
            TEXTURE,
            TEXTURE,
            TEXTURE,
        ];
        let layout = gpu.layout("shared", stages, &kinds);
        let uniforms = gpu.buffer("shared", UNIFORM_BYTES, wgpu::BufferUsages::UNIFORM);

        let (side, gusts) = match world.scene.wind.mode {
            WindMode::Texture => (wind::TEXTURE_SIDE, world.wind.bake()),
            _ => (1, vec![[0; 2]]),
        };
        let gusts =
            gpu.image("gusts", UVec2::splat(side), wgpu::TextureFormat::Rg8Unorm, 1, gusts.as_flattened());
        let ground = &world.ground;
        let room = square(
            gpu,
            "clearing",
            ground.clearing.as_ref().map(|clearing| [&clearing.room.texels[..], &clearing.lushness.texels]),
        );
        let shore =
            square(gpu, "shore", ground.shore.as_ref().map(|shore| [&shore.texels[..], &shore.stony_texels]));
        let chart =
            |label, chart: Option<&Chart>| square(gpu, label, chart.map(|chart| [&chart.texels[..]; 2]));
        let heights = chart("heights", ground.height_map.as_deref());
        let density = chart("density", world.meadow.as_ref().and_then(|meadow| meadow.density.as_deref()));
        let repeating = gpu.sampler(wgpu::AddressMode::Repeat, None);
        let clamped = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        let comparing = gpu.sampler(wgpu::AddressMode::ClampToEdge, Some(wgpu::CompareFunction::LessEqual));

        let grain = grain::upload(gpu);
        let no_atlas = gpu.attachment("no shadows", UVec2::ONE, SHADOW_FORMAT, 1);
        let group = |atlas: &wgpu::TextureView| {
            let size = wgpu::BufferSize::new(size_of::<Mat4>() as u64);
            let resources = [
                Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: GLOBALS_START as u64, size: None }),
                Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size }),
                TextureView(&gusts),
                Sampler(&repeating),
                TextureView(&room),
                Sampler(&clamped),
                TextureView(atlas),
                Sampler(&comparing),
                TextureView(&grain),
                Sampler(&repeating),
                TextureView(&shore),
                TextureView(&heights),
                TextureView(&density),
                TextureView(parting),
            ];
            gpu.group(&layout, &resources)
        };
        let (with_shadows, without_shadows) = (group(shadow_atlas.unwrap_or(&no_atlas)), group(&no_atlas));
        Self { layout, uniforms, with_shadows, without_shadows }
    }

    pub fn write(&self, queue: &wgpu::Queue, globals: &Globals, camera: Mat4, shadow_maps: [Mat4; MAPS]) {
        let mut bytes = [0; UNIFORM_BYTES];
        let projections = [camera].into_iter().chain(shadow_maps);
        for (slot, projection) in bytes.chunks_mut(PROJECTION_STRIDE).zip(projections) {
            slot[..size_of::<Mat4>()].copy_from_slice(bytemuck::bytes_of(&projection));
        }
        bytes[GLOBALS_START..].copy_from_slice(bytemuck::bytes_of(globals));
        queue.write_buffer(&self.uniforms, 0, &bytes);
    }

    pub fn bind_for_camera(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.with_shadows, &[0]);
    }

    pub fn bind_for_compute(&self, pass: &mut wgpu::ComputePass) {
        pass.set_bind_group(0, &self.with_shadows, &[0]);
    }

    pub fn bind_for_shadow_map(&self, pass: &mut wgpu::RenderPass, map: usize) {
        pass.set_bind_group(0, &self.without_shadows, &[((1 + map) * PROJECTION_STRIDE) as u32]);
    }
}

/// A square texture of two channels, or one texel to stand in for it.
fn square(gpu: &Gpu, label: &str, channels: Option<[&[f32]; 2]>) -> wgpu::TextureView {
    let [red, green] = channels.unwrap_or([&[0.0]; 2]);
    let texels: Vec<_> =
        red.iter().zip(green).map(|(&red, &green)| [red, green].map(f16::from_f32)).collect();
    let side = texels.len().isqrt() as u32;
    gpu.image(label, UVec2::splat(side), wgpu::TextureFormat::Rg16Float, 1, bytemuck::cast_slice(&texels))
}
