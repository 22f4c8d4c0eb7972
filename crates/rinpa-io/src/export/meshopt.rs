//! The codecs of `EXT_meshopt_compression`.

use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{IndexEncoding, VertexEncoding, encode_index_buffer, encode_vertex_buffer};

use super::buffer::Target;
use super::stream::Stream;

pub fn encode(stream: &Stream, target: Target) -> Vec<u8> {
    let (Stream { bytes, stride, .. }, workspace) = (stream, &mut Workspace::default());
    let encoded = match target {
        // The extension allows only the first version of the vertex codec.
        Target::Vertices => VertexEncoding::new(0, 0).and_then(|version| {
            encode_vertex_buffer(bytes, bytes.len() / stride, *stride, version, workspace)
        }),
        Target::Triangles => {
            let index =
                |bytes: &[u8]| bytes.iter().rev().fold(0, |index, &byte| (index << 8) | u32::from(byte));
            let indices: Vec<_> = bytes.chunks(*stride).map(index).collect();
            encode_index_buffer(&indices, IndexEncoding::DEFAULT, workspace)
        }
    };
    encoded.expect("a stream has a valid stride, and the limit on files keeps it within the codec's")
}
