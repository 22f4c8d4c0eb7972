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
mod garden;
mod gpu;
mod loader;
pub mod low_level;
mod offscreen;
mod reader;

pub use error::Error;
pub use files::{save_picture, save_png};
pub use garden::Garden;
pub use gpu::{Gpu, GpuOptions};
pub use loader::Loader;
pub use offscreen::{Film, MAX_PICTURE_SIDE, Offscreen};
pub use rinpa_core::camera::Camera;
pub use rinpa_core::camera::rig::{Gesture, Pose, Rig};
pub use rinpa_core::ground::{Terrain, TerrainError};
pub use rinpa_core::model::Image;
pub use rinpa_core::motion::wind::{Wind, WindField};
pub use rinpa_core::scene::{self, Scene, SceneError};
pub use rinpa_core::{Color, Pusher, World};
#[cfg(feature = "shapes")]
pub use rinpa_io::shapes::ShapeError;
pub use rinpa_io::{ModelError, PictureFormat, PictureOptions};
pub use rinpa_render::{
    AdaptiveResolution, Canvas, Frame, FrameTimes, LayerTime, LiveView, PassTime, PondLife, RenderError,
    Renderer, ShadowCaster, Stats, Target, Tier, Tile, Upload, Uploader, local_time,
};
pub use {glam, wgpu};
