//! Bind group 0, which every layer reads: camera, light, wind, ground and shadows.

pub(crate) mod uniforms;

use glam::{Mat4, UVec2};
use rinpa_core::scene::WindMode;
use rinpa_core::{Headroom, World, wind};
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use self::uniforms::Globals;
use crate::Tier;
use crate::gpu::{Gpu, SHADOW_FORMAT, binding};
use crate::shadow::MAPS;

/// The largest alignment that a device may ask of a uniform's offset.
const PROJECTION_STRIDE: usize = 256;

pub(crate) struct Shared {
    pub layout: wgpu::BindGroupLayout,
    globals: wgpu::Buffer,
    /// The camera's, then each shadow map's.
    projections: wgpu::Buffer,
    with_shadows: wgpu::BindGroup,
    /// For drawing into the shadow maps, which cannot be read meanwhile.
    without_shadows: wgpu::BindGroup,
}

impl Shared {
    pub fn new(gpu: &Gpu, world: &World, tier: Tier, shadow_atlas: Option<&wgpu::TextureView>) -> Self {
        use binding::*;
        let mut stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        stages.set(wgpu::ShaderStages::COMPUTE, tier == Tier::Compute);
        let kinds =
            [UNIFORM, UNIFORM_AT_OFFSET, TEXTURE, SAMPLER, TEXTURE, SAMPLER, DEPTH_TEXTURE, DEPTH_SAMPLER];
        let layout = gpu.layout("shared", stages, &kinds);
        let globals = gpu.buffer("globals", size_of::<Globals>(), wgpu::BufferUsages::UNIFORM);
        let projections =
            gpu.buffer("projections", (1 + MAPS) * PROJECTION_STRIDE, wgpu::BufferUsages::UNIFORM);

        let (side, gusts) = match world.scene.wind.mode {
            WindMode::Texture => (wind::TEXTURE_SIDE, world.wind.bake()),
            _ => (1, vec![[0; 2]]),
        };
        let gusts =
            gpu.image("gusts", UVec2::splat(side), wgpu::TextureFormat::Rg8Unorm, 1, gusts.as_flattened());
        let (side, room) =
            world.ground.headroom.as_ref().map_or((1, &[0][..]), |map| (Headroom::SIDE, &map.texels));
        let room = gpu.image("headroom", UVec2::splat(side as u32), wgpu::TextureFormat::R8Unorm, 1, room);
        let sampler = |address, compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare,
                ..Default::default()
            })
        };
        let repeating = sampler(wgpu::AddressMode::Repeat, None);
        let clamped = sampler(wgpu::AddressMode::ClampToEdge, None);
        let comparing = sampler(wgpu::AddressMode::ClampToEdge, Some(wgpu::CompareFunction::LessEqual));

        let no_atlas = gpu.attachment("no shadows", UVec2::ONE, SHADOW_FORMAT, 1);
        let group = |atlas: &wgpu::TextureView| {
            let size = wgpu::BufferSize::new(size_of::<Mat4>() as u64);
            let resources = [
                globals.as_entire_binding(),
                Buffer(wgpu::BufferBinding { buffer: &projections, offset: 0, size }),
                TextureView(&gusts),
                Sampler(&repeating),
                TextureView(&room),
                Sampler(&clamped),
                TextureView(atlas),
                Sampler(&comparing),
            ];
            gpu.group(&layout, &resources)
        };
        let (with_shadows, without_shadows) = (group(shadow_atlas.unwrap_or(&no_atlas)), group(&no_atlas));
        Self { layout, globals, projections, with_shadows, without_shadows }
    }

    pub fn write(&self, queue: &wgpu::Queue, globals: &Globals, camera: Mat4, shadow_maps: [Mat4; MAPS]) {
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(globals));
        let mut slots = [[Mat4::ZERO; PROJECTION_STRIDE / size_of::<Mat4>()]; 1 + MAPS];
        for (slot, projection) in slots.iter_mut().zip([camera].into_iter().chain(shadow_maps)) {
            slot[0] = projection;
        }
        queue.write_buffer(&self.projections, 0, bytemuck::cast_slice(&slots));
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
