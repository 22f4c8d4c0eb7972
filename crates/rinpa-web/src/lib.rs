//! What `web/src/worker` calls. The npm package is the public interface, and this is not.

#![cfg(all(target_family = "wasm", any(feature = "webgpu", feature = "webgl2")))]

#[cfg(not(target_feature = "simd128"))]
compile_error!("add -Ctarget-feature=+simd128 to RUSTFLAGS, which replaces the flags in .cargo/config.toml");

mod order;
mod plan;
mod screen;
mod view;

pub use plan::Plan;
pub use screen::Screen;
pub use view::View;
