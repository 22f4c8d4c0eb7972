//! The grids that `greenery.wesl` bends into a stem and its leaves, at each level of detail.

use std::ops::Range;

use glam::Vec4;
use rinpa_core::bloom::LEVELS;

/// Columns and rows of squares, for the stem and for a leaf.
const GRIDS: [[(u16, u16); 2]; LEVELS] =
    [[(6, 48), (4, 52)], [(2, 18), (2, 10)], [(2, 10), (2, 6)], [(1, 5), (1, 2)]];

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec4>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4],
};

pub(super) fn grids(leaves: u32) -> (Vec<Vec4>, Vec<u16>, [Range<u32>; LEVELS]) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let levels = GRIDS.map(|[stem, leaf]| {
        let first = indices.len() as u32;
        for part in -1..leaves as i32 {
            let ((columns, rows), base) = (if part < 0 { stem } else { leaf }, vertices.len() as u16);
            for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
                let along = match part {
                    // A stem curves most near its head. Its last ring is the cap.
                    -1 if row < rows => {
                        let share = f32::from(row) / f32::from(rows - 1);
                        0.99 * share * (1.6 - 0.6 * share)
                    }
                    _ => f32::from(row) / f32::from(rows),
                };
                // Only the finest leaf has rows enough for teeth.
                vertices.push(Vec4::new(
                    2.0 * f32::from(column) / f32::from(columns) - 1.0,
                    along,
                    part as f32,
                    if rows > 40 { f32::from(row % 4) / 3.0 - 0.5 } else { 0.0 },
                ));
                if row < rows && column < columns {
                    let (corner, above) =
                        (base + row * (columns + 1) + column, base + (row + 1) * (columns + 1) + column);
                    indices.extend([corner, corner + 1, above, above, corner + 1, above + 1]);
                }
            }
        }
        first..indices.len() as u32
    });
    (vertices, indices, levels)
}
