//! The vines: for each, one draw of wood, one of leaves and one of flowers.

mod grids;
mod instances;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rinpa_core::bloom::LEVELS;
use rinpa_core::util::is_same;
use rinpa_core::vines::{Blossom, Front, Leaf, Span, Tree, Vines};
use rinpa_core::{Bounds, Layers};

use self::instances::InstanceBuffer;
use crate::flowers::SPECIES_BINDINGS;
use crate::flowers::species::{self, GpuSpecies};
use crate::gpu::{Gpu, Mesh, Output, Pass, Pipeline, binding, instances_of, shader_struct};
use crate::layer::{Layer, Phase};
use crate::shadow::PLANT_MAP;
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

pub(crate) const VINE_BINDINGS: [wgpu::BindingType; 1] = [binding::UNIFORM_AT_OFFSET];

/// Spans, leaves and blossoms.
const KINDS: usize = 3;
const BLOSSOMS: usize = 2;

const INSTANCE_LAYOUTS: [wgpu::VertexBufferLayout; KINDS] = [
    instances_of::<Span>(
        &wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x2],
    ),
    instances_of::<Leaf>(
        &wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x3, 5 => Uint32, 6 => Float32x3],
    ),
    instances_of::<Blossom>(&wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Uint32]),
];

shader_struct!(Vine {
    wood_color: Vec3,
    front: f32,
    ink: Vec3,
    wake: f32,
    deep_leaf: Vec3,
    shed: f32,
    pale_leaf: Vec3,
    size: f32,
});

/// As long as the widest alignment that a device may ask of an offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Slot(Vine, [u32; 48]);

/// What a frame draws of a vine.
struct DrawState {
    /// Round each of its trees.
    bounds: Vec<Bounds>,
    tree: usize,
    level: usize,
}

pub(crate) struct VineLayer {
    slots: Vec<Slot>,
    states: Vec<DrawState>,
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    species: GpuSpecies,
    grids: [Mesh; 2],
    organs: [InstanceBuffer; KINDS],
    paint: [wgpu::RenderPipeline; KINDS],
    shadow: [wgpu::RenderPipeline; KINDS],
}

impl Layer for VineLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let vines = layers.vines.as_deref().filter(|vines| !vines.vines.is_empty());
        vines.map(|vines| Self::new(gpu, vines, target)).transpose()
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.vines, &other.vines)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, globals: &mut Globals) {
        /// The width of a leaf or a flower, as a share of the host's size.
        const PART: f32 = 0.05;
        let (Some(vines), palette) = (&view.layers.vines, &view.palette) else { return };
        self.species.paint(gpu, &vines.species, view);
        let [deep_leaf, pale_leaf] = palette.vine_leaves.map(|color| color.linear().map(f32::sqrt));
        let (wood_color, ink) = (palette.vine.linear(), palette.stem_ink.linear());
        for ((vine, Slot(uniform, _)), state) in vines.vines.iter().zip(&mut self.slots).zip(&mut self.states)
        {
            let stage = vine.life.stage(view.time, view.growth);
            let (Front { distance: front, wake }, size) = (vine.front(&stage), vine.size);
            *uniform = Vine { wood_color, front, ink, wake, deep_leaf, shed: stage.shed, pale_leaf, size };
            let distance = view.distance_to(state.bounds[stage.tree], globals.host_position);
            (state.tree, state.level) = (stage.tree, species::level_for(PART * size * view.focal / distance));
        }
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::cast_slice(&self.slots));
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        match phase {
            Phase::Shadow(PLANT_MAP) => self.draw_organs(pass, &self.shadow, LEVELS - 1),
            Phase::Solid => self.draw_organs(pass, &self.paint, 0),
            _ => {}
        }
    }
}

impl VineLayer {
    fn new(gpu: &Gpu, vines: &Vines, target: Target) -> Result<Self, RenderError> {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let layout = gpu.layout("vine", stages, &VINE_BINDINGS);
        let species_layout = gpu.layout("species", stages, &SPECIES_BINDINGS);
        let pipeline = |kind: usize, is_shadow: bool| {
            let (name, shader) =
                [("wood", "vines::wood"), ("leaf", "vines::leaf"), ("blossom", "vines::blossom")][kind];
            let is_modelled = kind == BLOSSOMS && !is_shadow && vines.species.bloom.is_modelled();
            let name = if is_modelled { "modelled" } else { name };
            let (vertices, groups, (suffix, output)) = match kind {
                BLOSSOMS => (species::VERTEX_LAYOUT, 3, species::petal_output(gpu, &vines.species, target)),
                _ => (grids::VERTEX_LAYOUT, 2, ("", Output::Opaque(target))),
            };
            gpu.pipeline(Pipeline {
                shader,
                vertex: &format!("{name}_{}", if is_shadow { "shadow" } else { "vertex" }),
                fragment: (!is_shadow).then_some(&format!("{name}_fragment{suffix}")),
                groups: &[&gpu.shared_layout, &layout, &species_layout][..groups],
                buffers: &[Some(vertices), Some(INSTANCE_LAYOUTS[kind].clone())],
                output: if is_shadow { Output::Shadow } else { output },
            })
        };

        let slots = vec![Slot::zeroed(); vines.vines.len()];
        let uniform = gpu.buffer("vines", size_of_val(&slots[..]), wgpu::BufferUsages::UNIFORM);
        let one_vine = wgpu::BufferBinding {
            buffer: &uniform,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Vine>() as u64),
        };
        let bounds = |tree: &Tree| {
            tree.strands.iter().flat_map(|strand| &strand.knots).map(|knot| knot.position).collect()
        };
        let states = vines.vines.iter().map(|vine| DrawState {
            bounds: vine.trees.iter().map(bounds).collect(),
            tree: 0,
            level: 0,
        });
        Ok(Self {
            slots,
            states: states.collect(),
            group: gpu.group(&layout, &[wgpu::BindingResource::Buffer(one_vine)]),
            uniform,
            species: GpuSpecies::new(gpu, &species_layout, &vines.species)?,
            grids: grids::meshes(gpu)?,
            organs: [
                InstanceBuffer::new(gpu, vines, |tree| tree.spans().collect(), |span| span.distances.x)?,
                InstanceBuffer::new(gpu, vines, |tree| tree.leaves.clone(), |leaf| leaf.distance)?,
                InstanceBuffer::new(gpu, vines, |tree| tree.blossoms.clone(), |blossom| blossom.distance)?,
            ],
            paint: std::array::from_fn(|kind| pipeline(kind, false)),
            shadow: std::array::from_fn(|kind| pipeline(kind, true)),
        })
    }

    fn draw_organs(&self, pass: &mut Pass, pipelines: &[wgpu::RenderPipeline; KINDS], finest: usize) {
        for (kind, organ) in self.organs.iter().enumerate().filter(|(_, organ)| organ.buffer.size() > 0) {
            pass.set_pipeline(&pipelines[kind]);
            if kind == BLOSSOMS {
                self.species.bind(pass);
            }
            pass.set_vertex_buffer(1, organ.buffer.slice(..));
            for (index, (state, Slot(vine, _))) in self.states.iter().zip(&self.slots).enumerate() {
                pass.set_bind_group(1, &self.group, &[(index * size_of::<Slot>()) as u32]);
                let (level, grown) = (state.level.max(finest), organ.grown(index, state.tree, vine.front));
                match kind {
                    BLOSSOMS => pass.draw_indexed(self.species.levels[level].clone(), grown),
                    _ => self.grids[kind].draw(pass, level, grown),
                }
            }
        }
    }
}
