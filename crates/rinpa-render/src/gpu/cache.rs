//! Keeps every shader module and pipeline, so that no change of scene compiles one twice.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Output;

#[derive(Default)]
pub(crate) struct PipelineCache {
    pub(super) modules: Memo<&'static str, wgpu::ShaderModule>,
    /// By the names of the shader and its entry points, which also settle its layouts.
    pub(super) render: Memo<(String, Output, Option<wgpu::Face>), wgpu::RenderPipeline>,
    pub(super) compute: Memo<&'static str, wgpu::ComputePipeline>,
}

impl PipelineCache {
    pub fn pipelines(&self) -> u32 {
        (self.render.entries().len() + self.compute.entries().len()) as u32
    }
}

type Entries<K, V> = Vec<(K, Arc<OnceLock<V>>)>;

pub(super) struct Memo<K, V>(Mutex<Entries<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    /// Threads make different values side by side, and wait for one that another is making.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut entries = self.entries();
        let index = entries.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            entries.push((key, Arc::default()));
            entries.len() - 1
        });
        let cell = Arc::clone(&entries[index].1);
        drop(entries);
        cell.get_or_init(make).clone()
    }

    fn entries(&self) -> MutexGuard<'_, Entries<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
