//! A model on the GPU: one vertex buffer, and one run of indices for each batch of materials.
//!
//! A material's colour is multiplied into its vertices, so materials that differ in nothing else are one draw.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use rinpa_core::host::Member;
use rinpa_core::model::{Alpha, Image, Material, Model, Texture, Wrap};
use rinpa_core::props::Weights;
use wgpu::BindingResource::{Sampler, TextureView};

use super::texture;
use crate::RenderError;
use crate::gpu::{Gpu, shader_struct};

shader_struct!(Surface {
    tint: Vec3,
    cutoff: f32,
    emission: Vec3,
    shadow_cutoff: f32,
    dirt: f32,
    dirt_height: f32,
    pale: f32,
    _pad: u32,
});

/// Where a blended surface has this alpha, it is drawn as solid, so that it hides what is behind it.
const SOLID_ALPHA: f32 = 0.98;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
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
    pub indices: wgpu::Buffer,
    pub batches: Vec<Batch>,
    /// The model's, and then a white one.
    images: Vec<wgpu::TextureView>,
}

pub(super) struct Batch {
    pub indices: Range<u32>,
    pub shadow_indices: Range<u32>,
    /// The first of its materials.
    pub material: Material,
    /// Whether any of it may be solid.
    pub reaches_full_alpha: bool,
    member: Option<usize>,
}

impl GpuMesh {
    /// `weights` is empty for a host, which the wind does not move, and `members` for a prop.
    pub fn new(
        gpu: &Gpu,
        model: &Model,
        weights: &[Vec<Weights>],
        members: &[Member],
    ) -> Result<Self, RenderError> {
        let unorm = |value: Vec4| value.to_array().map(|share| (share * f32::from(u16::MAX) + 0.5) as u16);
        let (mut vertices, mut batch_of_key) = (Vec::new(), BTreeMap::new());
        // Each with its indices for the camera and for the sun.
        let mut batches = Vec::<(Batch, [Vec<u32>; 2])>::new();
        for (mesh_index, mesh) in
            model.meshes.iter().enumerate().filter(|(_, mesh)| !mesh.triangles.is_empty())
        {
            let material = &model.materials[mesh.material];
            let member = members.iter().position(|member| member.meshes.contains(&mesh_index));
            let index = *batch_of_key.entry(batch_key(material, member)).or_insert(batches.len());
            if index == batches.len() {
                let material = material.clone();
                let batch = Batch {
                    indices: 0..0,
                    shadow_indices: 0..0,
                    material,
                    reaches_full_alpha: false,
                    member,
                };
                batches.push((batch, Default::default()));
            }
            let (batch, lists) = &mut batches[index];
            // WebGL2 has no base vertex, so it is added in here.
            let base = vertices.len() as u32;
            for (list, triangles) in lists.iter_mut().zip([&mesh.triangles, &mesh.shadow_triangles]) {
                list.extend(triangles.as_flattened().iter().map(|index| base + index));
            }
            for (index, (&position, normal)) in mesh.positions.iter().zip(&mesh.normals).enumerate() {
                let weights = weights.get(mesh_index).map_or(Weights::default(), |weights| weights[index]);
                let color = material.color * mesh.colors.get(index).copied().unwrap_or(Vec4::ONE);
                let uv = mesh.uvs.get(index).copied().unwrap_or_default();
                batch.reaches_full_alpha |= color.w >= SOLID_ALPHA;
                vertices.push(Vertex {
                    position,
                    normal: normal.extend(0.0).to_array().map(|part| (part * f32::from(i16::MAX)) as i16),
                    uvs: [uv, mesh.emission_uvs.get(index).copied().unwrap_or(uv)],
                    color: unorm(color),
                    weights: unorm(Vec4::new(weights.bend, weights.flutter, weights.phase, 0.0)),
                });
            }
        }

        let mut indices = Vec::new();
        let pack = |(batch, lists): (Batch, [Vec<u32>; 2])| {
            let [seen, shadow] = lists.map(|list| {
                let first = indices.len() as u32;
                indices.extend(list);
                first..indices.len() as u32
            });
            Batch {
                shadow_indices: if shadow.is_empty() { seen.clone() } else { shadow },
                indices: seen,
                ..batch
            }
        };
        let batches = batches.into_iter().map(pack).collect();
        let white = Image { width: 1, height: 1, rgba: vec![u8::MAX; 4] };
        Ok(Self {
            vertices: gpu.filled("a model", &vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled("a model", &indices, wgpu::BufferUsages::INDEX)?,
            batches,
            images: model.images.iter().chain([&white]).map(|image| texture::upload(gpu, image)).collect(),
        })
    }

    /// A bind group for each batch.
    pub fn surfaces(
        &self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        tint: Vec3,
        members: &[Member],
    ) -> Result<Vec<wgpu::BindGroup>, RenderError> {
        let untextured = Texture { image: self.images.len() - 1, wrap: [Wrap::Clamp; 2], nearest: true };
        // Devices allow few samplers, and models may have many textures.
        let mut samplers: [Option<wgpu::Sampler>; SAMPLER_KINDS] = Default::default();
        let group = |Batch { material, member, .. }: &Batch| {
            let [dirt, dirt_height, pale] = member.map_or([0.0, 1.0, 0.0], |member| {
                let Member { dirt, bounds, pale, .. } = members[member];
                [dirt, 0.25 * bounds.extent().y.max(1e-3), pale]
            });
            let [cutoff, shadow_cutoff] =
                if let Alpha::Mask(cutoff) = material.alpha { [cutoff; 2] } else { [SOLID_ALPHA, 0.5] };
            let surface = Surface {
                tint,
                cutoff,
                emission: material.emission,
                shadow_cutoff,
                dirt,
                dirt_height,
                pale,
                _pad: 0,
            };
            let uniform = gpu.filled("a material", &[surface], wgpu::BufferUsages::UNIFORM)?;
            let [color, emission] = [material.texture, material.emission_texture].map(|texture| {
                let texture = texture.unwrap_or(untextured);
                let sampler =
                    samplers[sampler_kind(texture)].get_or_insert_with(|| texture::sampler(gpu, texture));
                (&self.images[texture.image], sampler.clone())
            });
            let pictures =
                [TextureView(color.0), Sampler(&color.1), TextureView(emission.0), Sampler(&emission.1)];
            Ok(gpu.group(layout, &[&[uniform.as_entire_binding()][..], &pictures].concat()))
        };
        self.batches.iter().map(group).collect()
    }
}

const SAMPLER_KINDS: usize = 18;

fn sampler_kind(Texture { wrap, nearest, .. }: Texture) -> usize {
    6 * wrap[0] as usize + 2 * wrap[1] as usize + usize::from(nearest)
}

/// Everything of a material but its colour.
fn batch_key(material: &Material, member: Option<usize>) -> [u32; 8] {
    let [texture, emission_texture] = [material.texture, material.emission_texture].map(|texture| {
        texture.map_or(u32::MAX, |texture| (texture.image * SAMPLER_KINDS + sampler_kind(texture)) as u32)
    });
    let (mode, cutoff) = match material.alpha {
        Alpha::Opaque => (0, 0),
        Alpha::Mask(cutoff) => (1, cutoff.to_bits()),
        Alpha::Blend => (2, 0),
    };
    let flags = 4 * mode + 2 * u32::from(material.double_sided) + u32::from(material.foliage);
    let [red, green, blue] = material.emission.to_array().map(f32::to_bits);
    [member.unwrap_or(0) as u32, flags, cutoff, texture, emission_texture, red, green, blue]
}
