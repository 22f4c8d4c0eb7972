//! The file's one buffer, and the views into it.

use serde_json::{Value, json};

use super::stream::Stream;

pub const MESHOPT: &str = "EXT_meshopt_compression";

/// Compresses a stream as `EXT_meshopt_compression` says.
pub type Encoder = fn(&Stream, Target) -> Vec<u8>;

/// What a stream is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Vertices = 34962,
    Triangles = 34963,
}

#[derive(Default)]
pub struct Buffer {
    /// Each is padded to a whole word.
    pub pieces: Vec<Vec<u8>>,
    pub length: u64,
    /// What the compressed views take once they are decoded.
    decoded_length: u64,
    encoder: Option<Encoder>,
}

impl Buffer {
    pub fn new(encoder: Option<Encoder>) -> Self {
        Self { encoder, ..Self::default() }
    }

    /// A view of bytes that are stored as they are.
    pub fn add_bytes(&mut self, mut bytes: Vec<u8>) -> Value {
        let view = json!({"buffer": 0, "byteOffset": self.length, "byteLength": bytes.len()});
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.length += bytes.len() as u64;
        self.pieces.push(bytes);
        view
    }

    /// A view of a mesh's stream, which is compressed if there is an encoder.
    pub fn add_stream(&mut self, stream: Stream, target: Target) -> Value {
        let (stride, length) = (stream.stride, stream.bytes.len());
        let mut view = match self.encoder {
            None => self.add_bytes(stream.bytes),
            Some(encode) => {
                let mut packed = self.add_bytes(encode(&stream, target));
                packed["byteStride"] = stride.into();
                packed["count"] = (length / stride).into();
                packed["mode"] = if target == Target::Triangles { "TRIANGLES" } else { "ATTRIBUTES" }.into();
                if let Some(filter) = stream.filter {
                    packed["filter"] = filter.into();
                }
                let offset = self.decoded_length;
                self.decoded_length += length.next_multiple_of(4) as u64;
                json!({"buffer": 1, "byteOffset": offset, "byteLength": length, "extensions": {MESHOPT: packed}})
            }
        };
        view["target"] = (target as u32).into();
        if stream.is_padded {
            view["byteStride"] = stride.into();
        }
        view
    }

    pub fn is_compressed(&self) -> bool {
        self.decoded_length > 0
    }

    /// The entries of glTF's `buffers`. Compressed views lie in a second one, which has no bytes in the file.
    pub fn entries(&self) -> impl Iterator<Item = Value> + use<> {
        let stored = (self.length > 0).then(|| json!({"byteLength": self.length}));
        let fallback =
            || json!({"byteLength": self.decoded_length, "extensions": {MESHOPT: {"fallback": true}}});
        stored.into_iter().chain(self.is_compressed().then(fallback))
    }
}
