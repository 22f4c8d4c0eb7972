//! Rinpa's renderer. The caller owns the device.
//!
//! A [`Canvas`] draws whole frames into a texture. A [`Renderer`] draws the same layers into a pass
//! that belongs to another program.

mod canvas;
mod flowers;
mod frame;
mod gpu;
mod ground;
mod meadow;
mod model;
mod pond;
mod renderer;
mod resolution;
mod shadow;
mod shared;
mod target;
#[cfg(test)]
mod tests;
mod timer;
mod vines;

pub use canvas::Canvas;
pub use frame::{Frame, Tile};
pub use renderer::{Renderer, Stats};
pub use resolution::AdaptiveResolution;
pub use target::{Target, Tier};
pub use timer::{FrameTimes, PassTime};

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
