//! The pond. Four passes come before the colour pass: what casts shadows, foam and rings, the floor, and
//! the koi. Then the water is drawn from them, opaque, and the bank and what floats are blended over it.

mod basin;
mod koi;
mod markings;
mod marks;
mod petals;
mod plants;
mod sheets;
pub(crate) mod style;

use std::sync::Arc;

use glam::Vec3;
use rinpa_core::World;
use rinpa_core::pond::floating::Moment;
use rinpa_core::pond::{Pond as Grown, PondLife};

use wgpu::BindingResource::{Sampler, TextureView};

use self::basin::Basin;
use self::koi::School;
use self::marks::Marks;
use self::petals::Petals;
use self::plants::Plants;
use self::sheets::{Sheet, Sheets};
use self::style::Pond;
use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, binding};
use crate::shared::Shared;
use crate::timer::Timer;
use crate::{RenderError, Target};

pub(crate) const POND_BINDINGS: [wgpu::BindingType; 4] =
    [binding::UNIFORM, binding::UINT_TEXTURE, binding::TEXTURE, binding::SAMPLER];

pub(crate) struct PondLayer {
    pub life: PondLife,
    uniform: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    sheets: Sheets,
    basin: Basin,
    plants: Plants,
    petals: Option<Petals>,
    school: School,
    marks: Marks,
    has_shadows: bool,
    target: Target,
}

/// What sets the levels of detail.
#[derive(Clone, Copy)]
struct Sight {
    /// Relative to the pond's middle.
    eye: Vec3,
    focal: f32,
    shadow_texel: f32,
}

impl Sight {
    fn pixels(self, length: f32, position: Vec3) -> f32 {
        length * self.focal / self.eye.distance(position)
    }
}

/// Makes the pond's pipelines, which differ only in a few words.
struct Workshop<'a> {
    gpu: &'a Gpu<'a>,
    /// Shared, the pond's, the heights, and the foam with what lies beneath.
    groups: [&'a wgpu::BindGroupLayout; 4],
    target: Target,
}

impl Workshop<'_> {
    /// For what has an outline on the water.
    fn edged(&self) -> Output {
        if self.target.samples == 1 { Output::SoftEdged(self.target) } else { Output::Opaque(self.target) }
    }

    /// The entry points are `name` with `_vertex` and `_fragment`. It reads the first so many `groups`.
    fn pipeline(
        &self,
        source: &str,
        name: &str,
        groups: usize,
        buffers: &[wgpu::VertexBufferLayout],
        output: Output,
    ) -> wgpu::RenderPipeline {
        self.gpu.pipeline(Pipeline {
            module: &self.gpu.module(name, source),
            vertex: &format!("{name}_vertex"),
            fragment: Some(&format!("{name}_fragment")),
            groups: &self.groups[..groups],
            buffers: &buffers.iter().cloned().map(Some).collect::<Vec<_>>(),
            output,
        })
    }
}

impl PondLayer {
    /// `None` for a world with no pond.
    pub fn new(
        gpu: &Gpu,
        world: &Arc<World>,
        shared: &Shared,
        target: Target,
    ) -> Result<Option<Self>, RenderError> {
        let (Some(pond), Some(life)) = (&world.pond, PondLife::new(world)) else { return Ok(None) };
        let layout = gpu.layout("pond", wgpu::ShaderStages::VERTEX_FRAGMENT, &POND_BINDINGS);
        let sheets = Sheets::new(gpu);
        let groups = [&shared.layout, &layout, &sheets.heights_layout, &sheets.surface_layout];
        let workshop = Workshop { gpu, groups, target };
        let petals = || world.flowers.as_ref().map(|flowers| Petals::new(&workshop, flowers)).transpose();
        let school = || School::new(&workshop, pond, world.palette.saturation);
        let ((school, (basin, plants)), (marks, petals)) = gpu.join(
            || gpu.join(school, || gpu.join(|| Basin::new(&workshop, pond), || Plants::new(&workshop, pond))),
            || gpu.join(|| Marks::new(&workshop, pond), petals),
        )?;
        let uniform = gpu.buffer("pond", size_of::<Pond>(), wgpu::BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            TextureView(&school.joints_texture),
            TextureView(&school.markings.view),
            Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, None)),
        ];
        Ok(Some(Self {
            life,
            group: gpu.group(&layout, &resources),
            uniform,
            basin,
            plants,
            petals,
            marks,
            target,
            school,
            sheets,
            has_shadows: world.scene.sun.shadows && world.scene.look.lit,
        }))
    }

    pub fn prepare(&mut self, gpu: &Gpu, world: &World, pond: &Grown, view: &View) {
        let frame = &view.frame;
        self.life.advance(frame.time, frame.picture.x as f32 / frame.picture.y as f32, frame.is_live);
        let margin = self.sheets.fit(gpu, frame, pond.settings.refraction * view.pixel);
        let style = Pond::new(world, pond, view, margin, self.target);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&style));
        let moment = Moment {
            time: frame.time,
            rhythm: world.rhythm,
            wind: &view.wind,
            growth: view.growth,
            ripples: self.life.ripples(),
        };
        let sight =
            Sight { eye: view.eye - style.middle, focal: view.focal, shadow_texel: style.heights_texel };
        self.plants.prepare(gpu.queue, pond, moment, sight);
        self.school.prepare(gpu.queue, pond, &self.life, view.growth, sight);
        if let Some(petals) = &mut self.petals {
            petals.prepare(gpu.queue, world, view);
        }
        let rings = self.petals.as_ref().map_or(&[][..], |petals| &petals.rings);
        self.marks.prepare(gpu.queue, &self.life, rings, frame.time, style.currents > 0.0);
    }

    /// Records the passes that the water reads. Returns the number of draws, as the others do.
    pub fn render_sheets(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        shared: &Shared,
        timer: &mut Timer,
    ) -> u32 {
        let mut draws = 0;
        for sheet in [Sheet::Heights, Sheet::Foam, Sheet::Floor, Sheet::Beneath]
            .into_iter()
            .skip(usize::from(!self.has_shadows))
        {
            let pass = &mut self.sheets.begin(sheet, encoder, timer);
            shared.bind_for_camera(pass);
            self.bind(pass, if sheet == Sheet::Heights { 2 } else { 3 });
            draws += match sheet {
                Sheet::Heights => self.school.render_shadows(pass) + self.plants.render_shadows(pass),
                Sheet::Foam => self.plants.render_foam(pass) + self.marks.render_foam(pass),
                Sheet::Floor => self.basin.render_floor(pass),
                Sheet::Beneath => self.school.render(pass) + self.marks.render_treats(pass),
            };
        }
        draws
    }

    pub fn render_water(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.bind(pass, 4);
        self.basin.render_water(pass)
    }

    pub fn render_blended(&self, pass: &mut wgpu::RenderPass) -> u32 {
        self.bind(pass, 3);
        self.basin.render_shore(pass)
            + self.plants.render(pass)
            + self.petals.as_ref().map_or(0, |petals| petals.render(pass))
    }

    pub fn target_bytes(&self) -> u64 {
        self.sheets.bytes()
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, groups: usize) {
        let all = [Some(&self.group), Some(&self.sheets.heights_group), self.sheets.surface_group()];
        (1..groups).zip(all).for_each(|(index, group)| pass.set_bind_group(index as u32, group, &[]));
    }
}
