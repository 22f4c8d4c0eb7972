//! What the renderer needs of a layer, and the list of them.

use std::any::Any;

use rinpa_core::Layers;
use rinpa_core::scene::Scene;

use crate::gpu::{Gpu, Pass};
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::timer::Timer;
use crate::view::View;
use crate::{RenderError, Stats, Target, ground, meadow, model, moss, plant, pond, scenery, weather};

/// Solid things are drawn in this order, and blended ones in the reverse. The ground comes last, since most of it is
/// hidden and it is dear to paint, and for the same reason a host comes after its vines.
pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<weather::WeatherLayer>("weather"),
    Kind::of::<plant::PlantLayer<plant::Climbing>>("vines"),
    Kind::of::<model::HostLayer>("host"),
    Kind::of::<model::PropLayer>("props"),
    Kind::of::<plant::PlantLayer<plant::Planted>>("plants"),
    Kind::of::<plant::PlantLayer<plant::Field>>("flowers"),
    Kind::of::<moss::MossLayer>("moss"),
    Kind::of::<meadow::MeadowLayer>("meadow"),
    Kind::of::<pond::PondLayer>("pond"),
    Kind::of::<scenery::reflections::ReflectionLayer>("reflections"),
    Kind::of::<scenery::SceneryLayer>("scenery"),
    Kind::of::<ground::GroundLayer>("ground"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Into one of the shadow maps.
    Shadow(usize),
    Solid,
    Blended,
}

pub(crate) trait Layer: Any + wgpu::WasmNotSendSync {
    /// `None` if the world has nothing for it to draw. It sees no colour and no camera, so it lasts through any change of them.
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError>
    where
        Self: Sized;

    /// Compiles the slowest of the pipelines that a scene will probably need, before it has grown.
    fn precompile(_: &Gpu, _: &Scene, _: Target)
    where
        Self: Sized,
    {
    }

    /// Whether two worlds would upload the same.
    fn is_same(one: &Layers, other: &Layers) -> bool
    where
        Self: Sized;

    /// Culls, and writes whatever the frame decides.
    fn prepare(&mut self, gpu: &Gpu, view: &View, globals: &mut Globals);

    /// Records passes of its own, after the shadows.
    fn record(&self, _: &mut wgpu::CommandEncoder, _: &Shared, _: &mut Timer) {}

    /// Bind group 0 is set already.
    fn draw(&self, phase: Phase, pass: &mut Pass);

    /// Adds what `upload` did not count.
    fn add_stats(&self, _: &mut Stats) {}
}

type Uploaded = Result<Option<Box<dyn Layer>>, RenderError>;

/// A type of layer.
pub(crate) struct Kind {
    pub name: &'static str,
    pub upload: fn(&Gpu, &Layers, Target) -> Uploaded,
    pub precompile: fn(&Gpu, &Scene, Target),
    pub is_same: fn(&Layers, &Layers) -> bool,
}

impl Kind {
    const fn of<L: Layer>(name: &'static str) -> Self {
        Self {
            name,
            upload: |gpu, layers, target| {
                Ok(L::upload(gpu, layers, target)?.map(|layer| Box::new(layer) as _))
            },
            precompile: L::precompile,
            is_same: L::is_same,
        }
    }
}
