//! Grows a garden again, and saves it as a GLB. So a page that only shows one fetches none of this.

// Using the library's would link in its renderer.
#[path = "../src/plan.rs"]
mod plan;

use rinpa_core::World;
use rinpa_io::export::{ExportOptions, plain_glb};
use wasm_bindgen::prelude::*;

/// `growth` overrules the scene and its keyframes.
#[wasm_bindgen]
pub fn to_glb(
    world: plan::GrownWorld,
    time: f64,
    growth: Option<f32>,
    radius: Option<f32>,
) -> Result<Vec<u8>, JsError> {
    let mut options = ExportOptions::default();
    (options.time, options.radius) = (time, radius.unwrap_or(options.radius));
    let mut world = World::clone(&world.0);
    growth.into_iter().for_each(|growth| world.hold_growth(growth));
    let mut bytes = Vec::new();
    plain_glb(&world, &options)?.write(&mut bytes)?;
    Ok(bytes)
}
