//! The pond: its shore, its plants, and the life of its koi.

mod allocation;
mod coats;
mod feeding;
mod plants;
mod shore;
mod stepping;
mod swimming;

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::model::Model;
use rinpa_core::pond::koi::spine::Pose;
use rinpa_core::pond::{Pond, Simulation};
use rinpa_core::scene::{Scene, SceneText};

const WIDE: f32 = 16.0 / 9.0;

/// The `pond` preset, with settings.
fn world(settings: &[&str]) -> Arc<World> {
    let file = SceneText { name: "test", text: "extends = 'pond'", folder: "".as_ref() };
    let scene = Scene::read(file, settings).unwrap_or_else(|error| panic!("{error}"));
    Arc::new(rinpa_core::grow(scene, |_| Ok::<_, ()>(rinpa_core::Asset::Model(Model::default()))).unwrap())
}

fn pond(world: &World) -> &Pond {
    world.layers.pond.as_ref().unwrap()
}

/// At time 0.
fn life(world: &Arc<World>) -> Simulation {
    let mut life = Simulation::new(world).unwrap();
    life.advance(0.0, WIDE, false);
    life
}

fn poses(life: &Simulation) -> Vec<Pose> {
    life.poses().collect()
}

/// The poses at each step, so many to the second, after time 0.
fn film(world: &Arc<World>, seconds: u32, rate: u32) -> impl Iterator<Item = Vec<Pose>> + use<> {
    let mut life = life(world);
    (1..=seconds * rate).map(move |frame| {
        life.advance(f64::from(frame) / f64::from(rate), WIDE, false);
        poses(&life)
    })
}

fn head(pose: &Pose) -> Vec2 {
    pose.joints[0].xz()
}

/// The angle at each joint.
fn bends(pose: &Pose) -> impl Iterator<Item = f32> {
    pose.joints.windows(3).map(|three| (three[1] - three[0]).xz().angle_to((three[2] - three[1]).xz()))
}
