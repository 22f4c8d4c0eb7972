//! The textures of bind group 0 that come from the world's ground.

use std::sync::Arc;

use glam::UVec2;
use half::f16;
use rinpa_core::Layers;
use rinpa_core::ground::{FloatMap, Ground};
use rinpa_core::util::is_same;

use crate::gpu::Gpu;

pub(super) struct GroundMaps {
    pub clearing: wgpu::TextureView,
    pub shore: wgpu::TextureView,
    pub heights: wgpu::TextureView,
    pub density: wgpu::TextureView,
    pub bytes: u64,
    sources: (Arc<Ground>, Option<Arc<FloatMap>>),
}

impl GroundMaps {
    pub fn new(gpu: &Gpu, layers: &Layers) -> Self {
        let (gpu, ground, density) = (&gpu.counting(), &layers.ground, density_of(layers));
        let clearing = ground
            .clearing
            .as_ref()
            .map(|own| [&own.room, &own.lushness, &own.rise, &own.rise].map(|map| &map.texels[..]));
        let shore = ground.shore.as_ref().map(|shore| [&shore.texels[..], &shore.stony_texels]);
        // Half floats would leave roots centimetres off a mountain, so the second channel has what the first lost.
        let heights = ground.height_map.as_ref().map(|map| &map.texels[..]);
        let lost = |&height: &f32| height - f16::from_f32(height).to_f32();
        let remainders: Vec<_> = heights.unwrap_or_default().iter().map(lost).collect();
        Self {
            clearing: square(gpu, "clearing", clearing),
            shore: square(gpu, "shore", shore),
            heights: square(gpu, "heights", heights.map(|heights| [heights, &remainders])),
            density: square(gpu, "density", density.as_ref().map(|map| [&map.texels[..]; 2])),
            bytes: gpu.counted(),
            sources: (Arc::clone(ground), density),
        }
    }

    pub fn are_of(&self, layers: &Layers) -> bool {
        Arc::ptr_eq(&self.sources.0, &layers.ground) && is_same(&self.sources.1, &density_of(layers))
    }
}

fn density_of(layers: &Layers) -> Option<Arc<FloatMap>> {
    layers.meadow.as_ref()?.density.clone()
}

/// A square texture of two channels or four, or one texel to stand in for it.
fn square<const CHANNELS: usize>(
    gpu: &Gpu,
    label: &str,
    channels: Option<[&[f32]; CHANNELS]>,
) -> wgpu::TextureView {
    let channels = channels.unwrap_or([&[0.0]; CHANNELS]);
    let texel = |index: usize| channels.map(|channel| f16::from_f32(channel[index]));
    let texels: Vec<_> = (0..channels[0].len()).flat_map(texel).collect();
    let format =
        if CHANNELS == 2 { wgpu::TextureFormat::Rg16Float } else { wgpu::TextureFormat::Rgba16Float };
    gpu.image(label, UVec2::splat(channels[0].len().isqrt() as u32), format, 1, bytemuck::cast_slice(&texels))
}
