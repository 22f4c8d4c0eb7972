//! Builds small glTF files.

use std::io;

pub use crate::common::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, Vec3};
use rinpa_core::model::Model;
use rinpa_io::{Loaded, ModelError, Pose, read_gltf};
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

/// Faces +z.
pub const TRIANGLE: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Fixture {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Fixture {
    /// One node that shows [`TRIANGLE`].
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}], "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        let mut fixture = Self { json, binary: Vec::new() };
        fixture.attribute("POSITION", F32, &TRIANGLE);
        fixture
    }

    /// The two chunks of a GLB.
    pub fn split(glb: &[u8]) -> Self {
        let (json, rest) = glb[20..].split_at(u32::from_le_bytes(*glb[12..].first_chunk().unwrap()) as usize);
        Self { json: serde_json::from_slice(json).unwrap(), binary: rest[8..].into() }
    }

    /// Sets the value at a path such as `nodes/0/scale`, making objects on the way.
    pub fn set(&mut self, path: &str, value: Value) -> &mut Self {
        *path.split('/').fold(&mut self.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        self
    }

    pub fn primitive(&mut self, path: &str, value: Value) -> &mut Self {
        self.set(&format!("meshes/0/primitives/0/{path}"), value)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.binary.len());
        self.push("bufferViews", view)
    }

    pub fn push(&mut self, list: &str, value: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(value);
        list.len() - 1
    }

    pub fn accessor<const N: usize>(&mut self, component: u32, elements: &[[f64; N]]) -> usize {
        let encode = |&value: &f64| match component {
            I8 | U8 => (value as i64).to_le_bytes()[..1].to_vec(),
            I16 | U16 => (value as i64).to_le_bytes()[..2].to_vec(),
            U32 => (value as u32).to_le_bytes().to_vec(),
            _ => (value as f32).to_le_bytes().to_vec(),
        };
        let view = self.view(&elements.iter().flatten().flat_map(encode).collect::<Vec<_>>());
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": elements.len(), "type": shape}),
        )
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, component: u32, elements: &[[f64; N]]) -> usize {
        let accessor = self.accessor(component, elements);
        self.primitive(&format!("attributes/{name}"), json!(accessor));
        accessor
    }

    pub fn indices(&mut self, component: u32, indices: &[u32]) -> &mut Self {
        let accessor =
            self.accessor(component, &indices.iter().map(|&index| [index.into()]).collect::<Vec<_>>());
        self.primitive("indices", json!(accessor))
    }

    /// Gives the triangle a material with this image, and uvs equal to its x and y.
    pub fn texture(&mut self, image: &[u8]) -> &mut Self {
        self.attribute("TEXCOORD_0", F32, &TRIANGLE.map(|[x, y, _]| [x, y]));
        let view = self.view(image);
        self.set("images", json!([{"bufferView": view}]))
            .set("textures", json!([{"source": 0}]))
            .set("materials", json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]))
            .primitive("material", json!(0))
    }

    /// Adds the clip "move", which animates node 0 with keys at 1 s and 3 s.
    pub fn animate<const N: usize>(
        &mut self,
        path: &str,
        interpolation: &str,
        values: &[[f64; N]],
    ) -> &mut Self {
        let (input, output) = (self.accessor(F32, &[[1.0], [3.0]]), self.accessor(F32, values));
        let channel = json!({"sampler": 0, "target": {"node": 0, "path": path}});
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        self.set("animations", json!([{"name": "move", "channels": [channel], "samplers": [sampler]}]))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = word(28 + json.len() + self.binary.len());
        let header = [*b"glTF", word(2), length, word(json.len()), *b"JSON"];
        [header.as_flattened(), &json, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    pub fn gltf(&self, buffer_uri: &str) -> Vec<u8> {
        self.clone().set("buffers/0/uri", json!(buffer_uri)).json.to_string().into_bytes()
    }

    pub fn load(&self) -> Loaded {
        read(&self.glb(), &Pose::default()).unwrap()
    }

    pub fn model(&self) -> Model {
        self.load().model
    }

    pub fn posed(&self, clip: &str, time: f32) -> Result<Loaded, ModelError> {
        read(&self.glb(), &Pose { clip: Some(clip.into()), time })
    }
}

/// Reads a file that has no side files.
pub fn read(bytes: &[u8], pose: &Pose) -> Result<Loaded, ModelError> {
    read_gltf(bytes, pose, &mut |_| Err(io::ErrorKind::NotFound.into()))
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

#[track_caller]
pub fn assert_corners(model: &Model, expected: &[[f64; 3]]) {
    let corners = corners(model);
    let close =
        corners.iter().zip(expected).all(|(corner, &expected)| corner.abs_diff_eq(expected.into(), 1e-5));
    assert!(close && corners.len() == expected.len(), "{corners:?}, not {expected:?}");
}

#[track_caller]
pub fn assert_normals(model: &Model, direction: [f32; 3]) {
    for normal in model.meshes.iter().flat_map(|mesh| &mesh.normals) {
        assert!(normal.abs_diff_eq(Vec3::from(direction).normalize(), 1e-5), "{normal}, not {direction:?}");
    }
}

/// [`TRIANGLE`], moved.
pub fn shifted(x: f64, y: f64, z: f64) -> [[f64; 3]; 3] {
    TRIANGLE.map(|corner| (DVec3::from(corner) + DVec3::new(x, y, z)).into())
}
