//! Turns an artist's still leaf into a bloom that unfolds.

mod blade;
mod curl;
mod seat;

use glam::{DVec3, Vec3};
use rinpa_core::bloom::{FRAMES, LEVELS};

use super::head::Head;
use super::{LoadedBloom, baked, normals, petals, textures, unfit};
use crate::ModelError;
use crate::error::Result;
use crate::gltf::animated::Gltf;
use crate::gltf::is_gltf;
use crate::side_files::SideFile;

/// About how many squares it has at each level. A plant has many leaves.
const SQUARES: [f32; LEVELS] = [600.0, 110.0, 32.0, 7.0];

/// With fewer triangles it could not curl smoothly.
const SUPPLE: usize = 1000;

pub fn read(bytes: &[u8], side_file: SideFile) -> Result<LoadedBloom> {
    if !is_gltf(bytes) {
        return Err(unfit!(
            "a leaf is a .glb or .gltf file; export the mesh, or a card with its picture, as glTF"
        ));
    }
    let figure = Gltf::parse(bytes)?.at_rest(side_file)?;
    let places = figure.places();
    let [least, most] = [DVec3::min, DVec3::max].map(|pick| places.iter().copied().fold(places[0], pick));
    let size = (most - least).max_element();
    if size == 0.0 {
        return Err(no_surface());
    }
    // A small leaf may lie far from its file's origin.
    let near = |place: DVec3| ((place - least) / size).as_vec3();
    let origins: Vec<_> = figure.origins().chain([DVec3::ZERO]).map(near).collect();
    let positions: Vec<Vec3> = places.into_iter().map(near).collect();

    let mut head = Head::new(figure, [0.0; FRAMES], |_| Ok(positions.clone()))?;
    head.points.iter_mut().for_each(|point| point.is_sepal = false);
    textures::apply(&mut head);
    if head.triangles.is_empty() {
        return Err(unfit!("the leaf's texture is transparent all over; check its alpha and its UV map"));
    }
    seat::on_stalk(&mut head, &origins)?;
    while head.triangles.len() < SUPPLE {
        textures::divide(&mut head);
    }
    curl::unfold(&mut head.points);
    normals::settle(&mut head);
    let pieces = petals::of_leaf(&head);
    if pieces.is_empty() {
        return Err(no_surface());
    }
    Ok(LoadedBloom { bloom: baked(&pieces, SQUARES)?, warnings: head.warnings })
}

fn no_surface() -> ModelError {
    unfit!("the leaf has no surface; give it faces, and a scale above 0")
}
