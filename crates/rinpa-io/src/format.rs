//! Tells the model formats apart.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::check_limit;
use crate::gltf::is_gltf;
use crate::images::{EncodedImage, Images};
use crate::limits::{MAX_FILE_BYTES, short_name};
use crate::side_files::{SideFile, SideFiles};
use crate::{Loaded, ModelError, Pose, gltf, obj, ply, stl, texture};

/// Reads all of a glTF, FBX, OBJ, STL, PLY or 3MF file. glTF is told by its content, the others by the suffix
/// of `file_name` in any case.
///
/// `side_file` gets paths relative to the model's folder, which may contain `..`, so it must decide what a
/// model may read. Absolute paths and web addresses never reach it.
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
/// pixel that changes nothing, to be replaced from the encoded image at the same index.
pub fn read_model_undecoded(
    file_name: &str,
    bytes: &[u8],
    pose: &Pose,
    side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> Result<(Loaded, Vec<EncodedImage>), ModelError> {
    let mut images = Images::default();
    let mut loaded = read(file_name, bytes, pose, side_file, &mut images)?;
    let model = &mut loaded.model;
    for texture in model.materials.iter().filter_map(|material| material.emission_texture) {
        model.images[texture.image].rgba[..3].fill(0);
    }
    Ok((loaded, images.encoded))
}

fn read(
    file_name: &str,
    bytes: &[u8],
    pose: &Pose,
    side_file: SideFile,
    images: &mut Images,
) -> Result<Loaded, ModelError> {
    check_limit(bytes.len() as u64, MAX_FILE_BYTES, "bytes")?;
    let suffix = suffix(file_name);
    check_suffix(&suffix)?;
    // A binary STL starts with free text, which may look like glTF.
    let is_stl = suffix == "stl" && stl::has_binary_length(bytes);
    if matches!(suffix.as_str(), "glb" | "gltf" | "vrm") || (is_gltf(bytes) && !is_stl) {
        return gltf::read(bytes, pose, side_file, images);
    }
    let name = short_name(&Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy());
    let mut side_files = SideFiles::new(side_file, bytes.len());
    let mut warnings = BTreeSet::new();
    let model = match suffix.as_str() {
        #[cfg(all(feature = "fbx", not(target_family = "wasm")))]
        "fbx" => return crate::fbx::read(bytes, pose, &mut side_files, images),
        "obj" => obj::read(name, bytes, &mut side_files, images, &mut warnings)?,
        "ply" => ply::read(name, bytes, &mut side_files, images, &mut warnings)?,
        "stl" => stl::read(name, bytes)?,
        #[cfg(feature = "threemf")]
        "3mf" => crate::threemf::read(bytes, images, &mut warnings)?,
        _ => return Err(ModelError::UnknownFormat),
    };
    pose.clip_among(&[])?;
    Ok(Loaded { model, clips: Vec::new(), warnings: warnings.into_iter().collect() })
}

/// Refuses the formats that people often have and Rinpa does not read, with the way to convert each.
pub(crate) fn check_suffix(suffix: &str) -> Result<(), ModelError> {
    match suffix {
        "usd" | "usda" | "usdc" | "usdz" => Err(ModelError::Usd),
        "blend" | "blend1" => Err(ModelError::Blend),
        "splat" | "ksplat" | "spz" | "sog" => Err(ModelError::Splats),
        "fbx" if cfg!(target_family = "wasm") => Err(ModelError::FbxOnTheWeb),
        "fbx" if !cfg!(feature = "fbx") => Err(ModelError::Feature("fbx")),
        "3mf" if !cfg!(feature = "threemf") => Err(ModelError::Feature("threemf")),
        _ => Ok(()),
    }
}

pub(crate) fn suffix(file_name: &str) -> String {
    Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
