//! The masks of leaves and petals, as one array texture.

use half::f16;
use rinpa_core::plant::Mask;
use wgpu::util::DeviceExt;

use crate::RenderError;
use crate::gpu::{Gpu, texture};

/// Down to 4 texels a side.
const MIP_LEVELS: u32 = 7;

pub(super) fn upload(gpu: &Gpu, masks: &[&Mask]) -> Result<wgpu::TextureView, RenderError> {
    // OpenGL takes one layer for a plain texture, and a multiple of six for cubes.
    let layers = masks.len().max(2) + usize::from(masks.len().max(2).is_multiple_of(6));
    let layer_texels: usize = (0..MIP_LEVELS).map(|level| (Mask::SIDE >> level).pow(2)).sum();
    let [bytes, limit] = [layers, gpu.device.limits().max_texture_array_layers as usize]
        .map(|layers| (4 * layer_texels * layers) as u64);
    if bytes > limit {
        return Err(RenderError::TooLarge {
            what: "the shapes of so many kinds of leaf and petal",
            bytes,
            limit,
        });
    }
    // Eight bits would make the slope of a distance rough.
    let mut texels = Vec::with_capacity(layers * layer_texels);
    for mask in masks {
        let (mut level, mut side) = (mask.texels.clone(), Mask::SIDE);
        for number in 0..MIP_LEVELS {
            let shift = if number == 0 { 0.0 } else { edge_for_cover(&level, mask.cover) };
            push_halves(&mut texels, &level, shift);
            (level, side) = (halved(&level, side), side / 2);
        }
    }
    texels.resize(layers * layer_texels, [f16::ZERO; 2]);
    gpu.count(bytes);
    let mut descriptor =
        texture("masks", glam::UVec2::splat(Mask::SIDE as u32), wgpu::TextureFormat::Rg16Float);
    (descriptor.mip_level_count, descriptor.size.depth_or_array_layers) = (MIP_LEVELS, layers as u32);
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let array =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, bytemuck::cast_slice(&texels));
    Ok(array.create_view(&Default::default()))
}

/// Most texels are far from an edge and the same as the last, and without hardware converting one is slow.
#[inline(never)]
fn push_halves(halves: &mut Vec<[f16; 2]>, texels: &[[f32; 2]], shift: f32) {
    let (mut last, mut converted) = ((f32::NAN, 0.0), [f16::ZERO; 2]);
    for &[distance, vein] in texels {
        if (distance, vein) != last {
            (last, converted) = ((distance, vein), [f16::from_f32(distance - shift), f16::from_f32(vein)]);
        }
        halves.push(converted);
    }
}

#[inline(never)]
fn halved(texels: &[[f32; 2]], side: usize) -> Vec<[f32; 2]> {
    let corners = (0..side * side / 4).map(|index| index / (side / 2) * 2 * side + index % (side / 2) * 2);
    let mean = |corner: usize, channel: usize| {
        (texels[corner][channel]
            + texels[corner + 1][channel]
            + texels[corner + side][channel]
            + texels[corner + side + 1][channel])
            / 4.0
    };
    corners.map(|corner| [mean(corner, 0), mean(corner, 1)]).collect()
}

/// Averaging would melt needles away, so each level's edge is moved to where it covers as much as the finest does.
#[inline(never)]
fn edge_for_cover(texels: &[[f32; 2]], cover: f32) -> f32 {
    let (mut edge, mut step) = (0.0, 3.5);
    for _ in 0..8 {
        let inside = texels.iter().filter(|texel| texel[0] > edge).count();
        edge += if inside as f32 > cover * texels.len() as f32 { step } else { -step };
        step /= 2.0;
    }
    // Broad shapes lose nothing, and must not be worn down.
    edge.min(0.0)
}
