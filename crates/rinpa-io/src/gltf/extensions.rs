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
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// Families whose other members may change colours, but not the geometry.
const COSMETIC: &[&str] = &[
    "EXT_lights_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_techniques_",
    "KHR_texture_",
    "MSFT_texture_",
];

/// Returns a warning for each unknown one that the model survives.
pub fn check_required(names: &[String]) -> Result<Vec<String>> {
    let unknown = names.iter().filter(|name| !KNOWN.contains(&name.as_str())).map(|name| short_name(name));
    unknown
        .map(|name| {
            if COSMETIC.iter().any(|family| name.starts_with(family)) {
                Ok(format!("the extension {name} is ignored, so colours may differ"))
            } else {
                Err(ModelError::Extension(name))
            }
        })
        .collect()
}
