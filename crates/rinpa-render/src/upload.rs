//! Sends to the GPU the layers of a world that a renderer lacks.

use std::sync::Arc;

use rinpa_core::{Layers, World};

use crate::gpu::Gpu;
use crate::layer::{KINDS, Layer};
use crate::{RenderError, Target};

/// Uploads for one renderer, on any thread, while that goes on drawing.
#[derive(Clone)]
pub struct Uploader {
    pub(crate) gpu: Gpu,
    pub(crate) target: Target,
    /// The shape of picture to compose for, if that is known.
    pub(crate) aspect: Option<f32>,
    /// What the renderer had when this was made.
    pub(crate) earlier: Option<Arc<World>>,
}

/// A world, with its new layers on the GPU.
pub struct Upload {
    pub(crate) given: Arc<World>,
    /// The same, composed for `aspect`.
    pub(crate) world: Arc<World>,
    pub(crate) aspect: Option<f32>,
    pub(crate) gpu: Gpu,
    pub(crate) target: Target,
    /// For each of [`KINDS`]; `None` where the renderer's own will do.
    pub(crate) slots: Vec<Option<Slot>>,
}

#[derive(Default)]
pub(crate) struct Slot {
    pub layer: Option<Box<dyn Layer>>,
    pub bytes: u64,
}

impl Uploader {
    pub fn upload(&self, world: Arc<World>) -> Result<Upload, RenderError> {
        let composed = self.aspect.map(|aspect| world.composed_for(aspect, self.earlier.as_deref()));
        let (given, world) = (Arc::clone(&world), composed.unwrap_or(world));
        let is_kept = |index: usize| {
            self.earlier
                .as_ref()
                .is_some_and(|earlier| (KINDS[index].is_same)(&earlier.layers, &world.layers))
        };
        let lacking: Vec<_> = (0..KINDS.len()).filter(|&index| !is_kept(index)).collect();
        let mut fresh = self.upload_kinds(&lacking, &world.layers)?.into_iter();
        let slots = (0..KINDS.len()).map(|index| lacking.contains(&index).then(|| fresh.next()).flatten());
        Ok(Upload {
            slots: slots.collect(),
            given,
            world,
            aspect: self.aspect,
            gpu: self.gpu.clone(),
            target: self.target,
        })
    }

    /// Each on a thread of its own, where there are threads.
    fn upload_kinds(&self, kinds: &[usize], layers: &Layers) -> Result<Vec<Slot>, RenderError> {
        let Some((&last, others)) = kinds.split_last() else { return Ok(Vec::new()) };
        let upload = || {
            let gpu = self.gpu.counting();
            Ok(Slot { layer: (KINDS[last].upload)(&gpu, layers, self.target)?, bytes: gpu.counted() })
        };
        let (slot, mut slots) = self.gpu.join(upload, || self.upload_kinds(others, layers))?;
        slots.push(slot);
        Ok(slots)
    }
}
