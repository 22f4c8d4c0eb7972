//! What stays put: the water's surface, the floor, the stones and the bank.

use glam::{Vec2, Vec3};
use rinpa_core::pond::Pond;
use rinpa_core::pond::stones::{self, StoneVertex};
use rinpa_core::sheet::Sheet;

use super::Workshop;
use super::sheets::BENEATH;
use crate::RenderError;
use crate::gpu::{Mesh, Output, shader, vertices_of};

/// The width of the damp ground round a pond of some size, in metres.
const BANK: f32 = 0.5;

pub(super) struct Basin {
    stones: Option<(Mesh, wgpu::RenderPipeline)>,
    water: (Mesh, wgpu::RenderPipeline),
    floor: wgpu::RenderPipeline,
    bank: (Mesh, wgpu::RenderPipeline),
}

impl Basin {
    pub fn new(workshop: &Workshop, pond: &Pond) -> Result<Self, RenderError> {
        let (gpu, target) = (workshop.gpu, workshop.target);
        let ring = [pond.shore.outline.len() as u32, 1];
        let shore = |at: Vec2| pond.shore.at_turn(0.5 + 0.5 * at.x);
        let water = Sheet::grid(ring, |at| shore(at) * at.y);
        let width = BANK * (pond.shore.widest / 1.8).min(1.0);
        let bank = Sheet::grid(ring, |at| {
            let out = 2.0 * at.y - 1.0;
            (shore(at) + shore(at).normalize() * width * out).extend(out)
        });

        let stone = vertices_of::<StoneVertex>(
            &const { wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2] },
        );
        let stones = || {
            let pipeline = workshop.pipeline(shader!("pond_stone"), "stone", 2, &[stone], workshop.edged());
            Ok((Mesh::new(gpu, "the stones", [stones::mesh(&pond.stones)])?, pipeline))
        };
        let surface = vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]);
        let strip = vertices_of::<Vec3>(&wgpu::vertex_attr_array![0 => Float32x3]);
        Ok(Self {
            stones: (!pond.stones.is_empty()).then(stones).transpose()?,
            floor: workshop.pipeline(
                shader!("pond_floor"),
                "floor",
                3,
                std::slice::from_ref(&surface),
                Output::Flat(BENEATH.color_format),
            ),
            water: (
                Mesh::new(gpu, "the water", [water])?,
                workshop.pipeline(shader!("pond_water"), "water", 4, &[surface], Output::Opaque(target)),
            ),
            bank: (
                Mesh::new(gpu, "the bank", [bank])?,
                workshop.pipeline(shader!("pond_bank"), "bank", 3, &[strip], Output::Blended(target)),
            ),
        })
    }

    pub fn render_floor(&self, pass: &mut wgpu::RenderPass) -> u32 {
        pass.set_pipeline(&self.floor);
        self.water.0.draw(pass, 0, 0..1)
    }

    pub fn render_water(&self, pass: &mut wgpu::RenderPass) -> u32 {
        draw(pass, &self.water)
    }

    pub fn render_shore(&self, pass: &mut wgpu::RenderPass) -> u32 {
        [&self.bank].into_iter().chain(&self.stones).map(|part| draw(pass, part)).sum()
    }
}

fn draw(pass: &mut wgpu::RenderPass, (mesh, pipeline): &(Mesh, wgpu::RenderPipeline)) -> u32 {
    pass.set_pipeline(pipeline);
    mesh.draw(pass, 0, 0..1)
}
