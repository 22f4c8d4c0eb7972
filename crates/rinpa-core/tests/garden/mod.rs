//! What must hold where the layers meet.

mod layout;
mod maps;
mod outlines;
mod parting;
mod petals;

use std::sync::Arc;

use glam::DVec2;
use rinpa_core::meadow::Blade;
use rinpa_core::scene::{Scene, SceneError, SceneText};
use rinpa_core::{Asset, World};

fn read(text: &str, settings: &[&str]) -> Result<Scene, SceneError> {
    Scene::read(SceneText { name: "test", text, folder: "".as_ref() }, settings)
}

/// Every file that the scene names is `asset`.
fn grow(text: &str, settings: &[&str], asset: Option<Asset>) -> Arc<World> {
    let scene = read(text, settings).unwrap_or_else(|error| panic!("{error}"));
    Arc::new(rinpa_core::grow(scene, |_| asset.clone().ok_or(())).unwrap())
}

/// A banked pond in a meadow, without what is slow to grow.
fn garden(settings: &[&str], asset: Option<Asset>) -> Arc<World> {
    let text = include_str!("../../../../bench/garden.toml");
    grow(text, &[&["vines.enabled=false", "props=[]"], settings].concat(), asset)
}

/// Those within `reach` of the origin along x and z, cut to nothing or not.
fn blades(world: &World, reach: f64) -> Vec<Blade> {
    let (meadow, wind) = (world.layers.meadow.as_ref().unwrap(), world.wind.at(0.0));
    let near = meadow.layout.blocks(DVec2::ZERO).filter(|block| block.corner.abs().max_element() < reach);
    near.flat_map(|block| {
        (0..block.blades).map(move |index| meadow.blade(&block, index, &world.layers.ground, &wind))
    })
    .collect()
}
