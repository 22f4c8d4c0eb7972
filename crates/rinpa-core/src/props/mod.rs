//! Plants made of triangles, standing in the wind.

mod builder;
mod model;
mod reeds;
mod scatter;
mod shrub;
mod sway;
mod tree;

use std::sync::Arc;

pub(crate) use model::PropModel;
pub(crate) use reeds::reeds;
pub use scatter::Site;
pub(crate) use scatter::scatter;
pub(crate) use shrub::shrub;
pub(crate) use tree::tree;

use crate::Bounds;
use crate::model::Model;
use crate::palette::ModelPaint;
use crate::scene::Scene;

/// Triangles in all the props of a scene, counting every plant.
pub const MAX_TRIANGLES: u64 = 200_000_000;

/// One kind of plant, and everywhere that it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Its index in the scene's `props`. The pond's reeds have none.
    pub listed: Option<usize>,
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
        self.listed
            .and_then(|index| scene.props.get(index))
            .map_or(ModelPaint::UNCHANGED, ModelPaint::of_prop)
    }
}
