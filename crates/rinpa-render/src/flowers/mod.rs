//! The flower field: one draw for each species at each level of detail, and one for all stems at each.

mod chunks;
mod greenery;
pub(crate) mod species;

use std::ops::Range;

use glam::{UVec2, Vec3, Vec3Swizzles};
use rinpa_core::Layers;
use rinpa_core::bloom::LEVELS;
use rinpa_core::flowers::{Flowers, Plant, SITES};
use rinpa_core::util::is_same;

use self::chunks::Chunks;
use self::species::GpuSpecies;
use crate::gpu::{Gpu, Output, Pass, Pipeline, binding, shader_struct};
use crate::layer::{Layer, Phase};
use crate::shadow::PLANT_MAP;
use crate::shared::uniforms::Globals;
use crate::view::View;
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
    morphs: [[f32; 32]; 16],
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
    chunks: Chunks,
    /// Each visible chunk's level, species, distance, packed form and morph.
    visible: Vec<(usize, usize, f32, u32, f32)>,
}

struct Pipelines {
    /// For each species.
    heads: Vec<[wgpu::RenderPipeline; LEVELS]>,
    greenery: wgpu::RenderPipeline,
}

impl Layer for FlowerLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let flowers = layers.flowers.as_deref().filter(|flowers| !flowers.plants.is_empty());
        flowers.map(|flowers| Self::new(gpu, flowers, target)).transpose()
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.flowers, &other.flowers)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let Some(flowers) = &view.layers.flowers else { return };
        self.species
            .iter_mut()
            .zip(&flowers.species)
            .for_each(|(own, species)| own.paint(gpu, species, view));
        self.chunks.fit_to_wind(flowers, view.wind.max_push());
        let center = view.local(flowers.center).extend(0.0).xzy();
        (self.field.center, self.field.tick) = (center, flowers.calendar.tick(view.time));
        (self.field.stem_color, self.field.stem_ink) =
            (view.palette.stem.linear(), view.palette.stem_ink.linear());
        self.visible.clear();
        for chunk in
            self.chunks.list.iter().filter(|chunk| view.frustum.may_see(chunk.bounds.shifted(center)))
        {
            let distance = view.distance_to(chunk.heads, center);
            let (level, morph) = species::level_for(2.0 * chunk.head_radius * view.focal / distance);
            self.visible.push((level, chunk.species, distance, chunk.packed, morph));
        }
        // By level, by species, and then nearest first.
        rinpa_core::sort_by_number(&mut self.visible, |&(level, species, distance, ..)| {
            (level << 8 | species) as f64 * 1e7 + f64::from(distance)
        });
        for (slot, &(.., packed, morph)) in (self.chunks.list.len()..).zip(&self.visible) {
            (self.field.chunks.as_flattened_mut()[slot], self.field.morphs.as_flattened_mut()[slot]) =
                (packed, morph);
        }
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&self.field));
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        let all = &self.chunks.list;
        match phase {
            // Every plant, at the coarsest level.
            Phase::Shadow(PLANT_MAP) => {
                self.draw_levels(pass, &self.shadow, LEVELS - 1..LEVELS, &|_, species| {
                    all.partition_point(|chunk| chunk.species < species)
                })
            }
            Phase::Solid => self.draw_levels(pass, &self.paint, 0..LEVELS, &|level, species| {
                all.len() + self.visible.partition_point(|seen| (seen.0, seen.1) < (level, species))
            }),
            _ => {}
        }
    }
}

impl FlowerLayer {
    fn new(gpu: &Gpu, flowers: &Flowers, target: Target) -> Result<Self, RenderError> {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let layout = gpu.layout("field", stages, &FIELD_BINDINGS);
        let species_layout = gpu.layout("species", stages, &SPECIES_BINDINGS);
        let groups = [&gpu.shared_layout, &layout, &species_layout];
        let head = |vertex, fragment: Option<&str>, output| {
            gpu.pipeline(Pipeline {
                shader: "flowers::head",
                vertex,
                fragment,
                groups: &groups,
                buffers: &[Some(species::VERTEX_LAYOUT)],
                output,
            })
        };
        let green = |vertex, fragment, output| {
            gpu.pipeline(Pipeline {
                shader: "flowers::greenery",
                vertex,
                fragment,
                groups: &groups[..2],
                buffers: &[Some(greenery::VERTEX_LAYOUT)],
                output,
            })
        };

        let painters = flowers.species.iter().map(|species| {
            let [vertex, large, small] = HEAD_ENTRY_POINTS[usize::from(species.bloom.is_modelled())];
            let (suffix, output) = species::petal_output(gpu, species, target);
            let [large, small] =
                [large, small].map(|name| head(vertex, Some(&[name, suffix].concat()), output));
            [large.clone(), large, small.clone(), small]
        });

        let chunks = Chunks::new(flowers);
        let settings = &flowers.settings;
        let mut field = Field {
            seasons: flowers.calendar.seasons,
            sway: settings.sway,
            shed: Vec3::new(settings.shed.rise, settings.shed.spread, settings.shed.stagger),
            leaf_size: settings.leaf_size * flowers.scale,
            leaves: settings.leaves as f32,
            chunk_size: chunks.size,
            ..Field::default()
        };
        // The list starts with every chunk, for the shadows. The visible ones follow.
        field
            .chunks
            .as_flattened_mut()
            .iter_mut()
            .zip(&chunks.list)
            .for_each(|(slot, chunk)| *slot = chunk.packed);
        let uniform = gpu.buffer("field", size_of::<Field>(), wgpu::BufferUsages::UNIFORM);
        let (green_vertices, green_indices, green_levels) = greenery::grids(settings.leaves);
        Ok(Self {
            field,
            group: gpu.group(
                &layout,
                &[
                    uniform.as_entire_binding(),
                    wgpu::BindingResource::TextureView(&upload(gpu, flowers, &chunks.plants)),
                ],
            ),
            uniform,
            species: flowers
                .species
                .iter()
                .map(|species| GpuSpecies::new(gpu, &species_layout, species))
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
            visible: Vec::with_capacity(chunks.list.len()),
            chunks,
        })
    }

    /// `first_slot` says where a level's chunks of a species start in the list.
    fn draw_levels(
        &self,
        pass: &mut Pass,
        Pipelines { heads, greenery }: &Pipelines,
        levels: Range<usize>,
        first_slot: &dyn Fn(usize, usize) -> usize,
    ) {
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
                pass.draw_indexed(species.levels[level].clone(), instances(level, index..index + 1));
            }
        }
        pass.set_pipeline(greenery);
        pass.set_vertex_buffer(0, self.green_vertices.slice(..));
        pass.set_index_buffer(self.green_indices.slice(..), wgpu::IndexFormat::Uint16);
        levels.clone().for_each(|level| {
            pass.draw_indexed(self.green_levels[level].clone(), instances(level, 0..self.species.len()))
        });
    }
}

/// Each plant is its durations, the rest of its life, and four texels for each site.
fn upload(gpu: &Gpu, flowers: &Flowers, plants: &[usize]) -> wgpu::TextureView {
    let floats = |values: glam::Vec4| values.to_array().map(f32::to_bits);
    let mut texels = Vec::new();
    for Plant { species, life, sites } in plants.iter().map(|&index| &flowers.plants[index]) {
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
