//! Every koi's markings, baked once into a cell of one texture.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use rinpa_core::pond::koi::Koi;

use super::{PipelineFactory, koi};
use crate::RenderError;
use crate::gpu::{Mesh, Output, Pass, Tally, cleared_pass, instances_of};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg8Unorm;

/// The twin of the instance in `markings.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Markings {
    cell: [f32; 4],
    scales: Vec2,
    thresholds: Vec2,
    shapes: [f32; 3],
    seed: u32,
}

pub(super) struct Atlas {
    pub view: wgpu::TextureView,
    /// Cells across and down.
    grid: UVec2,
}

impl Atlas {
    pub fn bake(factory: &PipelineFactory, school: &[Koi], mesh: &Mesh) -> Result<Self, RenderError> {
        let (gpu, count) = (factory.gpu, school.len().max(1) as u32);
        let columns = (count as f32 / 2.0).sqrt().ceil() as u32;
        let grid = UVec2::new(columns, count.div_ceil(columns));
        // A crowd gets smaller cells, to keep within the 2048 texels that every device allows.
        let cell = UVec2::new(2, 1) * (1024 / columns).min(160);
        let atlas = Self { view: gpu.attachment("markings", grid * cell, FORMAT, 1), grid };
        if school.is_empty() {
            return Ok(atlas);
        }
        let markings = school.iter().enumerate().map(|(index, Koi { coat, pattern, .. })| Markings {
            cell: atlas.cell(index),
            scales: pattern.scales,
            thresholds: pattern.thresholds,
            shapes: [coat.crown, coat.flanks, coat.clear_head],
            seed: pattern.seed,
        });
        let instances =
            gpu.filled("the koi's markings", &markings.collect::<Vec<_>>(), wgpu::BufferUsages::VERTEX)?;
        let attributes =
            wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x3, 10 => Uint32];
        let buffers = [koi::VERTEX_LAYOUT, instances_of::<Markings>(&attributes)];
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = cleared_pass(&mut encoder, &atlas.view, None, None);
        pass.set_pipeline(&factory.pipeline("pond::markings", "markings", 0, &buffers, Output::Flat(FORMAT)));
        pass.set_vertex_buffer(1, instances.slice(..));
        mesh.draw(&mut Pass { raw: &mut pass, tally: &Tally::default() }, 0, 0..count);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(atlas)
    }

    /// The corner and the size of a koi's cell, as shares of the texture.
    pub fn cell(&self, index: usize) -> [f32; 4] {
        let (corner, grid) =
            (UVec2::new(index as u32 % self.grid.x, index as u32 / self.grid.x), self.grid.as_vec2());
        Vec4::from((corner.as_vec2() / grid, grid.recip())).into()
    }
}
