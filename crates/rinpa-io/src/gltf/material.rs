//! Reduces glTF materials to a colour and an emission, each with one texture, an alpha mode and sidedness.
//!
//! The JSON types are ours, so that a fault in a part that is never shown cannot refuse the file.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use glam::{DAffine2, Vec3, Vec4};
use gltf_json::Index;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{MagFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::{self, Valid};
use rinpa_core::model::{Alpha, Material, Texture, Wrap};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::lookup;
use super::source::Source;
use crate::error::{Result, damaged};
use crate::images::Images;

/// How much clear glass still covers what is behind it, so that its shape can be seen.
const GLASS_ALPHA: f32 = 0.25;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MaterialJson {
    pub name: serde_json::Value,
    pbr_metallic_roughness: BaseColor,
    alpha_mode: Option<Checked<AlphaMode>>,
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    emissive_factor: [f32; 3],
    emissive_texture: Option<TextureUse>,
    extensions: MaterialExtensions,
}

#[derive(Default, Deserialize)]
struct MaterialExtensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<BaseColor>,
    #[serde(default, rename = "KHR_materials_transmission")]
    transmission: Transmission,
    #[serde(default, rename = "KHR_materials_emissive_strength")]
    emissive: EmissiveStrength,
    #[serde(rename = "KHR_materials_unlit")]
    unlit: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct EmissiveStrength {
    #[serde(rename = "emissiveStrength")]
    strength: Option<f32>,
}

#[derive(Default, Deserialize)]
struct BaseColor {
    #[serde(rename = "baseColorFactor", alias = "diffuseFactor")]
    factor: Option<[f32; 4]>,
    #[serde(rename = "baseColorTexture", alias = "diffuseTexture")]
    texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
struct Transmission {
    #[serde(default, rename = "transmissionFactor")]
    factor: f32,
}

#[derive(Deserialize)]
struct TextureUse {
    index: Index<TextureJson>,
    #[serde(default, rename = "texCoord")]
    uv_set: u32,
    #[serde(default)]
    extensions: TextureUseExtensions,
}

#[derive(Default, Deserialize)]
struct TextureUseExtensions {
    #[serde(default, rename = "KHR_texture_transform")]
    transform: UvTransform,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct UvTransform {
    offset: [f64; 2],
    rotation: f64,
    scale: Option<[f64; 2]>,
    #[serde(rename = "texCoord")]
    uv_set: Option<u32>,
}

#[derive(Deserialize)]
pub struct TextureJson {
    source: Option<Index<gltf_json::Image>>,
    sampler: Option<Index<Sampler>>,
    #[serde(default)]
    extensions: TextureExtensions,
}

#[derive(Default, Deserialize)]
struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    webp: Option<OtherImage>,
    #[serde(rename = "KHR_texture_basisu")]
    ktx2: Option<OtherImage>,
    #[serde(rename = "EXT_texture_avif")]
    avif: Option<OtherImage>,
}

#[derive(Clone, Copy, Deserialize)]
struct OtherImage {
    source: Option<Index<gltf_json::Image>>,
}

impl TextureJson {
    /// Best first. A PNG or JPEG beside the others is what they were made from, and anything decodes it.
    fn images(&self) -> impl Iterator<Item = Index<gltf_json::Image>> {
        let TextureExtensions { webp, ktx2, avif } = self.extensions;
        self.source.into_iter().chain([webp, ktx2, avif].into_iter().filter_map(|other| other?.source))
    }
}

/// What a primitive needs to know of its material.
#[derive(Clone, Copy, Default)]
pub struct Paint {
    /// An index into [`Materials::list`].
    pub material: usize,
    pub mapping: Mapping,
    /// The emission's, where that is another.
    pub emission_mapping: Option<Mapping>,
}

/// How a texture is laid on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mapping {
    pub uv_set: u32,
    pub transform: DAffine2,
}

impl TextureUse {
    fn mapping(&self) -> Mapping {
        let UvTransform { offset, rotation, scale, uv_set } = self.extensions.transform;
        // The angle is anticlockwise in the image, where v points down.
        let transform = DAffine2::from_scale_angle_translation(
            scale.unwrap_or([1.0; 2]).into(),
            -rotation,
            offset.into(),
        );
        Mapping { uv_set: uv_set.unwrap_or(self.uv_set), transform }
    }
}

/// The materials and images used so far.
pub struct Materials<'a> {
    pub list: Vec<Material>,
    pub images: &'a mut Images,
    paints: HashMap<Option<usize>, Paint>,
    /// From the file's image indices to ours; `None` for one that could not be read.
    image_slots: HashMap<usize, Option<usize>>,
    /// The same by buffer view and URI, since some exporters list an image again for each material.
    slot_of_place: HashMap<(Option<usize>, Option<String>), Option<usize>>,
}

impl<'a> Materials<'a> {
    pub fn new(images: &'a mut Images) -> Self {
        Self {
            list: Vec::new(),
            images,
            paints: HashMap::new(),
            image_slots: HashMap::new(),
            slot_of_place: HashMap::new(),
        }
    }

    pub fn paint(
        &mut self,
        source: &Source,
        index: Option<Index<gltf_json::Material>>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Paint> {
        let key = index.map(|index| index.value());
        if let Some(&paint) = self.paints.get(&key) {
            return Ok(paint);
        }
        let plain = MaterialJson::default();
        let json = index.map_or(Ok(&plain), |index| lookup(&source.document.materials, index, "material"))?;
        let base = json.extensions.specular_glossiness.as_ref().unwrap_or(&json.pbr_metallic_roughness);
        let mut color = base.factor.map_or(Vec4::ONE, Vec4::from).clamp(Vec4::ZERO, Vec4::ONE);
        let mut alpha = match json.alpha_mode {
            Some(Valid(AlphaMode::Mask)) => Alpha::Mask(json.alpha_cutoff.unwrap_or(0.5)),
            Some(Valid(AlphaMode::Blend)) => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        let transmission = json.extensions.transmission.factor.min(1.0);
        if transmission > 0.0 {
            let coverage = if alpha == Alpha::Opaque { 1.0 } else { color.w };
            color.w = coverage * (1.0 - transmission * (1.0 - GLASS_ALPHA));
            alpha = Alpha::Blend;
        }

        let mut paint = Paint { material: self.list.len(), ..Paint::default() };
        // A primitive with no material says nothing of its sides, and is often wound at random.
        let double_sided = json.double_sided || index.is_none();
        let mut material = Material { color, alpha, double_sided, ..Material::default() };
        if let Some(used) = &base.texture {
            paint.mapping = used.mapping();
            material.texture = self.texture(source, used.index, warnings)?;
        }
        let strength = json.extensions.emissive.strength.unwrap_or(1.0);
        let emission = (Vec3::from(json.emissive_factor) * strength).max(Vec3::ZERO).min(Vec3::splat(1e4));
        if emission != Vec3::ZERO && json.extensions.unlit.is_none() {
            material.emission = emission;
            if let Some(used) = &json.emissive_texture {
                paint.emission_mapping = Some(used.mapping()).filter(|&mapping| mapping != paint.mapping);
                material.set_emission_texture(self.texture(source, used.index, warnings)?);
            }
        }
        self.list.push(material);
        self.paints.insert(key, paint);
        Ok(paint)
    }

    fn texture(
        &mut self,
        source: &Source,
        index: Index<TextureJson>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<Texture>> {
        let json = lookup(&source.document.textures, index, "texture")?;
        if json.images().next().is_none() {
            warnings.insert(format!("texture {index} is left out: it has no PNG, JPEG, WebP or KTX2 image"));
        }
        let plain = Sampler::default();
        let sampler =
            json.sampler.map_or(Ok(&plain), |index| lookup(&source.document.samplers, index, "sampler"))?;
        let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let nearest = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
        for image in json.images() {
            if let Some(image) = self.image(source, image, warnings)? {
                return Ok(Some(Texture { image, wrap, nearest }));
            }
        }
        Ok(None)
    }

    fn image(
        &mut self,
        source: &Source,
        index: Index<gltf_json::Image>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<usize>> {
        if let Some(&slot) = self.image_slots.get(&index.value()) {
            return Ok(slot);
        }
        let json = lookup(&source.document.images, index, "image")?;
        let bytes = || match (json.buffer_view, &json.uri) {
            (Some(view), _) => source.view(view).map(|(bytes, _)| bytes.to_vec()),
            (None, Some(uri)) => source.fetch(uri),
            (None, None) => Err(damaged!("it has no data")),
        };
        let slot =
            match self.slot_of_place.entry((json.buffer_view.map(|view| view.value()), json.uri.clone())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    *new.insert(self.images.add(format!("image {index}"), bytes(), warnings)?)
                }
            };
        self.image_slots.insert(index.value(), slot);
        Ok(slot)
    }
}
