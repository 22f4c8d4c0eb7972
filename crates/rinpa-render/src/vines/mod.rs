//! The vines: one draw of wood, one of leaves and one of flowers, for each level of detail.

mod grids;
mod instances;

use glam::{Vec3, Vec4};
use rinpa_core::bloom::LEVELS;
use rinpa_core::scene::MAX_HOSTS;
use rinpa_core::util::is_same;
use rinpa_core::vines::{Blossom, Front, Leaf, MOST_VINES_TOGETHER, Span, Tree, Vines};
use rinpa_core::{Bounds, Layers};

use self::instances::InstanceBuffer;
use crate::gpu::{Gpu, Mesh, Output, Pass, Pipeline, binding, shader_struct};
use crate::layer::{Layer, Phase};
use crate::plant::materials::{self, GpuMaterials, cut_output, level_for};
use crate::shadow::PLANT_MAP;
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

pub(crate) const VINE_BINDINGS: [wgpu::BindingType; 1] = [binding::UNIFORM];

/// Spans, leaves and blossoms.
const KINDS: usize = 3;
const BLOSSOMS: usize = 2;

/// Each organ is followed by its vine's number.
const fn instance_layout<Organ>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    let array_stride = size_of::<Organ>() as u64 + 4;
    wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Instance, attributes }
}

const fn owner<Organ>() -> wgpu::VertexAttribute {
    wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Uint32,
        offset: size_of::<Organ>() as u64,
        shader_location: 8,
    }
}

const INSTANCE_LAYOUTS: [wgpu::VertexBufferLayout; KINDS] = {
    const SPAN: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x2];
    const LEAF: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x3, 5 => Uint32, 6 => Float32x3];
    const BLOSSOM: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Uint32];
    [
        instance_layout::<Span>(&const { [SPAN[0], SPAN[1], SPAN[2], SPAN[3], SPAN[4], owner::<Span>()] }),
        instance_layout::<Leaf>(&const { [LEAF[0], LEAF[1], LEAF[2], LEAF[3], owner::<Leaf>()] }),
        instance_layout::<Blossom>(&const { [BLOSSOM[0], BLOSSOM[1], BLOSSOM[2], owner::<Blossom>()] }),
    ]
};

shader_struct!(AllVines {
    wood_color: Vec3,
    _pad: u32,
    ink: Vec3,
    _pad_ink: u32,
    deep_leaf: Vec3,
    _pad_deep: u32,
    pale_leaf: Vec3,
    _pad_pale: u32,
    each: [[[Vec4; 2]; MOST_VINES_TOGETHER]; MAX_HOSTS],
});

pub(crate) struct VineLayer {
    /// For each vine, round each of its trees.
    bounds: Vec<Vec<Bounds>>,
    /// For each vine, in the prepared frame.
    levels: Vec<usize>,
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    materials: GpuMaterials,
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
        self.materials.paint(gpu, std::slice::from_ref(&vines.species), view);
        let [deep_leaf, pale_leaf] = palette.vine_leaves.map(|color| color.linear().map(f32::sqrt));
        let (wood_color, ink) = (palette.vine.linear(), palette.stem_ink.linear());
        let (mut all, mut stages) =
            (AllVines { wood_color, ink, deep_leaf, pale_leaf, ..AllVines::default() }, Vec::new());
        self.levels.clear();
        for ((vine, bounds), own) in vines.vines.iter().zip(&self.bounds).zip(all.each.as_flattened_mut()) {
            let stage = vine.life.stage(view.time, view.growth);
            let Front { distance: front, wake } = vine.front(&stage);
            let distance = view.distance_to(bounds[stage.tree], globals.host_position);
            let (level, morph) = level_for(PART * vine.size * view.focal / distance);
            *own = [Vec4::new(front, wake, stage.shed, vine.size), Vec4::splat(morph)];
            self.levels.push(level);
            stages.push((stage.tree, front));
        }
        self.organs.iter_mut().for_each(|organs| organs.prepare(gpu, &stages));
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&all));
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
        let species_layout = GpuMaterials::layout(gpu);
        let materials = GpuMaterials::new(gpu, std::slice::from_ref(&vines.species))?;
        let pipeline = |kind: usize, is_shadow: bool| {
            let (name, shader) =
                [("wood", "vines::wood"), ("leaf", "vines::leaf"), ("blossom", "vines::blossom")][kind];
            let is_modelled = kind == BLOSSOMS && !is_shadow && materials.heads[0].is_modelled;
            let name = if is_modelled { "modelled" } else { name };
            let (vertices, groups, (suffix, output)) = match kind {
                BLOSSOMS if is_modelled => (materials::VERTEX_LAYOUT, 3, ("", Output::Opaque(target))),
                BLOSSOMS => (materials::VERTEX_LAYOUT, 3, cut_output(gpu, target)),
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

        let uniform = gpu.buffer("vines", size_of::<AllVines>(), wgpu::BufferUsages::UNIFORM);
        let bounds = |tree: &Tree| {
            tree.strands.iter().flat_map(|strand| &strand.knots).map(|knot| knot.position).collect()
        };
        Ok(Self {
            bounds: vines.vines.iter().map(|vine| vine.trees.iter().map(bounds).collect()).collect(),
            levels: Vec::new(),
            group: gpu.group(&layout, &[uniform.as_entire_binding()]),
            uniform,
            grids: grids::meshes(gpu)?,
            organs: [
                InstanceBuffer::new(gpu, vines, |tree| tree.spans().collect(), |span| span.distances.x),
                InstanceBuffer::new(gpu, vines, |tree| tree.leaves.clone(), |leaf| leaf.distance),
                InstanceBuffer::new(gpu, vines, |tree| tree.blossoms.clone(), |blossom| blossom.distance),
            ],
            paint: std::array::from_fn(|kind| pipeline(kind, false)),
            shadow: std::array::from_fn(|kind| pipeline(kind, true)),
            materials,
        })
    }

    fn draw_organs(&self, pass: &mut Pass, pipelines: &[wgpu::RenderPipeline; KINDS], finest: usize) {
        pass.set_bind_group(1, &self.group, &[]);
        for (kind, organ) in self.organs.iter().enumerate() {
            pass.set_pipeline(&pipelines[kind]);
            if kind == BLOSSOMS {
                pass.set_bind_group(2, &self.materials.group, &[]);
                self.materials.bind_blooms(pass);
            }
            pass.set_vertex_buffer(1, organ.buffer.slice(..));
            let mut first = 0;
            for run in self.levels.chunk_by(|a, b| a.max(&finest) == b.max(&finest)) {
                let (level, instances) = (run[0].max(finest), organ.instances_of(first..first + run.len()));
                match kind {
                    BLOSSOMS => pass.draw_indexed(self.materials.heads[0].levels[level].clone(), instances),
                    _ => self.grids[kind].draw(pass, level, instances),
                }
                first += run.len();
            }
        }
    }
}
