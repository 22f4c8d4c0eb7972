//! Grows gardens, and draws them with WebGPU.

pub use rinpa_web::{Plan, Screen, View};
