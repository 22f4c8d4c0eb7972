//! Builds layers side by side. A driver compiles each pipeline on the thread that asks for it, and with nothing in its
//! cache that is most of the wait for a first frame.

use super::Gpu;
use crate::RenderError;

type Built<T> = Result<T, RenderError>;

impl Gpu {
    #[cfg(target_family = "wasm")]
    pub fn join<A, B>(
        &self,
        first: impl FnOnce() -> Built<A>,
        second: impl FnOnce() -> Built<B>,
    ) -> Built<(A, B)> {
        Ok((first()?, second()?))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn join<A: Send, B>(
        &self,
        first: impl FnOnce() -> Built<A> + Send,
        second: impl FnOnce() -> Built<B>,
    ) -> Built<(A, B)> {
        // GL has one context, and wgpu panics if it waits long for its turn.
        if self.device.adapter_info().backend == wgpu::Backend::Gl {
            return Ok((first()?, second()?));
        }
        let (first, second) = rinpa_core::util::parallel::join(|| self.catching_errors(first), second);
        Ok((first?, second?))
    }

    /// Error scopes belong to a thread, so the caller's would miss these.
    #[cfg(not(target_family = "wasm"))]
    fn catching_errors<T>(&self, build: impl FnOnce() -> Built<T>) -> Built<T> {
        let [memory, validation] = [wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Validation]
            .map(|filter| self.device.push_error_scope(filter));
        let built = build();
        let [invalid, too_large] = [validation, memory].map(|scope| pollster::block_on(scope.pop()));
        too_large.or(invalid).map_or(built, |error| Err(RenderError::Refused(error.to_string())))
    }
}
