//! What some species are drawn with: their blooms as one vertex animation texture, their masks and their paints.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Color;
use rinpa_core::bloom::{LEVELS, MAX_REACH, ModelledVertex, find_islands, laid_flat};
use rinpa_core::plant::{Anatomy, HeadKind, Paint, Species};
use wgpu::BindingResource::{Sampler, TextureView};

use super::masks;
use crate::gpu::{Gpu, Output, Pass, TEXTURE_ROW, Uniform, binding, rows_for, shader_struct, vertices_of};
use crate::target::Alpha;
use crate::view::View;
use crate::{RenderError, Target, Tier};

pub(crate) const BINDINGS: [wgpu::BindingType; 5] = [
    binding::UNIFORM,
    binding::UINT_TEXTURE,
    binding::SINT_TEXTURE,
    binding::TEXTURE_ARRAY,
    binding::SAMPLER,
];

shader_struct!(Materials { edge_samples: u32, _pad: [u32; 3] });

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    number: u32,
    parent: u32,
    mask: u32,
    paint: u32,
    /// Its own, and its parent's.
    uvs: [Vec2; 2],
    depth: f32,
    order: f32,
    flat: Vec2,
    own: [u16; 4],
}

pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = vertices_of::<Vertex>(
    &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Float32x4, 2 => Float32x4, 6 => Unorm16x4],
);

/// Where one species' things are.
#[derive(Clone, Copy)]
pub(crate) struct Offsets {
    pub paint: u32,
    pub mask: u32,
    /// An index into [`GpuMaterials::heads`].
    pub head: usize,
}

pub(crate) struct Head {
    pub levels: [Range<u32>; LEVELS],
    pub is_modelled: bool,
}

pub(crate) struct GpuMaterials {
    pub group: wgpu::BindGroup,
    pub offsets: Vec<Offsets>,
    pub heads: Vec<Head>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    uniform: Uniform<Materials>,
    paint_texture: wgpu::TextureView,
    painted: Vec<[u32; 8]>,
}

#[derive(Default)]
struct Blooms {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    texels: Vec<[i16; 4]>,
}

impl GpuMaterials {
    pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        gpu.layout("plant materials", wgpu::ShaderStages::VERTEX_FRAGMENT, &BINDINGS)
    }

    pub fn new(gpu: &Gpu, species: &[Species]) -> Result<Self, RenderError> {
        let (mut blooms, mut heads, mut masks, mut offsets) =
            (Blooms::default(), Vec::new(), Vec::new(), Vec::new());
        let mut paint = 0;
        for (index, Species { anatomy, .. }) in species.iter().enumerate() {
            let earlier = species[..index].iter().position(|other| Arc::ptr_eq(&other.anatomy, anatomy));
            let own = earlier.map(|earlier| offsets[earlier]).unwrap_or_else(|| {
                let own = Offsets { paint, mask: masks.len() as u32, head: heads.len() };
                heads.extend(anatomy.heads.iter().map(|head| blooms.add(head, own.mask)));
                masks.extend(&anatomy.masks);
                own
            });
            offsets.push(Offsets { paint, ..own });
            paint += Anatomy::paint_count(anatomy) as u32;
        }
        // No buffer may be empty.
        blooms.vertices.push(Vertex::zeroed());
        blooms.indices.push(0);
        let animation = gpu.list("the plants' blooms", blooms.texels, wgpu::TextureFormat::Rgba16Sint)?;
        let paint_texture =
            gpu.writable_texture("paints", rows_for(2 * paint as usize), wgpu::TextureFormat::Rgba32Uint);
        let (uniform, masks) = (Uniform::new(gpu, "plant materials"), masks::upload(gpu, &masks)?);
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        let resources = [
            uniform.binding(),
            TextureView(&paint_texture),
            TextureView(&animation),
            TextureView(&masks),
            Sampler(&sampler),
        ];
        Ok(Self {
            group: gpu.group(&Self::layout(gpu), &resources),
            vertices: gpu.filled("the plants' blooms", &blooms.vertices, wgpu::BufferUsages::VERTEX)?,
            indices: gpu.filled("the plants' blooms", &blooms.indices, wgpu::BufferUsages::INDEX)?,
            painted: Vec::new(),
            offsets,
            heads,
            uniform,
            paint_texture,
        })
    }

    pub fn paint(&mut self, gpu: &Gpu, species: &[Species], view: &View) {
        let is_hard = gpu.tier == Tier::Basic && view.target.alpha == Alpha::Coverage;
        self.uniform.set(
            gpu,
            Materials { edge_samples: if is_hard { 1 } else { view.target.samples }, _pad: [0; 3] },
        );
        let mut packed: Vec<_> = species
            .iter()
            .flat_map(|species| species.paints(view.scene, &view.palette))
            .map(pack_paint)
            .collect();
        if packed != self.painted {
            self.painted.clone_from(&packed);
            packed.resize(packed.len().next_multiple_of(TEXTURE_ROW / 2), [0; 8]);
            gpu.write_texture(&self.paint_texture, bytemuck::cast_slice(&packed));
        }
    }

    pub fn bind_blooms(&self, pass: &mut Pass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

impl Blooms {
    fn add(&mut self, head: &HeadKind, first_mask: u32) -> Head {
        let levels = std::array::from_fn(|number| {
            let (level, coarser) = (&head.bloom.levels[number], head.bloom.levels.get(number + 1));
            let (base, first, islands) =
                (self.vertices.len() as u32, self.indices.len() as u32, find_islands(level));
            self.texels.reserve(level.vertices.len() * level.frames.len());
            for (index, (vertex, flat)) in level.vertices.iter().zip(laid_flat(level, &islands)).enumerate() {
                // A petal that the next level leaves out shrinks to its foot.
                let (parent, parent_uv) = match level.parents[index].zip(coarser) {
                    Some((parent, coarser)) => {
                        (level.vertices.len() as u32 + parent, coarser.vertices[parent as usize].uv)
                    }
                    None => (islands[index].pivot, vertex.uv),
                };
                let (mask, paint, stays) = head.finish_of(vertex);
                self.vertices.push(Vertex {
                    number: base + index as u32,
                    parent: base + parent,
                    mask: first_mask + mask as u32,
                    paint: paint as u32,
                    uvs: [vertex.uv, parent_uv],
                    depth: vertex.depth,
                    order: if stays { -1.0 } else { islands[index].order },
                    flat,
                    own: level.modelled.get(index).map_or([0; 4], pack_own),
                });
                self.texels.extend(level.frames.iter().map(|frame| pack_pose(frame[index])));
            }
            // The heart first, since it hides most of what is round it.
            self.indices.extend(level.triangles.iter().rev().flatten().map(|index| base + index));
            first..self.indices.len() as u32
        });
        Head { levels, is_modelled: head.bloom.is_modelled() }
    }
}

/// What the fragment entry point of something cut by a mask ends in, and its output. Alpha to coverage would leave its
/// edge in a caller's alpha, so there the shader writes a sample mask. WebGL2 cannot, and has a hard edge.
pub(crate) fn cut_output(gpu: &Gpu, target: Target) -> (&'static str, Output) {
    match target.alpha {
        _ if target.samples == 1 => ("", Output::Opaque(target)),
        Alpha::Coverage if gpu.tier == Tier::Basic => ("", Output::Opaque(target)),
        Alpha::Coverage => ("_sampled", Output::Opaque(target)),
        Alpha::Unused | Alpha::Solidity => ("", Output::Covering(target)),
    }
}

/// The level of detail for a head so many pixels wide, and how far that has slid onto the next, from 0 to 1.
pub(crate) fn level_for(pixels: f32) -> (usize, f32) {
    const LEAST_PIXELS: [f32; LEVELS - 1] = [200.0, 84.0, 26.0];
    const BLENDED: f32 = 0.3;
    let level = LEAST_PIXELS.iter().filter(|&&least| pixels < least).count();
    (level, LEAST_PIXELS.get(level).map_or(0.0, |least| (1.0 - (pixels / least - 1.0) / BLENDED).max(0.0)))
}

/// As `unpacked` in `paint.wesl` reads it.
fn pack_paint(paint: Paint) -> [u32; 8] {
    let bytes = |shares: [f32; 4]| u32::from_le_bytes(shares.map(|share| (share * 255.0 + 0.5) as u8));
    let with = |color: Color, share: f32| bytes(color.linear().map(f32::sqrt).extend(share).to_array());
    let [base, middle, tip] = paint.colors;
    [
        with(base, paint.throat),
        with(middle, paint.veins / 42.5),
        with(tip, 0.5 + 0.5 * paint.cut),
        with(paint.shade, 0.5 * paint.line),
        with(paint.ink, paint.mottle),
        with(paint.mark, paint.streak),
        bytes([paint.spots, paint.hue_variety / std::f32::consts::PI, f32::from(paint.is_own), 0.0]),
        0,
    ]
}

fn pack_own(vertex: &ModelledVertex) -> [u16; 4] {
    let root = vertex.color.unwrap_or_default().map(f32::sqrt);
    root.extend(vertex.inside).to_array().map(|share| (share * f32::from(u16::MAX)) as u16)
}

#[inline(never)]
fn pack_pose([position, normal]: [Vec3; 2]) -> [i16; 4] {
    let on_octahedron = normal / normal.abs().element_sum();
    let across = on_octahedron.xz();
    let folded = if normal.y < 0.0 { (1.0 - on_octahedron.zx().abs()) * across.signum() } else { across };
    // With four lanes, rounding is one instruction.
    let [high, low, ..] = (folded.extend(0.0).extend(0.0) * 127.0).round().to_array();
    let [x, y, z, _] = (position.extend(0.0) * (f32::from(i16::MAX) / MAX_REACH)).round().to_array();
    [x as i16, y as i16, z as i16, i16::from_be_bytes([high as i8 as u8, low as i8 as u8])]
}
