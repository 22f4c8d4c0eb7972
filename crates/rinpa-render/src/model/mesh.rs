//! A model on the GPU: one vertex buffer, and one run of indices for each material.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use rinpa_core::host::Member;
use rinpa_core::model::{Alpha, Image, Model, Texture, Wrap};
use rinpa_core::props::Weights;
use wgpu::BindingResource::{Sampler, TextureView};

use super::texture;
use crate::RenderError;
use crate::gpu::{Gpu, shader_struct};

shader_struct!(Surface { color: Vec4, cutoff: f32, dirt: f32, dirt_height: f32, pale: f32 });

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    normal: [i16; 4],
    uv: Vec2,
    color: [u16; 4],
    weights: [u16; 4],
}

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Unorm16x4, 4 => Unorm16x4],
};

pub(super) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub indices: Range<u32>,
    pub shadow_indices: Range<u32>,
    pub alpha: Alpha,
    pub foliage: bool,
    pub surface: wgpu::BindGroup,
}

impl GpuMesh {
    /// `weights` is empty for a host, which the wind does not move, and `members` for a prop.
    pub fn new(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        model: &Model,
        weights: &[Vec<Weights>],
        members: &[Member],
    ) -> Result<Self, RenderError> {
        let unorm = |value: Vec4| value.to_array().map(|share| (share * f32::from(u16::MAX) + 0.5) as u16);
        let mut vertices = Vec::new();
        let mut by_material = vec![[Vec::new(), Vec::new()]; model.materials.len()];
        for (mesh_index, mesh) in model.meshes.iter().enumerate() {
            // WebGL2 has no base vertex, so it is added in here.
            let base = vertices.len() as u32;
            for (list, triangles) in
                by_material[mesh.material].iter_mut().zip([&mesh.triangles, &mesh.shadow_triangles])
            {
                list.extend(triangles.as_flattened().iter().map(|index| base + index));
            }
            vertices.extend(mesh.positions.iter().zip(&mesh.normals).enumerate().map(
                |(index, (&position, normal))| {
                    let weights =
                        weights.get(mesh_index).map_or(Weights::default(), |weights| weights[index]);
                    Vertex {
                        position,
                        normal: normal.extend(0.0).to_array().map(|part| (part * f32::from(i16::MAX)) as i16),
                        uv: mesh.uvs.get(index).copied().unwrap_or_default(),
                        color: unorm(mesh.colors.get(index).copied().unwrap_or(Vec4::ONE)),
                        weights: unorm(Vec4::new(weights.bend, weights.flutter, weights.phase, 0.0)),
                    }
                },
            ));
        }

        let white = Image { width: 1, height: 1, rgba: vec![u8::MAX; 4] };
        let images: Vec<_> =
            model.images.iter().chain([&white]).map(|image| texture::upload(gpu, image)).collect();
        let untextured = Texture { image: model.images.len(), wrap: [Wrap::Clamp; 2], nearest: true };
        // Devices allow few samplers, and models may have many materials.
        let mut samplers = HashMap::new();
        let (mut indices, mut parts) = (Vec::new(), Vec::new());
        for (index, own) in by_material.into_iter().enumerate().filter(|(_, own)| !own[0].is_empty()) {
            let (material, member) =
                (&model.materials[index], members.iter().find(|member| member.materials.contains(&index)));
            let [dirt, dirt_height, pale] =
                member.map_or([0.0, 1.0, 0.0], |Member { settings, bounds, .. }| {
                    [settings.dirt, 0.25 * bounds.extent().y.max(1e-3), settings.pale]
                });
            let cutoff = if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.5 };
            let surface = Surface { color: material.color, cutoff, dirt, dirt_height, pale };
            let uniform = gpu.filled("a material", &[surface], wgpu::BufferUsages::UNIFORM)?;
            let texture = material.texture.unwrap_or(untextured);
            let sampler = samplers
                .entry((texture.wrap, texture.nearest))
                .or_insert_with(|| texture::sampler(gpu, texture));
            let surface = gpu.group(
                layout,
                &[uniform.as_entire_binding(), TextureView(&images[texture.image]), Sampler(sampler)],
            );
            let [seen, shadow] = own.map(|list| {
                let first = indices.len() as u32;
                indices.extend(list);
                first..indices.len() as u32
            });
            let shadow_indices = if shadow.is_empty() { seen.clone() } else { shadow };
            parts.push(Part {
                indices: seen,
                shadow_indices,
                alpha: material.alpha,
                foliage: material.foliage,
                surface,
            });
        }
        Ok(Self {
            vertices: gpu.filled("a model", &vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled("a model", &indices, wgpu::BufferUsages::INDEX)?,
            parts,
        })
    }
}
