//! The instance buffer for one type of organ, shared by all vines. Each tree's organs are sorted by their distance
//! from the ground, so those that have grown are one range.

use std::ops::Range;

use bytemuck::Pod;
use rinpa_core::vines::{TREES, Tree, Vines};

use crate::RenderError;
use crate::gpu::Gpu;

pub(super) struct InstanceBuffer {
    pub buffer: wgpu::Buffer,
    distances: Vec<f32>,
    trees: Vec<Range<usize>>,
}

impl InstanceBuffer {
    pub fn new<Part: Pod>(
        gpu: &Gpu,
        vines: &Vines,
        parts_of: impl Fn(&Tree) -> Vec<Part>,
        distance: impl Fn(&Part) -> f32,
    ) -> Result<Self, RenderError> {
        let (mut all, mut trees) = (Vec::new(), Vec::new());
        for mut parts in vines.vines.iter().flat_map(|vine| &vine.trees).map(parts_of) {
            rinpa_core::sort_by_number(&mut parts, &distance);
            trees.push(all.len()..all.len() + parts.len());
            all.append(&mut parts);
        }
        let buffer = gpu.filled("the vines", &all, wgpu::BufferUsages::VERTEX)?;
        Ok(Self { buffer, distances: all.iter().map(distance).collect(), trees })
    }

    pub fn grown(&self, vine: usize, tree: usize, front: f32) -> Range<u32> {
        let all = self.trees[vine * TREES + tree].clone();
        let count = self.distances[all.clone()].partition_point(|&distance| distance < front);
        all.start as u32..(all.start + count) as u32
    }
}
