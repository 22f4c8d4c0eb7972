//! Unpacks buffer views that use `EXT_meshopt_compression` or `KHR_meshopt_compression`.
//!
//! The later extension only adds a version of the vertex codec and a filter, so one reader serves both.

use gltf_json::{Buffer, Index};
use meshoptimizer_rs::{Error, Workspace, codec};
use serde::Deserialize;

use crate::contain::contained;
use crate::error::{Result, damaged};

/// Where a view's packed bytes are, and how they were packed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Packing {
    pub buffer: Index<Buffer>,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: u32,
    count: u32,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Packing {
    pub fn unpacked_bytes(&self) -> u64 {
        u64::from(self.count) * u64::from(self.byte_stride)
    }

    pub fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>> {
        contained("meshopt", || {
            self.decode(packed).map_err(|error| damaged!("its meshopt data cannot be unpacked: {error}"))
        })
    }

    fn decode(&self, packed: &[u8]) -> std::result::Result<Vec<u8>, Error> {
        let (count, stride) = (self.count as usize, self.byte_stride as usize);
        let workspace = &mut Workspace::default();
        let mut bytes = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer(count, stride, packed, workspace),
            Mode::Triangles => codec::decode_index_buffer(count, stride, packed, workspace),
            Mode::Indices => codec::decode_index_sequence(count, stride, packed, workspace),
        }?;
        match self.filter {
            Filter::None => Ok(()),
            Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, workspace),
            Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, workspace),
            Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, workspace),
            Filter::Color => codec::decode_filter_color(&mut bytes, count, stride, workspace),
        }?;
        Ok(bytes)
    }
}
