//! Short ways to make the few kinds of resource that layers need, counting the memory they take.

use std::cell::Cell;

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::DeviceExt;

use crate::{RenderError, Target};

/// The linked WGSL of one of the shaders that `build.rs` lists.
macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}
pub(crate) use shader;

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
    pub bytes: Cell<u64>,
    /// Breaks the shaders on purpose, for a test's failing control.
    #[cfg(test)]
    pub sabotage: Option<(&'static str, &'static str)>,
}

/// What a render pipeline draws into.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Opaque(Target),
    /// Opaque, from back faces alone.
    BackFaces(Target),
    /// Opaque, in as many of a pixel's samples as alpha asks for.
    Covering(Target),
    /// Premultiplied, and leaves depth alone.
    Blended(Target),
    /// Only where nothing has been drawn, for a target whose depth is not reversed.
    Behind(Target),
    Shadow,
    /// One colour attachment with no depth.
    Flat(wgpu::TextureFormat),
}

pub(crate) struct Pipeline<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub output: Output,
}

impl<'a> Gpu<'a> {
    pub fn new(device: &'a wgpu::Device, queue: &'a wgpu::Queue) -> Self {
        Self {
            device,
            queue,
            bytes: Cell::new(0),
            #[cfg(test)]
            sabotage: None,
        }
    }

    pub fn module(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        #[cfg(test)]
        let source = &self.sabotage.map_or(source.into(), |(from, to)| source.replace(from, to));
        let source = wgpu::ShaderSource::Wgsl(source.into());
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

    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        })
    }

    pub fn pipeline(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        let Pipeline { module, vertex, fragment, groups, buffers, output } = pipeline;
        let (color, depth_stencil, samples) = output.states();
        let targets = [color];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.unwrap_or(vertex)),
            layout: Some(&self.pipeline_layout(groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if targets[0].is_some() { &targets } else { &[] },
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: matches!(output, Output::BackFaces(_)).then_some(wgpu::Face::Front),
                ..Default::default()
            },
            depth_stencil,
            multisample: wgpu::MultisampleState {
                count: samples,
                alpha_to_coverage_enabled: samples > 1 && matches!(output, Output::Covering(_)),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }

    fn count(&self, bytes: u64) {
        self.bytes.set(self.bytes.get() + bytes);
    }
}

impl Output {
    fn states(self) -> (Option<wgpu::ColorTargetState>, Option<wgpu::DepthStencilState>, u32) {
        use wgpu::CompareFunction::{Greater, Less, LessEqual};
        let depth = |format, write, compare| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(write),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        };
        match self {
            Self::Opaque(target)
            | Self::BackFaces(target)
            | Self::Covering(target)
            | Self::Blended(target) => {
                let opaque = !matches!(self, Self::Blended(_));
                let blend = (!opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                let color = wgpu::ColorTargetState { blend, ..target.color_format.into() };
                let nearer = if target.reversed_depth { Greater } else { Less };
                (Some(color), Some(depth(target.depth_format, opaque, nearer)), target.samples)
            }
            Self::Behind(target) => (
                Some(target.color_format.into()),
                Some(depth(target.depth_format, false, LessEqual)),
                target.samples,
            ),
            Self::Shadow => {
                let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 2.0, clamp: 0.0 };
                (None, Some(wgpu::DepthStencilState { bias, ..depth(SHADOW_FORMAT, true, Less) }), 1)
            }
            Self::Flat(format) => (Some(format.into()), None, 1),
        }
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

/// An attachment that is not cleared first, which would write most of its samples twice.
pub(crate) fn overwritten<'a>(
    picture: &'a wgpu::TextureView,
    multisampled: Option<&'a wgpu::TextureView>,
) -> wgpu::RenderPassColorAttachment<'a> {
    // SAFETY: each pass covers its whole target with an opaque triangle before it blends or stores.
    #[expect(unsafe_code)]
    let load = wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
    let store = if multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment {
        view: multisampled.unwrap_or(picture),
        depth_slice: None,
        resolve_target: multisampled.map(|_| picture),
        ops: wgpu::Operations { load, store },
    }
}

/// A pass of one triangle that covers its target.
pub(crate) fn overwrite_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    bind: impl FnOnce(&mut wgpu::RenderPass),
) {
    let color_attachments = &[Some(overwritten(target, None))];
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        timestamp_writes,
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    bind(&mut pass);
    pass.draw(0..3, 0..1);
}

/// The kinds of binding, for [`Gpu::layout`].
pub(crate) mod binding {
    use wgpu::{BindingType, BufferBindingType, SamplerBindingType, TextureSampleType};

    pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
    pub const UNIFORM_AT_OFFSET: BindingType = buffer(BufferBindingType::Uniform, true);
    pub const READ_STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
    pub const WRITE_STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: false }, false);
    pub const TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });
    pub const UINT_TEXTURE: BindingType = texture(TextureSampleType::Uint);
    pub const SINT_TEXTURE: BindingType = texture(TextureSampleType::Sint);
    pub const DEPTH_TEXTURE: BindingType = texture(TextureSampleType::Depth);
    pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
    pub const DEPTH_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Comparison);

    const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
        BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
    }

    const fn texture(sample_type: TextureSampleType) -> BindingType {
        BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        }
    }
}
