//! The frame: a short, fixed list of passes over the world's layers.

use std::sync::Arc;

use rinpa_core::camera::placement::shape_of;
use rinpa_core::pond::Simulation;
use rinpa_core::util::is_same;
use rinpa_core::{Frustum, Pusher, World};

use crate::gpu::{Detail, Gpu, Pass};
use crate::ground::parting::PartingMap;
use crate::layer::{KINDS, Layer, Phase};
use crate::model::posing::Posing;
use crate::shadow::{Casters, MAPS, ShadowMaps};
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::timer::Timer;
use crate::upload::Slot;
use crate::view::View;
use crate::{Frame, PondLife, RenderError, ShadowCaster, Target, Tier, Upload, Uploader};

/// Draws a world into a render pass that the caller begins.
///
/// Each frame, call [`prepare`](Self::prepare), then [`render`](Self::render) in a pass that matches
/// the [`Target`], and submit both before preparing another.
pub struct Renderer {
    pub(crate) gpu: Gpu,
    pub(crate) target: Target,
    pub(crate) shared: Shared,
    pub(crate) parting: PartingMap,
    /// As it was given, and as it is drawn: composed for a picture of `aspect`, if that is known.
    world: Arc<World>,
    pub(crate) drawn: Arc<World>,
    aspect: Option<f32>,
    /// One for each of [`KINDS`].
    slots: Vec<Slot>,
    shadows: ShadowMaps,
    casters: Casters,
    posing: Posing,
    pond_life: Option<PondLife>,
    uploads: u32,
    pub(crate) culling: Culling,
    /// Whether someone is waiting for its frames, even for one that is not live.
    pub(crate) is_watched: bool,
}

/// Tests compare these.
#[derive(Clone, Copy)]
#[cfg_attr(not(test), expect(dead_code))]
pub(crate) enum Culling {
    Usual,
    Off,
    /// As if the wind could push no harder than this.
    Assuming(f32),
}

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    pub draws: u32,
    /// Those sent to the raster hardware, for shadows too.
    pub triangles: u64,
    /// Blades that were not culled.
    pub blades_drawn: u32,
    /// Buffers and textures, without the driver's own overhead.
    pub gpu_bytes: u64,
    /// Pipelines compiled since the renderer was made.
    pub pipelines: u32,
    /// Layers uploaded since then.
    pub uploads: u32,
}

impl Renderer {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        world: Arc<World>,
        tier: Tier,
        target: Target,
    ) -> Result<Self, RenderError> {
        Self::build(Gpu::new(device, queue, tier)?, world, target)
    }

    pub(crate) fn build(gpu: Gpu, world: Arc<World>, target: Target) -> Result<Self, RenderError> {
        let (gpu, casters) = (gpu.counting(), Casters::default());
        let mut renderer = Self {
            shared: Shared::new(&gpu),
            parting: PartingMap::new(&gpu),
            pond_life: Simulation::new(&world).map(PondLife),
            slots: KINDS.iter().map(|_| Slot::default()).collect(),
            shadows: ShadowMaps::default(),
            posing: Posing::default(),
            uploads: 0,
            culling: Culling::Usual,
            is_watched: false,
            gpu,
            target,
            drawn: Arc::clone(&world),
            world,
            aspect: None,
            casters,
        };
        renderer.retarget(target)?;
        Ok(renderer)
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Changes to another world. Only the layers that it does not share with this one are uploaded, and no pipeline
    /// is compiled twice. Koi carry on if their pond is the same. After an error the old world stays.
    pub fn set_world(&mut self, world: Arc<World>) -> Result<(), RenderError> {
        self.install(self.uploader().upload(world)?)
    }

    /// For doing the slow half of [`set_world`](Self::set_world) on another thread.
    pub fn uploader(&self) -> Uploader {
        Uploader {
            gpu: self.gpu.clone(),
            target: self.target,
            aspect: self.aspect,
            earlier: Some(Arc::clone(&self.drawn)),
        }
    }

    /// The quick half. If the upload no longer suits this renderer, it is done again.
    pub fn install(&mut self, upload: Upload) -> Result<(), RenderError> {
        let Upload { given, world, aspect, gpu, target, slots } = upload;
        let is_whole = KINDS
            .iter()
            .zip(&slots)
            .all(|(kind, slot)| slot.is_some() || (kind.is_same)(&self.drawn.layers, &world.layers));
        let is_reshaped =
            aspect.map(shape_of) != self.aspect.map(shape_of) && given.scene.composition().is_some();
        if !is_whole || is_reshaped || target != self.target || !Arc::ptr_eq(&gpu.cache, &self.gpu.cache) {
            return self.set_world(given);
        }
        self.posing.set_host(&self.gpu, &world.layers.host)?;
        for (slot, fresh) in self.slots.iter_mut().zip(slots) {
            if let Some(fresh) = fresh {
                self.uploads += u32::from(fresh.layer.is_some());
                *slot = fresh;
            }
        }
        match &mut self.pond_life {
            Some(life) if is_same(&self.drawn.layers.pond, &world.layers.pond) => life.0.move_to(&world),
            _ => {
                let earlier = std::mem::replace(&mut self.pond_life, Simulation::new(&world).map(PondLife));
                self.continue_pond(earlier.as_ref());
            }
        }
        (self.world, self.drawn) = (given, world);
        Ok(())
    }

    /// Arranges a world that has a composition for a picture of this width over height, and any that follow it.
    pub(crate) fn compose_for(&mut self, aspect: f32) {
        let was = self.aspect.replace(aspect);
        if !self.drawn.suits(aspect) && was.is_none_or(|was| shape_of(was) != shape_of(aspect)) {
            // These layers fitted in one shape. If they do not in this, they stay as they are.
            _ = self.set_world(Arc::clone(&self.world));
        }
    }

    /// Uploads every layer again, with pipelines for another target.
    pub(crate) fn retarget(&mut self, target: Target) -> Result<(), RenderError> {
        let upload = Uploader { target, earlier: None, ..self.uploader() }.upload(Arc::clone(&self.drawn))?;
        self.target = target;
        self.install(Upload { given: Arc::clone(&self.world), ..upload })
    }

    pub(crate) fn continue_pond(&mut self, earlier: Option<&PondLife>) {
        if let Some((life, earlier)) = self.pond_life.as_mut().zip(earlier) {
            life.0.continue_from(&earlier.0);
        }
    }

    /// Culls, and records the passes that come before the colour pass.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        self.prepare_timed(encoder, frame, 1.0, &mut Timer::off());
    }

    pub(crate) fn prepare_timed(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        resolution: f32,
        timer: &mut Timer,
    ) {
        if let Some(life) = &mut self.pond_life {
            timer.begin("pond life");
            life.0.advance(frame.time, frame.aspect(), frame.is_live);
        }
        timer.begin("cells");
        let (gpu, mut view) = (&self.gpu, View::new(&self.drawn, frame, resolution, self.target));
        view.pond_life = self.pond_life.as_ref().map(|life| &life.0);
        view.has_casters = self.casters.prepare(gpu, &view);
        view.shadows = self.shadows.plan(gpu, &view);
        if self.is_watched {
            view.detail = Detail::WhenReady;
        }
        match self.culling {
            Culling::Usual => {}
            Culling::Off => (view.frustum, view.is_culled) = (Frustum::ALL, false),
            Culling::Assuming(push) => view.culled_push = push,
        }
        let mut globals = Globals::new(&view);
        self.parting.prepare(gpu, frame.is_live, &mut view, &mut globals);
        for layer in self.slots.iter_mut().flat_map(|slot| &mut slot.layer) {
            layer.prepare(gpu, &view, &mut globals);
        }
        self.shared.prepare(
            gpu,
            &view,
            &globals,
            [self.shadows.atlas(), self.posing.texture()],
            &self.parting.texture,
        );
        self.posing.record(gpu, &view, encoder, timer);

        self.shared.tally.clear();
        if let Some(mut pass) = self.shadows.begin(encoder, timer) {
            for map in (0..MAPS).filter(|&map| view.shadows.clip_from_local[map].is_some()) {
                self.shadows.select(&mut pass, map);
                let pass = &mut self.shared.shadow_pass(&mut pass, map);
                self.casters.draw(map, pass);
                self.draw(Phase::Shadow(map), pass, timer);
            }
        }
        for (name, layer) in self.layers() {
            timer.charge(name, &self.shared.tally, |timer| layer.record(encoder, &self.shared, timer));
        }
    }

    /// Draws the prepared frame.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        let pass = &mut self.shared.camera_pass(pass);
        self.draw(Phase::Solid, pass, &mut Timer::off());
        self.draw(Phase::Blended, pass, &mut Timer::off());
    }

    pub(crate) fn draw(&self, phase: Phase, pass: &mut Pass, timer: &mut Timer) {
        let mut draw =
            |(name, layer): (_, &dyn Layer)| timer.within(name, pass, &|pass| layer.draw(phase, pass));
        if phase == Phase::Blended {
            self.layers().rev().for_each(&mut draw)
        } else {
            self.layers().for_each(&mut draw)
        }
    }

    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = (&'static str, &dyn Layer)> {
        KINDS.iter().zip(&self.slots).filter_map(|(kind, slot)| Some((kind.name, slot.layer.as_deref()?)))
    }

    /// The koi, to feed or startle, if the world has a pond.
    pub fn pond(&mut self) -> Option<&mut PondLife> {
        self.pond_life.as_mut()
    }

    /// Says what is parting the grass and flowers, until it is called again. Keep each in its place in the list, so
    /// that it sweeps from where it was. They are felt within 16 m of where the camera looks.
    pub fn set_pushers(&mut self, pushers: &[Pusher]) {
        self.parting.springs.set_pushers(pushers);
    }

    /// Says which of your own objects cast shadows on the garden, until it is called again.
    pub fn set_shadow_casters(&mut self, casters: &[ShadowCaster]) {
        self.casters.set(casters);
    }

    pub fn stats(&self) -> Stats {
        let layer_bytes: u64 = self.slots.iter().map(|slot| slot.bytes).sum();
        let [draws, triangles] = self.shared.tally.read();
        let mut stats = Stats {
            draws: draws as u32,
            triangles,
            blades_drawn: 0,
            gpu_bytes: self.gpu.counted()
                + layer_bytes
                + self.shared.bytes()
                + self.shadows.bytes()
                + self.posing.bytes(),
            pipelines: self.gpu.cache.pipelines(),
            uploads: self.uploads,
        };
        self.layers().for_each(|(_, layer)| layer.add_stats(&mut stats));
        stats
    }
}
