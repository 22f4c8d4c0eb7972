//! A species on the GPU: its bloom as a vertex animation texture, its mask and its colours.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::{FRAMES, LEVELS, MAX_REACH, Mask, ModelledVertex, find_islands};
use rinpa_core::flowers::Species;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu::{Gpu, Output, Pass, Uniform, shader_struct};
use crate::target::Alpha;
use crate::view::View;
use crate::{RenderError, Target, Tier};

/// As in `petal.wesl`.
const BLOOM_ROW: usize = 1024;

shader_struct!(Petals {
    throat_color: Vec3,
    throat: f32,
    middle_color: Vec3,
    veins: f32,
    tip_color: Vec3,
    hue_variety: f32,
    shade_tint: Vec3,
    cut: f32,
    ink: Vec3,
    frame_texels: u32,
    sepal_color: Vec3,
    edge_samples: u32,
    sepal_ink: Vec3,
    own_colors: u32,
});

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    texel: u32,
    pivot: u32,
    parent: u32,
    /// Its own, and its parent's.
    uvs: [Vec2; 2],
    depth: f32,
    order: f32,
    own: [u16; 4],
}

pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x3, 1 => Float32x4, 2 => Float32x2, 6 => Unorm16x4],
};

pub(crate) struct GpuSpecies {
    pub group: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub levels: [Range<u32>; LEVELS],
    frame_texels: u32,
    uniform: Uniform<Petals>,
}

impl GpuSpecies {
    pub(crate) fn new(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        species: &Species,
    ) -> Result<Self, RenderError> {
        let bloom = &species.bloom;
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let levels = std::array::from_fn(|number| {
            let (level, coarser) = (&bloom.levels[number], bloom.levels.get(number + 1));
            let (base, first) = (vertices.len() as u32, indices.len() as u32);
            for (index, (vertex, island)) in level.vertices.iter().zip(find_islands(level)).enumerate() {
                // A petal that the next level leaves out shrinks to its foot.
                let (parent, parent_uv) = match level.parents[index].zip(coarser) {
                    Some((parent, coarser)) => {
                        (level.vertices.len() as u32 + parent, coarser.vertices[parent as usize].uv)
                    }
                    None => (island.pivot, vertex.uv),
                };
                vertices.push(Vertex {
                    texel: base + index as u32,
                    pivot: base + island.pivot,
                    parent: base + parent,
                    uvs: [vertex.uv, parent_uv],
                    depth: if vertex.is_sepal { -1.0 } else { vertex.depth },
                    order: island.order,
                    own: level.modelled.get(index).map_or([0; 4], pack_own),
                });
            }
            // The heart first, since it hides most of what is round it.
            indices.extend(level.triangles.iter().rev().flatten().map(|index| base + index));
            first..indices.len() as u32
        });

        let poses =
            (0..FRAMES).flat_map(|frame| bloom.levels.iter().flat_map(move |level| &level.frames[frame]));
        let mut texels: Vec<_> = poses.map(|&pose| pack(pose)).collect();
        texels.resize(texels.len().next_multiple_of(BLOOM_ROW), [0; 4]);
        let size = UVec2::new(BLOOM_ROW as u32, (texels.len() / BLOOM_ROW) as u32);
        let animation =
            gpu.image("bloom", size, wgpu::TextureFormat::Rgba16Sint, 1, bytemuck::cast_slice(&texels));
        // A distance changes evenly, so it needs no mip levels, but eight bits would make its slope rough.
        let distances: Vec<_> = bloom.mask.texels.iter().copied().map(half::f16::from_f32).collect();
        let mask = gpu.image(
            "petal",
            UVec2::splat(Mask::SIDE as u32),
            wgpu::TextureFormat::R16Float,
            1,
            bytemuck::cast_slice(&distances),
        );

        let uniform = Uniform::new(gpu, "a species");
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        Ok(Self {
            group: gpu.group(
                layout,
                &[uniform.binding(), TextureView(&animation), TextureView(&mask), Sampler(&sampler)],
            ),
            vertices: gpu.filled("a species", &vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled("a species", &indices, wgpu::BufferUsages::INDEX)?,
            levels,
            frame_texels: vertices.len() as u32,
            uniform,
        })
    }

    pub(crate) fn paint(&mut self, gpu: &Gpu, species: &Species, view: &View) {
        let (form, palette, colors) =
            (&species.form, &view.palette, species.colors(view.scene, &view.palette));
        let [throat_color, middle_color, tip_color] =
            colors.colors.map(|color| color.linear().map(f32::sqrt));
        let petals = Petals {
            throat_color,
            middle_color,
            tip_color,
            throat: form.throat,
            veins: form.veins as f32,
            hue_variety: form.hue_variety.to_radians(),
            shade_tint: colors.shade.linear(),
            cut: form.cut,
            ink: colors.ink.linear(),
            frame_texels: self.frame_texels,
            sepal_color: palette.stem.linear(),
            edge_samples: if gpu.tier == Tier::Basic && view.target.alpha == Alpha::Coverage {
                1
            } else {
                view.target.samples
            },
            sepal_ink: palette.stem_ink.linear(),
            own_colors: species.keeps_own_colors(view.scene).into(),
        };
        self.uniform.set(gpu, petals);
    }

    pub(crate) fn bind(&self, pass: &mut Pass) {
        pass.set_bind_group(2, &self.group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// What a petal's fragment entry point ends in, and its output. Alpha to coverage would leave a petal's edge in a
/// caller's alpha, so there the shader writes a sample mask. WebGL2 cannot, and has a hard edge.
pub(crate) fn petal_output(gpu: &Gpu, species: &Species, target: Target) -> (&'static str, Output) {
    match target.alpha {
        _ if species.bloom.is_modelled() || target.samples == 1 => ("", Output::Opaque(target)),
        Alpha::Coverage if gpu.tier == Tier::Basic => ("", Output::Opaque(target)),
        Alpha::Coverage => ("_sampled", Output::Opaque(target)),
        Alpha::Unused | Alpha::Solidity => ("", Output::Covering(target)),
    }
}

/// The level of detail for a head so many pixels wide, and how far that has slid onto the next, from 0 to 1.
pub(crate) fn level_for(pixels: f32) -> (usize, f32) {
    const LEAST_PIXELS: [f32; LEVELS - 1] = [200.0, 84.0, 22.0];
    const BLENDED: f32 = 0.3;
    let level = LEAST_PIXELS.iter().filter(|&&least| pixels < least).count();
    (level, LEAST_PIXELS.get(level).map_or(0.0, |least| (1.0 - (pixels / least - 1.0) / BLENDED).max(0.0)))
}

fn pack_own(vertex: &ModelledVertex) -> [u16; 4] {
    let root = vertex.color.unwrap_or_default().map(f32::sqrt);
    root.extend(vertex.inside).to_array().map(|share| (share * f32::from(u16::MAX)) as u16)
}

fn pack([position, normal]: [Vec3; 2]) -> [i16; 4] {
    let on_octahedron = normal / normal.abs().element_sum();
    let across = on_octahedron.xz();
    let folded = if normal.y < 0.0 { (1.0 - on_octahedron.zx().abs()) * across.signum() } else { across };
    let [high, low] = (folded * 127.0).round().to_array().map(|part| part as i8 as u8);
    let [x, y, z] = (position * (f32::from(i16::MAX) / MAX_REACH)).round().to_array().map(|part| part as i16);
    [x, y, z, i16::from_be_bytes([high, low])]
}
