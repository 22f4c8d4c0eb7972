//! Counts the draws and the triangles of a frame.

use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Tally([AtomicU64; 2]);

impl Tally {
    /// The draws, and the triangles.
    pub fn read(&self) -> [u64; 2] {
        self.0.each_ref().map(|count| count.load(Relaxed))
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|count| count.store(0, Relaxed));
    }

    /// False if there is nothing to draw.
    fn add(&self, corners: &Range<u32>, instances: &Range<u32>) -> bool {
        let triangles = (corners.len() / 3) as u64 * instances.len() as u64;
        self.0[0].fetch_add((triangles > 0).into(), Relaxed);
        self.0[1].fetch_add(triangles, Relaxed);
        triangles > 0
    }
}

/// A render pass that counts its draws, and leaves out empty ones.
pub(crate) struct Pass<'a, 'encoder> {
    pub raw: &'a mut wgpu::RenderPass<'encoder>,
    pub tally: &'a Tally,
}

impl Pass<'_, '_> {
    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        if self.tally.add(&vertices, &instances) {
            self.raw.draw(vertices, instances);
        }
    }

    /// There is no base vertex, which WebGL2 lacks.
    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        if self.tally.add(&indices, &instances) {
            self.raw.draw_indexed(indices, 0, instances);
        }
    }
}

impl<'encoder> Deref for Pass<'_, 'encoder> {
    type Target = wgpu::RenderPass<'encoder>;

    fn deref(&self) -> &Self::Target {
        self.raw
    }
}

impl DerefMut for Pass<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.raw
    }
}
