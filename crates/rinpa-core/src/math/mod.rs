//! Geometry, noise and random numbers, with the same results on every platform.

mod bounds;
mod curve;
mod frustum;
pub mod noise;
pub mod random;
mod rotation;

use glam::{Vec3A, Vec3Swizzles, Vec4};

pub use bounds::Bounds;
pub(crate) use curve::spline;
pub use frustum::Frustum;
pub use rotation::Rotation;

/// The cubic ease from 0 at `from` to 1 at `to`, as in WGSL.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A cross product that rounds the same on every processor. `Vec3A::cross` uses fused multiply-add on ARM.
#[inline(always)]
pub(crate) fn cross(a: Vec3A, b: Vec3A) -> Vec3A {
    (a.zxy() * b - b.zxy() * a).zxy()
}

/// Four sines at once, to about a millionth, by Taylor's series on a quarter turn.
pub(crate) fn sines(angles: Vec4) -> Vec4 {
    /// Adding it leaves no room for a fraction.
    const ROUNDING: f32 = 12_582_912.0;
    let turns = angles * (1.0 / std::f32::consts::TAU);
    let turns = turns - ((turns + ROUNDING) - ROUNDING);
    let x = turns.min(0.5 - turns).max(-0.5 - turns) * std::f32::consts::TAU;
    let square = x * x;
    let inner = 1.0 / 5040.0 - square * (1.0 / 362_880.0 - square * (1.0 / 39_916_800.0));
    x * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * inner)))
}
