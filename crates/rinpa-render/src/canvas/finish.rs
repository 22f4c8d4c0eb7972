//! The finishing pass, and the cloth that it lays the picture on.

use glam::{UVec2, Vec2, Vec3};
use rinpa_core::World;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu::{Gpu, Output, Pipeline, binding, overwrite_pass, shader, shader_struct};
use crate::timer::Timer;
use crate::{Frame, Tile};

pub(super) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const CLOTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

shader_struct!(Cloth {
    tint: Vec3,
    threads: f32,
    background: Vec3,
    strength: f32,
    corner: Vec2,
    height: f32,
    tone: f32,
    irregularity: f32,
    stains: f32,
    stain_scale: f32,
    leaf: f32,
    stretch: Vec2,
    _pad: [u32; 2],
});

pub(super) struct Finish {
    cloth: Cloth,
    uniform: wgpu::Buffer,
    settings: wgpu::BindGroup,
    sheets_layout: wgpu::BindGroupLayout,
    weave: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
}

/// The textures for one size of target.
pub(super) struct Sheets {
    pub picture: wgpu::TextureView,
    cloth: wgpu::TextureView,
    group: wgpu::BindGroup,
    stretch: Vec2,
    /// The picture and the part of it that the cloth was last woven for.
    woven: Option<(UVec2, Tile)>,
}

impl Finish {
    pub fn new(gpu: &Gpu, world: &World, format: wgpu::TextureFormat, is_transparent: bool) -> Self {
        let (weave, palette) = (&world.scene.look.weave, &world.palette);
        let plain = Cloth {
            tint: Vec3::ONE,
            threads: weave.threads,
            background: palette.background.linear(),
            ..Cloth::default()
        };
        let woven = Cloth {
            tint: palette.cloth.linear(),
            strength: weave.strength,
            tone: weave.tone,
            irregularity: weave.irregularity,
            stains: weave.stains,
            stain_scale: weave.stain_scale,
            leaf: if is_transparent { 0.0 } else { palette.metal_leaf },
            ..plain
        };
        let stage = wgpu::ShaderStages::FRAGMENT;
        let layout = gpu.layout("cloth", stage, &[binding::UNIFORM]);
        let sheets_layout =
            gpu.layout("finish", stage, &[binding::TEXTURE, binding::TEXTURE, binding::SAMPLER]);
        let uniform = gpu.buffer("cloth", size_of::<Cloth>(), wgpu::BufferUsages::UNIFORM);
        let pipeline = |source, vertex, fragment, groups: &[_], format| {
            let module = &gpu.module(fragment, source);
            gpu.pipeline(Pipeline {
                module,
                vertex,
                fragment: Some(fragment),
                groups,
                buffers: &[],
                output: Output::Flat(format),
            })
        };
        let encoding = match (is_transparent, format.is_srgb()) {
            (false, true) => "finish_linear",
            (false, false) => "finish_encoded",
            (true, true) => "finish_transparent_linear",
            (true, false) => "finish_transparent_encoded",
        };
        Self {
            cloth: if weave.enabled { woven } else { plain },
            settings: gpu.group(&layout, &[uniform.as_entire_binding()]),
            weave: pipeline(
                shader!("canvas_cloth"),
                "cloth_vertex",
                "cloth_fragment",
                &[&layout],
                CLOTH_FORMAT,
            ),
            finish: pipeline(
                shader!("canvas_finish"),
                "finish_vertex",
                encoding,
                &[&layout, &sheets_layout],
                format,
            ),
            uniform,
            sheets_layout,
        }
    }

    /// The picture may be smaller than the output. The cloth never is, so it stays sharp.
    pub fn sheets(&self, gpu: &Gpu, [drawn, output]: [UVec2; 2], format: wgpu::TextureFormat) -> Sheets {
        let (picture, cloth) = (
            gpu.attachment("unfinished", drawn, format, 1),
            gpu.attachment("cloth", output, CLOTH_FORMAT, 1),
        );
        Sheets {
            group: gpu.group(
                &self.sheets_layout,
                &[
                    TextureView(&picture),
                    TextureView(&cloth),
                    Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, None)),
                ],
            ),
            picture,
            cloth,
            stretch: if drawn == output { Vec2::ZERO } else { output.as_vec2().recip() },
            woven: None,
        }
    }

    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        sheets: &mut Sheets,
        frame: &Frame,
        output: &wgpu::TextureView,
        timer: &mut Timer,
    ) {
        let view = Some((frame.picture, frame.tile));
        if std::mem::replace(&mut sheets.woven, view) != view {
            timer.begin("weave");
            let picture = frame.picture.as_vec2();
            let cloth = Cloth {
                corner: frame.tile.corner.as_vec2() - picture / 2.0,
                height: picture.y,
                stretch: sheets.stretch,
                ..self.cloth
            };
            queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&cloth));
            overwrite_pass(encoder, &sheets.cloth, &self.weave, timer.render_stamps(), |pass| {
                pass.set_bind_group(0, &self.settings, &[])
            });
        }
        timer.begin("finish");
        overwrite_pass(encoder, output, &self.finish, timer.render_stamps(), |pass| {
            pass.set_bind_group(0, &self.settings, &[]);
            pass.set_bind_group(1, &sheets.group, &[]);
        });
    }
}
