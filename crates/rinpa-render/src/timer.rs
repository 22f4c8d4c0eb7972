//! Times each pass of a frame, on the CPU and, where the device has timestamps, on the GPU.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use web_time::Instant;

use crate::gpu::{Pass, Tally};

/// Passes, and layers within them.
const MOST_SPANS: u32 = 128;

/// One frame's times, in milliseconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameTimes {
    pub passes: Vec<PassTime>,
    /// Empty unless it was timed by layer.
    pub layers: Vec<LayerTime>,
    /// From the start of culling until the frame has been submitted.
    pub cpu_ms: f64,
    /// From the start of the first pass to the end of the last, with any gaps between them.
    pub gpu_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassTime {
    pub name: &'static str,
    pub cpu_ms: f64,
    /// `None` for a step that runs only on the CPU, and on a device without timestamps.
    pub gpu_ms: Option<f64>,
}

/// What a layer took in all passes: its shadows, its own textures and its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LayerTime {
    pub name: &'static str,
    /// `None` on a device without timestamps inside passes.
    pub gpu_ms: Option<f64>,
    pub draws: u64,
    pub triangles: u64,
}

/// It follows one frame at a time, and lets others pass untimed until that one has been collected.
#[derive(Default)]
pub(crate) struct Timer {
    state: State,
    /// Each step's name, start, and first timestamp.
    steps: Vec<(&'static str, Instant, Option<u32>)>,
    stamps_used: u32,
    /// `None` unless it times by layer. Each is a layer's share of some work, and its pairs of timestamps.
    charges: Option<Vec<(LayerTime, Range<u32>)>>,
    has_stamps_in_passes: bool,
    queries: Option<Queries>,
}

#[derive(Default)]
enum State {
    #[default]
    Off,
    Recording,
    /// The frame was submitted at this time. The cell tells whether its timestamps could be mapped.
    Submitted(Instant, Arc<OnceLock<bool>>),
}

struct Queries {
    set: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    nanoseconds_per_tick: f64,
}

impl Timer {
    pub fn off() -> Self {
        Self::default()
    }

    pub fn on(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        use wgpu::BufferUsages as Usage;
        let buffer = |usage| {
            let size = u64::from(2 * MOST_SPANS * wgpu::QUERY_SIZE);
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("timestamps"),
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let queries = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Queries {
            set: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MOST_SPANS,
            }),
            resolved: buffer(Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            readable: buffer(Usage::MAP_READ | Usage::COPY_DST),
            nanoseconds_per_tick: queue.get_timestamp_period().into(),
        });
        Self { state: State::Recording, queries, ..Self::default() }
    }

    pub fn by_layer(self, device: &wgpu::Device) -> Self {
        let has_stamps_in_passes = device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);
        Self { charges: Some(Vec::new()), has_stamps_in_passes, ..self }
    }

    /// Puts the passes that `work` records down to a layer.
    pub fn charge(&mut self, name: &'static str, tally: &Tally, work: impl FnOnce(&mut Self)) {
        let (first, before) = (self.stamps_used, tally.read());
        work(self);
        if let (Some(charges), State::Recording) = (&mut self.charges, &self.state) {
            let [draws, triangles] = [0, 1].map(|which| tally.read()[which] - before[which]);
            charges.push((LayerTime { name, gpu_ms: None, draws, triangles }, first..self.stamps_used));
        }
    }

    /// The same for a part of a pass.
    pub fn within(&mut self, name: &'static str, pass: &mut Pass, draw: &dyn Fn(&mut Pass)) {
        self.charge(name, pass.tally, |timer| {
            timer.stamp(pass);
            draw(pass);
            timer.stamp(pass);
        });
    }

    fn stamp(&mut self, pass: &mut Pass) {
        if let (Some(queries), State::Recording, true) =
            (&self.queries, &self.state, self.has_stamps_in_passes)
        {
            pass.write_timestamp(&queries.set, self.stamps_used);
            self.stamps_used += 1;
        }
    }

    /// Starts a step, which ends the one before.
    pub fn begin(&mut self, name: &'static str) {
        if matches!(self.state, State::Recording) {
            self.steps.push((name, Instant::now(), None));
        }
    }

    pub fn render_stamps(&mut self) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = self.stamps()?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index,
            end_of_pass_write_index,
        })
    }

    pub fn compute_stamps(&mut self) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = self.stamps()?;
        Some(wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index,
            end_of_pass_write_index,
        })
    }

    fn stamps(&mut self) -> Option<(&wgpu::QuerySet, Option<u32>, Option<u32>)> {
        let queries = self.queries.as_ref().filter(|_| matches!(self.state, State::Recording))?;
        let first = *self.steps.last_mut()?.2.insert(self.stamps_used);
        self.stamps_used += 2;
        Some((&queries.set, Some(first), Some(first + 1)))
    }

    pub fn submit(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, encoder: wgpu::CommandEncoder) {
        self.begin("submit");
        queue.submit([encoder.finish()]);
        if !matches!(self.state, State::Recording) {
            return;
        }
        let mapped = Arc::new(OnceLock::new());
        self.state = State::Submitted(Instant::now(), Arc::clone(&mapped));
        // Submitted apart, since fetching the timestamps is no part of the frame.
        if let Some(queries) = &self.queries {
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.resolve_query_set(&queries.set, 0..self.stamps_used, &queries.resolved, 0);
            encoder.copy_buffer_to_buffer(&queries.resolved, 0, &queries.readable, 0, None);
            encoder.map_buffer_on_submit(&queries.readable, wgpu::MapMode::Read, .., move |result| {
                mapped.get_or_init(|| result.is_ok());
            });
            queue.submit([encoder.finish()]);
        }
    }

    /// The timed frame, once the GPU has finished it.
    pub fn collect(&mut self) -> Option<FrameTimes> {
        let State::Submitted(submitted, mapped) = &self.state else { return None };
        let mut stamps = Vec::new();
        if let Some(queries) = &self.queries
            && *mapped.get()?
        {
            if let Ok(bytes) = queries.readable.get_mapped_range(..) {
                let (ticks, _) = bytes.as_chunks::<8>();
                let first = u64::from_le_bytes(ticks[0]);
                let ms = |tick: &[u8; 8]| {
                    u64::from_le_bytes(*tick).saturating_sub(first) as f64 * queries.nanoseconds_per_tick
                        / 1e6
                };
                stamps = ticks[..self.stamps_used as usize].iter().map(ms).collect();
            }
            queries.readable.unmap();
        }
        let ends = self.steps.iter().skip(1).map(|step| step.1).chain([*submitted]);
        let pass =
            |(&(name, start, stamp), end): (&(&'static str, Instant, Option<u32>), Instant)| PassTime {
                name,
                cpu_ms: (end - start).as_secs_f64() * 1e3,
                gpu_ms: stamp
                    .and_then(|first| Some(stamps.get(first as usize + 1)? - stamps[first as usize])),
            };
        let passes: Vec<_> = self.steps.iter().zip(ends).map(pass).collect();
        let mut layers = Vec::<LayerTime>::new();
        for (part, pairs) in self.charges.iter_mut().flat_map(|charges| charges.drain(..)) {
            let index = layers.iter().position(|layer| layer.name == part.name).unwrap_or(layers.len());
            let gpu_ms = self.has_stamps_in_passes.then_some(0.0);
            layers.resize(
                layers.len().max(index + 1),
                LayerTime { name: part.name, gpu_ms, ..LayerTime::default() },
            );
            let (layer, own) = (&mut layers[index], stamps.get(pairs.start as usize..pairs.end as usize));
            let ms: f64 = own.unwrap_or_default().chunks(2).map(|pair| pair[1] - pair[0]).sum();
            layer.gpu_ms = layer.gpu_ms.map(|sum| sum + ms);
            (layer.draws, layer.triangles) = (layer.draws + part.draws, layer.triangles + part.triangles);
        }
        let times = FrameTimes {
            layers,
            cpu_ms: passes.iter().map(|pass| pass.cpu_ms).sum(),
            gpu_ms: stamps.iter().copied().reduce(f64::max),
            passes,
        };
        self.steps.clear();
        self.stamps_used = 0;
        self.state = State::Recording;
        Some(times)
    }
}
