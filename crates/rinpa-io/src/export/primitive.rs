//! The triangles of one primitive, gathered from grids and tubes.

use glam::{DVec3, Vec2, Vec3, Vec4};
use rinpa_core::model::GridMesh;

use super::sway::Sway;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    /// Without one, it takes that of the triangles round it.
    pub normal: Option<Vec3>,
    /// Linear.
    pub color: Vec3,
    pub opacity: f32,
    pub uv: Vec2,
    /// `None` for what is not alive. All of a primitive is one or the other.
    pub masks: Option<Masks>,
    /// `None` for what is not animated. The same holds.
    pub sway: Option<Sway>,
}

/// `_WIND` and `_GROWTH`, each from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Masks {
    pub bend: f32,
    pub flutter: f32,
    pub phase: f32,
    pub growth: f32,
}

impl Vertex {
    pub fn new(position: Vec3, color: Vec3) -> Self {
        Self { position, normal: None, color, opacity: 1.0, uv: Vec2::ZERO, masks: None, sway: None }
    }

    pub fn alive(position: Vec3, color: Vec3, masks: Masks) -> Self {
        Self { masks: Some(masks), ..Self::new(position, color) }
    }
}

/// Each list of attributes is empty, or as long as `positions`.
#[derive(Default)]
pub struct Primitive {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub colors: Vec<[u16; 4]>,
    pub uvs: Vec<Vec2>,
    pub second_uvs: Vec<Vec2>,
    pub winds: Vec<Vec3>,
    pub growths: Vec<f32>,
    pub sways: Vec<Sway>,
    pub triangles: Vec<[u32; 3]>,
}

impl Primitive {
    /// What so many vertices and triangles add to a file, at most.
    pub fn bytes(vertices: usize, triangles: usize) -> u64 {
        56 * vertices as u64 + 12 * triangles as u64
    }

    pub fn grid_bytes([columns, rows]: [u32; 2]) -> u64 {
        Self::bytes(((columns + 1) * (rows + 1)) as usize, (2 * columns * rows) as usize)
    }

    /// Triangles with no area, such as those of a petal that has dwindled away, are left out.
    pub fn add(&mut self, vertices: &[Vertex], triangles: &[[u32; 3]]) {
        let mut around = vec![DVec3::ZERO; vertices.len()];
        let mut kept = Vec::with_capacity(triangles.len());
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize].position.as_dvec3());
            let area = (b - a).cross(c - a);
            if area.length_squared().is_normal() {
                triangle.iter().for_each(|&index| around[index as usize] += area);
                kept.push(triangle.map(|index| index as usize));
            }
        }
        let mut places = vec![None; vertices.len()];
        for triangle in kept {
            let triangle = triangle.map(|index| {
                *places[index].get_or_insert_with(|| self.push(&vertices[index], around[index]))
            });
            self.triangles.push(triangle);
        }
    }

    pub fn add_mesh<Own>(&mut self, mesh: &GridMesh<Own>, vertex: impl Fn(&Own) -> Vertex) {
        self.add(&mesh.vertices.iter().map(vertex).collect::<Vec<_>>(), mesh.indices.as_chunks().0);
    }

    /// `vertex` is given places from (-1, 0) to (1, 1). The front is where x runs right and y up.
    pub fn add_grid(&mut self, squares: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) {
        self.add_mesh(&GridMesh::grid(squares, vertex), |&vertex| vertex);
    }

    /// Joins rings of so many vertices, each anticlockwise as seen from the next.
    pub fn add_tube(&mut self, vertices: &[Vertex], sides: u32) {
        let square = |here: u32| {
            let next = here - here % sides + (here + 1) % sides;
            [[here - sides, next - sides, here], [here, next - sides, next]]
        };
        self.add(vertices, &(sides..vertices.len() as u32).flat_map(square).collect::<Vec<_>>());
    }

    pub fn push_masks(&mut self, Masks { bend, flutter, phase, growth }: Masks) {
        self.winds.push(Vec3::new(bend, flutter, phase).map(unit));
        self.growths.push(unit(growth));
    }

    fn push(&mut self, vertex: &Vertex, around: DVec3) -> u32 {
        let given = vertex.normal.and_then(Vec3::try_normalize);
        self.positions.push(vertex.position);
        self.normals.push(given.unwrap_or_else(|| around.normalize_or(DVec3::Y).as_vec3()));
        self.colors.push(packed(vertex.color.extend(vertex.opacity)));
        self.uvs.push(vertex.uv);
        self.sways.extend(vertex.sway);
        if let Some(masks) = vertex.masks {
            self.push_masks(masks);
        }
        self.positions.len() as u32 - 1
    }
}

pub fn packed(color: Vec4) -> [u16; 4] {
    color.to_array().map(|light| (light * f32::from(u16::MAX) + 0.5) as u16)
}

/// From 0 to 1, and never NaN.
pub fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
