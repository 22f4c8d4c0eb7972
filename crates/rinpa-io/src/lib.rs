//! Model and picture formats for Rinpa: bytes in, core types out, with no file system or network.

pub mod blooms;
mod contain;
mod error;
pub mod export;
mod format;
mod gltf;
mod images;
pub mod limits;
mod mesh;
mod obj;
mod picture;
mod place;
mod ply;
mod polygons;
pub mod shapes;
mod side_files;
mod stl;
mod survey;
mod text;
mod texture;
mod triangulate;

pub use error::ModelError;
pub use format::{read_model, read_model_undecoded};
pub use gltf::read_gltf;
pub use images::EncodedImage;
pub use mesh::read_mesh;
pub use picture::write_png;
pub use survey::check_model_size;
#[cfg(feature = "ktx2")]
pub use texture::read_ktx2;
pub use texture::read_map;

/// The moment of an animated model to read.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// A clip's name, or its index if no name matches. `None` or an empty name is the file's default pose.
    pub clip: Option<String>,
    /// In seconds, clamped to the clip.
    pub time: f32,
}

/// A model, and what its user may want to know about the file it came from.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub model: rinpa_core::model::Model,
    /// The file's animation clips, in order. One without a name is listed by its index.
    pub clips: Vec<String>,
    /// What was left out, and why.
    pub warnings: Vec<String>,
}
