//! The compute tier's path for small blades.
//!
//! Raster hardware works on squares of four pixels and a triangle at a time, so a million slivers
//! waste it. A compute thread covers a sliver's few samples directly. Large blades stay in hardware,
//! where one thread would be slow and its coarse depth and colour would show.

use glam::{UVec2, Vec2};

use crate::gpu::{Gpu, Output, Pass, Pipeline, binding, shader_struct};
use crate::view::View;
use crate::{Target, Tier};

shader_struct!(Raster {
    size: UVec2,
    samples: u32,
    blocks: u32,
    depth_from_distance: Vec2,
    middling_blocks: u32,
    _pad: u32
});

/// As in `sample.wesl`.
const STRIPS: u32 = 64;

pub(super) struct Rasteriser {
    clear: wgpu::ComputePipeline,
    /// For middling blades, then tiny ones.
    raster: [wgpu::ComputePipeline; 2],
    measure: wgpu::ComputePipeline,
    resolve: wgpu::RenderPipeline,
    write_layout: wgpu::BindGroupLayout,
    read_layout: wgpu::BindGroupLayout,
    uniform: wgpu::Buffer,
    reaches: wgpu::Buffer,
    samples: u32,
    buffer: Option<SampleBuffer>,
}

/// One word for each sample of the target.
struct SampleBuffer {
    size: UVec2,
    bytes: u64,
    write: wgpu::BindGroup,
    read: wgpu::BindGroup,
}

impl Rasteriser {
    /// `None` on the basic tier, and for a sample count whose positions it does not know.
    pub fn new(gpu: &Gpu, target: Target) -> Option<Self> {
        use binding::*;
        if gpu.tier == Tier::Basic || !matches!(target.samples, 1 | 4) {
            return None;
        }
        let write_layout = gpu.layout(
            "grass raster",
            wgpu::ShaderStages::COMPUTE,
            &[UNIFORM, READ_STORAGE, WRITE_STORAGE, WRITE_STORAGE],
        );
        let read_layout = gpu.layout(
            "grass resolve",
            wgpu::ShaderStages::VERTEX_FRAGMENT,
            &[UNIFORM, READ_STORAGE, READ_STORAGE],
        );
        let [clear, middling, tiny, measure] =
            ["clear_samples", "raster_middling", "raster_tiny", "measure_strips"].map(|entry| {
                gpu.compute_pipeline("meadow::raster", entry, &[&gpu.shared_layout, &write_layout])
            });
        let resolve = gpu.pipeline(Pipeline {
            shader: "meadow::resolve",
            vertex: "resolve_vertex",
            fragment: Some("resolve_fragment"),
            groups: &[&gpu.shared_layout, &read_layout],
            buffers: &[],
            output: Output::Opaque(target),
        });
        let uniform = gpu.buffer("grass raster", size_of::<Raster>(), wgpu::BufferUsages::UNIFORM);
        Some(Self {
            clear,
            raster: [middling, tiny],
            measure,
            resolve,
            write_layout,
            read_layout,
            uniform,
            reaches: gpu.buffer(
                "grass strips",
                STRIPS as usize * size_of::<UVec2>(),
                wgpu::BufferUsages::STORAGE,
            ),
            samples: target.samples,
            buffer: None,
        })
    }

    /// Makes room for a target of this size. False if the device cannot hold it.
    pub fn fit(&mut self, gpu: &Gpu, size: UVec2, blocks: &wgpu::Buffer) -> bool {
        if self.buffer.as_ref().is_none_or(|buffer| buffer.size != size) {
            let bytes = size.as_u64vec2().element_product() * u64::from(self.samples) * 4;
            let limits = gpu.device.limits();
            self.buffer =
                (bytes <= limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)).then(|| {
                    let words =
                        gpu.counting().buffer("grass samples", bytes as usize, wgpu::BufferUsages::STORAGE);
                    let [uniform, blocks, words, reaches] =
                        [&self.uniform, blocks, &words, &self.reaches].map(wgpu::Buffer::as_entire_binding);
                    SampleBuffer {
                        size,
                        bytes,
                        write: gpu.group(
                            &self.write_layout,
                            &[uniform.clone(), blocks, words.clone(), reaches.clone()],
                        ),
                        read: gpu.group(&self.read_layout, &[uniform, words, reaches]),
                    }
                });
        }
        self.buffer.is_some()
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.as_ref().map_or(0, |buffer| buffer.bytes)
    }

    pub fn write(&self, queue: &wgpu::Queue, view: &View, [middling, tiny]: [u32; 2]) {
        let [z, w] = [2, 3].map(|row| view.clip_from_eye.row(row));
        let depth_from_distance = Vec2::new(z.dot(w) / w.length_squared(), z.w);
        let raster = Raster {
            size: view.tile.size,
            samples: self.samples,
            blocks: middling + tiny,
            depth_from_distance,
            middling_blocks: middling,
            _pad: 0,
        };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&raster));
    }

    /// `blocks` counts those of middling blades and of tiny ones, which start the list.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, blocks: [u32; 2], blades_in_block: u32) {
        const MOST_GROUPS: u32 = 65_535;
        let Some(buffer) = &self.buffer else { return };
        pass.set_bind_group(1, &buffer.write, &[]);
        pass.set_pipeline(&self.clear);
        pass.dispatch_workgroups(buffer.size.x.div_ceil(256), buffer.size.y, 1);
        for ((pipeline, blocks), threads) in self.raster.iter().zip(blocks).zip([4, 1]) {
            let layers = blocks.div_ceil(MOST_GROUPS).max(1);
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(
                (threads * blades_in_block).div_ceil(64),
                blocks.div_ceil(layers),
                layers,
            );
        }
        pass.set_pipeline(&self.measure);
        pass.dispatch_workgroups(buffer.size.x.div_ceil(256), STRIPS, 1);
    }

    pub fn resolve(&self, pass: &mut Pass) {
        let Some(buffer) = &self.buffer else { return };
        pass.set_pipeline(&self.resolve);
        pass.set_bind_group(1, &buffer.read, &[]);
        pass.draw(0..6 * STRIPS, 0..1);
    }
}

/// A sample keeps only its distance, so depth must follow from that: not so in an orthographic view, or one with a
/// slanted near plane.
pub(super) fn suits(view: &View) -> bool {
    let [z, w] = [2, 3].map(|row| view.clip_from_eye.row(row).truncate());
    view.fixed_distance.is_none() && z.reject_from(w).length() < 1e-5
}
