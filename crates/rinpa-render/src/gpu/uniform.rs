//! A uniform buffer that is written only when its value changes.

use bytemuck::Pod;

use super::Gpu;

pub(crate) struct Uniform<T> {
    buffer: wgpu::Buffer,
    value: T,
}

impl<T: Pod> Uniform<T> {
    pub fn new(gpu: &Gpu, label: &str) -> Self {
        // A new buffer is all zeros.
        Self { buffer: gpu.buffer(label, size_of::<T>(), wgpu::BufferUsages::UNIFORM), value: T::zeroed() }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }

    /// Returns whether that changed it.
    pub fn set(&mut self, gpu: &Gpu, value: T) -> bool {
        let is_new = bytemuck::bytes_of(&value) != bytemuck::bytes_of(&self.value);
        if is_new {
            self.value = value;
            gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&value));
        }
        is_new
    }
}
