//! What stays put: the water's surface, the stones and the bank.

use glam::{Vec2, Vec3};
use rinpa_core::pond::Pond;
use rinpa_core::pond::stones::{self, StoneVertex};
use rinpa_core::sheet::Sheet;

use super::Workshop;
use crate::RenderError;
use crate::gpu::{Mesh, Output, shader, vertices_of};

/// The width of the damp ground round a pond of some size, in metres.
const BANK: f32 = 0.5;

pub(super) struct Basin {
    stones: Option<(Mesh, wgpu::RenderPipeline)>,
    water: (Mesh, wgpu::RenderPipeline),
    bank: (Mesh, wgpu::RenderPipeline),
}

impl Basin {
    pub fn new(workshop: &Workshop, pond: &Pond) -> Result<Self, RenderError> {
        let (gpu, target) = (workshop.gpu, workshop.target);
        let ring = [pond.shore.outline.len() as u32, 1];
        let shore = |at: Vec2| pond.shore.at_turn(0.5 + 0.5 * at.x);
        let water = Sheet::grid(ring, |at| shore(at) * at.y);
        let width = BANK * (pond.shore.widest / 1.8).min(1.0);
        // It starts under the water, which lies a little above it.
        let bank = Sheet::grid(ring, |at| {
            (shore(at) + shore(at).normalize() * width * (1.3 * at.y - 0.3)).extend(1.3 * at.y - 0.3)
        });

        let stone = vertices_of::<StoneVertex>(
            &const { wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2] },
        );
        let stones = || {
            let pipeline =
                workshop.pipeline(shader!("pond_stone"), "stone", 2, &[stone], Output::Opaque(target));
            Ok((Mesh::new(gpu, "the stones", [stones::mesh(&pond.stones)])?, pipeline))
        };
        let surface = vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]);
        let strip = vertices_of::<Vec3>(&wgpu::vertex_attr_array![0 => Float32x3]);
        Ok(Self {
            stones: (!pond.stones.is_empty()).then(stones).transpose()?,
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

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.stones.iter().chain([&self.water]).map(|part| draw(pass, part)).sum()
    }

    pub fn render_bank(&self, pass: &mut wgpu::RenderPass) -> u32 {
        draw(pass, &self.bank)
    }
}

fn draw(pass: &mut wgpu::RenderPass, (mesh, pipeline): &(Mesh, wgpu::RenderPipeline)) -> u32 {
    pass.set_pipeline(pipeline);
    mesh.draw(pass, 0, 0..1)
}
