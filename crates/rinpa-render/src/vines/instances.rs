//! The instance buffer for one type of organ, shared by all vines.
//!
//! It holds what has grown of each vine's present tree, and a little more, so that one draw serves them all and
//! most frames write nothing. An organ that has yet to grow has no size.

use std::ops::Range;

use bytemuck::Pod;
use rinpa_core::vines::{TREES, Tree, Vines};

use crate::gpu::Gpu;

/// A tree's organs are added in this many steps as it grows.
const STEPS: usize = 8;

pub(super) struct InstanceBuffer {
    pub buffer: wgpu::Buffer,
    /// Every tree's organs from the ground up, each followed by its vine's number.
    words: Vec<u32>,
    stride: usize,
    distances: Vec<f32>,
    trees: Vec<Range<usize>>,
    /// For each vine, those that are in the buffer.
    held: Vec<Range<usize>>,
}

impl InstanceBuffer {
    pub fn new<Part: Pod>(
        gpu: &Gpu,
        vines: &Vines,
        parts_of: impl Fn(&Tree) -> Vec<Part>,
        distance: impl Fn(&Part) -> f32,
    ) -> Self {
        let (mut words, mut distances, mut trees) = (Vec::new(), Vec::new(), Vec::new());
        for (index, mut parts) in vines.vines.iter().flat_map(|vine| &vine.trees).map(parts_of).enumerate() {
            rinpa_core::sort_by_number(&mut parts, &distance);
            trees.push(distances.len()..distances.len() + parts.len());
            for part in &parts {
                words.extend_from_slice(bytemuck::cast_slice(bytemuck::bytes_of(part)));
                words.push((index / TREES) as u32);
                distances.push(distance(part));
            }
        }
        let most: usize = trees.chunks(TREES).filter_map(|own| own.iter().map(Range::len).max()).sum();
        let stride = size_of::<Part>() / 4 + 1;
        let buffer = gpu.buffer("the vines", 4 * stride * most.max(1), wgpu::BufferUsages::VERTEX);
        Self { buffer, words, stride, distances, trees, held: Vec::new() }
    }

    /// `stages` has each vine's tree, and how far that has grown.
    pub fn prepare(&mut self, gpu: &Gpu, stages: &[(usize, f32)]) {
        let wanted = stages.iter().enumerate().map(|(vine, &(tree, front))| {
            let all = self.trees[vine * TREES + tree].clone();
            let grown = self.distances[all.clone()].partition_point(|&distance| distance < front);
            all.start..all.end.min(all.start + grown.next_multiple_of(all.len() / STEPS + 1))
        });
        if !wanted.clone().eq(self.held.iter().cloned()) {
            self.held = wanted.collect();
            let words =
                self.held.iter().map(|held| &self.words[held.start * self.stride..held.end * self.stride]);
            gpu.queue.write_buffer(
                &self.buffer,
                0,
                bytemuck::cast_slice(&words.collect::<Vec<_>>().concat()),
            );
        }
    }

    pub fn instances_of(&self, vines: Range<usize>) -> Range<u32> {
        let before = |vine: usize| self.held[..vine].iter().map(Range::len).sum::<usize>() as u32;
        before(vines.start)..before(vines.end)
    }
}
