//! One triangle in every format and encoding.

use std::io::ErrorKind;

use glam::DVec3;
use rinpa_core::model::Model;
use rinpa_io::{Loaded, ModelError, Pose, read_model};

pub use crate::common::*;

pub const TRIANGLE: [DVec3; 3] = [DVec3::ZERO, DVec3::new(0.5, 0.0, 0.0), DVec3::new(0.0, 0.25, 0.0)];
pub const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

pub fn read_with(name: &str, bytes: impl AsRef<[u8]>, sides: &[(&str, &[u8])]) -> Result<Loaded, ModelError> {
    read_model(name, bytes.as_ref(), &Pose::default(), &mut |path| {
        let side = sides.iter().find(|(name, _)| *name == path);
        side.map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    })
}

#[track_caller]
pub fn model(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    let loaded = read_with(name, bytes, &[]).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.model
}

fn lines(prefix: &str, points: [DVec3; 3]) -> String {
    points.map(|point| format!("{prefix}{} {} {}\n", point.x, point.y, point.z)).concat()
}

pub fn text_files(points: [DVec3; 3]) -> [(&'static str, String); 3] {
    let facet =
        format!("facet normal 0 0 -1\n outer loop\n{} endloop\nendfacet\n", lines("\tvertex ", points));
    [
        ("a.obj", lines("v ", points) + "f 1 2 3\n"),
        ("a.STL", format!("solid vertex\n{facet}endsolid\n")),
        ("a.Ply", text_ply("", "", &(lines("", points) + "3 0 1 2\n"))),
    ]
}

pub fn text_ply(vertex_properties: &str, face_properties: &str, body: &str) -> String {
    format!(
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
         {vertex_properties}element face 1\nproperty list uchar int vertex_indices\n{face_properties}\
         end_header\n{body}"
    )
}

pub fn binary_stl(title: &str, count: u32) -> Vec<u8> {
    let vectors = [DVec3::NEG_Z].into_iter().chain(TRIANGLE);
    let floats: Vec<_> = vectors.flat_map(|at| at.as_vec3().to_array()).flat_map(f32::to_le_bytes).collect();
    [format!("{title:80}").as_bytes(), &count.to_le_bytes(), &floats, &[0; 2]].concat()
}

/// With mixed types in an odd order, and an element to skip.
pub fn binary_ply(order: &str) -> Vec<u8> {
    let header = format!(
        "ply\nformat binary_{order}_endian 1.0\nelement edge 1\nproperty list short uchar ends\n\
         element vertex 3\nproperty char z\nproperty double y\nproperty ushort quality\nproperty float32 x\n\
         element face 1\nproperty list ushort uint vertex_index\nend_header\n"
    );
    let mut bytes = header.into_bytes();
    let mut push = |value: &[u8]| match order {
        "big" => bytes.extend(value.iter().rev()),
        _ => bytes.extend(value),
    };
    push(&2i16.to_le_bytes());
    push(&[7, 7]);
    for point in TRIANGLE {
        push(&[0]);
        push(&point.y.to_le_bytes());
        push(&9u16.to_le_bytes());
        push(&(point.x as f32).to_le_bytes());
    }
    push(&3u16.to_le_bytes());
    (0..3u32).for_each(|index| push(&index.to_le_bytes()));
    bytes
}

pub fn every_file() -> Vec<(&'static str, Vec<u8>)> {
    let binary = [
        ("a.stl", binary_stl("", 1)),
        ("a.stl", binary_stl("solid part\n", 1)),
        ("a.stl", binary_stl("{part}", 1)),
        ("a.ply", binary_ply("little")),
        ("a.ply", binary_ply("big")),
    ];
    text_files(TRIANGLE).map(|(name, text)| (name, text.into_bytes())).into_iter().chain(binary).collect()
}
