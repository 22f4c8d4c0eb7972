//! The grids that `greenery.wesl` bends into a stem and its leaves, at each level of detail.

use std::ops::Range;

use glam::Vec4;
use rinpa_core::bloom::LEVELS;
use rinpa_core::model::slid;

/// Columns and rows of squares, for the stem and for a leaf.
const GRIDS: [[[u32; 2]; 2]; LEVELS] =
    [[[6, 48], [4, 52]], [[2, 18], [2, 10]], [[2, 10], [2, 6]], [[1, 5], [1, 2]]];

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<[Vec4; 2]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
};

/// A vertex is its place, and its parent's in the next level.
pub(super) fn grids(leaves: u32) -> (Vec<[Vec4; 2]>, Vec<u16>, [Range<u32>; LEVELS]) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let levels = std::array::from_fn(|level| {
        let first = indices.len() as u32;
        for part in -1..leaves as i32 {
            let [own @ [columns, rows], coarser] =
                [level, level + 1].map(|level| GRIDS[level.min(LEVELS - 1)][usize::from(part >= 0)]);
            for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
                let (corner, above) = (vertices.len() as u16, vertices.len() as u16 + columns as u16 + 1);
                let mut parent = slid([column, row], own, coarser);
                if part < 0 && row < rows {
                    parent[1] = parent[1].min(coarser[1] - 1);
                }
                vertices.push([place(part, [column, row], own), place(part, parent, coarser)]);
                if row < rows && column < columns {
                    indices.extend([corner, corner + 1, above, above, corner + 1, above + 1]);
                }
            }
        }
        first..indices.len() as u32
    });
    (vertices, indices, levels)
}

/// `part` is a leaf's number, or -1 for the stem.
fn place(part: i32, [column, row]: [u32; 2], [columns, rows]: [u32; 2]) -> Vec4 {
    let along = match part {
        // A stem curves most near its head. Its last ring is the cap.
        -1 if row < rows => {
            let share = row as f32 / (rows - 1) as f32;
            0.99 * share * (1.6 - 0.6 * share)
        }
        _ => row as f32 / rows as f32,
    };
    // Only the finest leaf has rows enough for teeth.
    let tooth = if rows > 40 { (row % 4) as f32 / 3.0 - 0.5 } else { 0.0 };
    Vec4::new(2.0 * column as f32 / columns as f32 - 1.0, along, part as f32, tooth)
}
