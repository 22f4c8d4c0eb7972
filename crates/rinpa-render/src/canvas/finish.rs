//! The finishing pass, and the cloth that it lays the picture on.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::seal::Seal;
use rinpa_core::util::is_same;
use wgpu::BindingResource::{Sampler, TextureView};

use super::mount::{Mount, Overlay};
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
    sharpness: f32,
    sheen: f32,
    paper: f32,
    has_overlay: u32,
    seed: u32,
});

pub(super) struct Finish {
    uniform: Uniform<Cloth>,
    settings: wgpu::BindGroup,
    targets_layout: wgpu::BindGroupLayout,
    weave: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
    is_transparent: bool,
    overlay: Uniform<Overlay>,
    /// The one that was last drawn into the overlay.
    seal: Option<Arc<Seal>>,
}

/// The textures for one size of output.
pub(super) struct FinishTargets {
    pub picture: wgpu::TextureView,
    cloth: wgpu::TextureView,
    /// Made only once there is something to lay over the picture.
    overlay: Option<wgpu::TextureView>,
    group: wgpu::BindGroup,
    stretch: Vec2,
    oversampling: u32,
    /// What `cloth` was drawn from.
    woven: Option<Cloth>,
}

impl FinishTargets {
    /// Those that were not counted when it was made.
    pub fn overlay_bytes(&self) -> u64 {
        self.overlay
            .as_ref()
            .map_or(0, |view| 4 * u64::from(view.texture().width() * view.texture().height()))
    }
}

impl Finish {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, is_transparent: bool) -> Self {
        let stage = wgpu::ShaderStages::FRAGMENT;
        let layout = gpu.layout("cloth", stage, &[binding::UNIFORM]);
        let targets_layout = gpu.layout(
            "finish",
            stage,
            &[binding::TEXTURE, binding::TEXTURE, binding::SAMPLER, binding::TEXTURE],
        );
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
            overlay: Uniform::new(gpu, "overlay"),
            seal: None,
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
            group: self.group(gpu, [&picture, &cloth, &cloth]),
            picture,
            cloth,
            stretch: if drawn.cmpge(output).all() { Vec2::ZERO } else { output.as_vec2().recip() },
            oversampling: drawn.x / output.x,
            woven: None,
            overlay: None,
        }
    }

    fn group(&self, gpu: &Gpu, [picture, cloth, overlay]: [&wgpu::TextureView; 3]) -> wgpu::BindGroup {
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        gpu.group(
            &self.targets_layout,
            &[TextureView(picture), TextureView(cloth), Sampler(&sampler), TextureView(overlay)],
        )
    }

    /// Draws the cloth and the overlay, if they have changed.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        targets: &mut FinishTargets,
        frame: &Frame,
        mount: Option<Mount>,
        timer: &mut Timer,
    ) {
        let cloth =
            Cloth { stretch: targets.stretch, oversampling: targets.oversampling, ..self.cloth(frame) };
        let forward = frame.camera.forward().as_vec3();
        // A whole number of sweeps to the turn, so that it joins up as the camera goes round.
        let sheen = (forward.xz().to_angle() - frame.framed.forward().xz().as_vec2().to_angle()) * 5.0
            / std::f32::consts::TAU
            + 0.8 * forward.y
            + 0.32;
        self.uniform.set(gpu, Cloth { sheen, has_overlay: mount.is_some().into(), ..cloth });
        if targets
            .woven
            .replace(cloth)
            .is_none_or(|old| bytemuck::bytes_of(&old) != bytemuck::bytes_of(&cloth))
        {
            timer.begin("weave");
            let mut pass = overwrite_pass(encoder, &targets.cloth, &self.weave, timer.render_stamps());
            pass.set_bind_group(0, &self.settings, &[]);
            pass.draw(0..3, 0..1);
        }
        let Some(Mount { overlay, seal }) = mount else { return };
        let is_new =
            self.overlay.set(gpu, overlay) || !is_same(&self.seal, &seal) || targets.overlay.is_none();
        if is_new {
            let size = UVec2::new(targets.cloth.texture().width(), targets.cloth.texture().height());
            let view = targets
                .overlay
                .get_or_insert_with(|| gpu.counting().attachment("overlay", size, PICTURE_FORMAT, 1));
            targets.group = self.group(gpu, [&targets.picture, &targets.cloth, view]);
            self.seal = seal;
            timer.begin("mount");
            self.draw_overlay(&gpu.counting(), encoder, view, timer);
        }
    }

    fn draw_overlay(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        timer: &mut Timer,
    ) {
        let kinds = [binding::UNIFORM, binding::TEXTURE, binding::SAMPLER];
        let layout = gpu.layout("mount", wgpu::ShaderStages::FRAGMENT, &kinds);
        let (side, mask) = self.seal.as_ref().map_or((1, &[0][..]), |seal| (Seal::SIDE, &seal.mask));
        let seal = gpu.image("seal", UVec2::splat(side), wgpu::TextureFormat::R8Unorm, 1, mask);
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        let pipeline = gpu.pipeline(Pipeline {
            shader: "canvas::mount",
            vertex: "mount_vertex",
            fragment: Some("mount_fragment"),
            groups: &[&layout],
            buffers: &[],
            output: Output::Flat(PICTURE_FORMAT),
        });
        let mut pass = overwrite_pass(encoder, view, &pipeline, timer.render_stamps());
        pass.set_bind_group(
            0,
            &gpu.group(&layout, &[self.overlay.binding(), TextureView(&seal), Sampler(&sampler)]),
            &[],
        );
        pass.draw(0..3, 0..1);
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &FinishTargets,
        output: &wgpu::TextureView,
        timer: &mut Timer,
    ) {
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
            sharpness: weave.sharpness,
            paper: palette.paper,
            tone: weave.tone,
            irregularity: weave.irregularity,
            stains: weave.stains,
            stain_scale: weave.stain_scale,
            seed: frame.scene.seed,
            leaf: if self.is_transparent { 0.0 } else { palette.metal_leaf },
            ..plain
        };
        if weave.enabled { woven } else { plain }
    }
}
