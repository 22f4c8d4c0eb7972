//! Meshes made of grids.

use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub struct GridMesh<Vertex> {
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl<Vertex> Default for GridMesh<Vertex> {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new() }
    }
}

impl<Vertex> GridMesh<Vertex> {
    /// Adds so many squares across and along. `vertex` is given places from (-1, 0) to (1, 1).
    pub fn add_grid(&mut self, [columns, rows]: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) {
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (corner, above) = (self.vertices.len() as u32, self.vertices.len() as u32 + columns + 1);
            let across = 2.0 * column as f32 / columns as f32 - 1.0;
            self.vertices.push(vertex(Vec2::new(across, row as f32 / rows as f32)));
            if row < rows && column < columns {
                self.indices.extend([corner, corner + 1, above, above, corner + 1, above + 1]);
            }
        }
    }

    pub fn grid(squares: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) -> Self {
        let mut mesh = Self::default();
        mesh.add_grid(squares, vertex);
        mesh
    }
}

/// The column and row of a coarser grid that those of a finer one slide onto. When all have, the two are one mesh.
pub fn slid(place: [u32; 2], fine: [u32; 2], coarse: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| (2 * place[axis] * coarse[axis] + fine[axis]) / (2 * fine[axis]))
}
