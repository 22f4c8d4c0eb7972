//! Rinpa's renderer. The caller owns the device.
//!
//! A [`Canvas`] draws whole frames into a texture. A [`Renderer`] draws the same layers into a pass
//! that belongs to another program. A [`LiveView`] runs a canvas under someone's hands.

// On the web wgpu's types stay on one thread, and the same code shares them there.
#![cfg_attr(target_family = "wasm", allow(clippy::arc_with_non_send_sync))]

mod canvas;
mod frame;
mod gpu;
mod ground;
mod layer;
mod live;
mod meadow;
mod model;
mod moss;
mod plant;
mod pond;
mod renderer;
mod scenery;
mod shadow;
mod shared;
mod target;
#[cfg(test)]
mod tests;
mod timer;
mod upload;
mod view;
mod weather;

pub use canvas::Canvas;
pub use frame::{Frame, Tile};
pub use live::{AdaptiveResolution, LiveView, local_time};
pub use pond::PondLife;
pub use renderer::{Renderer, Stats};
pub use shadow::ShadowCaster;
pub use target::{Target, Tier};
pub use timer::{FrameTimes, LayerTime, PassTime};
pub use upload::{Upload, Uploader};

/// Why a world cannot be drawn on a device.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error("{what} needs a buffer of {bytes} bytes, and this GPU allows {limit}")]
    TooLarge { what: &'static str, bytes: u64, limit: u64 },
    #[error("this GPU has no compute shaders; use the basic tier")]
    NoCompute,
    #[error("the GPU refused a part of the garden: {0}")]
    Refused(String),
}
