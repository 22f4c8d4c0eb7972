//! A model's pictures on the GPU.

use glam::UVec2;
use rinpa_core::model::{Image, Texture, Wrap};

use crate::gpu::Gpu;

/// Uploads every mip level that the device can hold.
pub(super) fn upload(gpu: &Gpu, image: &Image) -> wgpu::TextureView {
    let limit = gpu.device.limits().max_texture_dimension_2d;
    let (mut texels, mut levels, mut largest) = (Vec::new(), 0, None);
    let mut keep = |level: &Image| {
        if level.width.max(level.height) <= limit {
            largest.get_or_insert(UVec2::new(level.width, level.height));
            texels.extend_from_slice(&level.rgba);
            levels += 1;
        }
    };
    keep(image);
    std::iter::successors(halved(image), halved).for_each(|level| keep(&level));
    gpu.image("model", largest.unwrap_or(UVec2::ONE), wgpu::TextureFormat::Rgba8UnormSrgb, levels, &texels)
}

/// Squaring stands in for sRGB's curve, and weighing by alpha keeps hidden colours from bleeding.
fn halved(image: &Image) -> Option<Image> {
    if image.width == 1 && image.height == 1 {
        return None;
    }
    let (width, height) = ((image.width / 2).max(1), (image.height / 2).max(1));
    let (pixels, _) = image.rgba.as_chunks::<4>();
    let read =
        |x: u32, y: u32| pixels[(y.min(image.height - 1) * image.width + x.min(image.width - 1)) as usize];
    let mut rgba = Vec::with_capacity((width * height * 4) as usize);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (2 * x, 2 * y))) {
        let four = [read(x, y), read(x + 1, y), read(x, y + 1), read(x + 1, y + 1)]
            .map(|pixel| pixel.map(u32::from));
        let weight: u32 = four.iter().map(|pixel| pixel[3] + 1).sum();
        let mean = |channel: usize| {
            let sum: u32 = four.iter().map(|pixel| pixel[channel] * pixel[channel] * (pixel[3] + 1)).sum();
            ((sum as f32 / weight as f32).sqrt() + 0.5) as u8
        };
        rgba.extend([mean(0), mean(1), mean(2), ((weight - 2) / 4) as u8]);
    }
    Some(Image { width, height, rgba })
}

pub(super) const SAMPLER_KINDS: usize = 18;

pub(super) fn sampler_kind(Texture { wrap, nearest, .. }: Texture) -> usize {
    6 * wrap[0] as usize + 2 * wrap[1] as usize + usize::from(nearest)
}

pub(super) fn sampler(gpu: &Gpu, texture: Texture) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    // llvmpipe's anisotropic filter can spin for minutes on a sliver of a triangle.
    let is_software =
        cfg!(not(target_family = "wasm")) && gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if texture.nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if texture.nearest || is_software { 1 } else { 4 },
        ..Default::default()
    })
}
