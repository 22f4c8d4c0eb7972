//! What the renderer needs of a layer, and the list of them.

use std::any::Any;

use rinpa_core::Layers;

use crate::gpu::Gpu;
use crate::shared::Shared;
use crate::shared::uniforms::Globals;
use crate::timer::Timer;
use crate::view::View;
use crate::{RenderError, Stats, Target, flowers, ground, meadow, model, pond, vines};

/// Solid things are drawn in this order, and blended ones in the reverse. The ground comes last, since most of it is
/// hidden and it is dear to paint.
pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<model::HostLayer>(),
    Kind::of::<model::PropLayer>(),
    Kind::of::<flowers::FlowerLayer>(),
    Kind::of::<vines::VineLayer>(),
    Kind::of::<meadow::MeadowLayer>(),
    Kind::of::<pond::PondLayer>(),
    Kind::of::<ground::GroundLayer>(),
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

    /// Whether two worlds would upload the same.
    fn is_same(one: &Layers, other: &Layers) -> bool
    where
        Self: Sized;

    /// Culls, and writes whatever the frame decides.
    fn prepare(&mut self, gpu: &Gpu, view: &View, globals: &mut Globals);

    /// Records passes of its own, after the shadows. Returns the number of draws, as `draw` does.
    fn record(&self, _: &mut wgpu::CommandEncoder, _: &Shared, _: &mut Timer) -> u32 {
        0
    }

    /// Bind group 0 is set already.
    fn draw(&self, phase: Phase, pass: &mut wgpu::RenderPass) -> u32;

    /// Adds what `upload` did not count.
    fn add_stats(&self, _: &mut Stats) {}
}

type Uploaded = Result<Option<Box<dyn Layer>>, RenderError>;

/// A type of layer.
pub(crate) struct Kind {
    pub upload: fn(&Gpu, &Layers, Target) -> Uploaded,
    pub is_same: fn(&Layers, &Layers) -> bool,
}

impl Kind {
    const fn of<L: Layer>() -> Self {
        Self {
            upload: |gpu, layers, target| {
                Ok(L::upload(gpu, layers, target)?.map(|layer| Box::new(layer) as _))
            },
            is_same: L::is_same,
        }
    }
}
