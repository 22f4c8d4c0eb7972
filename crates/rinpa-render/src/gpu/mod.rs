//! Short ways to make the few kinds of resource that layers need, counting the memory they take.

pub(crate) mod binding;
mod cache;
mod lavapipe;
pub(crate) mod levels;
mod mesh;
mod pass;
mod pipeline;
pub(crate) mod shaders;
mod tally;
mod texels;
mod threads;
mod uniform;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::DeviceExt;

use self::cache::PipelineCache;
pub(crate) use self::levels::{Detail, Level, Levels, Shape, Simplify};
pub(crate) use self::mesh::{Mesh, instances_of, vertices_of};
pub(crate) use self::pass::{cleared_pass, overwrite_pass, overwritten, passing_depth};
pub(crate) use self::pipeline::{Output, Pipeline};
pub(crate) use self::tally::{Pass, Tally};
pub(crate) use self::texels::{TEXTURE_ROW, rows_for};
pub(crate) use self::uniform::Uniform;
use crate::{RenderError, Tier};

/// Declares the Rust twin of a WGSL struct. A test compares their fields' offsets.
macro_rules! shader_struct {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        pub(crate) struct $name { $(pub $field: $type),* }

        #[cfg(test)]
        impl $name {
            pub const LAYOUT: crate::tests::StructLayout = crate::tests::StructLayout {
                name: stringify!($name),
                size: size_of::<Self>(),
                fields: &[$((stringify!($field), std::mem::offset_of!(Self, $field))),*],
            };
        }
    };
}
pub(crate) use shader_struct;

pub(crate) const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

/// A device, with what lasts as long as a renderer does.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub tier: Tier,
    /// Of bind group 0.
    pub shared_layout: wgpu::BindGroupLayout,
    pub cache: Arc<PipelineCache>,
    bytes: Arc<AtomicU64>,
    /// For a test's failing control: shader text, what to put in its place, and a cache for the shaders that this breaks.
    #[cfg(test)]
    pub sabotage: Option<(&'static str, &'static str, Arc<PipelineCache>)>,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, tier: Tier) -> Result<Self, RenderError> {
        if tier == Tier::Compute && device.limits().max_compute_invocations_per_workgroup == 0 {
            return Err(RenderError::NoCompute);
        }
        let mut stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        stages.set(wgpu::ShaderStages::COMPUTE, tier == Tier::Compute);
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            tier,
            shared_layout: layout(device, "shared", stages, &crate::shared::BINDINGS),
            cache: Arc::default(),
            bytes: Arc::default(),
            #[cfg(test)]
            sabotage: None,
        })
    }

    /// A copy whose count of bytes starts from 0.
    pub fn counting(&self) -> Self {
        Self { bytes: Arc::default(), ..self.clone() }
    }

    pub fn module(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        #[cfg(test)]
        let source = &self.sabotage.as_ref().map_or(source.into(), |(from, to, _)| source.replace(from, to));
        let source = wgpu::ShaderSource::Wgsl(lavapipe::suited(&self.device, source));
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    fn shader(&self, name: &'static str) -> wgpu::ShaderModule {
        self.cache_for(name).modules.get_or_make(name, || self.module(name, shaders::source(name)))
    }

    fn cache_for(&self, _shader: &str) -> &PipelineCache {
        #[cfg(test)]
        if let Some((from, _, cache)) = &self.sabotage
            && shaders::source(_shader).contains(from)
        {
            return cache;
        }
        &self.cache
    }

    /// A buffer that is rewritten each frame.
    pub fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.count(size as u64);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn filled<T: Pod>(
        &self,
        what: &'static str,
        items: &[T],
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer, RenderError> {
        let (bytes, limit) = (size_of_val(items) as u64, self.device.limits().max_buffer_size);
        if bytes > limit {
            return Err(RenderError::TooLarge { what, bytes, limit });
        }
        self.count(bytes);
        let contents = bytemuck::cast_slice(items);
        Ok(self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(what),
            contents,
            usage,
        }))
    }

    pub fn attachment(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        usage.set(wgpu::TextureUsages::TEXTURE_BINDING, samples == 1);
        let texel_bytes = format.block_copy_size(None).unwrap_or(4);
        self.count(size.as_u64vec2().element_product() * u64::from(texel_bytes * samples));
        let descriptor =
            wgpu::TextureDescriptor { sample_count: samples, usage, ..texture(label, size, format) };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// `texels` holds `levels` mip levels, largest first.
    pub fn image(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        levels: u32,
        texels: &[u8],
    ) -> wgpu::TextureView {
        self.count(texels.len() as u64);
        let descriptor = wgpu::TextureDescriptor { mip_level_count: levels, ..texture(label, size, format) };
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        self.device
            .create_texture_with_data(&self.queue, &descriptor, order, texels)
            .create_view(&Default::default())
    }

    /// A texture to fill with [`Self::write_texture`].
    pub fn writable_texture(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        self.count(u64::from(size.element_product() * format.block_copy_size(None).unwrap_or(4)));
        let mut descriptor = texture(label, size, format);
        descriptor.usage |= wgpu::TextureUsages::COPY_DST;
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// `texels` are whole rows, from the top.
    pub fn write_texture(&self, view: &wgpu::TextureView, texels: &[u8]) {
        let texture = view.texture();
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let size = wgpu::Extent3d { height: texels.len() as u32 / row, ..texture.size() };
        self.queue.write_texture(texture.as_image_copy(), texels, layout, size);
    }

    /// Filters between texels and between mip levels.
    pub fn sampler(
        &self,
        address: wgpu::AddressMode,
        compare: Option<wgpu::CompareFunction>,
    ) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            compare,
            ..Default::default()
        })
    }

    /// Bindings are numbered in order.
    pub fn layout(
        &self,
        label: &str,
        visibility: wgpu::ShaderStages,
        kinds: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        layout(&self.device, label, visibility, kinds)
    }

    pub fn group(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn count(&self, bytes: u64) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn counted(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }
}

fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: wgpu::ShaderStages,
    kinds: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub(crate) fn texture(label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
