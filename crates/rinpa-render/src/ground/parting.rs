//! Sends parted grass to the GPU, while there is any.

use glam::{UVec2, Vec2, Vec4};
use rinpa_core::ground::Parting;

use crate::frame::View;
use crate::gpu::{Gpu, texture};

pub(crate) struct PartingMap {
    pub springs: Parting,
    pub view: wgpu::TextureView,
    texels: Vec<[i8; 4]>,
}

impl PartingMap {
    pub fn new(gpu: &Gpu) -> Self {
        let texels = vec![[0; 4]; Parting::SIDE * Parting::SIDE];
        gpu.count(size_of_val(&texels[..]) as u64);
        let mut descriptor =
            texture("parting", UVec2::splat(Parting::SIDE as u32), wgpu::TextureFormat::Rgba8Snorm);
        descriptor.usage |= wgpu::TextureUsages::COPY_DST;
        let view = gpu.device.create_texture(&descriptor).create_view(&Default::default());
        Self { springs: Parting::default(), view, texels }
    }

    /// Returns the chart's frame, as `terrain.wesl` reads it.
    pub fn prepare(&mut self, queue: &wgpu::Queue, view: &View) -> Vec4 {
        self.springs.advance(view.frame.time, view.frame.is_live);
        if self.springs.is_at_rest() {
            return Vec4::ZERO;
        }
        let corner = self.springs.bake(view.focus, &mut self.texels);
        let texture = self.view.texture();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * texture.width()), ..Default::default() };
        queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&self.texels),
            layout,
            texture.size(),
        );
        (view.local(corner), Vec2::splat(Parting::CELL * Parting::SIDE as f32).recip()).into()
    }
}
