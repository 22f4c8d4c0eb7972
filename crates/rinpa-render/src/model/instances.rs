//! The instance buffer of one model, sorted into square plots so that a frame culls plots and not plants.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Bounds;
use rinpa_core::props::Site;

use super::viewpoint::Viewpoint;
use crate::RenderError;
use crate::gpu::{Gpu, Level, Levels};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    position: Vec3,
    scale: f32,
    turn: Vec2,
    phase: f32,
    bend: f32,
    flutter: f32,
    is_plant: f32,
}

pub(super) const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x2, 7 => Float32x4],
};

pub(super) struct Instances {
    pub buffer: wgpu::Buffer,
    plots: Vec<Plot>,
}

struct Plot {
    instances: Range<u32>,
    /// In still air.
    bounds: Bounds,
    /// How much that grows under a push of 1.
    give: Vec3,
    /// Of its largest.
    scale: f32,
}

impl Instances {
    /// `plant` is a prop's bend and flutter; the host has none. `reach` gives the box round the model at a site
    /// under a push, relative to that site.
    pub fn new(
        gpu: &Gpu,
        sites: &[Site],
        plant: Option<[f32; 2]>,
        reach: impl Fn(&Site, f32) -> Bounds,
    ) -> Result<Self, RenderError> {
        const PLOTS_PER_SIDE: f32 = 12.0;
        let spread: Bounds = sites.iter().map(|site| site.position.as_vec3()).collect();
        let plot_size = (spread.extent().max_element() / PLOTS_PER_SIDE).max(1.0);
        let plot =
            |site: &Site| ((site.position.as_vec3() - spread.min).xz() / plot_size).as_ivec2().to_array();
        let mut sites = sites.to_vec();
        sites.sort_by_cached_key(|site| (plot(site)[0] * (PLOTS_PER_SIDE as i32 + 1) + plot(site)[1]) as u32);

        let mut first = 0;
        let plots = sites.chunk_by(|a, b| plot(a) == plot(b)).map(|members| {
            let boxes = members.iter().map(|site| reach(site, 0.0).shifted(site.position.as_vec3()));
            let give = members
                .iter()
                .map(|site| reach(site, 1.0).max - reach(site, 0.0).max)
                .fold(Vec3::ZERO, Vec3::max);
            let scale = members.iter().map(|site| site.scale).fold(0.0, f32::max);
            let range = first..first + members.len() as u32;
            first = range.end;
            Plot { instances: range, bounds: boxes.fold(Bounds::EMPTY, Bounds::join), give, scale }
        });
        let plots = plots.collect();
        let ([bend, flutter], is_plant) = (plant.unwrap_or_default(), plant.is_some().into());
        let instance = |&Site { position, scale, turn, phase }: &Site| Instance {
            position: position.as_vec3(),
            scale,
            turn,
            phase,
            bend,
            flutter,
            is_plant,
        };
        let instances: Vec<_> = sites.iter().map(instance).collect();
        Ok(Self { buffer: gpu.filled("the props", &instances, wgpu::BufferUsages::VERTEX)?, plots })
    }

    /// Runs of instances that may be seen, each with its level of one of the lists. Neighbours are joined.
    pub fn visible(
        &self,
        viewpoint: &Viewpoint,
        levels: &Levels,
        list: usize,
    ) -> impl Iterator<Item = (Range<u32>, Level)> {
        /// Another draw costs about as much as this many indices.
        const DRAW: usize = 6000;
        let graded = move |plot: &Plot| {
            let bounds = plot.bounds.padded(plot.give * viewpoint.max_push).shifted(-viewpoint.origin);
            let pixel =
                viewpoint.eye.map_or(1.0, |eye| bounds.distance_to(eye)) * viewpoint.pixel / plot.scale;
            viewpoint
                .needs(bounds)
                .then(|| (plot.instances.clone(), levels.suiting(list, pixel, viewpoint.detail)))
        };
        let mut plots = self.plots.iter().filter_map(graded).peekable();
        std::iter::from_fn(move || {
            let (mut run, mut level) = plots.next()?;
            while let Some((next, own)) = plots.next_if(|(next, own)| {
                let (before, after) = (level.indices.len(), own.indices.len());
                let wasted = before.abs_diff(after) * if before < after { run.len() } else { next.len() };
                next.start == run.end && wasted <= DRAW
            }) {
                run.end = next.end;
                level = std::cmp::max_by_key(level, own, |level| level.indices.len());
            }
            Some((run, level))
        })
    }
}
