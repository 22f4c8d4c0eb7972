//! The pond. Four passes come before the colour pass: what casts shadows, foam and rings, the floor, and
//! the koi. Then the water is drawn from them, opaque, and the bank and what floats are blended over it.

mod basin;
mod extent;
mod koi;
mod life;
mod markings;
mod marks;
mod petals;
mod plants;
pub(crate) mod style;
mod targets;

use glam::{Vec3, Vec3Swizzles};
use rinpa_core::pond::floating::Moment;
use rinpa_core::util::is_same;
use rinpa_core::{Bounds, Layers};
use wgpu::BindingResource::{Sampler, TextureView};

use self::basin::Basin;
use self::koi::School;
pub use self::life::PondLife;
use self::marks::Marks;
use self::petals::Petals;
use self::plants::Plants;
use self::style::Pond;
use self::targets::{PondPass, Targets};
use crate::gpu::{Gpu, Output, Pass, Pipeline, binding};
use crate::layer::{Layer, Phase};
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::timer::Timer;
use crate::view::View;
use crate::{RenderError, Stats, Target};

pub(crate) const POND_BINDINGS: [wgpu::BindingType; 4] =
    [binding::UNIFORM, binding::UINT_TEXTURE, binding::TEXTURE, binding::SAMPLER];

pub(crate) struct PondLayer {
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    targets: Targets,
    basin: Basin,
    plants: Plants,
    petals: Option<Petals>,
    school: School,
    marks: Marks,
    has_shadows: bool,
}

/// What sets the levels of detail.
#[derive(Clone, Copy)]
struct LodView<'a> {
    view: &'a View<'a>,
    /// Of the pond's surface, in local space.
    middle: Vec3,
    shadow_texel: f32,
}

impl LodView<'_> {
    fn pixels(self, length: f32, position: Vec3) -> f32 {
        length * self.view.focal / self.view.distance_to(Bounds { min: position, max: position }, self.middle)
    }
}

/// Makes the pond's pipelines, which differ only in a few words.
struct PipelineFactory<'a> {
    gpu: &'a Gpu,
    /// Shared, the pond's, the heights, and the foam with what lies beneath.
    groups: [&'a wgpu::BindGroupLayout; 4],
    target: Target,
}

impl PipelineFactory<'_> {
    /// For what has an outline on the water.
    fn edged(&self) -> Output {
        if self.target.samples == 1 { Output::SoftEdged(self.target) } else { Output::Opaque(self.target) }
    }

    /// The entry points are `name` with `_vertex` and `_fragment`. It reads the first so many `groups`.
    fn pipeline(
        &self,
        shader: &'static str,
        name: &str,
        groups: usize,
        buffers: &[wgpu::VertexBufferLayout],
        output: Output,
    ) -> wgpu::RenderPipeline {
        self.gpu.pipeline(Pipeline {
            shader,
            vertex: &format!("{name}_vertex"),
            fragment: Some(&format!("{name}_fragment")),
            groups: &self.groups[..groups],
            buffers: &buffers.iter().cloned().map(Some).collect::<Vec<_>>(),
            output,
        })
    }
}

impl Layer for PondLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let Some(pond) = &layers.pond else { return Ok(None) };
        let layout = gpu.layout("pond", wgpu::ShaderStages::VERTEX_FRAGMENT, &POND_BINDINGS);
        let targets = Targets::new(gpu);
        let groups = [&gpu.shared_layout, &layout, &targets.heights_layout, &targets.surface_layout];
        let factory = &PipelineFactory { gpu, groups, target };
        let petals = || layers.flowers.as_ref().map(|_| Petals::new(factory)).transpose();
        let school = || School::new(factory, pond);
        let ((school, (basin, plants)), (marks, petals)) = gpu.join(
            || gpu.join(school, || gpu.join(|| Basin::new(factory, pond), || Plants::new(factory, pond))),
            || gpu.join(|| Marks::new(factory, pond), petals),
        )?;
        let uniform = gpu.buffer("pond", size_of::<Pond>(), wgpu::BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            TextureView(&school.joints_texture),
            TextureView(&school.markings.view),
            Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, None)),
        ];
        let group = gpu.group(&layout, &resources);
        Ok(Some(Self { group, uniform, basin, plants, petals, marks, school, targets, has_shadows: false }))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.pond, &other.pond) && one.flowers.is_some() == other.flowers.is_some()
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let (Some(pond), Some(life)) = (&view.layers.pond, view.pond_life) else { return };
        let has_shadows = view.scene.sun.shadows && view.scene.look.lit;
        if std::mem::replace(&mut self.has_shadows, has_shadows) && !has_shadows {
            self.targets.clear_heights(gpu);
        }
        let middle = view.local(pond.shore.center).extend(pond.shore.level()).xzy();
        let window = extent::on_screen(view, middle, pond.shore.reach);
        let margin = self.targets.fit(gpu, view.tile.size, window, pond.settings.refraction * view.pixel);
        let style = Pond::new(pond, view, middle, window, margin);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&style));
        let (time, looping, growth) = (view.time, view.layers.looping, view.growth);
        let moment = Moment {
            time,
            looping,
            wind: &view.gusts,
            growth,
            season: view.scene.season(),
            ripples: life.ripples(),
        };
        let lod = LodView { view, middle: style.middle, shadow_texel: style.heights_texel };
        self.plants.prepare(&gpu.queue, pond, moment, lod);
        self.school.prepare(gpu, pond, life, lod);
        if let Some(petals) = &mut self.petals {
            petals.prepare(&gpu.queue, view);
        }
        let rings = self.petals.as_ref().map_or(&[][..], |petals| &petals.rings);
        self.marks.prepare(&gpu.queue, life, rings, time);
        self.marks.cull_currents(&style, extent::in_view(view, middle, pond.shore.reach));
        let reach = pond.shore.reach.extend(0.2).xzy();
        self.basin.prepare(
            gpu,
            view.distance_to(Bounds { min: -reach, max: reach }, middle) / view.focal,
            view.detail,
        );
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, shared: &Shared, timer: &mut Timer) {
        let passes = [PondPass::Heights, PondPass::Foam, PondPass::Floor, PondPass::Beneath];
        for which in passes.into_iter().skip(usize::from(!self.has_shadows)) {
            let mut pass = self.targets.begin(which, encoder, timer);
            let pass = &mut shared.camera_pass(&mut pass);
            self.bind(pass, if which == PondPass::Heights { 2 } else { 3 });
            match which {
                PondPass::Heights => {
                    self.school.render_shadows(pass);
                    self.plants.render_shadows(pass);
                }
                PondPass::Foam => {
                    self.plants.render_foam(pass);
                    self.marks.render_foam(pass);
                }
                PondPass::Floor => self.basin.render_floor(pass),
                PondPass::Beneath => {
                    self.school.render(pass);
                    self.marks.render_treats(pass);
                }
            };
        }
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        match phase {
            Phase::Shadow(_) => {}
            Phase::Solid => {
                self.bind(pass, 4);
                self.basin.render_water(pass)
            }
            Phase::Blended => {
                self.bind(pass, 3);
                self.basin.render_shore(pass);
                self.plants.render(pass);
                self.petals.iter().for_each(|petals| petals.render(pass));
            }
        }
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.gpu_bytes += self.targets.bytes() + self.basin.bytes();
    }
}

impl PondLayer {
    /// Sets bind groups 1 to `groups - 1`.
    fn bind(&self, pass: &mut Pass, groups: usize) {
        let all = [Some(&self.group), Some(&self.targets.heights_group), self.targets.surface_group()];
        (1..groups).zip(all).for_each(|(index, group)| pass.set_bind_group(index as u32, group, &[]));
    }
}
