//! The textures that the pond draws before the colour pass.

use glam::{UVec2, Vec2};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureFormat;

use crate::gpu::{Gpu, binding, cleared_pass};
use crate::target::Alpha;
use crate::timer::Timer;
use crate::{Target, Tile};

pub(super) const HEIGHTS_SIDE: u32 = 1024;
pub(super) const HEIGHTS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const FOAM_FORMAT: TextureFormat = TextureFormat::Rg8Unorm;
pub(super) const BENEATH: Target = Target {
    color_format: TextureFormat::Rgba8UnormSrgb,
    depth_format: TextureFormat::Depth16Unorm,
    samples: 1,
    reversed_depth: false,
    alpha: Alpha::Unused,
};

/// As in `water.wesl`.
const ROUGHEST: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PondPass {
    Heights,
    Foam,
    Floor,
    Beneath,
}

pub(super) struct Targets {
    pub heights_layout: wgpu::BindGroupLayout,
    pub heights_group: wgpu::BindGroup,
    pub surface_layout: wgpu::BindGroupLayout,
    heights: wgpu::TextureView,
    sampler: wgpu::Sampler,
    surface: Option<Surface>,
    /// The size of the frame's tile, and the corner of the part of it that `surface` holds.
    placing: [Vec2; 2],
}

/// Those that match the pond's part of the target, pixel for pixel.
struct Surface {
    size: UVec2,
    margin: u32,
    bytes: u64,
    foam: wgpu::TextureView,
    /// At half the size of `beneath`.
    floor: wgpu::TextureView,
    beneath: wgpu::TextureView,
    depth: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Targets {
    pub fn new(gpu: &Gpu) -> Self {
        use binding::{SAMPLER, TEXTURE};
        let stage = wgpu::ShaderStages::FRAGMENT;
        let heights_layout = gpu.layout("pond heights", stage, &[TEXTURE, SAMPLER]);
        let heights = gpu.attachment("pond heights", UVec2::splat(HEIGHTS_SIDE), HEIGHTS_FORMAT, 1);
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        Self {
            heights_group: gpu.group(&heights_layout, &[TextureView(&heights), Sampler(&sampler)]),
            surface_layout: gpu.layout("pond surface", stage, &[TEXTURE, TEXTURE, TEXTURE, SAMPLER]),
            heights_layout,
            heights,
            sampler,
            surface: None,
            placing: [Vec2::ZERO; 2],
        }
    }

    /// Returns the margin round what lies beneath, which lets refraction reach past the edge of a tile.
    pub fn fit(&mut self, gpu: &Gpu, tile: UVec2, Tile { corner, size }: Tile, refraction: f32) -> u32 {
        self.placing = [tile, corner].map(|pixels| pixels.as_vec2());
        let spare = gpu.device.limits().max_texture_dimension_2d.saturating_sub(tile.max_element()) / 2;
        let margin = ((ROUGHEST * refraction) as u32 + 2).next_multiple_of(2).min(spare);
        if self.surface.as_ref().is_none_or(|surface| (surface.size, surface.margin) != (size, margin)) {
            let gpu = gpu.counting();
            let foam = gpu.attachment("foam", size, FOAM_FORMAT, 1);
            let [beneath, depth] = [BENEATH.color_format, BENEATH.depth_format]
                .map(|format| gpu.attachment("beneath", size + 2 * margin, format, 1));
            let floor = gpu.attachment("floor", (size + 1) / 2 + margin, BENEATH.color_format, 1);
            let group = gpu.group(
                &self.surface_layout,
                &[TextureView(&foam), TextureView(&floor), TextureView(&beneath), Sampler(&self.sampler)],
            );
            self.surface =
                Some(Surface { size, margin, bytes: gpu.counted(), foam, floor, beneath, depth, group });
        }
        margin
    }

    /// For frames that do not draw it.
    pub fn clear_heights(&self, gpu: &Gpu) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        drop(cleared_pass(&mut encoder, &self.heights, None, None));
        gpu.queue.submit([encoder.finish()]);
    }

    pub fn surface_group(&self) -> Option<&wgpu::BindGroup> {
        self.surface.as_ref().map(|surface| &surface.group)
    }

    pub fn bytes(&self) -> u64 {
        self.surface.as_ref().map_or(0, |surface| surface.bytes)
    }

    pub fn begin<'a>(
        &self,
        which: PondPass,
        encoder: &'a mut wgpu::CommandEncoder,
        timer: &mut Timer,
    ) -> wgpu::RenderPass<'a> {
        let surface = self.surface.as_ref().expect("targets are fitted before they are drawn");
        let (name, view, depth) = match which {
            PondPass::Heights => ("pond shadows", &self.heights, None),
            PondPass::Foam => ("ripples", &surface.foam, None),
            PondPass::Floor => ("pond floor", &surface.floor, None),
            PondPass::Beneath => ("koi", &surface.beneath, Some(&surface.depth)),
        };
        timer.begin(name);
        let mut pass = cleared_pass(encoder, view, depth, timer.render_stamps());
        if which != PondPass::Heights {
            let [tile, corner] = self.placing;
            let margin = if which == PondPass::Foam { 0.0 } else { 2.0 * surface.margin as f32 };
            let scale = view.texture().size();
            let scale =
                Vec2::new(scale.width as f32, scale.height as f32) / (surface.size.as_vec2() + margin);
            let (corner, size) = (-corner * scale, (tile + margin) * scale);
            pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        }
        pass
    }
}
