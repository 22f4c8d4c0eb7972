//! Grass. Each frame the visible blocks are sorted into lists, and each list is one draw or dispatch.

mod mesh;
pub(crate) mod raster;
mod style;

use std::ops::Range;

use glam::Vec2;
use rinpa_core::meadow::{Meadow, Sight, mesh_level};
use rinpa_core::{Frustum, World};

use self::mesh::LEVELS;
use self::raster::Rasteriser;
pub(crate) use self::style::Grass;
use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, shader, shader_struct};
use crate::shared::Shared;
use crate::{RenderError, Target, Tier};

shader_struct!(Block { corner: Vec2, seed: u32, blades: u32 });

/// Blades taller than this many pixels are drawn in hardware on both tiers.
const LARGEST_IN_COMPUTE: f32 = 240.0;

/// Blades that cross more scan lines than this are shared among four threads.
const MOST_LINES_FOR_A_THREAD: f32 = 96.0;

/// The lists, in the order in which they lie in the buffer. The compute shader's must start it.
const MIDDLING: usize = 0;
const TINY: usize = 1;
const BY_LEVEL: usize = 2;
const CASTERS: usize = BY_LEVEL + LEVELS;

/// Shadows need no finer blades than these.
const SHADOW_LEVEL: usize = 1;

/// Blades in a square metre that cast shadows. More would only fill in a shade that is already full.
const CASTER_DENSITY: f32 = 100.0;

pub(crate) struct MeadowLayer {
    pub grass: Grass,
    paint: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    rasteriser: Option<Rasteriser>,
    indices: wgpu::Buffer,
    level_indices: [Range<u32>; LEVELS],
    caster_indices: Range<u32>,
    blades_in_block: u32,
    samples: u32,
    blocks: wgpu::Buffer,
    lists: [Vec<Block>; CASTERS + 1],
    upload: Vec<Block>,
}

/// What the meadow is culled against.
pub(crate) struct Culling {
    pub camera: Frustum,
    pub sun: Option<Frustum>,
    pub max_push: f32,
}

impl MeadowLayer {
    pub fn new(
        gpu: &Gpu,
        world: &World,
        meadow: &Meadow,
        shared: &Shared,
        tier: Tier,
        target: Target,
    ) -> Result<Self, RenderError> {
        let module = gpu.module("grass", shader!("meadow_draw"));
        let pipeline = |vertex, fragment, output| {
            let blocks = wgpu::VertexBufferLayout {
                array_stride: size_of::<Block>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2],
            };
            gpu.pipeline(Pipeline {
                module: &module,
                vertex,
                fragment,
                groups: &[&shared.layout],
                buffers: &[Some(blocks)],
                output,
            })
        };
        let blades_in_block = meadow.layout.most_in_block();
        let mut indices = Vec::new();
        let level_indices =
            std::array::from_fn(|level| mesh::append_block(&mut indices, meadow, level, blades_in_block));
        let casters = (CASTER_DENSITY * meadow.layout.block_size().element_product()).ceil() as u32;
        let caster_indices =
            mesh::append_block(&mut indices, meadow, SHADOW_LEVEL, casters.min(blades_in_block));
        let mut usage = wgpu::BufferUsages::VERTEX;
        usage.set(wgpu::BufferUsages::STORAGE, tier == Tier::Compute);
        // A block may be listed once for the camera and once for the sun.
        let capacity = 2 * meadow.layout.resident_blocks() as usize;
        Ok(Self {
            grass: Grass::new(world, meadow),
            paint: match target.keeps_solidity {
                true => {
                    pipeline("fading_blade_vertex", Some("fading_blade_fragment"), Output::Opaque(target))
                }
                false => pipeline("blade_vertex", Some("blade_fragment"), Output::Opaque(target)),
            },
            shadow: pipeline("blade_shadow", None, Output::Shadow),
            rasteriser: if tier == Tier::Compute { Rasteriser::new(gpu, shared, target) } else { None },
            indices: gpu.filled("the meadow", &indices, wgpu::BufferUsages::INDEX)?,
            level_indices,
            caster_indices,
            blades_in_block,
            samples: target.samples,
            blocks: gpu.buffer("grass blocks", capacity * size_of::<Block>(), usage),
            lists: Default::default(),
            upload: Vec::with_capacity(capacity),
        })
    }

    pub fn prepare(&mut self, gpu: &Gpu, world: &World, meadow: &Meadow, view: &View, culling: Culling) {
        self.grass = self.grass.seen_from(view, world, meadow);
        let sight = |frustum, ungraded_beyond| Sight {
            ungraded_beyond,
            origin: view.origin,
            frustum,
            eye: view.frame.camera.eye,
            focus: view.focus,
            reach: meadow.reach(culling.max_push),
        };
        let can_rasterise = self
            .rasteriser
            .as_mut()
            .is_some_and(|raster| raster.fit(gpu, view.frame.tile.size, &self.blocks));
        // The rasteriser does not clip, so what it draws must also be well clear of the near plane.
        let clear_of_eye =
            meadow.reach(world.wind.max_push()).length() + f32::max(1.0, 4.0 * view.frame.camera.near);
        let small_beyond = (meadow.settings.height[1] * view.focal / LARGEST_IN_COMPUTE).max(clear_of_eye);

        let tiny_beyond = (meadow.settings.height[1] * view.focal * self.samples as f32
            / MOST_LINES_FOR_A_THREAD)
            .max(small_beyond);

        let (lists, plain_distance) = (&mut self.lists, self.grass.plain_distance);
        lists.iter_mut().for_each(Vec::clear);
        let mut add = |list: usize, block: rinpa_core::meadow::Block| {
            if block.blades > 0 {
                lists[list].push(Block {
                    corner: view.local(block.corner),
                    seed: block.seed,
                    blades: block.blades,
                });
            }
        };
        meadow.visit_blocks(
            &sight(culling.camera, if can_rasterise { tiny_beyond } else { plain_distance }),
            &world.ground,
            |block, distance| {
                let list = match can_rasterise {
                    true if distance >= tiny_beyond => TINY,
                    true if distance >= small_beyond => MIDDLING,
                    _ => BY_LEVEL + mesh_level(distance, plain_distance),
                };
                add(list, block);
            },
        );
        if let Some(frustum) = culling.sun {
            meadow.visit_blocks(&sight(frustum, 0.0), &world.ground, |block, _| add(CASTERS, block));
        }

        self.upload.clear();
        self.lists.iter().for_each(|list| self.upload.extend_from_slice(list));
        gpu.queue.write_buffer(&self.blocks, 0, bytemuck::cast_slice(&self.upload));
        if let Some(rasteriser) = &self.rasteriser {
            rasteriser.write(gpu.queue, view, self.small_blocks());
        }
    }

    pub fn has_small_blades(&self) -> bool {
        self.small_blocks() != [0; 2]
    }

    fn small_blocks(&self) -> [u32; 2] {
        [MIDDLING, TINY].map(|list| self.lists[list].len() as u32)
    }

    pub fn rasterise(&self, pass: &mut wgpu::ComputePass) {
        if let Some(rasteriser) = &self.rasteriser {
            rasteriser.dispatch(pass, self.small_blocks(), self.blades_in_block);
        }
    }

    /// Returns the number of draws, as do the other `render` functions.
    pub fn render_shadows(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.bind(pass, &self.shadow);
        self.draw(pass, CASTERS, &self.caster_indices)
    }

    /// Nearest first, so that hidden blades fail the depth test before they are shaded.
    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.bind(pass, &self.paint);
        let draws = (0..LEVELS)
            .rev()
            .map(|level| self.draw(pass, BY_LEVEL + level, &self.level_indices[level]))
            .sum();
        match &self.rasteriser {
            Some(rasteriser) if self.has_small_blades() => {
                rasteriser.resolve(pass);
                draws + 1
            }
            _ => draws,
        }
    }

    /// Blades in the blocks that passed the camera's culling.
    pub fn blades_drawn(&self) -> u32 {
        self.lists[..CASTERS].iter().flatten().map(|block| block.blades).sum()
    }

    /// Memory that depends on the size of the target.
    pub fn target_bytes(&self) -> u64 {
        self.rasteriser.as_ref().map_or(0, Rasteriser::bytes)
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.blocks.slice(..));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, list: usize, indices: &Range<u32>) -> u32 {
        let first = self.lists[..list].iter().map(Vec::len).sum::<usize>() as u32;
        let count = self.lists[list].len() as u32;
        if count > 0 {
            pass.draw_indexed(indices.clone(), 0, first..first + count);
        }
        (count > 0).into()
    }
}
