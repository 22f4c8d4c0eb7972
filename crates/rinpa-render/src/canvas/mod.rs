//! Whole frames: a renderer with its own depth and multisampled targets.

use std::sync::Arc;

use glam::UVec2;
use rinpa_core::World;

use crate::gpu::{Gpu, Output, Pipeline, binding, shader};
use crate::timer::Timer;
use crate::{Frame, FrameTimes, RenderError, Renderer, Stats, Target, Tier};

/// Draws finished sRGB pictures of a world into textures of one format.
pub struct Canvas {
    pub(crate) renderer: Renderer,
    target: Target,
    backdrop: wgpu::RenderPipeline,
    /// Present if the caller's format does not encode sRGB by itself.
    finish: Option<Finish>,
    attachments: Option<Attachments>,
    timer: Timer,
}

struct Finish {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

struct Attachments {
    size: UVec2,
    bytes: u64,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    unfinished: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Canvas {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        Self::build(&Gpu::new(device, queue), world, tier, format)
    }

    pub(crate) fn build(
        gpu: &Gpu,
        world: Arc<World>,
        tier: Tier,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        let target = Target {
            color_format: if format.is_srgb() { format } else { wgpu::TextureFormat::Rgba8UnormSrgb },
            depth_format: wgpu::TextureFormat::Depth24Plus,
            samples: if world.scene.look.antialias { 4 } else { 1 },
            reversed_depth: false,
        };
        let finish = (!format.is_srgb()).then(|| {
            let layout = gpu.layout("finish", wgpu::ShaderStages::FRAGMENT, &[binding::TEXTURE]);
            let pipeline = gpu.pipeline(Pipeline {
                module: &gpu.module("finish", shader!("canvas_finish")),
                vertex: "finish_vertex",
                fragment: Some("finish_fragment"),
                groups: &[&layout],
                buffers: &[],
                output: Output::Flat(format),
            });
            Finish { layout, pipeline }
        });
        let renderer = Renderer::build(gpu, world, tier, target)?;
        let backdrop = gpu.pipeline(Pipeline {
            module: &gpu.module("backdrop", shader!("canvas_backdrop")),
            vertex: "backdrop_vertex",
            fragment: Some("backdrop_fragment"),
            groups: &[&renderer.shared.layout],
            buffers: &[],
            output: Output::Behind(target),
        });
        Ok(Self { renderer, target, backdrop, finish, attachments: None, timer: Timer::off() })
    }

    pub fn world(&self) -> &Arc<World> {
        &self.renderer.world
    }

    /// Draws and submits a frame. `output` must have the size of the frame's tile.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView) {
        let attachments = self.attachments.take().filter(|attachments| attachments.size == frame.tile.size);
        let attachments = attachments.unwrap_or_else(|| self.attachments_for(frame.tile.size));
        let mut encoder = self.renderer.device.create_command_encoder(&Default::default());
        self.renderer.prepare_timed(&mut encoder, frame, &mut self.timer);

        self.timer.begin("colour");
        let picture = attachments.unfinished.as_ref().map_or(output, |(view, _)| view);
        let color = overwritten(picture, attachments.multisampled.as_ref());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("colour"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &attachments.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.render_stamps(),
            ..Default::default()
        });
        self.renderer.render_solid(&mut pass);
        pass.set_pipeline(&self.backdrop);
        pass.draw(0..3, 0..1);
        self.renderer.render_blended(&mut pass);
        drop(pass);

        if let (Some(finish), Some((_, unfinished))) = (&self.finish, &attachments.unfinished) {
            self.timer.begin("finish");
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("finish"),
                color_attachments: &[Some(overwritten(output, None))],
                timestamp_writes: self.timer.render_stamps(),
                ..Default::default()
            });
            pass.set_pipeline(&finish.pipeline);
            pass.set_bind_group(0, unfinished, &[]);
            pass.draw(0..3, 0..1);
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
        stats.draws += 1 + u32::from(self.finish.is_some());
        stats.gpu_bytes += self.attachments.as_ref().map_or(0, |attachments| attachments.bytes);
        stats
    }

    fn attachments_for(&self, size: UVec2) -> Attachments {
        let gpu = Gpu::new(&self.renderer.device, &self.renderer.queue);
        let Target { color_format, depth_format, samples, .. } = self.target;
        let depth = gpu.attachment("depth", size, depth_format, samples);
        let multisampled = (samples > 1).then(|| gpu.attachment("colour", size, color_format, samples));
        let unfinished = self.finish.as_ref().map(|finish| {
            let view = gpu.attachment("unfinished", size, color_format, 1);
            let group = gpu.group(&finish.layout, &[wgpu::BindingResource::TextureView(&view)]);
            (view, group)
        });
        Attachments { size, bytes: gpu.bytes.get(), depth, multisampled, unfinished }
    }
}

/// An attachment that is not cleared first, which would write most of its samples twice.
fn overwritten<'a>(
    picture: &'a wgpu::TextureView,
    multisampled: Option<&'a wgpu::TextureView>,
) -> wgpu::RenderPassColorAttachment<'a> {
    // SAFETY: each pass covers its whole target with an opaque triangle before it blends or stores.
    #[expect(unsafe_code)]
    let load = wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
    let store = if multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment {
        view: multisampled.unwrap_or(picture),
        depth_slice: None,
        resolve_target: multisampled.map(|_| picture),
        ops: wgpu::Operations { load, store },
    }
}
