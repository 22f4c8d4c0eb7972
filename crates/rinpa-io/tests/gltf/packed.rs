//! Writes the compressed formats in their plainest forms.

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, IndexEncoding, VertexEncoding};
use serde_json::{Value, json};

use crate::gltf::fixture::*;

pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Draco's numbers for its types.
pub const DRACO_U8: u8 = 2;
pub const DRACO_I32: u8 = 5;
pub const DRACO_F32: u8 = 9;

pub struct DracoAttribute {
    pub id: u8,
    pub kind: u8,
    pub width: u8,
    pub values: Vec<u8>,
}

pub fn floats(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect()
}

pub fn draco_positions(points: &[[f64; 3]]) -> DracoAttribute {
    DracoAttribute { id: 7, kind: DRACO_F32, width: 3, values: floats(points.as_flattened()) }
}

/// A sequential mesh of version 2.2, with nothing predicted or entropy-coded.
pub fn draco(points: u32, triangles: &[[u8; 3]], attributes: &[DracoAttribute]) -> Vec<u8> {
    let mut bytes = b"DRACO\x02\x02\x01\x00\x00\x00".to_vec();
    for mut number in [triangles.len() as u32, points] {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes.push(1);
    let index_bytes = match points {
        ..256 => 1,
        256..65_536 => 2,
        65_536..2_097_152 => 1,
        _ => 4,
    };
    triangles.as_flattened().iter().for_each(|&index| bytes.extend(&[index, 0, 0, 0][..index_bytes]));
    bytes.extend([1, attributes.len() as u8]);
    bytes.extend(
        attributes.iter().flat_map(|attribute| [4, attribute.kind, attribute.width, 0, attribute.id]),
    );
    bytes.extend(attributes.iter().map(|_| 0));
    bytes.extend(attributes.iter().flat_map(|attribute| &attribute.values));
    bytes
}

pub fn webp() -> Vec<u8> {
    let mut bytes = Vec::new();
    WebPEncoder::new_lossless(&mut bytes).encode(&picture().rgba, 2, 1, ExtendedColorType::Rgba8).unwrap();
    bytes
}

/// Six pixels by three of UASTC: a block of the first of [`picture`]'s colours, then half of one of the second.
pub fn ktx2(with_zstandard: bool) -> Vec<u8> {
    const FLAT_MODE: u128 = 0x17;
    let block = |&color: &[u8; 4]| (u128::from(u32::from_le_bytes(color)) << 5 | FLAT_MODE).to_le_bytes();
    let mut level: Vec<_> = picture().rgba.as_chunks().0.iter().flat_map(block).collect();
    if with_zstandard {
        // One segment of 32 bytes, in one raw block.
        level.splice(..0, [0x28, 0xb5, 0x2f, 0xfd, 0x20, 32, 1, 1, 0]);
    }
    let header = [0, 1, 6, 3, 0, 0, 1, 1, if with_zstandard { 2 } else { 0 }, 104, 44, 0, 0, 0, 0, 0, 0];
    let index = [148, 0, level.len() as u32, 0, 32, 0];
    let descriptor = [44, 0, 0x0028_0002, 0x0002_01a6, 0x0303, 16, 0, 0x037f_0000, 0, 0, u32::MAX];
    let words = header.into_iter().chain(index).chain(descriptor).flat_map(u32::to_le_bytes);
    b"\xabKTX 20\xbb\r\n\x1a\n".iter().copied().chain(words).chain(level).collect()
}

pub fn meshopt_vertices(bytes: &[u8], stride: usize, version: u8) -> Vec<u8> {
    let encoding = VertexEncoding::new(version, 2).unwrap();
    codec::encode_vertex_buffer(bytes, bytes.len() / stride, stride, encoding, &mut Workspace::default())
        .unwrap()
}

pub fn meshopt_indices(indices: &[u32], mode: &str) -> Vec<u8> {
    let encode = if mode == "TRIANGLES" { codec::encode_index_buffer } else { codec::encode_index_sequence };
    encode(indices, IndexEncoding::default(), &mut Workspace::default()).unwrap()
}

impl Fixture {
    /// One triangle's accessors, with no data but the stream's.
    pub fn draco(stream: &[u8]) -> Self {
        let mut file = Self::triangle();
        let view = file.view(stream);
        file.indices(U16, &[0, 1, 2])
            .set("accessors/0/bufferView", Value::Null)
            .set("accessors/1/bufferView", Value::Null)
            .set("extensionsRequired", json!([DRACO]))
            .primitive(
                &format!("extensions/{DRACO}"),
                json!({"bufferView": view, "attributes": {"POSITION": 7}}),
            );
        file
    }

    /// Gives an accessor a view in a fallback buffer, whose data is `packed` as `how` says.
    pub fn meshopt(&mut self, extension: &str, accessor: usize, packed: &[u8], mut how: Value) -> &mut Self {
        let view = self.view(packed);
        how["count"] = self.json["accessors"][accessor]["count"].clone();
        for key in ["buffer", "byteOffset", "byteLength"] {
            how[key] = self.json["bufferViews"][view][key].take();
        }
        let length = how["count"].as_u64().unwrap() * how["byteStride"].as_u64().unwrap();
        let buffer = self
            .push("buffers", json!({"byteLength": length, "extensions": {extension: {"fallback": true}}}));
        let stride = Some(how["byteStride"].clone()).filter(|_| how["mode"] == "ATTRIBUTES");
        let json = json!({"buffer": buffer, "byteLength": length, "byteStride": stride, "extensions": {extension: how}});
        self.set(&format!("bufferViews/{view}"), json)
            .set(&format!("accessors/{accessor}/bufferView"), json!(view))
            .set("extensionsRequired", json!([extension]))
    }
}
