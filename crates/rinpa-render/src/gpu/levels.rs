//! Levels of detail for any mesh: fewer triangles on the same vertices, chosen by their error on the screen.

use std::ops::Range;

/// In pixels. A level takes over only when its error is less than can be seen.
const UNSEEN: f32 = 0.3;

/// Runs of one index buffer, from the whole mesh to its coarsest form, each with its error in metres.
#[derive(Clone, Default)]
pub(crate) struct Levels(Vec<(f32, Range<u32>)>);

/// What a mesh's levels must keep to.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    /// For each vertex its position, and then anything else that shows, such as its normal and colour.
    pub values: &'a [f32],
    pub stride: usize,
    /// Whether vertices in one place must stay apart, as at a texture's seams.
    pub keeps_seams: bool,
}

impl Levels {
    /// Adds `whole` to `indices`, and then its coarser forms if it has a `shape`.
    pub fn append(indices: &mut Vec<u32>, whole: Vec<u32>, shape: Option<Shape>) -> Self {
        let all = match shape {
            Some(shape) => simplified(whole, shape),
            None => vec![(0.0, whole)],
        };
        let append = |(error, level): (f32, Vec<u32>)| {
            let first = indices.len() as u32;
            indices.extend(level);
            (error, first..indices.len() as u32)
        };
        Self(all.into_iter().map(append).collect())
    }

    /// `pixel` is the size of one in the mesh's own metres.
    pub fn suiting(&self, pixel: f32) -> Range<u32> {
        let unseen = self.0.iter().rfind(|(error, _)| *error <= UNSEEN * pixel);
        unseen.or(self.0.first()).map_or(0..0, |(_, range)| range.clone())
    }
}

/// A page's download has no room for the simplifier.
#[cfg(target_family = "wasm")]
fn simplified(
    whole: Vec<u32>,
    Shape { values: _, stride: _, keeps_seams: _ }: Shape,
) -> Vec<(f32, Vec<u32>)> {
    vec![(0.0, whole)]
}

/// Each level is made from the one before, and is allowed twice the error.
#[cfg(not(target_family = "wasm"))]
fn simplified(whole: Vec<u32>, Shape { values, stride, keeps_seams }: Shape) -> Vec<(f32, Vec<u32>)> {
    use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace};
    /// A draw costs more than fewer indices than these.
    const FEWEST: usize = 1500;
    /// Past this, ordering them for the vertex cache takes longer than it is worth.
    const MOST_ORDERED: usize = 900_000;

    let (count, workspace) = (values.len() / stride, &mut Workspace::default());
    let position = |&index: &u32| glam::Vec3::from_slice(&values[index as usize * stride..]);
    let size = whole.iter().map(position).collect::<rinpa_core::Bounds>().extent().max_element();
    let mut options = SimplifyOptions::SPARSE | SimplifyOptions::ERROR_ABSOLUTE;
    if !keeps_seams {
        options = options | SimplifyOptions::PERMISSIVE;
    }
    let mut levels = vec![(0.0_f32, whole)];
    for step in 0..8 {
        let Some((error, finer)) = levels.last().filter(|(_, finer)| finer.len() > FEWEST) else { break };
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
