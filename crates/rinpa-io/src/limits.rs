//! The most that a model may ask for. Each is checked before the memory or time is spent.

/// Bytes in a model file and the side files it uses, together.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Side files that a model uses, found or not.
pub const MAX_SIDE_FILES: u64 = 10_000;

/// Bytes that a model's Draco and meshopt data, or the parts of a 3MF file, unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Bytes that they may unpack to for each byte of the model's files, beyond [`FREE_UNPACKED_BYTES`].
/// Meshopt cannot pack more tightly. Draco can describe any number of equal vertices in a few bytes.
pub const MAX_UNPACKED_PER_BYTE: u64 = 1024;

/// Bytes that even the shortest file may unpack to.
pub const FREE_UNPACKED_BYTES: u64 = 1 << 25;

/// Triangles in the scene, counting every instance.
pub const MAX_TRIANGLES: u64 = 20_000_000;

/// Vertices that a primitive, an OBJ file or a PLY file lists, used or not.
pub const MAX_VERTICES: u64 = 3 * MAX_TRIANGLES;

/// Primitives in the scene, counted again for each node that shows them, or parts of an OBJ file.
pub const MAX_PRIMITIVES: u64 = 1_000_000;

/// Nodes in a glTF file. The same goes for its scenes, meshes, materials, textures and the like.
pub const MAX_NODES: u64 = 1_000_000;

/// Accessors in a glTF file. The same goes for its buffer views.
pub const MAX_ACCESSORS: u64 = 4 * MAX_PRIMITIVES;

/// Corners of one concave polygon. The time to cut it into triangles grows faster than their number.
pub const MAX_CONCAVE_CORNERS: u64 = 10_000;

/// Levels in the node hierarchy.
pub const MAX_NODE_DEPTH: u64 = 1024;

/// Pixels along one side of a texture.
pub const MAX_TEXTURE_SIDE: u64 = 16_384;

/// Pixels in all the textures that are used.
pub const MAX_TEXTURE_PIXELS: u64 = 1 << 30;

/// Pixels in textures of almost no bytes: fewer than the barest PNG of their size or, in other formats,
/// than one for 1,024 pixels. WebP and KTX2 can describe a flat colour of any size in a few bytes.
pub const MAX_BLANK_PIXELS: u64 = 1 << 26;

/// Values read to pose the model. Morph targets, joint sets and sparse accessors multiply these without
/// adding triangles.
pub const MAX_POSE_VALUES: u64 = 500_000_000;

/// Joints in a model that plays, counting each node that shows a mesh with no skin. This and the next four limit only playing.
pub const MAX_JOINTS: u64 = 4096;

/// Morph targets in it, counted again for each node that shows them.
pub const MAX_MORPH_TARGETS: u64 = 512;

/// Vertices that they move, counted again for each target.
pub const MAX_MORPH_OFFSETS: u64 = 4_000_000;

/// The length of the clip that it plays.
pub const MAX_CLIP_SECONDS: u64 = 300;

/// Its nodes, or its joints and morph targets if those are more, times 60 for each second of that clip.
pub const MAX_CLIP_VALUES: u64 = 1_000_000;

/// Bytes that the FBX parser may use while it reads, and again for what it keeps.
pub const MAX_FBX_MEMORY: u64 = 1 << 31;

/// Triangles in a bloom's file. The finest level of detail keeps fewer than a tenth as many.
pub const MAX_BLOOM_TRIANGLES: u64 = 200_000;

/// Pixels in each of a bloom's vertex animation textures.
pub const MAX_BLOOM_TEXELS: u64 = 1 << 25;

/// Bytes in the JSON file that describes those textures.
pub const MAX_BLOOM_JSON_BYTES: u64 = 1 << 20;

/// Names are copied into every mesh and message, so a huge one must not multiply.
pub(crate) fn short_name(name: &str) -> String {
    name.chars().take(128).collect()
}

/// Pixels along a side of a height map or a density map. Terrain tools write one more than a power of two.
pub const MAX_MAP_SIDE: u64 = 4097;
