//! Sends parted grass to the GPU, while there is any.

use glam::{UVec2, Vec2};
use rinpa_core::ground::Parting;

use crate::gpu::Gpu;
use crate::shared::uniforms::Globals;
use crate::view::View;

pub(crate) struct PartingMap {
    pub springs: Parting,
    pub texture: wgpu::TextureView,
    texels: Vec<[i8; 4]>,
}

impl PartingMap {
    pub fn new(gpu: &Gpu) -> Self {
        let size = UVec2::splat(Parting::SIDE as u32);
        let texture = gpu.writable_texture("parting", size, wgpu::TextureFormat::Rgba8Snorm);
        Self { springs: Parting::default(), texture, texels: vec![[0; 4]; Parting::SIDE * Parting::SIDE] }
    }

    pub fn prepare(&mut self, gpu: &Gpu, is_live: bool, view: &mut View, globals: &mut Globals) {
        self.springs.advance(view.time, is_live);
        if !self.springs.is_at_rest() {
            let corner = self.springs.bake(view.focus, &mut self.texels);
            gpu.write_texture(&self.texture, bytemuck::cast_slice(&self.texels));
            let size = Vec2::splat(Parting::CELL * Parting::SIDE as f32);
            globals.terrain.parting_transform = (view.local(corner), size.recip()).into();
        }
        if !self.springs.is_at_rest() || view.host.velocity != Vec2::ZERO {
            view.culled_push += Parting::LEAN;
        }
    }
}
