//! Grass. Each frame the visible blocks are sorted into lists, and each list is one draw or dispatch.

mod contents;
mod mesh;
pub(crate) mod raster;
mod style;

use std::ops::Range;

use glam::Vec2;
use rinpa_core::Layers;
use rinpa_core::meadow::{CullView, Meadow, mesh_level};
use rinpa_core::scene::Scene;
use rinpa_core::util::is_same;

use self::contents::{Content, Contents};
use self::mesh::LEVELS;
use self::raster::Rasteriser;
pub(crate) use self::style::Grass;
use crate::gpu::{Gpu, Output, Pass, Pipeline, shader_struct};
use crate::layer::{Layer, Phase};
use crate::shadow::PLANT_MAP;
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::target::Alpha;
use crate::timer::Timer;
use crate::view::View;
use crate::{RenderError, Stats, Target, Tier};

shader_struct!(Block { corner: Vec2, seed: u32, blades: u32 });

/// Blades taller than this many pixels are drawn in hardware on both tiers.
const LARGEST_IN_COMPUTE: f32 = 240.0;

/// Blades that cross more scan lines than this are shared among four threads.
const MOST_LINES_FOR_A_THREAD: f32 = 96.0;

/// The lists, in the order in which they lie in the buffer. The compute shader's must start it.
const MIDDLING: usize = 0;
const TINY: usize = 1;
const BY_MESH: usize = 2;
const CASTERS: usize = BY_MESH + MESHES;

/// For each level, one for blocks without plumes and one for blocks with them. At the finest they are the same.
const MESHES: usize = 2 * LEVELS - 1;

/// Shadows need no finer blades than these.
const SHADOW_LEVEL: usize = 1;

/// Blades in a square metre that cast shadows. More would only fill in a shade that is already full.
const CASTER_DENSITY: f32 = 100.0;

pub(crate) struct MeadowLayer {
    grass: Grass,
    paint: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    rasteriser: Option<Rasteriser>,
    contents: Contents,
    indices: wgpu::Buffer,
    mesh_indices: [Range<u32>; MESHES],
    caster_indices: Range<u32>,
    blades_in_block: u32,
    samples: u32,
    blocks: wgpu::Buffer,
    lists: [Vec<Block>; CASTERS + 1],
    upload: Vec<Block>,
}

impl Layer for MeadowLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        layers.meadow.as_deref().map(|meadow| Self::new(gpu, meadow, target)).transpose()
    }

    fn precompile(gpu: &Gpu, scene: &Scene, target: Target) {
        if scene.meadow().is_some() {
            Rasteriser::new(gpu, target);
            pipelines(gpu, target);
        }
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.meadow, &other.meadow)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, globals: &mut Globals) {
        if let Some(meadow) = &view.layers.meadow {
            globals.grass = self.grass.in_view(view, meadow);
            self.list_blocks(gpu, meadow, view, globals.grass.plain_distance);
        }
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, shared: &Shared, timer: &mut Timer) {
        if let Some(rasteriser) = self.busy_rasteriser() {
            timer.begin("small blades");
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some("small blades"),
                timestamp_writes: timer.compute_stamps(),
            });
            shared.bind_for_compute(&mut pass);
            rasteriser.dispatch(&mut pass, self.small_blocks(), self.blades_in_block);
        }
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        match phase {
            Phase::Shadow(PLANT_MAP) => {
                self.bind(pass, &self.shadow);
                self.draw_list(pass, CASTERS, &self.caster_indices)
            }
            Phase::Solid => {
                self.bind(pass, &self.paint);
                // Nearest first, so that hidden blades fail the depth test before they are shaded.
                for (mesh, indices) in self.mesh_indices.iter().enumerate().rev() {
                    self.draw_list(pass, BY_MESH + mesh, indices);
                }
                if let Some(rasteriser) = self.busy_rasteriser() {
                    rasteriser.resolve(pass);
                }
            }
            _ => {}
        }
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.blades_drawn = self.lists[..CASTERS].iter().flatten().map(|block| block.blades).sum();
        stats.gpu_bytes += self.rasteriser.as_ref().map_or(0, Rasteriser::bytes);
    }
}

impl MeadowLayer {
    fn new(gpu: &Gpu, meadow: &Meadow, target: Target) -> Result<Self, RenderError> {
        let [paint, shadow] = pipelines(gpu, target);
        let blades_in_block = meadow.layout.most_in_block();
        let mut indices = Vec::new();
        let mesh_indices = std::array::from_fn(|mesh| {
            mesh::append_block(
                &mut indices,
                mesh / 2,
                blades_in_block,
                meadow.stray_slots() * (mesh % 2) as u32,
            )
        });
        let casters = (CASTER_DENSITY * meadow.layout.block_size().element_product()).ceil() as u32;
        let caster_indices = mesh::append_block(&mut indices, SHADOW_LEVEL, casters.min(blades_in_block), 0);
        let mut usage = wgpu::BufferUsages::VERTEX;
        usage.set(wgpu::BufferUsages::STORAGE, gpu.tier == Tier::Compute);
        // A block may be listed once for the camera and once for the sun.
        let capacity = 2 * meadow.layout.resident_blocks() as usize;
        Ok(Self {
            grass: Grass::new(meadow),
            paint,
            shadow,
            contents: Contents::default(),
            rasteriser: Rasteriser::new(gpu, target),
            indices: gpu.filled("the meadow", &indices, wgpu::BufferUsages::INDEX)?,
            mesh_indices,
            caster_indices,
            blades_in_block,
            samples: target.samples,
            blocks: gpu.buffer("grass blocks", capacity * size_of::<Block>(), usage),
            lists: Default::default(),
            upload: Vec::with_capacity(capacity),
        })
    }

    fn list_blocks(&mut self, gpu: &Gpu, meadow: &Meadow, view: &View, plain_distance: f32) {
        let cull_view = |frustum, ungraded_beyond| CullView {
            ungraded_beyond,
            origin: view.origin,
            frustum,
            eye: view.camera.eye,
            focus: view.focus,
            reach: meadow.reach(view.culled_push),
        };
        let can_rasterise = self
            .rasteriser
            .as_mut()
            .is_some_and(|raster| raster::suits(view) && raster.fit(gpu, view.tile.size, &self.blocks));
        // The rasteriser does not clip, so what it draws must also be well clear of the near plane.
        let clear_of_eye =
            meadow.reach(view.wind.max_push()).length() + f32::max(1.0, 4.0 * view.camera.near);
        let small_beyond = (meadow.settings.height[1] * view.focal / LARGEST_IN_COMPUTE).max(clear_of_eye);

        let tiny_beyond = (meadow.settings.height[1] * view.focal * self.samples as f32
            / MOST_LINES_FOR_A_THREAD)
            .max(small_beyond);

        let (lists, contents, ground) = (&mut self.lists, &mut self.contents, &view.layers.ground);
        contents.prepare(meadow, ground);
        lists.iter_mut().for_each(Vec::clear);
        let mut add = |block: rinpa_core::meadow::Block, list: &dyn Fn(Content) -> usize| {
            let content = if view.is_culled { contents.of(meadow, ground, &block) } else { Content::Plumes };
            if content != Content::Bare {
                lists[list(content)].push(Block {
                    corner: view.local(block.corner),
                    seed: block.seed,
                    blades: block.blades,
                });
            }
        };
        let in_camera = cull_view(view.frustum, if can_rasterise { tiny_beyond } else { plain_distance });
        meadow.visit_blocks(&in_camera, ground, |block, distance| {
            let distance = view.fixed_distance.unwrap_or(distance);
            add(block, &|content| match can_rasterise {
                true if distance >= tiny_beyond => TINY,
                true if distance >= small_beyond => MIDDLING,
                _ => {
                    let mesh =
                        2 * mesh_level(distance, plain_distance) + usize::from(content == Content::Plumes);
                    BY_MESH + mesh.min(MESHES - 1)
                }
            });
        });
        if let Some(frustum) = view.shadows.frustum(PLANT_MAP) {
            meadow.visit_blocks(&cull_view(frustum, 0.0), ground, |block, _| add(block, &|_| CASTERS));
        }

        self.upload.clear();
        self.lists.iter().for_each(|list| self.upload.extend_from_slice(list));
        gpu.queue.write_buffer(&self.blocks, 0, bytemuck::cast_slice(&self.upload));
        if let Some(rasteriser) = &self.rasteriser {
            rasteriser.write(&gpu.queue, view, self.small_blocks());
        }
    }

    fn busy_rasteriser(&self) -> Option<&Rasteriser> {
        self.rasteriser.as_ref().filter(|_| self.small_blocks() != [0; 2])
    }

    fn small_blocks(&self) -> [u32; 2] {
        [MIDDLING, TINY].map(|list| self.lists[list].len() as u32)
    }

    fn bind(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.blocks.slice(..));
    }

    fn draw_list(&self, pass: &mut Pass, list: usize, indices: &Range<u32>) {
        let first = self.lists[..list].iter().map(Vec::len).sum::<usize>() as u32;
        let count = self.lists[list].len() as u32;
        pass.draw_indexed(indices.clone(), first..first + count);
    }
}

/// For colour, and for shadows.
fn pipelines(gpu: &Gpu, target: Target) -> [wgpu::RenderPipeline; 2] {
    let pipeline = |vertex, fragment, output| {
        let blocks = wgpu::VertexBufferLayout {
            array_stride: size_of::<Block>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2],
        };
        gpu.pipeline(Pipeline {
            shader: "meadow::draw",
            vertex,
            fragment,
            groups: &[&gpu.shared_layout],
            buffers: &[Some(blocks)],
            output,
        })
    };
    let (vertex, fragment) = match target.alpha {
        Alpha::Solidity => ("fading_blade_vertex", "fading_blade_fragment"),
        _ => ("blade_vertex", "blade_fragment"),
    };
    [pipeline(vertex, Some(fragment), Output::Opaque(target)), pipeline("blade_shadow", None, Output::Shadow)]
}
