//! Whole frames: a renderer with its own depth and multisampled targets.

pub(crate) mod finish;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3Swizzles};
use rinpa_core::pond::PondLife;
use rinpa_core::scene::Scene;
use rinpa_core::{Pusher, World};

use self::finish::{Finish, PICTURE_FORMAT, Sheets};
use crate::gpu::{Gpu, Output, Pipeline, overwritten, passing_depth, shader};
use crate::ground;
use crate::timer::Timer;
use crate::{Frame, FrameTimes, RenderError, Renderer, Stats, Target, Tier};

/// Draws finished sRGB pictures of a world into textures of one format.
pub struct Canvas {
    pub(crate) renderer: Renderer,
    target: Target,
    backdrop: wgpu::RenderPipeline,
    finish: Finish,
    /// Whether a frame at full resolution needs the finishing pass.
    is_always_finished: bool,
    attachments: Option<Attachments>,
    timer: Timer,
}

struct Attachments {
    /// Of what layers draw, and of the output.
    sizes: [UVec2; 2],
    bytes: u64,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    unfinished: Option<Sheets>,
}

impl Canvas {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        Self::build(&Gpu::new(device, queue), world, tier, format, false)
    }

    /// Draws with alpha in place of the background and the mist. Colours are encoded, then premultiplied.
    pub fn transparent(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        Self::build(&Gpu::new(device, queue), world, tier, format, true)
    }

    pub(crate) fn build(
        gpu: &Gpu,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
        is_transparent: bool,
    ) -> Result<Self, RenderError> {
        let finish = Finish::new(gpu, &world, format, is_transparent);
        // Petals leave their coverage in alpha, which that pass makes opaque again.
        let is_always_finished =
            is_transparent || !format.is_srgb() || world.scene.look.weave.enabled || world.flowers.is_some();
        let target = Target {
            color_format: if is_always_finished { PICTURE_FORMAT } else { format },
            depth_format: wgpu::TextureFormat::Depth24Plus,
            samples: samples_for(&world),
            reversed_depth: false,
            keeps_solidity: is_transparent,
        };
        let renderer = Renderer::build(gpu, world, tier, target, true)?;
        let backdrop = gpu.pipeline(Pipeline {
            module: &gpu.module("backdrop", shader!("canvas_backdrop")),
            vertex: "backdrop_vertex",
            fragment: Some("backdrop_fragment"),
            groups: &[&renderer.shared.layout],
            buffers: &[],
            output: Output::Behind(target),
        });
        Ok(Self {
            renderer,
            target,
            backdrop,
            finish,
            is_always_finished,
            attachments: None,
            timer: Timer::off(),
        })
    }

    pub fn world(&self) -> &Arc<World> {
        &self.renderer.world
    }

    /// Changes at once to a scene from [`Scene::read`], if it differs only in `growth`, `camera`, `look.mist`, the sun's
    /// place, and the wind's direction, speed and strength. Otherwise it returns false, and that scene has
    /// to be grown.
    #[doc(hidden)]
    pub fn adjust(&mut self, scene: &Scene) -> bool {
        let world = self.world().adjusted(scene).filter(|world| samples_for(world) == self.target.samples);
        world.map(|world| self.renderer.move_to(Arc::new(world))).is_some()
    }

    /// The koi, to feed or startle, if the world has a pond.
    pub fn pond(&mut self) -> Option<&mut PondLife> {
        self.renderer.pond()
    }

    /// See [`Renderer::set_pushers`].
    pub fn set_pushers(&mut self, pushers: &[Pusher]) {
        self.renderer.set_pushers(pushers);
    }

    /// Says which pixel of a frame the pointer is over, if any. It parts the grass and flowers, and koi dart from
    /// one that moves fast.
    pub fn point_at(&mut self, frame: &Frame, pixel: Option<Vec2>) {
        let (world, eye) = (self.world(), frame.camera.eye);
        let grass = world.meadow.as_ref().map(|meadow| meadow.settings.height[1]);
        let tall = grass.or(world.flowers.as_ref().map(|flowers| 0.6 * flowers.scale));
        let pusher = pixel.zip(tall).and_then(|(pixel, tall)| {
            let place =
                world.ground.hit(eye, frame.camera.ray(pixel, frame.picture.as_vec2()), 0.4 * tall)?;
            // Far off it widens, to stay a hand's breadth in the picture.
            Some(Pusher::new(place, 0.45 * tall + 0.025 * place.distance(eye.xz()) as f32))
        });
        self.renderer.parting.springs.set_pointer(pusher);
        if let Some(pond) = self.pond() {
            pond.point_at(pixel.and_then(|pixel| frame.on_water(pixel)));
        }
    }

    /// Clicks a pixel of a frame: that pokes a pad or a lotus, and drops a treat on open water. Returns
    /// whether there is a pond there.
    pub fn click(&mut self, frame: &Frame, pixel: Vec2) -> bool {
        let wind = self.world().wind.after(frame.wind_travel, frame.time);
        self.pond()
            .zip(frame.on_water(pixel))
            .is_some_and(|(pond, place)| pond.click(place, &wind, frame.growth))
    }

    /// Draws and submits a frame. `output` must have the size of the frame's tile.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) {
        let drawn = &frame.at_its_resolution();
        let sizes = [drawn.tile.size, frame.tile.size];
        let attachments = self.attachments.take().filter(|attachments| attachments.sizes == sizes);
        let mut attachments = attachments.unwrap_or_else(|| self.attachments_for(sizes));
        let mut encoder = self.renderer.device.create_command_encoder(&Default::default());
        self.renderer.prepare_timed(&mut encoder, drawn, &mut self.timer);

        self.timer.begin("colour");
        let picture = attachments.unfinished.as_ref().map_or(output, |sheets| &sheets.picture);
        let mut color = overwritten(picture, attachments.multisampled.as_ref());
        if self.target.keeps_solidity {
            // Petals blend their alpha with what is there.
            color.ops.load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("colour"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(passing_depth(&attachments.depth)),
            timestamp_writes: self.timer.render_stamps(),
            ..Default::default()
        });
        self.renderer.render_solid(&mut pass);
        pass.set_pipeline(&self.backdrop);
        pass.draw(0..3, 0..1);
        self.renderer.render_blended(&mut pass);
        drop(pass);

        if let Some(sheets) = &mut attachments.unfinished {
            self.finish.draw(&self.renderer.queue, &mut encoder, sheets, frame, output, &mut self.timer);
        }
        self.timer.submit(&self.renderer.device, &self.renderer.queue, encoder);
        self.attachments = Some(attachments);
    }

    /// Starts or stops timing frames.
    pub fn set_timing(&mut self, on: bool) {
        self.timer = if on { Timer::on(&self.renderer.device, &self.renderer.queue) } else { Timer::off() };
    }

    /// The times of a recent frame, once the device has finished it and been polled. The next frame
    /// drawn after that is the next one timed.
    pub fn take_times(&mut self) -> Option<FrameTimes> {
        self.timer.collect()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.renderer.stats();
        stats.draws += 1 + u32::from(
            self.attachments.as_ref().is_some_and(|attachments| attachments.unfinished.is_some()),
        );
        stats.gpu_bytes += self.attachments.as_ref().map_or(0, |attachments| attachments.bytes);
        stats
    }

    fn attachments_for(&self, sizes @ [size, output]: [UVec2; 2]) -> Attachments {
        let gpu = Gpu::new(&self.renderer.device, &self.renderer.queue);
        let Target { color_format, depth_format, samples, .. } = self.target;
        let depth = gpu.attachment("depth", size, depth_format, samples);
        let multisampled = (samples > 1).then(|| gpu.attachment("colour", size, color_format, samples));
        let unfinished = (self.is_always_finished || size != output)
            .then(|| self.finish.sheets(&gpu, sizes, color_format));
        Attachments { sizes, bytes: gpu.counted(), depth, multisampled, unfinished }
    }
}

fn samples_for(world: &World) -> u32 {
    // Seen from above, a pond alone smooths its own edges, for far less than more samples would cost.
    let is_overhead = world.pond.is_some() && world.camera_at(0.0).forward().y < -0.95;
    let has_edges = !is_overhead || world.has_standing_layers() || !ground::is_only_shadows(world);
    if world.scene.look.antialias && has_edges { 4 } else { 1 }
}
