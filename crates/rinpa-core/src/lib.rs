//! Rinpa's scene description and everything that grows from it. No GPU and no file system.
//!
//! Lengths are metres, y is up, and a point on the ground is its (x, z).

mod asset;
mod astronaut;
pub mod bloom;
mod bounds;
pub mod camera;
mod color;
mod disjoint_sets;
pub mod flowers;
mod framing;
mod frustum;
pub mod ground;
pub mod host;
pub mod hull;
pub mod meadow;
pub mod model;
pub mod noise;
pub mod palette;
pub mod parallel;
pub mod pond;
pub mod props;
pub mod random;
mod rhythm;
pub mod rig;
mod rotation;
pub mod scene;
pub mod sheet;
mod sign;
mod sorting;
pub mod surface;
pub mod vines;
pub mod wind;
mod world;

pub use asset::*;
pub use bounds::Bounds;
pub use color::{Color, linear_from_srgb, srgb_from_linear};
pub use disjoint_sets::DisjointSets;
pub use frustum::Frustum;
pub use ground::{GreyImage, Pusher};
pub use rhythm::Rhythm;
pub use sorting::sort_by_number;
pub use world::{GrowError, World};

/// The cubic ease from 0 at `from` to 1 at `to`, as in WGSL.
#[doc(hidden)]
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
