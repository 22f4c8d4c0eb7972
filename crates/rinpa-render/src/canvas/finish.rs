//! The finishing pass, and the cloth that it lays the picture on.

use glam::{UVec2, Vec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::Frame;
use crate::gpu::{Gpu, Output, Pipeline, Uniform, binding, overwrite_pass, shader_struct};
use crate::timer::Timer;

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
    oversampling: u32,
    _pad: u32,
});

pub(super) struct Finish {
    uniform: Uniform<Cloth>,
    settings: wgpu::BindGroup,
    targets_layout: wgpu::BindGroupLayout,
    weave: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
    is_transparent: bool,
}

/// The textures for one size of output.
pub(super) struct FinishTargets {
    pub picture: wgpu::TextureView,
    cloth: wgpu::TextureView,
    group: wgpu::BindGroup,
    stretch: Vec2,
    oversampling: u32,
    is_woven: bool,
}

impl Finish {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, is_transparent: bool) -> Self {
        let stage = wgpu::ShaderStages::FRAGMENT;
        let layout = gpu.layout("cloth", stage, &[binding::UNIFORM]);
        let targets_layout =
            gpu.layout("finish", stage, &[binding::TEXTURE, binding::TEXTURE, binding::SAMPLER]);
        let uniform = Uniform::new(gpu, "cloth");
        let pipeline = |shader, vertex, fragment, groups: &[_], format| {
            gpu.pipeline(Pipeline {
                shader,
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
            is_transparent,
            settings: gpu.group(&layout, &[uniform.binding()]),
            weave: pipeline("canvas::cloth", "cloth_vertex", "cloth_fragment", &[&layout], CLOTH_FORMAT),
            finish: pipeline(
                "canvas::finish",
                "finish_vertex",
                encoding,
                &[&layout, &targets_layout],
                format,
            ),
            uniform,
            targets_layout,
        }
    }

    /// The picture may be smaller or larger than the output. The cloth never is, so it stays sharp.
    pub fn targets(&self, gpu: &Gpu, drawn: UVec2, output: UVec2) -> FinishTargets {
        let (picture, cloth) = (
            gpu.attachment("unfinished", drawn, PICTURE_FORMAT, 1),
            gpu.attachment("cloth", output, CLOTH_FORMAT, 1),
        );
        FinishTargets {
            group: gpu.group(
                &self.targets_layout,
                &[
                    TextureView(&picture),
                    TextureView(&cloth),
                    Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, None)),
                ],
            ),
            picture,
            cloth,
            stretch: if drawn.cmpge(output).all() { Vec2::ZERO } else { output.as_vec2().recip() },
            oversampling: drawn.x / output.x,
            is_woven: false,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        targets: &mut FinishTargets,
        frame: &Frame,
        output: &wgpu::TextureView,
        timer: &mut Timer,
    ) {
        let is_new = self.uniform.set(
            gpu,
            Cloth { stretch: targets.stretch, oversampling: targets.oversampling, ..self.cloth(frame) },
        );
        if !std::mem::replace(&mut targets.is_woven, true) || is_new {
            timer.begin("weave");
            let mut pass = overwrite_pass(encoder, &targets.cloth, &self.weave, timer.render_stamps());
            pass.set_bind_group(0, &self.settings, &[]);
            pass.draw(0..3, 0..1);
        }
        timer.begin("finish");
        let mut pass = overwrite_pass(encoder, output, &self.finish, timer.render_stamps());
        pass.set_bind_group(0, &self.settings, &[]);
        pass.set_bind_group(1, &targets.group, &[]);
        pass.draw(0..3, 0..1);
    }

    fn cloth(&self, frame: &Frame) -> Cloth {
        let (weave, palette, picture) = (&frame.scene.look.weave, frame.palette(), frame.picture.as_vec2());
        let plain = Cloth {
            tint: Vec3::ONE,
            threads: weave.threads,
            background: palette.background.linear(),
            corner: frame.tile.corner.as_vec2() - picture / 2.0,
            height: picture.y,
            ..Cloth::default()
        };
        let woven = Cloth {
            tint: palette.cloth.linear(),
            strength: weave.strength,
            tone: weave.tone,
            irregularity: weave.irregularity,
            stains: weave.stains,
            stain_scale: weave.stain_scale,
            leaf: if self.is_transparent { 0.0 } else { palette.metal_leaf },
            ..plain
        };
        if weave.enabled { woven } else { plain }
    }
}
