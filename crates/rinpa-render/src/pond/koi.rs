//! The koi: one mesh and one draw. Each has an instance, and a row of a texture for its joints.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3, Vec4};
use rinpa_core::Color;
use rinpa_core::pond::koi::body::{self, KoiVertex};
use rinpa_core::pond::koi::spine::{JOINTS, Pose};
use rinpa_core::pond::{Pond, PondLife};

use super::markings::Atlas;
use super::sheets::{BENEATH, HEIGHTS_FORMAT};
use super::{Sight, Workshop};
use crate::RenderError;
use crate::gpu::{Mesh, Output, instances_of, shader, texture, vertices_of};

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = vertices_of::<KoiVertex>(
    &wgpu::vertex_attr_array![0 => Float32, 1 => Float32x3, 2 => Float32x3, 3 => Uint32, 4 => Float32x3, 5 => Uint32, 6 => Float32x3],
);

const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = instances_of::<Instance>(
    &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x3, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Float32x3, 14 => Float32x3],
);

/// The mesh takes the next level of detail when the largest koi is under each of these lengths, in pixels.
const LEVEL_LENGTHS: [f32; 2] = [150.0, 50.0];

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
    /// Each koi, fully grown and at rest.
    coats: Vec<Instance>,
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
    /// `saturation` is the palette's.
    pub fn new(workshop: &Workshop, pond: &Pond, saturation: f32) -> Result<Self, RenderError> {
        let (gpu, count) = (workshop.gpu, pond.koi.len());
        let mesh = Mesh::new(gpu, "the koi", [1.0, 0.5, 0.25].map(body::mesh))?;
        let markings = Atlas::bake(workshop, &pond.koi, &mesh)?;
        let paint = |color: Color| {
            Vec3::splat(color.linear().dot(Vec3::new(0.2126, 0.7152, 0.0722)))
                .lerp(color.linear(), saturation)
        };
        let coats = pond.koi.iter().enumerate().map(|(index, koi)| {
            let coat = &koi.coat;
            // The colour of the flanks, or of a dark koi's flecks, runs out along the fins.
            let (stain, flecked) = (coat.accent.mix(coat.patch, coat.clear_head), 1.0 - coat.clear_head);
            Instance {
                drives: [0.0; 4],
                size: Vec3::new(1.0, koi.girth, koi.girth) * koi.length,
                cell: markings.cell(index),
                skin: paint(coat.skin).extend(coat.net).into(),
                blotch: paint(coat.patch).extend(coat.sheen).into(),
                stain: paint(stain).extend((2.0 * coat.flanks).clamp(flecked, 1.0)).into(),
                accent: paint(coat.accent),
                fins: paint(coat.fins),
            }
        });

        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let joints = texture(
            "joints",
            UVec2::new(JOINTS as u32, count.max(1) as u32),
            wgpu::TextureFormat::Rgba32Uint,
        );
        gpu.count((count * size_of::<[Vec4; JOINTS]>()) as u64);
        let (source, buffers) = (shader!("pond_koi"), [VERTEX_LAYOUT, INSTANCE_LAYOUT]);
        let channels = wgpu::ColorWrites::RED | wgpu::ColorWrites::GREEN;
        Ok(Self {
            joints_texture: gpu
                .device
                .create_texture(&wgpu::TextureDescriptor { usage, ..joints })
                .create_view(&Default::default()),
            coats: coats.collect(),
            poses: Vec::with_capacity(count),
            joints: Vec::with_capacity(count),
            instances: Vec::with_capacity(count),
            buffer: gpu.buffer("koi", count.max(1) * size_of::<Instance>(), wgpu::BufferUsages::VERTEX),
            markings,
            mesh,
            levels: [0; 2],
            paint: workshop.pipeline(source, "koi", 3, &buffers, Output::SoftEdged(BENEATH)),
            shadow: workshop.pipeline(
                source,
                "koi_shadow",
                2,
                &buffers,
                Output::Over(HEIGHTS_FORMAT, channels),
            ),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, pond: &Pond, life: &PondLife, growth: f32, sight: Sight) {
        self.poses.clear();
        self.poses.extend(life.poses().zip(0..).filter(|&(_, index)| pond.koi[index].grown(growth) > 0.01));
        // Deepest first, so that fins and edges blend over what is under them.
        self.poses.sort_unstable_by(|a, b| a.0.joints[4].y.total_cmp(&b.0.joints[4].y));
        self.joints.clear();
        self.instances.clear();
        let mut largest = 0.0_f32;
        for &(ref pose, index) in &self.poses {
            // A young koi is the whole of it, shrunk towards its shoulders.
            let (coat, grown, shoulders) = (self.coats[index], pond.koi[index].grown(growth), pose.joints[3]);
            self.joints.push(pose.joints.map(|joint| shoulders.lerp(joint, grown).extend(0.0)));
            self.instances.push(Instance { drives: pose.drives, size: coat.size * grown, ..coat });
            largest = largest.max(sight.pixels(coat.size.x, shoulders));
        }
        let lengths = [largest, pond.settings.koi_length[1] / sight.shadow_texel];
        self.levels = lengths.map(|pixels| LEVEL_LENGTHS.iter().filter(|&&length| pixels < length).count());

        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size_of::<[Vec4; JOINTS]>() as u32),
            ..Default::default()
        };
        let size = wgpu::Extent3d {
            width: JOINTS as u32,
            height: self.joints.len() as u32,
            depth_or_array_layers: 1,
        };
        queue.write_texture(
            self.joints_texture.texture().as_image_copy(),
            bytemuck::cast_slice(&self.joints),
            layout,
            size,
        );
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.instances));
    }

    pub fn render_shadows(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.draw(pass, &self.shadow, self.levels[1])
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.draw(pass, &self.paint, self.levels[0])
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, level: usize) -> u32 {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        self.mesh.draw(pass, level, 0..self.instances.len() as u32)
    }
}
