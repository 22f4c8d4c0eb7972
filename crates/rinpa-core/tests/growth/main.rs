//! What must hold of any grown world.

mod land;
mod meadow;
mod models;
mod wind;

use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;

fn world(text: &str) -> World {
    world_with(text, &Model::default())
}

/// Every model file that the scene names is `model`.
fn world_with(text: &str, model: &Model) -> World {
    let scene = Scene::from_toml(text).unwrap_or_else(|error| panic!("{error}"));
    World::grow(scene, |_| Ok::<_, ()>(model.clone())).unwrap()
}
