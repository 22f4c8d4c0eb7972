//! Reduces FBX materials to a colour, an emission and an alpha mode.

use std::collections::BTreeSet;

use glam::{Affine2, DVec3, Vec3};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{Alpha, Material, Texture, Wrap};
use ufbx::{Exporter, MaterialMap, Scene, WrapMode};

use crate::error::Result;
use crate::images::Images;
use crate::polygons::Paint;
use crate::side_files::{SideFiles, portable_path};

/// The name of the coordinates that its colour is laid on by.
pub(super) fn uv_set(material: &ufbx::Material) -> Option<&str> {
    picture(&material.pbr.base_color).map(|texture| &*texture.uv_set)
}

pub(super) fn paint(
    scene: &Scene,
    source: Option<&ufbx::Material>,
    images: &mut Images,
    side_files: &mut SideFiles,
    warnings: &mut BTreeSet<String>,
) -> Result<Paint> {
    let mut paint = Paint::from(Material::default());
    let Some(source) = source else { return Ok(paint) };
    let (pbr, material) = (&source.pbr, &mut paint.material);
    // Blender writes colours as linear light, and the others as they look.
    let is_linear = matches!(scene.metadata.exporter, Exporter::BlenderBinary | Exporter::BlenderAscii);
    let linear = |color: Vec3| if is_linear { color } else { color.map(linear_from_srgb) };
    let mut load = |color: Option<&ufbx::Texture>,
                    opacity: Option<&ufbx::Texture>|
     -> Result<Option<Texture>> {
        let Some(first) = color.or(opacity) else { return Ok(None) };
        let [color_path, opacity_path] = [color, opacity].map(|texture| texture.map(path));
        let mut fetch = |wanted: &str| {
            let mut named = [color, opacity].into_iter().flatten().filter(|texture| path(texture) == wanted);
            match named.find(|texture| !texture.content.is_empty()) {
                Some(embedded) => Ok(embedded.content.to_vec()),
                None => side_files.find_picture(wanted),
            }
        };
        let image = images.add_named(color_path.as_deref(), opacity_path.as_deref(), &mut fetch, warnings)?;
        let wrap = [first.wrap_u, first.wrap_v]
            .map(|mode| if mode == WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        Ok(image.map(|image| Texture { image, wrap, nearest: false }))
    };

    let color_map = picture(&pbr.base_color);
    let opacity_maps = [&pbr.opacity, &source.fbx.transparency_factor, &source.fbx.transparency_color];
    let opacity_map = opacity_maps.into_iter().find_map(picture);
    material.texture = load(color_map, opacity_map)?;
    // A texture takes the place of the value that it is plugged into.
    let color =
        if color_map.is_some() && material.texture.is_some() { None } else { levels(&pbr.base_color) };
    let opacity = if opacity_map.is_some() { 1.0 } else { opacity(source) };
    material.color = color.map_or(Vec3::ONE, linear).extend(opacity);
    if opacity < 1.0 {
        material.alpha = Alpha::Blend;
    } else if opacity_map.is_some() {
        material.alpha = Alpha::Mask(0.5);
    }
    paint.uv_transform = color_map.or(opacity_map).map_or(Affine2::IDENTITY, uv_transform);

    let strength = levels(&pbr.emission_factor).map_or(1.0, |levels| levels.x);
    material.emission = strength * levels(&pbr.emission_color).map_or(Vec3::ZERO, linear);
    if let Some(map) = picture(&pbr.emission_color).filter(|_| strength > 0.0) {
        material.emission = Vec3::splat(strength);
        material.set_emission_texture(load(Some(map), None)?);
        paint.emission_uv_transform = Some(uv_transform(map)).filter(|&own| own != paint.uv_transform);
    }
    Ok(paint)
}

/// Maya sets the colour of transparency and leaves its factor at 1; others do the reverse.
fn opacity(material: &ufbx::Material) -> f32 {
    let mean = |map: &MaterialMap| levels(map).map(|levels| levels.element_sum() / 3.0);
    let clear = || Some(mean(&material.fbx.transparency_factor)? * mean(&material.fbx.transparency_color)?);
    let opacity = mean(&material.pbr.opacity).or_else(|| Some(1.0 - clear()?));
    // Wholly clear is what an exporter that reads them the other way writes for opaque.
    opacity.filter(|&opacity| opacity > 0.0).unwrap_or(1.0)
}

/// From 0 to 1. A single value is grey.
fn levels(map: &MaterialMap) -> Option<Vec3> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    let levels = if map.value_components == 1 { DVec3::splat(x) } else { DVec3::new(x, y, z) }.as_vec3();
    (map.has_value && levels.is_finite()).then(|| levels.clamp(Vec3::ZERO, Vec3::ONE))
}

/// The first file behind what is plugged in, which may be a stack of layers.
fn picture(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first().map(|texture| &**texture)
}

fn path(texture: &ufbx::Texture) -> String {
    let names = [&texture.relative_filename, &texture.absolute_filename, &texture.element.name];
    portable_path(names.into_iter().find(|name| !name.is_empty()).map_or("", |name| name))
}

fn uv_transform(texture: &ufbx::Texture) -> Affine2 {
    // Exporters write the tiling itself there, as Blender's mapping node and Maya's repeat have it.
    let ufbx::Matrix { m00, m10, m01, m11, m03, m13, .. } = texture.texture_to_uv;
    Affine2::from_cols_array(&[m00, m10, m01, m11, m03, m13].map(|value| value as f32))
}
