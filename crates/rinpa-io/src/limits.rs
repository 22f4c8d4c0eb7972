//! The most that a model may ask for. Each is checked before the memory or time is spent.

/// Bytes in a model file and the side files it uses, together.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Triangles in the scene, counting every instance.
pub const MAX_TRIANGLES: u64 = 20_000_000;

/// Primitives in the scene, counted again for each node that shows them, or parts of an OBJ file.
pub const MAX_PRIMITIVES: u64 = 1_000_000;

/// Corners of one concave polygon. The time to cut it into triangles grows faster than their number.
pub const MAX_CONCAVE_CORNERS: u64 = 10_000;

/// Levels in the node hierarchy.
pub const MAX_NODE_DEPTH: u64 = 1024;

/// Pixels along one side of a texture.
pub const MAX_TEXTURE_SIDE: u64 = 16_384;

/// Pixels in all the textures that are used.
pub const MAX_TEXTURE_PIXELS: u64 = 1 << 30;

/// Values read to pose the model. Morph targets and joint sets multiply these without adding triangles.
pub const MAX_POSE_VALUES: u64 = 500_000_000;

/// Names are copied into every mesh and message, so a huge one must not multiply.
pub(crate) fn short_name(name: &str) -> String {
    name.chars().take(128).collect()
}
