//! What the tests of every model format use.

pub mod mutate;

use glam::DVec3;
use rinpa_core::model::{Image, Model};
use rinpa_io::write_png;

pub fn picture() -> Image {
    Image { width: 2, height: 1, rgba: vec![255, 0, 0, 255, 0, 0, 255, 128] }
}

pub fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    write_png(&picture(), &mut bytes).unwrap();
    bytes
}

/// The corners of every triangle, in the file's coordinates.
pub fn corners(model: &Model) -> Vec<DVec3> {
    let meshes = model.meshes.iter();
    let corners =
        meshes.flat_map(|mesh| mesh.triangles.iter().flatten().map(|&i| mesh.positions[i as usize]));
    corners.map(|corner| model.origin + corner.as_dvec3()).collect()
}

/// A model's clip, at a time, must have it where another reading of the file stands.
#[track_caller]
pub fn assert_plays_to(model: &Model, time: f32, posed: &Model) {
    let clip = model.clip.as_ref().unwrap().as_ref().unwrap();
    let (pose, mut played) = (clip.pose_at(time), model.clone());
    for mesh in &mut played.meshes {
        mesh.positions = mesh.clip_vertices.iter().map(|&vertex| clip.position(vertex, &pose)).collect();
    }
    let off =
        corners(&played).into_iter().zip(corners(posed)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max);
    assert!(off < 2e-3 * f64::from(posed.bounds().extent().length()), "it is off by {off} at {time} s");
}

/// Checks every promise of `Model`.
pub fn assert_sound(model: Model) {
    let Model { meshes, materials, images, bones, origin, .. } = model;
    assert!(bones.as_flattened().iter().all(|end| end.is_finite()));
    assert!(images.iter().all(|image| {
        !image.rgba.is_empty() && image.rgba.len() == 4 * image.width as usize * image.height as usize
    }));
    assert!(materials.iter().all(|material| material.color.is_finite() && material.emission.is_finite()));
    assert!(origin.is_finite() && !meshes.is_empty());
    assert!(
        materials
            .iter()
            .flat_map(|material| [material.texture, material.emission_texture])
            .flatten()
            .all(|texture| texture.image < images.len())
    );
    for mesh in meshes {
        let count = mesh.positions.len();
        assert!(mesh.material < materials.len() && mesh.normals.len() == count);
        assert!(
            [mesh.uvs.len(), mesh.emission_uvs.len(), mesh.colors.len()]
                .iter()
                .all(|length| [0, count].contains(length))
        );
        assert!(mesh.positions.iter().all(|position| position.is_finite()));
        assert!(
            mesh.uvs.iter().all(|uv| uv.is_finite()) && mesh.colors.iter().all(|color| color.is_finite())
        );
        assert!(mesh.normals.iter().all(|normal| normal.is_normalized()));
        let used: std::collections::BTreeSet<_> = mesh.triangles.into_iter().flatten().collect();
        assert!(used.into_iter().eq(0..count as u32));
    }
}

/// A path within the folder of other people's files.
pub fn real_file(path: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("RINPA_TEST_DATA").expect("RINPA_TEST_DATA is set")).join(path)
}
