//! The vines: for each, one draw of wood, one of leaves and one of flowers.

mod grids;
mod stock;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rinpa_core::bloom::LEVELS;
use rinpa_core::host::Host;
use rinpa_core::vines::{Blossom, Leaf, Span, Tree, Vines};
use rinpa_core::{Bounds, World};

use self::stock::Stock;
use crate::flowers::SPECIES_BINDINGS;
use crate::flowers::species::{self, GpuSpecies};
use crate::frame::View;
use crate::gpu::{Gpu, Mesh, Output, Pipeline, binding, instances_of, shader, shader_struct};
use crate::shared::Shared;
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
struct Showing {
    /// Round each of its trees.
    bounds: Vec<Bounds>,
    tree: usize,
    level: usize,
}

pub(crate) struct VineLayer {
    slots: Vec<Slot>,
    showings: Vec<Showing>,
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    species: GpuSpecies,
    grids: [Mesh; 2],
    stocks: [Stock; KINDS],
    paint: [wgpu::RenderPipeline; KINDS],
    shadow: [wgpu::RenderPipeline; KINDS],
}

impl VineLayer {
    pub fn new(
        gpu: &Gpu,
        world: &World,
        vines: &Vines,
        shared: &Shared,
        target: Target,
    ) -> Result<Self, RenderError> {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let layout = gpu.layout("vine", stages, &VINE_BINDINGS);
        let species_layout = gpu.layout("species", stages, &SPECIES_BINDINGS);
        let shaders = [
            ("wood", shader!("vines_wood")),
            ("leaf", shader!("vines_leaf")),
            ("blossom", shader!("vines_blossom")),
        ];
        let modules = shaders.map(|(name, source)| (name, gpu.module(name, source)));
        let pipeline = |kind: usize, is_shadow: bool| {
            let (name, module) = &modules[kind];
            let is_modelled = kind == BLOSSOMS && !is_shadow && vines.species.bloom.is_modelled();
            let name = if is_modelled { "modelled" } else { name };
            let (vertices, groups, output) = match kind {
                BLOSSOMS => (species::VERTEX_LAYOUT, 3, Output::Covering(target)),
                _ => (grids::VERTEX_LAYOUT, 2, Output::Opaque(target)),
            };
            gpu.pipeline(Pipeline {
                module,
                vertex: &format!("{name}_{}", if is_shadow { "shadow" } else { "vertex" }),
                fragment: (!is_shadow).then_some(&format!("{name}_fragment")),
                groups: &[&shared.layout, &layout, &species_layout][..groups],
                buffers: &[Some(vertices), Some(INSTANCE_LAYOUTS[kind].clone())],
                output: if is_shadow { Output::Shadow } else { output },
            })
        };

        let palette = &world.palette;
        let [deep_leaf, pale_leaf] = palette.vine_leaves.map(|color| color.linear().map(f32::sqrt));
        let colors = Vine {
            wood_color: palette.vine.linear(),
            ink: palette.stem_ink.linear(),
            deep_leaf,
            pale_leaf,
            ..Vine::default()
        };
        let slots: Vec<_> =
            vines.vines.iter().map(|vine| Slot(Vine { size: vine.size, ..colors }, [0; 48])).collect();
        let uniform = gpu.buffer("vines", size_of_val(&slots[..]), wgpu::BufferUsages::UNIFORM);
        let one_vine = wgpu::BufferBinding {
            buffer: &uniform,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Vine>() as u64),
        };
        let bounds = |tree: &Tree| {
            tree.strands.iter().flat_map(|strand| &strand.knots).map(|knot| knot.position).collect()
        };
        let showings = vines.vines.iter().map(|vine| Showing {
            bounds: vine.trees.iter().map(bounds).collect(),
            tree: 0,
            level: 0,
        });
        Ok(Self {
            slots,
            showings: showings.collect(),
            group: gpu.group(&layout, &[wgpu::BindingResource::Buffer(one_vine)]),
            uniform,
            species: GpuSpecies::new(gpu, &species_layout, &vines.species, palette, target)?,
            grids: grids::meshes(gpu)?,
            stocks: [
                Stock::new(gpu, vines, |tree| tree.spans().collect(), |span| span.distances.x)?,
                Stock::new(gpu, vines, |tree| tree.leaves.clone(), |leaf| leaf.distance)?,
                Stock::new(gpu, vines, |tree| tree.blossoms.clone(), |blossom| blossom.distance)?,
            ],
            paint: std::array::from_fn(|kind| pipeline(kind, false)),
            shadow: std::array::from_fn(|kind| pipeline(kind, true)),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, vines: &Vines, host: &Host, view: &View) {
        /// The width of a leaf or a flower, as a share of the host's size.
        const PART: f32 = 0.05;
        let eye = (view.frame.camera.eye - host.position).as_vec3();
        for ((vine, Slot(uniform, _)), showing) in
            vines.vines.iter().zip(&mut self.slots).zip(&mut self.showings)
        {
            let stage = vine.life.stage(view.frame.time, view.growth);
            let front = vine.front(&stage);
            (uniform.front, uniform.wake, uniform.shed) = (front.distance, front.wake, stage.shed);
            showing.tree = stage.tree;
            showing.level = species::level_for(
                PART * vine.size * view.focal / showing.bounds[stage.tree].distance_to(eye),
            );
        }
        queue.write_buffer(&self.uniform, 0, bytemuck::cast_slice(&self.slots));
    }

    /// Returns the number of draws, as `render` does.
    pub fn render_shadows(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.draw(pass, &self.shadow, LEVELS - 1)
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.draw(pass, &self.paint, 0)
    }

    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipelines: &[wgpu::RenderPipeline; KINDS],
        finest: usize,
    ) -> u32 {
        let mut draws = 0;
        for (kind, stock) in self.stocks.iter().enumerate().filter(|(_, stock)| stock.instances.size() > 0) {
            pass.set_pipeline(&pipelines[kind]);
            if kind == BLOSSOMS {
                self.species.bind(pass);
            }
            pass.set_vertex_buffer(1, stock.instances.slice(..));
            for (index, (showing, Slot(vine, _))) in self.showings.iter().zip(&self.slots).enumerate() {
                pass.set_bind_group(1, &self.group, &[(index * size_of::<Slot>()) as u32]);
                let (level, grown) =
                    (showing.level.max(finest), stock.grown(index, showing.tree, vine.front));
                match kind {
                    BLOSSOMS => pass.draw_indexed(self.species.levels[level].clone(), 0, grown),
                    _ => _ = self.grids[kind].draw(pass, level, grown),
                }
                draws += 1;
            }
        }
        draws
    }
}
