//! A model on the GPU: one vertex buffer, and one run of indices for each batch of materials.
//!
//! A material's colour is multiplied into its vertices, so materials that differ in nothing else are one draw.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use rinpa_core::host::Member;
use rinpa_core::model::{Alpha, Material, Model};

use super::texture::{self, SAMPLER_KINDS, sampler_kind};
use crate::RenderError;
use crate::gpu::{Gpu, Levels, Shape, Simplify};

/// Where a blended surface has this alpha, it is drawn as solid, so that it hides what is behind it.
pub(super) const SOLID_ALPHA: f32 = 0.98;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    /// The last is how deep in a fold it lies.
    normal: [i16; 4],
    /// The colour's, and then the emission's.
    uvs: [Vec2; 2],
    color: [u16; 4],
    weights: [u16; 4],
}

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x4, 3 => Unorm16x4, 4 => Unorm16x4],
};

pub(super) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub levels: Levels,
    pub batches: Vec<Batch>,
    pub images: Vec<wgpu::TextureView>,
}

pub(super) struct Batch {
    /// Its list in [`GpuMesh::levels`].
    pub list: usize,
    /// The first of its materials.
    pub material: Material,
    /// Whether any of it may be solid.
    pub reaches_full_alpha: bool,
    /// What was not multiplied into its vertices.
    pub color: Vec3,
    /// Which of the hosts it is of, the height of the ground under that, and how tall that is.
    pub member: usize,
    pub foot: f32,
    pub height: f32,
}

impl GpuMesh {
    /// `members` is empty for a prop.
    pub fn new(gpu: &Gpu, model: &Model, members: &[Member]) -> Result<Self, RenderError> {
        let unorm = |value: Vec4| value.to_array().map(|share| (share * f32::from(u16::MAX) + 0.5) as u16);
        let (mut vertices, mut batch_of_key) = (Vec::new(), HashMap::new());
        // Each with its indices.
        let mut batches = Vec::<(Batch, Vec<u32>)>::new();
        for (mesh_index, mesh) in
            model.meshes.iter().enumerate().filter(|(_, mesh)| !mesh.positions.is_empty())
        {
            let material = &model.materials[mesh.material];
            let member = members.iter().position(|member| member.meshes.contains(&mesh_index)).unwrap_or(0);
            let host = members.get(member);
            // A frame may replace the colours of words or a logo, so each of their few materials stays apart.
            let apart = host.filter(|host| host.settings.is_extruded()).map(|_| mesh.material);
            let (baked, color) =
                apart.map_or((material.color, Vec3::ONE), |_| (Vec4::ONE, material.color.truncate()));
            let index = *batch_of_key.entry((batch_key(material, member), apart)).or_insert(batches.len());
            if index == batches.len() {
                let material = material.clone();
                let batch = Batch {
                    list: index,
                    material,
                    reaches_full_alpha: false,
                    color,
                    member,
                    foot: host.map_or(0.0, |host| host.ground),
                    height: host.map_or(1.0, |host| host.bounds.extent().y),
                };
                batches.push((batch, Default::default()));
            }
            let (batch, indices) = &mut batches[index];
            // WebGL2 has no base vertex, so it is added in here.
            let base = vertices.len() as u32;
            indices.extend(mesh.triangles.as_flattened().iter().map(|index| base + index));
            let folds = host
                .filter(|host| !host.settings.is_extruded())
                .map_or(Vec::new(), |host| mesh.folds(host.settings.size));
            for (index, (&position, normal)) in mesh.positions.iter().zip(&mesh.normals).enumerate() {
                let weights = mesh.wind.get(index).copied().unwrap_or_default();
                let color = baked * mesh.colors.get(index).copied().unwrap_or(Vec4::ONE);
                let uv = mesh.uvs.get(index).copied().unwrap_or_default();
                batch.reaches_full_alpha |= color.w >= SOLID_ALPHA;
                vertices.push(Vertex {
                    position,
                    normal: normal
                        .extend(folds.get(index).copied().unwrap_or(0.0))
                        .to_array()
                        .map(|part| (part * f32::from(i16::MAX)) as i16),
                    uvs: [uv, mesh.emission_uvs.get(index).copied().unwrap_or(uv)],
                    color: unorm(color),
                    weights: unorm(Vec4::new(weights.bend, weights.flutter, weights.phase, 0.0)),
                });
            }
        }

        let mut lists = Vec::new();
        // A mesh of repeated faces alone keeps its vertices, so that all are numbered as the pose numbers them.
        batches.retain(|(_, indices)| !indices.is_empty());
        batches.iter_mut().enumerate().for_each(|(list, (batch, _))| batch.list = list);
        let pack = |(batch, indices): (Batch, Vec<u32>)| {
            let material = &batch.material;
            let how = match material.texture.or(material.emission_texture) {
                // Leaves cannot be made simpler, and what is blended must keep its order.
                _ if material.foliage || material.alpha == Alpha::Blend => Simplify::Never,
                Some(_) => Simplify::KeepingSeams,
                None => Simplify::Freely,
            };
            lists.push((indices, how));
            batch
        };
        let batches = batches.into_iter().map(pack).collect();
        Ok(Self {
            vertices: gpu.filled("a model", &vertices, wgpu::BufferUsages::VERTEX)?,
            levels: Levels::new(gpu, "a model", lists, shape_of(&vertices))?,
            batches,
            images: model.images.iter().map(|image| texture::upload(gpu, image)).collect(),
        })
    }
}

/// Each vertex's position, its normal and, if they differ, its colour.
fn shape_of(vertices: &[Vertex]) -> Shape {
    let stride = if vertices.iter().all(|vertex| vertex.color == vertices[0].color) { 6 } else { 9 };
    let values = |Vertex { position, normal, color, .. }: &Vertex| {
        let normal = [0, 1, 2].map(|axis| f32::from(normal[axis]) / f32::from(i16::MAX));
        // As the eye sees them, and weighing more than the normal.
        let color = [0, 1, 2].map(|channel| 4.0 * (f32::from(color[channel]) / f32::from(u16::MAX)).sqrt());
        [position.to_array(), normal, color].into_iter().flatten().take(stride)
    };
    Shape { values: vertices.iter().flat_map(values).collect(), stride }
}

/// Everything of a material but its colour.
fn batch_key(material: &Material, member: usize) -> [u32; 8] {
    let [texture, emission_texture] = [material.texture, material.emission_texture].map(|texture| {
        texture.map_or(u32::MAX, |texture| (texture.image * SAMPLER_KINDS + sampler_kind(texture)) as u32)
    });
    let (mode, cutoff) = match material.alpha {
        Alpha::Opaque => (0, 0),
        Alpha::Mask(cutoff) => (1, cutoff.to_bits()),
        Alpha::Blend => (2, 0),
    };
    let flags = 16 * material.source as u32
        + 4 * mode
        + 2 * u32::from(material.double_sided)
        + u32::from(material.foliage);
    let [red, green, blue] = material.emission.to_array().map(f32::to_bits);
    [member as u32, flags, cutoff, texture, emission_texture, red, green, blue]
}
