//! Plant files and what grows from them. Only `herbarium` looks at the built-in plants.

mod errors;
mod extremes;
mod falling;
mod files;
mod growing;
mod herbarium;
mod organs;
mod props;
mod species;
mod stalks;
mod wild;
mod year;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::math::random::{Purpose, Stream};
use rinpa_core::plant::{Anatomy, Bed, Listing, Meshes, PlantFile, Pose, Specimen, Stage, Stem};
use rinpa_core::scene::{Scene, SceneText};
use rinpa_core::{Asset, Looping, World};

const TREE: &str = include_str!("tree.toml");
const STALK: &str = include_str!("stalk.toml");

pub fn anatomy(text: &str) -> Anatomy {
    let file = PlantFile::read("test.toml", text).unwrap_or_else(|error| panic!("{error}"));
    Anatomy::new(file, Meshes::default(), 1, 0)
}

fn grown(anatomy: &Anatomy, seed: u32) -> (Stem, Specimen) {
    let specimen = Specimen::grow(anatomy, seed, Looping::default(), None);
    (Stem::standing(Vec3::ZERO, &specimen, None, &mut Stream::new(seed, Purpose::Plant, 0)), specimen)
}

fn at_growth(pose: Pose, growth: f32) -> Pose {
    Pose { stage: Stage { stem: growth, risen: growth, bloom: growth, ..pose.stage }, ..pose }
}

fn in_wind(pose: Pose, push: Vec2) -> Pose {
    Pose { push, flutter: 7.0 * push.x, to_viewer: Vec3::Z, ..pose }
}

/// Reads `text` as the file `gardens/test.toml`.
fn scene(text: &str, settings: &[&str]) -> Scene {
    let file = SceneText { name: "test.toml", text, folder: "gardens".as_ref() };
    Scene::read(file, settings).unwrap_or_else(|error| panic!("{error}"))
}

/// Every file that the scene names holds `plant`.
fn world(text: &str, settings: &[&str], plant: &str) -> World {
    rinpa_core::grow(scene(text, settings), |_| Ok::<_, ()>(Asset::Text(plant.into()))).unwrap()
}

/// A bed's first plant at its first site.
fn first(bed: &Bed) -> (&Anatomy, &Stem, &Specimen) {
    let (stem, specimen) = bed.stems().next().unwrap();
    (&bed.species[bed.plants[0].species].anatomy, stem, specimen)
}

/// Where the plants of one listing stand for good.
pub fn feet(world: &World, listing: Listing) -> Vec<DVec3> {
    let Some(bed) = &world.layers.planted else { return Vec::new() };
    let listed = bed.plants.iter().filter(|plant| bed.species[plant.species].listing == listing);
    listed.map(|plant| bed.center.extend(0.0).xzy() + plant.sites[0].root.as_dvec3()).collect()
}
