//! Levels of detail for any mesh: fewer triangles on the same vertices, chosen by their error on the screen.
//!
//! Simplifying a large mesh takes seconds, so it is done only when asked for, and no one who is watching waits for it.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Gpu, Pass};
use crate::RenderError;

/// In pixels. A level takes over only when its error is less than can be seen.
const UNSEEN: f32 = 0.3;

/// How a frame comes by coarser levels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// It does without, as a film's frame does.
    Whole,
    /// It waits for them, so that it is the same every time.
    Awaited,
    /// It draws whole meshes until another thread has made them.
    WhenReady,
}

/// What levels must keep to.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(crate) struct Shape {
    /// For each vertex its position, and then anything else that shows, such as its normal and colour.
    pub values: Vec<f32>,
    pub stride: usize,
}

/// What may be done to a list of triangles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Simplify {
    Never,
    /// Vertices in one place stay apart, as they must at a texture's seams.
    KeepingSeams,
    Freely,
}

/// Some lists of triangles on one set of vertices.
pub(crate) struct Levels {
    whole: wgpu::Buffer,
    lists: Vec<Range<u32>>,
    coarser: Arc<LazyLock<Coarser, Box<dyn FnOnce() -> Coarser + Send>>>,
    is_started: OnceLock<()>,
    /// Of `coarser`, once that is made.
    buffer: OnceLock<Option<wgpu::Buffer>>,
}

#[derive(Default)]
struct Coarser {
    indices: Vec<u32>,
    /// For each list, from fine to coarse, with the error in metres.
    lists: Vec<Vec<(f32, Range<u32>)>>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Level {
    is_coarser: bool,
    pub indices: Range<u32>,
}

impl Levels {
    pub fn new(
        gpu: &Gpu,
        what: &'static str,
        lists: Vec<(Vec<u32>, Simplify)>,
        shape: Shape,
    ) -> Result<Self, RenderError> {
        let mut indices = Vec::new();
        let ranges = lists.iter().map(|(list, _)| append(&mut indices, list)).collect();
        let simplify = move || {
            let mut coarser = Coarser::default();
            for (list, how) in lists {
                let levels = if how == Simplify::Never { Vec::new() } else { simplified(&list, &shape, how) };
                let appended =
                    levels.iter().map(|(error, level)| (*error, append(&mut coarser.indices, level)));
                coarser.lists.push(appended.collect());
            }
            coarser
        };
        Ok(Self {
            whole: gpu.filled(what, &indices, wgpu::BufferUsages::INDEX)?,
            lists: ranges,
            coarser: Arc::new(LazyLock::new(Box::new(simplify))),
            is_started: OnceLock::new(),
            buffer: OnceLock::new(),
        })
    }

    pub fn prepare(&self, gpu: &Gpu, detail: Detail) {
        if cfg!(target_family = "wasm") || detail == Detail::Whole {
            return;
        }
        if detail == Detail::Awaited {
            LazyLock::force(&self.coarser);
        }
        if let Some(Coarser { indices, .. }) = LazyLock::get(&self.coarser) {
            self.buffer
                .get_or_init(|| gpu.counting().filled("levels", indices, wgpu::BufferUsages::INDEX).ok());
        } else {
            let coarser = Arc::clone(&self.coarser);
            self.is_started.get_or_init(|| drop(std::thread::spawn(move || _ = LazyLock::force(&coarser))));
        }
    }

    fn coarser_buffer(&self) -> Option<&wgpu::Buffer> {
        self.buffer.get()?.as_ref()
    }

    /// `pixel` is the size of one in the mesh's own metres.
    pub fn suiting(&self, list: usize, pixel: f32, detail: Detail) -> Level {
        let levels =
            self.coarser_buffer().filter(|_| detail != Detail::Whole).map(|_| &self.coarser.lists[list]);
        match levels.and_then(|levels| levels.iter().rfind(|(error, _)| *error <= UNSEEN * pixel)) {
            Some((_, indices)) => Level { is_coarser: true, indices: indices.clone() },
            None => Level { is_coarser: false, indices: self.lists[list].clone() },
        }
    }

    pub fn draw(&self, pass: &mut Pass, level: Level, instances: Range<u32>) {
        if !level.indices.is_empty() {
            let buffer = self.coarser_buffer().filter(|_| level.is_coarser).unwrap_or(&self.whole);
            pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(level.indices, instances);
        }
    }

    /// Those that were added after the upload.
    pub fn bytes(&self) -> u64 {
        self.coarser_buffer().map_or(0, wgpu::Buffer::size)
    }
}

fn append(indices: &mut Vec<u32>, more: &[u32]) -> Range<u32> {
    indices.extend_from_slice(more);
    (indices.len() - more.len()) as u32..indices.len() as u32
}

/// A page's download has no room for the simplifier.
#[cfg(target_family = "wasm")]
fn simplified(_: &[u32], _: &Shape, _: Simplify) -> Vec<(f32, Vec<u32>)> {
    Vec::new()
}

/// Each level is made from the one before, and is allowed twice the error.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn simplified(
    whole: &[u32],
    &Shape { ref values, stride }: &Shape,
    how: Simplify,
) -> Vec<(f32, Vec<u32>)> {
    use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace};
    /// A draw costs more than fewer indices than these.
    const FEWEST: usize = 1500;
    /// Past this, ordering them for the vertex cache takes longer than it is worth.
    const MOST_ORDERED: usize = 900_000;

    let (count, workspace) = (values.len() / stride, &mut Workspace::default());
    let position = |&index: &u32| glam::Vec3::from_slice(&values[index as usize * stride..]);
    let size = whole.iter().map(position).collect::<rinpa_core::Bounds>().extent().max_element();
    let mut options = SimplifyOptions::SPARSE | SimplifyOptions::ERROR_ABSOLUTE;
    if how == Simplify::Freely {
        options |= SimplifyOptions::PERMISSIVE;
    }
    let mut levels = Vec::<(f32, Vec<u32>)>::new();
    for step in 0..8 {
        let (error, finer) = levels.last().map_or((0.0, whole), |(error, finer)| (*error, finer));
        if finer.len() <= FEWEST {
            break;
        }
        let target_error = size / 8192.0 * (1 << step) as f32;
        let mut simplify = || {
            meshoptimizer_rs::simplify_with_attributes(
                finer,
                Positions::from_interleaved(values, count, stride, 0)?,
                Attributes::from_interleaved(values, count, stride - 3, stride, 3)?,
                &vec![0.25; stride - 3],
                None,
                SimplifySettings { target_index_count: 0, target_error, options },
                workspace,
            )
        };
        // A mesh that is beyond its limits keeps the levels that it has.
        let Ok(coarser) = simplify() else { break };
        if (1..finer.len() * 4 / 5).contains(&coarser.indices.len()) {
            // Errors at different places seldom line up.
            levels.push((error.hypot(coarser.error), coarser.indices));
        }
    }
    for (_, level) in levels.iter_mut().filter(|(_, level)| (FEWEST..MOST_ORDERED).contains(&level.len())) {
        if let Ok(ordered) = meshoptimizer_rs::optimize_vertex_cache(level, count, workspace) {
            *level = ordered;
        }
    }
    levels
}
