//! The flower field: one draw for each species at each level of detail, and one for all stems at each.

mod chunks;
mod greenery;
pub(crate) mod species;

use std::ops::Range;

use glam::{UVec2, Vec3};
use rinpa_core::bloom::LEVELS;
use rinpa_core::flowers::{Flowers, Plant, SITES};
use rinpa_core::{Frustum, World};

use self::chunks::{Chunk, Chunks};
use self::species::GpuSpecies;
use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, binding, shader, shader_struct};
use crate::shared::Shared;
use crate::{RenderError, Target};

pub(crate) const FIELD_BINDINGS: [wgpu::BindingType; 2] = [binding::UNIFORM, binding::UINT_TEXTURE];
pub(crate) const SPECIES_BINDINGS: [wgpu::BindingType; 4] =
    [binding::UNIFORM, binding::SINT_TEXTURE, binding::TEXTURE, binding::SAMPLER];

/// For built-in blooms, then for artists'.
const HEAD_ENTRY_POINTS: [[&str; 3]; 2] = [
    ["head_vertex", "head_fragment", "small_head_fragment"],
    ["modelled_vertex", "modelled_fragment", "small_modelled_fragment"],
];

/// As in `plant.wesl`.
const PLANTS_IN_ROW: usize = 60;
const PLANT_TEXELS: usize = 2 + 4 * SITES;

shader_struct!(Field {
    center: Vec3,
    tick: u32,
    stem_color: Vec3,
    seasons: u32,
    stem_ink: Vec3,
    sway: f32,
    shed: Vec3,
    leaf_size: f32,
    leaves: f32,
    chunk_size: u32,
    _pad: [u32; 2],
    chunks: [[u32; 32]; 16],
});

pub(crate) struct FlowerLayer {
    field: Field,
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    pub(crate) species: Vec<GpuSpecies>,
    green_vertices: wgpu::Buffer,
    green_indices: wgpu::Buffer,
    green_levels: [Range<u32>; LEVELS],
    paint: Pipelines,
    shadow: Pipelines,
    chunks: Vec<Chunk>,
    /// Each visible chunk's level, species, distance and packed form.
    visible: Vec<(usize, usize, u32, u32)>,
}

struct Pipelines {
    /// For each species.
    heads: Vec<[wgpu::RenderPipeline; LEVELS]>,
    greenery: wgpu::RenderPipeline,
}

impl FlowerLayer {
    pub fn new(
        gpu: &Gpu,
        world: &World,
        flowers: &Flowers,
        shared: &Shared,
        target: Target,
    ) -> Result<Self, RenderError> {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let layout = gpu.layout("field", stages, &FIELD_BINDINGS);
        let species_layout = gpu.layout("species", stages, &SPECIES_BINDINGS);
        let (heads, greenery) = (
            gpu.module("heads", shader!("flowers_head")),
            gpu.module("greenery", shader!("flowers_greenery")),
        );
        let groups = [&shared.layout, &layout, &species_layout];
        let head = |vertex, fragment, output| {
            gpu.pipeline(Pipeline {
                module: &heads,
                vertex,
                fragment,
                groups: &groups,
                buffers: &[Some(species::VERTEX_LAYOUT)],
                output,
            })
        };
        let green = |vertex, fragment, output| {
            gpu.pipeline(Pipeline {
                module: &greenery,
                vertex,
                fragment,
                groups: &groups[..2],
                buffers: &[Some(greenery::VERTEX_LAYOUT)],
                output,
            })
        };

        // Each kind's pipelines are made only if it grows.
        let mut kinds = [None, None];
        let painters = flowers.species.iter().map(|species| {
            let kind = usize::from(species.bloom.is_modelled());
            let [large, small] = kinds[kind].get_or_insert_with(|| {
                let [vertex, large, small] = HEAD_ENTRY_POINTS[kind];
                [large, small].map(|fragment| head(vertex, Some(fragment), Output::Covering(target)))
            });
            [large.clone(), large.clone(), small.clone(), small.clone()]
        });

        let Chunks { size, chunks, plants } = Chunks::new(flowers, world.wind.max_push());
        let settings = &flowers.settings;
        let mut field = Field {
            stem_color: world.palette.stem.linear(),
            stem_ink: world.palette.stem_ink.linear(),
            seasons: flowers.calendar.seasons,
            sway: settings.sway,
            shed: Vec3::new(settings.shed.rise, settings.shed.spread, settings.shed.stagger),
            leaf_size: settings.leaf_size * flowers.scale,
            leaves: settings.leaves as f32,
            chunk_size: size,
            ..Field::default()
        };
        // The list starts with every chunk, for the shadows. The visible ones follow.
        field
            .chunks
            .as_flattened_mut()
            .iter_mut()
            .zip(&chunks)
            .for_each(|(slot, chunk)| *slot = chunk.packed);
        let uniform = gpu.buffer("field", size_of::<Field>(), wgpu::BufferUsages::UNIFORM);
        let (green_vertices, green_indices, green_levels) = greenery::grids(settings.leaves);
        Ok(Self {
            field,
            group: gpu.group(
                &layout,
                &[
                    uniform.as_entire_binding(),
                    wgpu::BindingResource::TextureView(&upload(gpu, flowers, &plants)),
                ],
            ),
            uniform,
            species: flowers
                .species
                .iter()
                .map(|species| GpuSpecies::new(gpu, &species_layout, species, &world.palette, target))
                .collect::<Result<_, _>>()?,
            green_vertices: gpu.filled("stems", &green_vertices, wgpu::BufferUsages::VERTEX)?,
            green_indices: gpu.filled("stems", &green_indices, wgpu::BufferUsages::INDEX)?,
            green_levels,
            paint: Pipelines {
                heads: painters.collect(),
                greenery: green("greenery_vertex", Some("greenery_fragment"), Output::Opaque(target)),
            },
            shadow: Pipelines {
                heads: vec![
                    std::array::repeat(head("head_shadow", None, Output::Shadow));
                    flowers.species.len()
                ],
                greenery: green("greenery_shadow", None, Output::Shadow),
            },
            visible: Vec::with_capacity(chunks.len()),
            chunks,
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, flowers: &Flowers, view: &View, frustum: &Frustum) {
        let center = view.local(flowers.center);
        self.field.center = Vec3::new(center.x, 0.0, center.y);
        self.field.tick = flowers.calendar.tick(view.frame.time);
        self.visible.clear();
        for chunk in
            self.chunks.iter().filter(|chunk| frustum.may_see(chunk.bounds.shifted(self.field.center)))
        {
            let distance = chunk.heads.distance_to(view.eye - self.field.center);
            let level = species::level_for(2.0 * chunk.head_radius * view.focal / distance);
            // The bits of positive floats sort as the floats do.
            self.visible.push((level, chunk.species, distance.to_bits(), chunk.packed));
        }
        self.visible.sort_unstable();
        let slots = &mut self.field.chunks.as_flattened_mut()[self.chunks.len()..];
        slots.iter_mut().zip(&self.visible).for_each(|(slot, &(.., packed))| *slot = packed);
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&self.field));
    }

    /// Every plant at the coarsest level, unmasked. Returns the number of draws, as `render` does.
    pub fn render_shadows(&self, pass: &mut wgpu::RenderPass) -> u32 {
        let before = |species: usize| self.chunks.partition_point(|chunk| chunk.species < species);
        self.draw(pass, &self.shadow, LEVELS - 1..LEVELS, |_, species| before(species))
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        let before =
            |level, species| self.visible.partition_point(|seen| (seen.0, seen.1) < (level, species));
        self.draw(pass, &self.paint, 0..LEVELS, |level, species| self.chunks.len() + before(level, species))
    }

    /// `first_slot` says where a level's chunks of a species start in the list.
    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        Pipelines { heads, greenery }: &Pipelines,
        levels: Range<usize>,
        first_slot: impl Fn(usize, usize) -> usize,
    ) -> u32 {
        let instances = |level: usize, species: Range<usize>| {
            let [start, end] = [species.start, species.end]
                .map(|species| first_slot(level, species) as u32 * self.field.chunk_size);
            start..end
        };
        pass.set_bind_group(1, &self.group, &[]);
        for level in levels.clone() {
            for (index, species) in self.species.iter().enumerate() {
                pass.set_pipeline(&heads[index][level]);
                species.bind(pass);
                pass.draw_indexed(species.levels[level].clone(), 0, instances(level, index..index + 1));
            }
        }
        pass.set_pipeline(greenery);
        pass.set_vertex_buffer(0, self.green_vertices.slice(..));
        pass.set_index_buffer(self.green_indices.slice(..), wgpu::IndexFormat::Uint16);
        levels.clone().for_each(|level| {
            pass.draw_indexed(self.green_levels[level].clone(), 0, instances(level, 0..self.species.len()))
        });
        (levels.len() * (self.species.len() + 1)) as u32
    }
}

/// Each plant is its durations, the rest of its life, and four texels for each site.
fn upload(gpu: &Gpu, flowers: &Flowers, plants: &[&Plant]) -> wgpu::TextureView {
    let floats = |values: glam::Vec4| values.to_array().map(f32::to_bits);
    let mut texels = Vec::new();
    for Plant { species, life, sites } in plants {
        let form = &flowers.species[*species].form;
        texels.extend([
            floats(life.durations.into()),
            [life.lives, life.head_start, life.lateness.to_bits(), 0],
        ]);
        texels.extend(sites.iter().flat_map(|stem| {
            let [root, tip] = [stem.root.extend(stem.radius), stem.tip.extend(stem.head_radius)].map(floats);
            [
                root,
                tip,
                floats((stem.bow, stem.nod).into()),
                [stem.opening.to_bits(), stem.seed, form.leaf_width.to_bits(), form.leaf_teeth.to_bits()],
            ]
        }));
    }
    let size = UVec2::new((PLANTS_IN_ROW * PLANT_TEXELS) as u32, plants.len().div_ceil(PLANTS_IN_ROW) as u32);
    texels.resize(size.element_product() as usize, [0; 4]);
    gpu.image("plants", size, wgpu::TextureFormat::Rgba32Uint, 1, bytemuck::cast_slice(&texels))
}
