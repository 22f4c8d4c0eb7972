//! Tells the model formats apart.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::check_limit;
use crate::gltf::is_gltf;
use crate::images::{EncodedImage, Images};
use crate::limits::{MAX_FILE_BYTES, short_name};
use crate::side_files::{SideFile, SideFiles};
use crate::{Loaded, ModelError, Pose, gltf, obj, ply, stl, texture};

/// Reads a glTF, OBJ, STL or PLY file. glTF is told by its content, the others by the suffix of
/// `file_name` in any case.
///
/// `side_file` gets paths relative to the model's folder, which may contain `..`. Absolute paths and
/// web addresses never reach it.
pub fn read_model(
    file_name: &str,
    bytes: &[u8],
    pose: &Pose,
    side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> Result<Loaded, ModelError> {
    let (mut loaded, encoded) = read_model_undecoded(file_name, bytes, pose, side_file)?;
    texture::decode_all(&mut loaded, encoded)?;
    Ok(loaded)
}

/// Like [`read_model`], for a caller with image decoders of its own. Each of the model's images is one
/// white pixel, to be replaced from the encoded image at the same index.
pub fn read_model_undecoded(
    file_name: &str,
    bytes: &[u8],
    pose: &Pose,
    side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> Result<(Loaded, Vec<EncodedImage>), ModelError> {
    let mut images = Images::default();
    Ok((read(file_name, bytes, pose, side_file, &mut images)?, images.encoded))
}

fn read(
    file_name: &str,
    bytes: &[u8],
    pose: &Pose,
    side_file: SideFile,
    images: &mut Images,
) -> Result<Loaded, ModelError> {
    check_limit(bytes.len() as u64, MAX_FILE_BYTES, "bytes")?;
    let path = Path::new(file_name);
    let suffix = suffix(file_name);
    // A binary STL starts with free text, which may look like glTF.
    let is_stl = suffix == "stl" && stl::has_binary_length(bytes);
    if matches!(suffix.as_str(), "glb" | "gltf") || (is_gltf(bytes) && !is_stl) {
        return gltf::read(bytes, pose, side_file, images);
    }
    let name = short_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut side_files = SideFiles::new(side_file, bytes.len());
    let mut warnings = BTreeSet::new();
    let model = match suffix.as_str() {
        "obj" => obj::read(name, bytes, &mut side_files, images, &mut warnings)?,
        "ply" => ply::read(name, bytes, &mut side_files, images, &mut warnings)?,
        "stl" => stl::read(name, bytes)?,
        _ => return Err(ModelError::UnknownFormat),
    };
    match pose.clip.clone().filter(|clip| !clip.is_empty()) {
        Some(wanted) => Err(ModelError::UnknownClip { wanted, clips: Vec::new() }),
        None => Ok(Loaded { model, clips: Vec::new(), warnings: warnings.into_iter().collect() }),
    }
}

pub(crate) fn suffix(file_name: &str) -> String {
    Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
