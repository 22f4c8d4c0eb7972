//! What must hold of any picture that the composer arranges.

mod errors;
mod framing;
mod placing;
mod scenery;

use std::sync::Arc;

use glam::Vec2;
use rinpa_core::camera::window::Window;
use rinpa_core::scene::{Scene, SceneError, SceneText};
use rinpa_core::{Asset, World};

use crate::growth::shapes::{block, loose, sides};

const ASPECTS: [f32; 4] = [0.5625, 1.0, 16.0 / 9.0, 3.0];

/// With all of the ground's kinds, and nothing that is slow to grow.
const COMPOSED: &str = "camera = { fov = 12, fill = 1 }
composition = { streams = 1, mounds = 3, rocks = 3 }
host.model = 'block.glb'
pond = { arranged = true, style = 'flat', pads = 0, lotuses = 0 }
";

fn read(text: &str, settings: &[&str]) -> Result<Scene, SceneError> {
    Scene::read(SceneText { name: "test", text, folder: "".as_ref() }, settings)
}

/// Every file that the scene names is a block of this extent.
fn grow(text: &str, settings: &[&str], extent: [f32; 3]) -> Arc<World> {
    let scene = read(text, settings).unwrap_or_else(|error| panic!("{error}"));
    let model = loose(&sides(block([0.0; 3], extent)));
    Arc::new(rinpa_core::grow(scene, |_| Ok::<_, ()>(Asset::Model(model.clone()))).unwrap())
}

/// In shares of the picture.
fn host_window(world: &World, time: f64, aspect: f32) -> Window {
    let host = world.layers.host.as_ref().unwrap();
    let corners = host.model.meshes.iter().flat_map(|mesh| &mesh.positions);
    let corners = corners.map(|corner| host.position + corner.as_dvec3());
    world.camera_for(time, aspect).window_round(corners, Vec2::new(aspect, 1.0) * 1000.0)
}
