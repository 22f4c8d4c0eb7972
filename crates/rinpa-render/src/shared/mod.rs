//! Bind group 0, which every layer reads: camera, light, wind, ground and shadows.

pub(crate) mod air;
mod grain;
mod maps;
pub(crate) mod uniforms;

use glam::{Mat4, UVec2};
use rinpa_core::motion::wind;
use rinpa_core::scene::WindMode;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use self::maps::GroundMaps;
use self::uniforms::Globals;
use crate::gpu::binding::{
    DEPTH_SAMPLER, DEPTH_TEXTURE, SAMPLER, TEXTURE, UINT_TEXTURE, UNIFORM, UNIFORM_AT_OFFSET,
};
use crate::gpu::{Gpu, Pass, SHADOW_FORMAT, Tally};
use crate::shadow::MAPS;
use crate::view::View;

/// As in `globals.wesl`.
pub(crate) const BINDINGS: [wgpu::BindingType; 15] = [
    UNIFORM,
    UNIFORM_AT_OFFSET,
    TEXTURE,
    SAMPLER,
    TEXTURE,
    SAMPLER,
    DEPTH_TEXTURE,
    DEPTH_SAMPLER,
    TEXTURE,
    SAMPLER,
    TEXTURE,
    TEXTURE,
    TEXTURE,
    TEXTURE,
    UINT_TEXTURE,
];

/// The largest alignment that a device may ask of a uniform's offset.
const PROJECTION_STRIDE: usize = 256;
const GLOBALS_START: usize = (1 + MAPS) * PROJECTION_STRIDE;
const UNIFORM_BYTES: usize = GLOBALS_START + size_of::<Globals>();

pub(crate) struct Shared {
    /// The camera's projection, each shadow map's, and then the globals: one buffer, to be one upload.
    uniforms: wgpu::Buffer,
    grain: wgpu::TextureView,
    gusts: wgpu::TextureView,
    /// The seed and the tile of each octave in `gusts`.
    baked: Option<[(u32, UVec2); 2]>,
    no_atlas: wgpu::TextureView,
    no_pose: wgpu::TextureView,
    bound: Option<Bound>,
    pub tally: Tally,
}

/// The bind groups, and those of their textures that may be replaced.
struct Bound {
    maps: GroundMaps,
    /// The shadow atlas and the posed vertices.
    drawn: [wgpu::TextureView; 2],
    with_shadows: wgpu::BindGroup,
    /// For drawing into the shadow maps, which cannot be read meanwhile.
    without_shadows: wgpu::BindGroup,
}

impl Shared {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            uniforms: gpu.buffer("shared", UNIFORM_BYTES, wgpu::BufferUsages::UNIFORM),
            grain: grain::upload(gpu),
            gusts: gpu.writable_texture(
                "gusts",
                UVec2::splat(wind::TEXTURE_SIDE),
                wgpu::TextureFormat::Rg8Unorm,
            ),
            baked: None,
            no_atlas: gpu.attachment("no shadows", UVec2::ONE, SHADOW_FORMAT, 1),
            no_pose: gpu.writable_texture("no pose", UVec2::ONE, wgpu::TextureFormat::Rgba32Uint),
            bound: None,
            tally: Tally::default(),
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        view: &View,
        globals: &Globals,
        [atlas, pose]: [Option<&wgpu::TextureView>; 2],
        parting: &wgpu::TextureView,
    ) {
        let octaves = wind::octaves(&view.gusts);
        let wanted = octaves.map(|octave| (octave.seed, octave.tile));
        if view.gusts.mode == WindMode::Texture && self.baked.replace(wanted) != Some(wanted) {
            gpu.write_texture(&self.gusts, wind::bake(octaves).as_flattened());
        }
        let drawn = [atlas.unwrap_or(&self.no_atlas), pose.unwrap_or(&self.no_pose)];
        self.bound = Some(match self.bound.take().filter(|bound| bound.maps.are_of(view.layers)) {
            Some(bound) if bound.drawn.each_ref() == drawn => bound,
            Some(bound) => self.bind(gpu, bound.maps, drawn, parting),
            None => self.bind(gpu, GroundMaps::new(gpu, view.layers), drawn, parting),
        });

        let mut bytes = [0; UNIFORM_BYTES];
        let shadow_maps = view.shadows.clip_from_local.map(Option::unwrap_or_default);
        let projections = [view.clip_from_local].into_iter().chain(shadow_maps);
        for (slot, projection) in bytes.chunks_mut(PROJECTION_STRIDE).zip(projections) {
            slot[..size_of::<Mat4>()].copy_from_slice(bytemuck::bytes_of(&projection));
        }
        bytes[GLOBALS_START..].copy_from_slice(bytemuck::bytes_of(globals));
        gpu.queue.write_buffer(&self.uniforms, 0, &bytes);
    }

    fn bind(
        &self,
        gpu: &Gpu,
        maps: GroundMaps,
        [atlas, pose]: [&wgpu::TextureView; 2],
        parting: &wgpu::TextureView,
    ) -> Bound {
        let repeating = gpu.sampler(wgpu::AddressMode::Repeat, None);
        let clamped = gpu.sampler(wgpu::AddressMode::ClampToEdge, None);
        let comparing = gpu.sampler(wgpu::AddressMode::ClampToEdge, Some(wgpu::CompareFunction::LessEqual));
        let (buffer, size) = (&self.uniforms, wgpu::BufferSize::new(size_of::<Mat4>() as u64));
        let [with_shadows, without_shadows] = [atlas, &self.no_atlas].map(|atlas| {
            let resources = [
                Buffer(wgpu::BufferBinding { buffer, offset: GLOBALS_START as u64, size: None }),
                Buffer(wgpu::BufferBinding { buffer, offset: 0, size }),
                TextureView(&self.gusts),
                Sampler(&repeating),
                TextureView(&maps.clearing),
                Sampler(&clamped),
                TextureView(atlas),
                Sampler(&comparing),
                TextureView(&self.grain),
                Sampler(&repeating),
                TextureView(&maps.shore),
                TextureView(&maps.heights),
                TextureView(&maps.density),
                TextureView(parting),
                TextureView(pose),
            ];
            gpu.group(&gpu.shared_layout, &resources)
        });
        Bound { maps, drawn: [atlas.clone(), pose.clone()], with_shadows, without_shadows }
    }

    /// Those that were not counted when it was made.
    pub fn bytes(&self) -> u64 {
        self.bound.as_ref().map_or(0, |bound| bound.maps.bytes)
    }

    pub fn camera_pass<'a, 'e>(&'a self, raw: &'a mut wgpu::RenderPass<'e>) -> Pass<'a, 'e> {
        raw.set_bind_group(0, self.bound.as_ref().map(|bound| &bound.with_shadows), &[0]);
        Pass { raw, tally: &self.tally }
    }

    pub fn bind_for_compute(&self, pass: &mut wgpu::ComputePass) {
        pass.set_bind_group(0, self.bound.as_ref().map(|bound| &bound.with_shadows), &[0]);
    }

    pub fn shadow_pass<'a, 'e>(&'a self, raw: &'a mut wgpu::RenderPass<'e>, map: usize) -> Pass<'a, 'e> {
        let group = self.bound.as_ref().map(|bound| &bound.without_shadows);
        raw.set_bind_group(0, group, &[((1 + map) * PROJECTION_STRIDE) as u32]);
        Pass { raw, tally: &self.tally }
    }
}
