//! What must hold of any grown world.

mod blooms;
mod clinging;
mod cut_outs;
mod drifts;
mod framing;
mod hanging;
mod hosts;
mod hull;
mod land;
mod life;
mod meadow;
mod models;
mod moss;
mod reach;
mod regrowth;
mod riding;
mod rig;
pub mod shapes;
mod sharing;
mod signs;
mod sowing;
mod strokes;
mod surface;
mod vine_controls;
mod vine_life;
mod vines;
mod wind;

use proptest::test_runner::{Config, RngSeed};
use rinpa_core::World;
use rinpa_core::flowers::Flowers;
use rinpa_core::model::Model;
use rinpa_core::scene::Scene;

fn world(text: &str) -> World {
    world_with(text, &Model::default())
}

/// Every model file that the scene names is `model`.
fn world_with(text: &str, model: &Model) -> World {
    let scene = Scene::from_toml(text).unwrap_or_else(|error| panic!("{error}"));
    rinpa_core::grow(scene, |_| Ok::<_, ()>(rinpa_core::Asset::Model(model.clone()))).unwrap()
}

fn flowers(text: &str) -> Flowers {
    std::sync::Arc::unwrap_or_clone(world(text).layers.flowers.unwrap())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    }
}
