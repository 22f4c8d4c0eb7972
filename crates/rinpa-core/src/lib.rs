//! Rinpa's scene description and everything that grows from it. No GPU and no file system.
//!
//! Lengths are metres, y is up, and a point on the ground is its (x, z). Only what the `rinpa` crate re-exports
//! outside its `low_level` module is stable.

pub mod bloom;
pub mod camera;
pub mod composition;
pub mod flowers;
pub mod ground;
pub mod host;
pub mod math;
pub mod meadow;
pub mod model;
pub mod moss;
pub mod motion;
pub mod palette;
pub mod plant;
pub mod pond;
pub mod props;
mod regions;
pub mod scene;
pub mod scenery;
pub mod seal;
pub mod util;
pub mod vines;
mod world;

pub use ground::{GreyImage, Pusher};
pub use math::{Bounds, Frustum, smoothstep};
pub use motion::Looping;
pub use palette::{Color, linear_from_srgb, srgb_from_linear};
pub use util::DisjointSets;
pub use world::asset::*;
pub use world::butterflies::{Butterfly, ButterflyInputs, MAX_BUTTERFLIES};
pub use world::{GrowError, GrowthPlan, Keyed, Layers, World, grow};
