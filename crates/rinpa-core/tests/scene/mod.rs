//! Scene files and settings. Nothing here depends on a default's value or on what a preset holds.

mod errors;
mod extremes;
mod keyframes;
mod layers;
mod palettes;
mod reference;
mod released;
mod robustness;
mod schema;
mod spelling;

use std::path::Path;

use rinpa_core::scene::{Scene, SceneError, SceneText};
use rinpa_core::{GrowError, World};

/// Reads `text` as the file `gardens/test.toml`.
fn read(text: &str, settings: &[&str]) -> Result<Scene, SceneError> {
    Scene::read(SceneText { name: "test.toml", text, folder: Path::new("gardens") }, settings)
}

#[track_caller]
fn scene(text: &str, settings: &[&str]) -> Scene {
    read(text, settings).unwrap_or_else(|error| panic!("{error}"))
}

fn grow(scene: Scene) -> Result<World, GrowError<std::io::Error>> {
    rinpa_core::grow(scene, |_| Err(std::io::ErrorKind::NotFound.into()))
}
