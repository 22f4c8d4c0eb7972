//! The koi: one mesh, one draw, and a row of a texture for each.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3, Vec4};
use rinpa_core::pond::koi::Koi;
use rinpa_core::pond::koi::body::{self, KoiVertex};
use rinpa_core::pond::koi::spine::{JOINTS, Pose};
use rinpa_core::pond::{Pond, PondLife};

use super::Workshop;
use super::sheets::{BENEATH, HEIGHTS_FORMAT};
use crate::RenderError;
use crate::gpu::{Mesh, Output, shader, texture, vertices_of};

/// As `body.wesl` and `coat.wesl` read it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Row {
    joints: [Vec4; JOINTS],
    drives: [f32; 4],
    size: Vec4,
    coat: [Vec4; 5],
    sheen: f32,
    seed: u32,
    _pad: [u32; 2],
}

impl Row {
    fn new(koi: &Koi, pose: &Pose, growth: f32) -> Self {
        let (coat, pattern) = (&koi.coat, &koi.pattern);
        // A young koi is the whole of it, shrunk towards its shoulders.
        let (grown, shoulders) = (koi.grown(growth), pose.joints[3]);
        Self {
            joints: pose.joints.map(|joint| shoulders.lerp(joint, grown).extend(0.0)),
            drives: pose.drives,
            size: (Vec3::new(1.0, koi.girth, koi.girth) * (koi.length * grown)).extend(0.0),
            coat: [
                coat.skin.linear().extend(coat.crown),
                coat.patch.linear().extend(coat.flanks),
                coat.accent.linear().extend(coat.clear_head),
                coat.fins.linear().extend(coat.net),
                (pattern.scales, pattern.thresholds).into(),
            ],
            sheen: coat.sheen,
            seed: pattern.seed,
            _pad: [0; 2],
        }
    }
}

const ROW_TEXELS: u32 = (size_of::<Row>() / size_of::<Vec4>()) as u32;

pub(super) struct School {
    pub texture: wgpu::TextureView,
    rows: Vec<Row>,
    mesh: Mesh,
    paint: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
}

impl School {
    pub fn new(workshop: &Workshop, pond: &Pond) -> Result<Self, RenderError> {
        let size = UVec2::new(ROW_TEXELS, pond.koi.len().max(1) as u32);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor =
            wgpu::TextureDescriptor { usage, ..texture("koi", size, wgpu::TextureFormat::Rgba32Uint) };
        workshop.gpu.count((pond.koi.len() * size_of::<Row>()) as u64);
        let attributes = wgpu::vertex_attr_array![0 => Float32, 1 => Float32x3, 2 => Float32x3, 3 => Uint32, 4 => Float32x3, 5 => Uint32, 6 => Float32x3];
        let buffers = [vertices_of::<KoiVertex>(&attributes)];
        let (source, channels) = (shader!("pond_koi"), wgpu::ColorWrites::RED | wgpu::ColorWrites::GREEN);
        Ok(Self {
            texture: workshop.gpu.device.create_texture(&descriptor).create_view(&Default::default()),
            rows: Vec::with_capacity(pond.koi.len()),
            mesh: Mesh::new(workshop.gpu, "the koi", [body::mesh()])?,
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

    pub fn prepare(&mut self, queue: &wgpu::Queue, pond: &Pond, life: &PondLife, growth: f32) {
        self.rows.clear();
        let born = pond.koi.iter().zip(life.poses()).filter(|(koi, _)| koi.grown(growth) > 0.01);
        self.rows.extend(born.map(|(koi, pose)| Row::new(koi, &pose, growth)));
        // Deepest first, so that fins and edges blend over what is under them.
        self.rows.sort_unstable_by(|a, b| a.joints[4].y.total_cmp(&b.joints[4].y));
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size_of::<Row>() as u32),
            ..Default::default()
        };
        let size =
            wgpu::Extent3d { width: ROW_TEXELS, height: self.rows.len() as u32, depth_or_array_layers: 1 };
        queue.write_texture(
            self.texture.texture().as_image_copy(),
            bytemuck::cast_slice(&self.rows),
            layout,
            size,
        );
    }

    pub fn render_shadows(&self, pass: &mut wgpu::RenderPass) -> u32 {
        pass.set_pipeline(&self.shadow);
        self.mesh.draw(pass, 0, 0..self.rows.len() as u32)
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        pass.set_pipeline(&self.paint);
        self.mesh.draw(pass, 0, 0..self.rows.len() as u32)
    }
}
