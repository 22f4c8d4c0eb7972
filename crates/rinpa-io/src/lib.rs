//! Model and picture formats for Rinpa: bytes in, core types out, with no file system or network.

// Each importer uses some of the shared helpers, and the checks build them all.
#![cfg_attr(not(feature = "importers"), allow(dead_code, unused_imports))]

#[cfg(feature = "blooms")]
pub mod blooms;
mod clip;
mod contain;
mod error;
pub mod export;
#[cfg(all(feature = "fbx", not(target_family = "wasm")))]
mod fbx;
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
#[cfg(feature = "shapes")]
pub mod shapes;
mod side_files;
mod stl;
mod subject;
mod survey;
mod text;
mod texture;
#[cfg(feature = "threemf")]
mod threemf;
mod triangulate;

pub use contain::is_decoding;
pub use error::ModelError;
pub use format::{read_model, read_model_undecoded};
pub use gltf::read_gltf;
pub use images::EncodedImage;
pub use mesh::read_mesh;
pub use picture::{PictureFormat, PictureOptions, write_picture, write_png};
pub use subject::find_subject;
pub use survey::check_model_size;
#[cfg(feature = "ktx2")]
pub use texture::read_ktx2;
pub use texture::{read_image, read_map};

/// The moment of an animated model to read.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// A clip's name, or its index if no name matches. `None` or an empty name is the file's default pose.
    pub clip: Option<String>,
    /// In seconds, clamped to the clip.
    pub time: f32,
}

impl Pose {
    /// Which of a file's clips is meant. `None` for its default pose.
    pub(crate) fn clip_among(&self, clips: &[String]) -> Result<Option<usize>, ModelError> {
        let Some(wanted) = self.clip.as_ref().filter(|name| !name.is_empty()) else { return Ok(None) };
        let numbered = || wanted.parse().ok().filter(|&index| index < clips.len());
        let found = clips.iter().position(|name| name == wanted).or_else(numbered);
        found.map(Some).ok_or_else(|| ModelError::UnknownClip { wanted: wanted.clone(), clips: clips.into() })
    }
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
