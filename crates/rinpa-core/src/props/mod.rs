//! What stands in the wind: plants from their files, and models of plants.

mod model;
mod plants;
mod scatter;
mod sway;

use std::sync::Arc;

pub(crate) use model::PropModel;
pub(crate) use plants::{add_plants, add_trained};
pub use scatter::Site;
pub(crate) use scatter::scatter;

use crate::Bounds;
use crate::model::Model;
use crate::palette::ModelPaint;
use crate::scene::Scene;

/// Plants from plant files in all the props of a scene.
pub const MAX_PLANTS: u32 = 100_000;

/// Triangles in all its other props, counting every copy.
pub const MAX_TRIANGLES: u64 = 200_000_000;

/// One model, and everywhere that it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Its index in the scene's `props`.
    pub listed: usize,
    /// In metres from the foot of its stem, with wind weights. Props that name one file share it.
    pub model: Arc<Model>,
    pub bounds: Bounds,
    /// How far a fully weighted vertex moves under a push of 1.
    pub bend: f32,
    pub flutter: f32,
    pub sites: Vec<Site>,
}

impl Prop {
    pub fn paint(&self, scene: &Scene) -> ModelPaint {
        scene.props.get(self.listed).map_or(ModelPaint::UNCHANGED, ModelPaint::of_prop)
    }
}
