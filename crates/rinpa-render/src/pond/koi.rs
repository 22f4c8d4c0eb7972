//! The koi: one mesh and one draw. Each has an instance, and a row of a texture for its joints.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3, Vec4};
use ordered_float::OrderedFloat;
use rinpa_core::Color;
use rinpa_core::palette::KoiColors;
use rinpa_core::pond::koi::body::{self, KoiVertex};
use rinpa_core::pond::koi::spine::{JOINTS, Pose};
use rinpa_core::pond::{Pond, Simulation};

use super::markings::Atlas;
use super::targets::{BENEATH, HEIGHTS_FORMAT};
use super::{LodView, PipelineFactory};
use crate::RenderError;
use crate::gpu::{Gpu, Mesh, Output, Pass, instances_of, vertices_of};

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = vertices_of::<KoiVertex>(
    &wgpu::vertex_attr_array![0 => Float32, 1 => Float32x3, 2 => Float32x3, 3 => Uint32, 4 => Float32x3, 5 => Uint32, 6 => Float32x3],
);

const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = instances_of::<Instance>(
    &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x3, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Float32x3, 14 => Float32x3],
);

/// The mesh takes the next level of detail when the largest koi is under each of these lengths, in pixels. Its
/// outline then moves by a third of one.
const LEVEL_LENGTHS: [f32; 2] = [100.0, 25.0];

/// The twin of the instance in `koi.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    drives: [f32; 4],
    size: Vec3,
    cell: [f32; 4],
    skin: [f32; 4],
    blotch: [f32; 4],
    stain: [f32; 4],
    accent: Vec3,
    fins: Vec3,
}

pub(super) struct School {
    pub joints_texture: wgpu::TextureView,
    pub markings: Atlas,
    poses: Vec<(Pose, usize)>,
    joints: Vec<[Vec4; JOINTS]>,
    instances: Vec<Instance>,
    buffer: wgpu::Buffer,
    mesh: Mesh,
    /// For the camera, and for the sun.
    levels: [usize; 2],
    paint: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
}

impl School {
    pub fn new(factory: &PipelineFactory, pond: &Pond) -> Result<Self, RenderError> {
        let (gpu, count) = (factory.gpu, pond.koi.len());
        let mesh = Mesh::new(gpu, "the koi", [1.0, 0.5, 0.25].map(body::mesh))?;
        let markings = Atlas::bake(factory, &pond.koi, &mesh)?;
        let joints = UVec2::new(JOINTS as u32, count.max(1) as u32);
        let (source, buffers) = ("pond::koi", [VERTEX_LAYOUT, INSTANCE_LAYOUT]);
        let channels = wgpu::ColorWrites::RED | wgpu::ColorWrites::GREEN;
        Ok(Self {
            joints_texture: gpu.writable_texture("joints", joints, wgpu::TextureFormat::Rgba32Uint),
            poses: Vec::with_capacity(count),
            joints: Vec::with_capacity(count),
            instances: Vec::with_capacity(count),
            buffer: gpu.buffer("koi", count.max(1) * size_of::<Instance>(), wgpu::BufferUsages::VERTEX),
            markings,
            mesh,
            levels: [0; 2],
            paint: factory.pipeline(source, "koi", 3, &buffers, Output::SoftEdged(BENEATH)),
            shadow: factory.pipeline(
                source,
                "koi_shadow",
                2,
                &buffers,
                Output::Over(HEIGHTS_FORMAT, channels),
            ),
        })
    }

    pub fn prepare(&mut self, gpu: &Gpu, pond: &Pond, life: &Simulation, lod: LodView) {
        let (growth, varieties) = (lod.view.growth, KoiColors::all_of(lod.view.scene));
        let paint = |color: Color| color.desaturated(lod.view.palette.saturation).linear();
        self.poses.clear();
        self.poses.extend(life.poses().zip(0..).filter(|&(_, index)| pond.koi[index].grown(growth) > 0.01));
        // Deepest first, so that fins and edges blend over what is under them.
        self.poses.sort_by_cached_key(|(pose, _)| OrderedFloat(pose.joints[4].y));
        self.joints.clear();
        self.instances.clear();
        let mut largest = 0.0_f32;
        for &(ref pose, index) in &self.poses {
            // A young koi is the whole of it, shrunk towards its shoulders.
            let (koi, shoulders) = (&pond.koi[index], pose.joints[3]);
            let (coat, grown, colors) =
                (&koi.coat, koi.grown(growth), varieties.get(koi.variety).copied().unwrap_or_default());
            self.joints.push(pose.joints.map(|joint| shoulders.lerp(joint, grown).extend(0.0)));
            // The colour of the flanks, or of a dark koi's flecks, runs out along the fins.
            let (stain, flecked) = (colors.accent.mix(colors.patch, coat.clear_head), 1.0 - coat.clear_head);
            self.instances.push(Instance {
                drives: pose.drives,
                size: Vec3::new(1.0, koi.girth, koi.girth) * koi.length * grown,
                cell: self.markings.cell(index),
                skin: paint(colors.skin).extend(coat.net).into(),
                blotch: paint(colors.patch).extend(coat.sheen).into(),
                stain: paint(stain).extend((2.0 * coat.flanks).clamp(flecked, 1.0)).into(),
                accent: paint(colors.accent),
                fins: paint(colors.fins),
            });
            largest = largest.max(lod.pixels(koi.length, shoulders));
        }
        let lengths = [largest, pond.settings.koi_length[1] / lod.shadow_texel];
        self.levels = lengths.map(|pixels| LEVEL_LENGTHS.iter().filter(|&&length| pixels < length).count());

        gpu.write_texture(&self.joints_texture, bytemuck::cast_slice(&self.joints));
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
    }

    pub fn render_shadows(&self, pass: &mut Pass) {
        self.draw(pass, &self.shadow, self.levels[1])
    }

    pub fn render(&self, pass: &mut Pass) {
        self.draw(pass, &self.paint, self.levels[0])
    }

    fn draw(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline, level: usize) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        self.mesh.draw(pass, level, 0..self.instances.len() as u32)
    }
}
