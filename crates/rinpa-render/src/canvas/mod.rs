//! Whole frames: a renderer with its own depth and multisampled targets.

pub(crate) mod finish;
pub(crate) mod mount;

use std::sync::Arc;

use glam::UVec2;
use rinpa_core::palette::Palette;
use rinpa_core::scene::Scene;
use rinpa_core::{Pusher, World};

use self::finish::{Finish, FinishTargets, PICTURE_FORMAT};
use self::mount::Mount;
use crate::gpu::{Gpu, Output, Pipeline, overwritten, passing_depth};
use crate::layer::{KINDS, Phase};
use crate::target::Alpha;
use crate::timer::Timer;
use crate::{Frame, FrameTimes, PondLife, RenderError, Renderer, ShadowCaster, Stats, Target, Tier, ground};

/// Draws finished sRGB pictures of a world into textures of one format.
pub struct Canvas {
    pub(crate) renderer: Renderer,
    format: wgpu::TextureFormat,
    finish: Finish,
    attachments: Option<Attachments>,
    timer: Timer,
}

/// What attachments are made for.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    target: Target,
    /// What layers draw may be smaller than the output.
    drawn: UVec2,
    output: UVec2,
    is_finished: bool,
}

struct Attachments {
    needs: Needs,
    bytes: u64,
    backdrop: wgpu::RenderPipeline,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    unfinished: Option<FinishTargets>,
}

impl Canvas {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        Self::build(Gpu::new(device, queue, tier)?, world, format, false)
    }

    /// Draws with alpha in place of the background and the mist. Colours are encoded, then premultiplied.
    pub fn transparent(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        Self::build(Gpu::new(device, queue, tier)?, world, format, true)
    }

    pub(crate) fn build(
        gpu: Gpu,
        world: Arc<World>,
        format: wgpu::TextureFormat,
        is_transparent: bool,
    ) -> Result<Self, RenderError> {
        let target = Target {
            samples: samples_for(&world, &world.scene, || world.palette()),
            alpha: if is_transparent { Alpha::Solidity } else { Alpha::Unused },
            ..Target::new(PICTURE_FORMAT, wgpu::TextureFormat::Depth24Plus)
        };
        let renderer = Renderer::build(gpu, world, target)?;
        let finish = Finish::new(&renderer.gpu, format, is_transparent);
        Ok(Self { renderer, format, finish, attachments: None, timer: Timer::off() })
    }

    /// A new canvas of the same kind, which shares this one's pipelines.
    pub fn with_world(&self, world: Arc<World>) -> Result<Self, RenderError> {
        let is_transparent = self.renderer.target.alpha == Alpha::Solidity;
        Self::build(self.renderer.gpu.clone(), world, self.format, is_transparent)
    }

    /// Compiles the slowest pipelines that a scene will need, so that a driver can work while it grows.
    pub fn precompile(&self, scene: &Scene) {
        let target = Target { samples: if scene.look.antialias { 4 } else { 1 }, ..self.renderer.target };
        KINDS.iter().for_each(|kind| (kind.precompile)(&self.renderer.gpu, scene, target));
    }

    pub fn world(&self) -> &Arc<World> {
        self.renderer.world()
    }

    /// See [`Renderer::set_world`].
    pub fn set_world(&mut self, world: Arc<World>) -> Result<(), RenderError> {
        self.renderer.set_world(world)
    }

    /// The koi, to feed or startle, if the world has a pond.
    pub fn pond(&mut self) -> Option<&mut PondLife> {
        self.renderer.pond()
    }

    /// See [`Renderer::set_pushers`].
    pub fn set_pushers(&mut self, pushers: &[Pusher]) {
        self.renderer.set_pushers(pushers);
    }

    /// See [`Renderer::set_shadow_casters`].
    pub fn set_shadow_casters(&mut self, casters: &[ShadowCaster]) {
        self.renderer.set_shadow_casters(casters);
    }

    /// Arranges a world that has a `[composition]` for a frame's shape, as drawing it would. It takes about as long as growing.
    pub fn compose_for(&mut self, frame: &Frame) {
        self.renderer.compose_for(frame.aspect());
    }

    /// Draws and submits a frame. `output` must have the size of the frame's tile.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) {
        self.compose_for(frame);
        let needs = self.suit_to(frame);
        let attachments = self.attachments.take().filter(|attachments| attachments.needs == needs);
        let mut attachments = attachments.unwrap_or_else(|| self.attachments_for(needs));
        let mut encoder = self.renderer.gpu.device.create_command_encoder(&Default::default());
        self.renderer.prepare_timed(&mut encoder, frame, frame.resolution, &mut self.timer);

        self.timer.begin("colour");
        let picture = attachments.unfinished.as_ref().map_or(output, |targets| &targets.picture);
        let mut color = overwritten(picture, attachments.multisampled.as_ref());
        if needs.target.alpha == Alpha::Solidity {
            // Petals blend their alpha with what is there.
            color.ops.load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        }
        let mut raw = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("colour"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(passing_depth(&attachments.depth)),
            timestamp_writes: self.timer.render_stamps(),
            ..Default::default()
        });
        let pass = &mut self.renderer.shared.camera_pass(&mut raw);
        self.renderer.draw(Phase::Solid, pass, &mut self.timer);
        pass.set_pipeline(&attachments.backdrop);
        self.timer.within("background", pass, &|pass| pass.draw(0..3, 0..1));
        self.renderer.draw(Phase::Blended, pass, &mut self.timer);
        drop(raw);

        let gpu = &self.renderer.gpu;
        if let Some(targets) = &mut attachments.unfinished {
            let mount = Mount::new(frame, &self.renderer.drawn.layers, needs.target.alpha == Alpha::Solidity);
            self.finish.prepare(gpu, &mut encoder, targets, frame, mount, &mut self.timer);
            self.finish.draw(&mut encoder, targets, output, &mut self.timer);
        }
        self.timer.submit(&gpu.device, &gpu.queue, encoder);
        self.attachments = Some(attachments);
    }

    /// Starts or stops timing frames.
    pub fn set_timing(&mut self, on: bool) {
        let gpu = &self.renderer.gpu;
        self.timer = if on { Timer::on(&gpu.device, &gpu.queue) } else { Timer::off() };
    }

    /// Also times each layer, where the device can. That slows the frame a little.
    pub fn set_timing_by_layer(&mut self) {
        let gpu = &self.renderer.gpu;
        self.timer = Timer::on(&gpu.device, &gpu.queue).by_layer(&gpu.device);
    }

    /// The times of a recent frame, once the device has finished it and been polled. The next frame
    /// drawn after that is the next one timed.
    pub fn take_times(&mut self) -> Option<FrameTimes> {
        self.timer.collect()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.renderer.stats();
        stats.draws += u32::from(self.attachments.as_ref().is_some_and(|own| own.needs.is_finished));
        stats.gpu_bytes += self
            .attachments
            .as_ref()
            .map_or(0, |own| own.bytes + own.unfinished.as_ref().map_or(0, FinishTargets::overlay_bytes));
        stats
    }

    fn suit_to(&mut self, frame: &Frame) -> Needs {
        let samples = samples_for(self.world(), &frame.scene, || frame.palette());
        if samples != self.renderer.target.samples {
            // These layers fitted once. If they do not again, they stay as they are.
            _ = self.renderer.retarget(Target { samples, ..self.renderer.target });
        }
        let (target, layers) = (self.renderer.target, &self.world().layers);
        let (drawn, output) = (frame.scaled(frame.resolution).1.size, frame.tile.size);
        // Petals and leaves leave their coverage in alpha, which the finishing pass makes opaque again.
        let has_petals = layers.flowers.is_some() || layers.vines.is_some() || layers.planted.is_some();
        let is_plain = target.alpha == Alpha::Unused
            && !has_petals
            && !frame.scene.look.weave.enabled
            && !Mount::is_wanted(frame, layers);
        Needs {
            target,
            drawn,
            output,
            is_finished: !is_plain || drawn != output || self.format != PICTURE_FORMAT,
        }
    }

    fn attachments_for(&self, needs @ Needs { target, drawn, output, .. }: Needs) -> Attachments {
        let gpu = self.renderer.gpu.counting();
        let Target { color_format, depth_format, samples, .. } = target;
        let backdrop = gpu.pipeline(Pipeline {
            shader: "canvas::backdrop",
            vertex: "backdrop_vertex",
            fragment: Some("backdrop_fragment"),
            groups: &[&gpu.shared_layout],
            buffers: &[],
            output: Output::Behind(target),
        });
        let depth = gpu.attachment("depth", drawn, depth_format, samples);
        let multisampled = (samples > 1).then(|| gpu.attachment("colour", drawn, color_format, samples));
        let unfinished = needs.is_finished.then(|| self.finish.targets(&gpu, drawn, output));
        Attachments { needs, bytes: gpu.counted(), backdrop, depth, multisampled, unfinished }
    }
}

/// It goes by the scene's own camera, so that it does not change as the user turns the view.
fn samples_for(world: &World, scene: &Scene, palette: impl Fn() -> Palette) -> u32 {
    // Seen from above, a pond alone smooths its own edges, for far less than more samples would cost.
    let is_overhead = world.layers.pond.is_some() && world.camera_at(0.0).forward().y < -0.95;
    let has_edges = !is_overhead
        || world.layers.has_standing_layers()
        || world.layers.ground.scenery.is_some()
        || !ground::is_bare(&world.layers, &palette());
    if scene.look.antialias && has_edges { 4 } else { 1 }
}
