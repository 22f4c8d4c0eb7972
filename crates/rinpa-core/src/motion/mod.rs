//! What moves every layer: the wind, and the fitting of cycles to a loop.

pub(crate) mod looping;
pub mod wind;

pub use looping::Looping;
pub(crate) mod timeline;
mod track;
