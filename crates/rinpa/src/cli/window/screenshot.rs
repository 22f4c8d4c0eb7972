//! Saves what the window shows, without its panel and notices.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rinpa::{Canvas, Frame, Image};
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};

use super::grower::CanvasFactory;
use super::saving;

/// Draws with the window's own canvas, since another would have other koi.
pub fn take(
    canvas: &mut Canvas,
    frame: &Frame,
    CanvasFactory { gpu, format }: &CanvasFactory,
) -> Result<Image> {
    let [red, blue] = match format.remove_srgb_suffix() {
        Rgba8Unorm => [0, 2],
        Bgra8Unorm => [2, 0],
        _ => bail!("this display's colours are {format:?}; `rinpa render` can draw the picture"),
    };
    let [width, height] = frame.tile.size.to_array();
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("screenshot"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: *format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    canvas.draw(frame, &texture.create_view(&Default::default()));

    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("screenshot"),
        size: u64::from(stride) * u64::from(height),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    gpu.queue.submit([encoder.finish()]);
    gpu.wait()?;

    let drawn = buffer.get_mapped_range(..)?;
    let pixels = drawn.chunks(stride as usize).flat_map(|row| &row.as_chunks::<4>().0[..width as usize]);
    Ok(Image {
        width,
        height,
        rgba: pixels.flat_map(|pixel| [pixel[red], pixel[1], pixel[blue], 255]).collect(),
    })
}

/// Beside the scene, and named after it.
pub fn save(picture: &Image, scene: &Path) -> Result<PathBuf> {
    saving::create(&scene.with_extension("png"), |path| Ok(rinpa::save_png(picture, path)?))
}
