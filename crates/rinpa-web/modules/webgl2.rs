//! Grows gardens, and draws them with WebGL2.

pub use rinpa_web::{Plan, Screen, View};
