//! The kinds of binding, for [`super::Gpu::layout`].

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, TextureSampleType};

pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
pub const UNIFORM_AT_OFFSET: BindingType = buffer(BufferBindingType::Uniform, true);
pub const READ_STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
pub const WRITE_STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: false }, false);
pub const TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });
pub const TEXTURE_ARRAY: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};
pub const UINT_TEXTURE: BindingType = texture(TextureSampleType::Uint);
pub const SINT_TEXTURE: BindingType = texture(TextureSampleType::Sint);
pub const DEPTH_TEXTURE: BindingType = texture(TextureSampleType::Depth);
pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub const DEPTH_SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Comparison);

const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}
