//! Living gardens, painted like a Japanese folding screen.
//!
//! ```no_run
//! # fn main() -> Result<(), rinpa::Error> {
//! let garden = rinpa::Garden::open("meadow", &["wind.strength=0.8"])?;
//! let gpu = rinpa::Gpu::new(&Default::default())?;
//! let picture = rinpa::Offscreen::new(&gpu, &garden.world)?.render(2.0, [1920, 1080])?;
//! rinpa::save_png(&picture, "meadow.png")?;
//! # Ok(()) }
//! ```
//!
//! To draw on a device of your own, give a [`World`] to a [`Canvas`] or a [`Renderer`].

mod error;
pub mod export;
mod files;
mod fonts;
mod garden;
mod gpu;
mod offscreen;
mod reader;

pub use error::Error;
pub use files::{Draft, read_scene_text, save_picture, save_png};
pub use garden::Garden;
pub use gpu::{Gpu, GpuOptions};
pub use offscreen::{Film, MAX_PICTURE_SIDE, Offscreen};
pub use rinpa_core::camera::Camera;
pub use rinpa_core::model::Image;
pub use rinpa_core::pond::PondLife;
pub use rinpa_core::scene::{self, Scene};
pub use rinpa_core::wind::{Wind, WindField};
pub use rinpa_core::{Color, Pusher, World};
pub use rinpa_io::{PictureFormat, PictureOptions};
pub use rinpa_render::{
    AdaptiveResolution, Canvas, Frame, FrameTimes, PassTime, RenderError, Renderer, Stats, Target, Tier, Tile,
};
pub use {glam, wgpu};
