//! Geometry, noise and random numbers, with the same results on every platform.

mod bounds;
mod frustum;
pub mod noise;
pub mod random;
pub(crate) mod rotation;

pub use bounds::Bounds;
pub use frustum::Frustum;

/// The cubic ease from 0 at `from` to 1 at `to`, as in WGSL.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
