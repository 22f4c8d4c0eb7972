//! Short ways to make the few kinds of resource that layers need, counting the memory they take.

pub(crate) mod binding;
mod lavapipe;
mod mesh;
mod pass;
mod pipeline;
mod threads;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::DeviceExt;

pub(crate) use self::mesh::{Mesh, instances_of, vertices_of};
pub(crate) use self::pass::{cleared_pass, overwrite_pass, overwritten, passing_depth};
pub(crate) use self::pipeline::{Output, Pipeline};
use crate::RenderError;

/// The linked WGSL of one of the shaders that `build.rs` lists.
macro_rules! shader {
    ($name:literal) => {{
        static TEXT: std::sync::OnceLock<String> = std::sync::OnceLock::new();
        crate::gpu::linked(&TEXT, include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".lines")))
    }};
}
pub(crate) use shader;

pub(crate) fn linked(text: &'static OnceLock<String>, numbers: &[u8]) -> &'static str {
    text.get_or_init(|| {
        let lines: Vec<_> =
            include_str!(concat!(env!("OUT_DIR"), "/declarations.wgsl")).split('\n').collect();
        numbers
            .as_chunks()
            .0
            .iter()
            .flat_map(|&number| [lines[usize::from(u16::from_le_bytes(number))], "\n"])
            .collect()
    })
}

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

pub(crate) struct Gpu<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub bytes: AtomicU64,
    /// Breaks the shaders on purpose, for a test's failing control.
    #[cfg(test)]
    pub sabotage: Option<(&'static str, &'static str)>,
}

impl<'a> Gpu<'a> {
    pub fn new(device: &'a wgpu::Device, queue: &'a wgpu::Queue) -> Self {
        Self {
            device,
            queue,
            bytes: AtomicU64::new(0),
            #[cfg(test)]
            sabotage: None,
        }
    }

    pub fn module(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        #[cfg(test)]
        let source = &self.sabotage.map_or(source.into(), |(from, to)| source.replace(from, to));
        let source = wgpu::ShaderSource::Wgsl(lavapipe::suited(self.device, source));
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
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
            .create_texture_with_data(self.queue, &descriptor, order, texels)
            .create_view(&Default::default())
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
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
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
