//! A device for each tier, and two ways to ask it things: pictures and probes.

use std::any::Any;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use glam::{UVec2, Vec4};
use rinpa_core::model::Model;
use rinpa_core::scene::{Scene, SceneText};
use rinpa_core::{Asset, Request, World};

use super::shaders::ALL;
use super::shapes::PLANTS;
use crate::gpu::{Gpu, Output, Pipeline};
use crate::layer::Layer;
use crate::plant::materials::GpuMaterials;
use crate::plant::{BED_BINDINGS, Field, PlantLayer};
use crate::pond::PondLayer;
use crate::view::View;

use crate::{Canvas, Frame, Renderer, Target, Tier};

/// Shader text and what to put in its place.
pub type Sabotage = Option<(&'static str, &'static str)>;

pub const SRGB: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub struct Rig {
    pub name: String,
    pub tier: Tier,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Its canvases share their pipelines, which take longer to compile than the pictures do to draw.
    gpu: Gpu,
}

/// Both tiers, and for `cargo xtask test --all` on Linux the basic one through GL as well. Tests take
/// turns, since GL allows one thread at a time.
pub fn rigs() -> MutexGuard<'static, Vec<Rig>> {
    static RIGS: LazyLock<Mutex<Vec<Rig>>> = LazyLock::new(|| {
        let mut wanted =
            vec![(Tier::Compute, wgpu::Backends::PRIMARY), (Tier::Basic, wgpu::Backends::PRIMARY)];
        let has_gl = cfg!(target_os = "linux") && std::env::var_os("RINPA_TEST_ALL").is_some();
        wanted.extend(has_gl.then_some((Tier::Basic, wgpu::Backends::GL)));
        Mutex::new(wanted.into_iter().map(|(tier, backends)| Rig::new(tier, backends)).collect())
    });
    RIGS.lock().unwrap_or_else(|failed_test| failed_test.into_inner())
}

pub fn world(text: &str, settings: &[&str]) -> Arc<World> {
    world_with(text, settings, &Model::default())
}

/// Every model file that the scene names is `model`, and its plants are among [`PLANTS`].
pub fn world_with(text: &str, settings: &[&str], model: &Model) -> Arc<World> {
    let file = SceneText { name: "test", text, folder: "".as_ref() };
    let scene = Scene::read(file, settings).unwrap_or_else(|error| panic!("{error}"));
    let read = |request: &Request| match request {
        Request::Plant(path) => PLANTS
            .iter()
            .find(|(name, _)| path.ends_with(name))
            .map(|(_, text)| Asset::Text(text.to_string()))
            .ok_or(()),
        _ => Ok(Asset::Model(model.clone())),
    };
    Arc::new(rinpa_core::grow(scene, read).unwrap())
}

pub fn view_of<'a>(world: &'a World, frame: &'a Frame) -> View<'a> {
    View::new(world, frame, 1.0, Target::new(SRGB, wgpu::TextureFormat::Depth24Plus))
}

pub fn layer<L: Layer>(renderer: &Renderer) -> Option<&L> {
    renderer.layers().find_map(|(_, layer)| (layer as &dyn Any).downcast_ref())
}

#[derive(PartialEq)]
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u8> + 'a {
        assert_eq!(self.size, other.size);
        self.pixels.iter().zip(&other.pixels).map(|(a, b)| (0..4).map(|c| a[c].abs_diff(b[c])).max().unwrap())
    }

    pub fn pixels_off_by(&self, other: &Self, levels: u8) -> usize {
        self.differences(other).filter(|&difference| difference >= levels).count()
    }

    pub fn mean_difference(&self, other: &Self) -> f32 {
        self.differences(other).map(f32::from).sum::<f32>() / self.pixels.len() as f32
    }

    pub fn cut(&self, corner: UVec2, size: UVec2) -> Self {
        let rows = self.pixels.chunks(self.size.x as usize).skip(corner.y as usize).take(size.y as usize);
        Self {
            size,
            pixels: rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]).copied().collect(),
        }
    }

    pub fn count(&self, is: impl Fn([u8; 4]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| is(pixel)).count()
    }
}

impl Rig {
    fn new(tier: Tier, backends: wgpu::Backends) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("`cargo xtask test` installs a driver");
        let (device, queue) =
            pollster::block_on(adapter.request_device(&tier.device_descriptor(&adapter))).unwrap();
        let gpu = Gpu::new(&device, &queue, tier).unwrap();
        Self { name: format!("{tier} on {}", adapter.get_info().backend), tier, device, queue, gpu }
    }

    pub fn gpu(&self, sabotage: Sabotage) -> Gpu {
        if let Some((from, _)) = sabotage {
            assert!(ALL.iter().any(|(_, source)| source.contains(from)), "no shader has `{from}`");
        }
        let mut gpu = self.gpu.clone();
        gpu.sabotage = sabotage.map(|(from, to)| (from, to, Arc::default()));
        gpu
    }

    pub fn canvas(&self, world: &Arc<World>, sabotage: Sabotage) -> Canvas {
        Canvas::build(self.gpu(sabotage), Arc::clone(world), SRGB, false).unwrap()
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) -> Picture {
        self.capture(frame.tile.size, SRGB, |target| canvas.draw(frame, target))
    }

    pub fn picture(&self, world: &Arc<World>, time: f64, size: [u32; 2], sabotage: Sabotage) -> Picture {
        self.draw(&mut self.canvas(world, sabotage), &Frame::new(world, time, size))
    }

    pub fn capture(
        &self,
        size: UVec2,
        format: wgpu::TextureFormat,
        draw: impl FnOnce(&wgpu::TextureView),
    ) -> Picture {
        Picture { size, pixels: self.read_back(size, format, draw) }
    }

    /// Runs `body`, a function from `i: u32` to `vec4f`, beside a real shader and with a real frame's bindings.
    pub fn probe(
        &self,
        world: &Arc<World>,
        time: f64,
        shader: &str,
        count: u32,
        body: &str,
        sabotage: Sabotage,
    ) -> Vec<Vec4> {
        let source = format!(
            "{shader}
            fn probe(i: u32) -> vec4f {{ {body} }}
            @vertex fn probe_vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
                return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
            }}
            @fragment fn probe_fragment(@builtin(position) at: vec4f) -> @location(0) vec4u {{
                return bitcast<vec4u>(probe(u32(at.x)));
            }}"
        );
        let (gpu, format) = (self.gpu(sabotage), wgpu::TextureFormat::Rgba32Uint);
        let mut renderer = self.canvas(world, None).renderer;
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let (bed, materials) = (gpu.layout("bed", stages, &BED_BINDINGS), GpuMaterials::layout(&gpu));

        let pond = gpu.layout("pond", stages, &crate::pond::POND_BINDINGS);
        let (layers, shared) = (&world.layers, &gpu.shared_layout);
        let groups: &[_] = match &layers.flowers {
            Some(_) => &[shared, &bed, &materials],

            None if layers.pond.is_some() => &[shared, &pond],
            None => &[shared],
        };
        let pipeline = Pipeline {
            shader: "probe",
            vertex: "probe_vertex",
            fragment: Some("probe_fragment"),
            groups,
            buffers: &[],
            output: Output::Flat(format),
        };
        let pipeline = gpu.compile(&gpu.module("probe", &source), pipeline, None);
        self.read_back(UVec2::new(count, 1), format, |view| {
            // The passes that it records are not needed, only the uniforms that it writes.
            renderer.prepare(
                &mut self.device.create_command_encoder(&Default::default()),
                &Frame::new(world, time, [64, 64]),
            );
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let color = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                ..Default::default()
            });
            renderer.shared.camera_pass(&mut pass);
            if let Some(bed) = layer::<PlantLayer<Field>>(&renderer).map(|field| &field.0) {
                pass.set_bind_group(1, &bed.group, &[]);
                pass.set_bind_group(2, &bed.materials.group, &[]);
            } else if let Some(pond) = layer::<PondLayer>(&renderer) {
                pass.set_bind_group(1, &pond.group, &[]);
            }
            pass.set_pipeline(&pipeline);
            pass.draw(0..3, 0..1);
            drop(pass);
            self.queue.submit([encoder.finish()]);
        })
    }

    fn read_back<T: bytemuck::Pod>(
        &self,
        size: UVec2,
        format: wgpu::TextureFormat,
        draw: impl FnOnce(&wgpu::TextureView),
    ) -> Vec<T> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = self
            .device
            .create_texture(&wgpu::TextureDescriptor { usage, ..crate::gpu::texture("test", size, format) });
        draw(&texture.create_view(&Default::default()));
        let row = size.x as usize * size_of::<T>();
        let stride = row.next_multiple_of(256);
        let buffer = self.gpu(None).buffer("test", stride * size.y as usize, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |mapped| mapped.unwrap());
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes
            .chunks(stride)
            .flat_map(|line| line[..row].chunks(size_of::<T>()))
            .map(bytemuck::pod_read_unaligned)
            .collect()
    }
}
