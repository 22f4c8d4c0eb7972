//! The frame: a short, fixed list of passes over the world's layers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec3;
use rinpa_core::ground::Parting;
use rinpa_core::hull::Hull;
use rinpa_core::pond::PondLife;
use rinpa_core::{Frustum, Pusher, World};

use crate::flowers::FlowerLayer;
use crate::frame::{Frame, View};
use crate::gpu::Gpu;
use crate::ground::GroundLayer;
use crate::ground::parting::PartingMap;
use crate::meadow::{Culling, Grass, MeadowLayer};
use crate::model::outline::Outline;
use crate::model::{ModelLayer, ModelPass};
use crate::pond::PondLayer;
use crate::shadow::{HOST_MAP, MAPS, PLANT_MAP, ShadowAtlas, ShadowPlan};
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::timer::Timer;
use crate::vines::VineLayer;
use crate::{RenderError, Target, Tier};

/// Draws a world into a render pass that the caller begins.
///
/// Each frame, call [`prepare`](Self::prepare), then [`render`](Self::render) in a pass that matches
/// the [`Target`], and submit both before preparing another.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) world: Arc<World>,
    pub(crate) shared: Shared,
    target: Target,
    shadows: Option<ShadowAtlas>,
    ground: GroundLayer,
    pub(crate) parting: PartingMap,
    models: ModelLayer,
    outline: Option<Outline>,
    pub(crate) flowers: Option<FlowerLayer>,
    pub(crate) vines: Option<VineLayer>,
    meadow: Option<MeadowLayer>,
    pub(crate) pond: Option<PondLayer>,
    fixed_bytes: u64,
    /// The last prepared frame's frustum and origin.
    sight: (Frustum, DVec3),
    has_wash: bool,
    draws: AtomicU32,
    /// The strongest wind that culling allows for; `None` culls nothing. Tests change it.
    pub(crate) culled_push: Option<f32>,
    /// The strongest wind that the bounds of flowers and props were made for.
    bounded_push: f32,
}

/// What the last frame took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    pub draws: u32,
    /// Blades that were not culled.
    pub blades_drawn: u32,
    /// Buffers and textures, without the driver's own overhead.
    pub gpu_bytes: u64,
}

impl Renderer {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        target: Target,
    ) -> Result<Self, RenderError> {
        Self::build(&Gpu::new(device, queue), world, tier, target, false)
    }

    /// `has_backdrop` says that the caller draws the background between the solid and blended layers.
    pub(crate) fn build(
        gpu: &Gpu,
        world: Arc<World>,
        tier: Tier,
        target: Target,
        has_backdrop: bool,
    ) -> Result<Self, RenderError> {
        if tier == Tier::Compute && gpu.device.limits().max_compute_invocations_per_workgroup == 0 {
            return Err(RenderError::NoCompute);
        }
        let max_push = world.wind.max_push();
        let shadows = ShadowAtlas::new(gpu, &world);
        let parting = PartingMap::new(gpu);
        let shared = Shared::new(gpu, &world, tier, shadows.as_ref().map(|atlas| &atlas.view), &parting.view);
        let ground = || {
            let wash_side = shadows.as_ref().map_or(1, |atlas| atlas.wash_side(&world));
            GroundLayer::new(gpu, &world, &shared, target, wash_side, has_backdrop)
        };
        let meadow = || {
            let meadow = world.meadow.as_ref();
            meadow.map(|meadow| MeadowLayer::new(gpu, &world, meadow, &shared, tier, target)).transpose()
        };
        let models = || ModelLayer::new(gpu, &world, &shared, target, max_push);
        let outline = || {
            let host = world.host.as_ref().filter(|_| world.scene.look.outline.width > 0.0);
            host.map(|host| Outline::new(gpu, &Hull::new(&host.model), &shared, target)).transpose()
        };
        let flowers = || {
            let flowers = world.flowers.as_ref().filter(|flowers| !flowers.plants.is_empty());
            flowers.map(|flowers| FlowerLayer::new(gpu, &world, flowers, &shared, target)).transpose()
        };
        let vines = || {
            let vines = world.vines.as_ref().filter(|vines| !vines.vines.is_empty());
            vines.map(|vines| VineLayer::new(gpu, &world, vines, &shared, target)).transpose()
        };
        let pond = || PondLayer::new(gpu, &world, &shared, target);
        let (((ground, meadow), (models, outline)), ((flowers, vines), pond)) = gpu.join(
            || gpu.join(|| gpu.join(ground, meadow), || gpu.join(models, outline)),
            || gpu.join(|| gpu.join(flowers, vines), pond),
        )?;
        Ok(Self {
            device: gpu.device.clone(),
            queue: gpu.queue.clone(),
            ground,
            models,
            outline,
            flowers,
            vines,
            meadow,
            pond,
            fixed_bytes: gpu.counted(),
            sight: (Frustum::ALL, DVec3::ZERO),
            has_wash: false,
            draws: AtomicU32::new(0),
            culled_push: Some(max_push),
            bounded_push: max_push,
            world,
            shared,
            target,
            shadows,
            parting,
        })
    }

    /// Changes to a world from [`World::adjusted`].
    pub(crate) fn move_to(&mut self, world: Arc<World>) {
        self.culled_push = Some(world.wind.max_push());
        if let Some(pond) = self.pond() {
            pond.move_to(&world);
        }
        self.world = world;
    }

    /// Culls, and records the passes that come before the colour pass.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        self.prepare_timed(encoder, frame, &mut Timer::off());
    }

    pub(crate) fn prepare_timed(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        timer: &mut Timer,
    ) {
        timer.begin("cells");
        let world = &*self.world;
        let view = View::new(world, frame, self.target.reversed_depth);
        let plan = self.shadows.as_ref().map(|atlas| atlas.plan(world, &view)).unwrap_or_default();
        let frustum = self.culled_push.map_or(Frustum::ALL, |_| Frustum::new(view.clip_from_local));
        let parting_frame = self.parting.prepare(&self.queue, &view);
        let parted_lean = if self.parting.springs.is_at_rest() { 0.0 } else { Parting::LEAN };
        self.sight =
            (if world.wind.max_push() > self.bounded_push { Frustum::ALL } else { frustum }, view.origin);
        if let (Some(layer), Some(meadow)) = (&mut self.meadow, &world.meadow) {
            let max_push = self.culled_push.unwrap_or(world.wind.max_push()) + parted_lean;
            let culling = Culling { camera: frustum, sun: plan.frustum(PLANT_MAP), max_push };
            layer.prepare(&Gpu::new(&self.device, &self.queue), world, meadow, &view, culling);
        }
        if let (Some(layer), Some(flowers)) = (&mut self.flowers, &world.flowers) {
            layer.prepare(&self.queue, flowers, &view, &self.sight.0);
        }
        if let (Some(layer), Some(vines), Some(host)) = (&mut self.vines, &world.vines, &world.host) {
            layer.prepare(&self.queue, vines, host, &view);
        }
        if let (Some(layer), Some(pond)) = (&mut self.pond, &world.pond) {
            timer.begin("pond life");
            layer.prepare(&Gpu::new(&self.device, &self.queue), world, pond, &view);
        }
        let grass = self.meadow.as_ref().map_or_else(Grass::default, |layer| layer.grass);
        let mut globals = Globals::new(world, &view, plan.uniform, grass, self.target);
        globals.terrain.parting_frame = parting_frame;
        self.shared.write(
            &self.queue,
            &globals,
            view.clip_from_local,
            plan.clip_from_local.map(Option::unwrap_or_default),
        );

        let mut draws = 0;
        if let Some(atlas) = &self.shadows {
            timer.begin("shadows");
            draws += self.render_shadows(&mut atlas.begin(encoder, timer.render_stamps()), atlas, &plan);
        }
        self.has_wash = plan.clip_from_local[PLANT_MAP].is_some();
        if self.has_wash {
            timer.begin("wash");
            self.ground.wash.blur(encoder, &self.shared, timer.render_stamps());
            draws += 1;
        }
        draws += self.pond.as_ref().map_or(0, |pond| pond.render_sheets(encoder, &self.shared, timer));
        if let Some(meadow) = self.meadow.as_ref().filter(|meadow| meadow.has_small_blades()) {
            timer.begin("small blades");
            let descriptor = wgpu::ComputePassDescriptor {
                label: Some("small blades"),
                timestamp_writes: timer.compute_stamps(),
            };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            self.shared.bind_for_compute(&mut pass);
            meadow.rasterise(&mut pass);
        }
        self.draws.store(draws, Ordering::Relaxed);
    }

    fn render_shadows(&self, pass: &mut wgpu::RenderPass, atlas: &ShadowAtlas, plan: &ShadowPlan) -> u32 {
        let mut draws = 0;
        for (map, frustum) in (0..MAPS).filter_map(|map| Some((map, plan.frustum(map)?))) {
            atlas.select(pass, map);
            self.shared.bind_for_shadow_map(pass, map);
            draws += match map {
                HOST_MAP => self.models.render(pass, ModelPass::HostShadow, &frustum, self.sight.1),
                PLANT_MAP => {
                    self.meadow.as_ref().map_or(0, |meadow| meadow.render_shadows(pass))
                        + self.flowers.as_ref().map_or(0, |flowers| flowers.render_shadows(pass))
                        + self.vines.as_ref().map_or(0, |vines| vines.render_shadows(pass))
                }
                _ => self.models.render(pass, ModelPass::PropShadows, &frustum, self.sight.1),
            };
        }
        draws
    }

    /// Draws the prepared frame.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.render_solid(pass);
        self.render_blended(pass);
    }

    /// The ground comes last, since most of it is hidden and it is dear to paint.
    pub(crate) fn render_solid(&self, pass: &mut wgpu::RenderPass) {
        self.shared.bind_for_camera(pass);
        let mut draws = self.models.render(pass, ModelPass::Solid, &self.sight.0, self.sight.1);
        draws += self.outline.as_ref().map_or(0, |outline| outline.render(pass));
        draws += self.flowers.as_ref().map_or(0, |flowers| flowers.render(pass));
        draws += self.vines.as_ref().map_or(0, |vines| vines.render(pass));
        draws += self.meadow.as_ref().map_or(0, |meadow| meadow.render(pass));
        draws += self.pond.as_ref().map_or(0, |pond| pond.render_water(pass));
        if self.ground.is_solid() {
            draws += self.ground.render(pass);
        }
        self.draws.fetch_add(draws, Ordering::Relaxed);
    }

    pub(crate) fn render_blended(&self, pass: &mut wgpu::RenderPass) {
        let mut draws = if self.has_wash && !self.ground.is_solid() { self.ground.render(pass) } else { 0 };
        draws += self.pond.as_ref().map_or(0, |pond| pond.render_blended(pass));
        draws += self.models.render(pass, ModelPass::Blended, &self.sight.0, self.sight.1);
        self.draws.fetch_add(draws, Ordering::Relaxed);
    }

    /// The koi, to feed or startle, if the world has a pond.
    pub fn pond(&mut self) -> Option<&mut PondLife> {
        self.pond.as_mut().map(|layer| &mut layer.life)
    }

    /// Says what is parting the grass and flowers, until it is called again. Keep each in its place in the list, so
    /// that it sweeps from where it was. They are felt within 16 m of where the camera looks.
    pub fn set_pushers(&mut self, pushers: &[Pusher]) {
        self.parting.springs.set_pushers(pushers);
    }

    pub fn stats(&self) -> Stats {
        Stats {
            draws: self.draws.load(Ordering::Relaxed),
            blades_drawn: self.meadow.as_ref().map_or(0, MeadowLayer::blades_drawn),
            gpu_bytes: self.fixed_bytes
                + self.meadow.as_ref().map_or(0, MeadowLayer::target_bytes)
                + self.pond.as_ref().map_or(0, PondLayer::target_bytes),
        }
    }
}
