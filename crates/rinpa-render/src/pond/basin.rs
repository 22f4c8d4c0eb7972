//! What stays put: the water's surface, the floor, the stones and the bank.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::model::GridMesh;
use rinpa_core::pond::stones::{self, StoneVertex};
use rinpa_core::pond::{Pond, Shore};

use super::PipelineFactory;
use super::targets::BENEATH;
use crate::RenderError;
use crate::gpu::{Detail, Gpu, Level, Levels, Mesh, Output, Pass, Shape, Simplify, vertices_of};

pub(super) struct Basin {
    stones: Option<(wgpu::Buffer, Levels, wgpu::RenderPipeline)>,
    /// Of the stones, in the prepared frame.
    level: Level,
    water: (Mesh, wgpu::RenderPipeline),
    /// A flat pond has neither.
    floor: Option<wgpu::RenderPipeline>,
    bank: Option<(Mesh, wgpu::RenderPipeline)>,
}

impl Basin {
    pub fn new(factory: &PipelineFactory, pond: &Pond) -> Result<Self, RenderError> {
        let (gpu, target) = (factory.gpu, factory.target);
        let stone = vertices_of::<StoneVertex>(
            &const { wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2] },
        );
        let stones = || {
            let pipeline = factory.pipeline("pond::stone", "stone", 2, &[stone], factory.edged());
            let GridMesh { vertices, indices } = stones::mesh(&pond.stones);
            let values = vertices
                .iter()
                .flat_map(|vertex| [vertex.position, vertex.normal])
                .flat_map(<[f32; 3]>::from);
            let shape = Shape { values: values.collect(), stride: 6 };
            let levels = Levels::new(gpu, "the stones", vec![(indices, Simplify::KeepingSeams)], shape)?;
            Ok((gpu.filled("the stones", &vertices, wgpu::BufferUsages::VERTEX)?, levels, pipeline))
        };
        let surface = vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]);
        let strip = vertices_of::<Vec3>(&wgpu::vertex_attr_array![0 => Float32x3]);
        let bank = || {
            let pipeline = factory.pipeline("pond::bank", "bank", 3, &[strip], Output::Blended(target));
            Ok((Mesh::new(gpu, "the bank", [bank(&pond.shore)])?, pipeline))
        };
        Ok(Self {
            level: Level::default(),
            stones: (!pond.stones.is_empty()).then(stones).transpose()?,
            floor: (!pond.is_flat()).then(|| {
                factory.pipeline("pond::floor", "floor", 3, &[], Output::Flat(BENEATH.color_format))
            }),
            water: (
                Mesh::new(gpu, "the water", [pond.shore.surface()])?,
                factory.pipeline("pond::water", "water", 4, &[surface], Output::Opaque(target)),
            ),
            bank: (!pond.is_flat()).then(bank).transpose()?,
        })
    }

    /// `pixel` is the size of one on the nearest stone.
    pub fn prepare(&mut self, gpu: &Gpu, pixel: f32, detail: Detail) {
        if let Some((_, levels, _)) = &self.stones {
            levels.prepare(gpu, detail);
            self.level = levels.suiting(0, pixel, detail);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.stones.as_ref().map_or(0, |(_, levels, _)| levels.bytes())
    }

    pub fn render_floor(&self, pass: &mut Pass) {
        if let Some(pipeline) = &self.floor {
            pass.set_pipeline(pipeline);
            pass.draw(0..6, 0..1);
        }
    }

    pub fn render_water(&self, pass: &mut Pass) {
        draw(pass, &self.water)
    }

    pub fn render_shore(&self, pass: &mut Pass) {
        self.bank.iter().for_each(|bank| draw(pass, bank));
        if let Some((vertices, levels, pipeline)) = &self.stones {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, vertices.slice(..));
            levels.draw(pass, self.level.clone(), 0..1);
        }
    }
}

/// The squares of the ground's grid that lie near the shore, lifted clear of it.
fn bank(shore: &Shore) -> GridMesh<Vec3> {
    let mut mesh = GridMesh::grid([Shore::BANK_SQUARES; 2], |at| {
        let place = Vec2::new(at.x, 2.0 * at.y - 1.0) * shore.reach;
        Vec3::new(place.x, shore.sink - shore.dip(place) + 0.001, place.y)
    });
    // As `damp_width` in `bank.wesl`.
    let reach = 0.5 * (shore.widest / 1.8).min(1.0) + 2.0 * shore.reach.length() / Shore::BANK_SQUARES as f32;
    let is_near = |triangle: &&[u32]| shore.inside(mesh.vertices[triangle[0] as usize].xz()).abs() < reach;
    mesh.indices = mesh.indices.chunks(3).filter(is_near).flatten().copied().collect();
    mesh
}

fn draw(pass: &mut Pass, (mesh, pipeline): &(Mesh, wgpu::RenderPipeline)) {
    pass.set_pipeline(pipeline);
    mesh.draw(pass, 0, 0..1)
}
