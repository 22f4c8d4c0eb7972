//! Rinpa's scene description and everything that grows from it. No GPU and no file system.

mod bounds;
pub mod model;

pub use bounds::Bounds;
