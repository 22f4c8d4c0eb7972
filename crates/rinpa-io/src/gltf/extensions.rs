//! Decides what to do about the extensions that a file says it cannot do without.

use crate::ModelError;
use crate::error::Result;
use crate::limits::short_name;

/// Those that are read, or that change nothing which a painted look shows.
const KNOWN: &[&str] = &[
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    #[cfg(feature = "draco")]
    super::draco::EXTENSION,
    "KHR_interactivity",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// Whoever makes them, extensions with these in their names may change colours, but not the geometry.
const COSMETIC: &[&str] = &["_lights_", "_material", "_techniques_", "_technique_", "_texture_"];

/// Returns a warning for each unknown one that the model survives.
pub fn check_required(names: &[String]) -> Result<Vec<String>> {
    let is_avatar_rig = |name: &str| name == "VRM" || name.starts_with("VRMC_");
    let unknown = names.iter().filter(|name| !KNOWN.contains(&name.as_str()) && !is_avatar_rig(name));
    unknown
        .map(|name| match short_name(name) {
            name if name.contains("gaussian_splatting") => Err(ModelError::Splats),
            name if COSMETIC.iter().any(|family| name.contains(family)) => {
                Ok(format!("the extension {name} is ignored, so colours may differ"))
            }
            name => Err(ModelError::Extension(name)),
        })
        .collect()
}
