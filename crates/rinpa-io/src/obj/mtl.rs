//! Reduces MTL materials to a colour, an emission and an alpha mode. A fault in one is only a warning.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::{Affine2, DVec3, Vec2, Vec3};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{Alpha, Material, Texture, Wrap};

use crate::error::{Result, excuse};
use crate::images::Images;
use crate::limits::short_name;
use crate::polygons::Paint;
use crate::side_files::{SideFiles, portable_path};
use crate::text::{decode, first_word, for_each_line, numbers};

#[derive(Default)]
pub struct Library {
    definitions: HashMap<String, Definition>,
    opened: HashSet<String>,
    /// A file could not be read, which explains every missing name.
    is_incomplete: bool,
    /// Blender writes colours as linear light. Other exporters write sRGB.
    is_linear: bool,
}

#[derive(Default)]
struct Definition {
    diffuse: Option<Vec3>,
    emission: Option<Vec3>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    diffuse_map: Option<Map>,
    emission_map: Option<Map>,
    opacity_map: Option<Map>,
}

struct Map {
    path: String,
    transform: Affine2,
    wrap: Wrap,
}

impl Library {
    /// From the comments that start an OBJ or MTL file.
    pub fn note_exporter(&mut self, text: &str) {
        let mut heading = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).take(4);
        self.is_linear |= heading.any(|line| line.starts_with("# Blender"));
    }

    /// Reads the files of an `mtllib` line. Spaces both separate names and occur in them.
    pub fn open(
        &mut self,
        names: &str,
        side_files: &mut SideFiles,
        warnings: &mut BTreeSet<String>,
    ) -> Result<()> {
        for path in names.split_inclusive(".mtl ").map(portable_path) {
            if self.opened.insert(path.clone())
                && let Err(error) = side_files.fetch(&path).and_then(|bytes| self.parse(&path, &bytes))
            {
                warnings.insert(format!("the materials of \"{path}\" are left out: {}", excuse(error)?));
                self.is_incomplete = true;
            }
        }
        Ok(())
    }

    fn parse(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
        let mut name = String::new();
        let text = decode(bytes);
        self.note_exporter(&text);
        for_each_line(&text, |keyword, rest| {
            if keyword.eq_ignore_ascii_case("newmtl") {
                name = short_name(rest);
                self.definitions.insert(name.clone(), Definition::default());
            } else if let Some(definition) = self.definitions.get_mut(&name) {
                match keyword.to_ascii_lowercase().as_str() {
                    "kd" => definition.diffuse = levels(rest),
                    "ke" => definition.emission = levels(rest),
                    "map_ke" => definition.emission_map = Map::parse(rest, folder),
                    "d" => definition.opacity = levels(rest).map(|levels| levels.x),
                    "tr" => definition.transparency = levels(rest).map(|levels| levels.x),
                    "map_kd" => definition.diffuse_map = Map::parse(rest, folder),
                    "map_d" => definition.opacity_map = Map::parse(rest, folder),
                    _ => {}
                }
            }
            Ok(())
        })
    }

    pub fn paint(
        &self,
        name: &str,
        images: &mut Images,
        side_files: &mut SideFiles,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Paint> {
        let mut paint = Paint::from(Material::default());
        let Some(definition) = self.definitions.get(name) else {
            // Blender writes these two for faces with no material.
            if !self.is_incomplete && !["", "None", "(null)"].contains(&name) {
                warnings.insert(format!("material \"{name}\" is in no MTL file, so it is white"));
            }
            return Ok(paint);
        };
        let material = &mut paint.material;
        let linear = |color: Vec3| if self.is_linear { color } else { color.map(linear_from_srgb) };
        let Definition { diffuse_map, opacity_map, emission_map, .. } = definition;
        if let Some(map) = diffuse_map.as_ref().or(opacity_map.as_ref()) {
            let [color, opacity] =
                [diffuse_map, opacity_map].map(|map| map.as_ref().map(|map| map.path.as_str()));
            let image =
                images.add_named(color, opacity, &mut |path| side_files.find_picture(path), warnings)?;
            (material.texture, paint.uv_transform) = (map.texture(image), map.transform);
        }
        // Beside a texture, a grey is only the exporter's default: black from Maya, 0.75 from MeshLab.
        let is_default = |color: Vec3| {
            color.min_element() == color.max_element()
                && diffuse_map.is_some()
                && (material.texture.is_some() || color == Vec3::ZERO)
        };
        let diffuse = definition.diffuse.filter(|&color| !is_default(color)).map_or(Vec3::ONE, linear);
        // MeshLab writes `Tr 1` for opaque, where most write `Tr 0`.
        let transparency = definition.transparency.filter(|&share| share < 1.0);
        let opacity = definition.opacity.or(transparency.map(|share| 1.0 - share)).unwrap_or(1.0);
        material.color = diffuse.extend(opacity);
        if opacity < 1.0 {
            material.alpha = Alpha::Blend;
        } else if opacity_map.is_some() {
            material.alpha = Alpha::Mask(0.5);
        }
        material.emission = definition.emission.map_or(Vec3::ZERO, linear);
        if let Some(map) = emission_map {
            material.emission = definition.emission.map_or(Vec3::ONE, linear);
            material.set_emission_texture(map.texture(images.add_file(&map.path, side_files, warnings)?));
            paint.emission_uv_transform = Some(map.transform).filter(|&own| own != paint.uv_transform);
        }
        Ok(paint)
    }
}

/// Three levels from 0 to 1; a single one is grey.
fn levels(text: &str) -> Option<Vec3> {
    let (values, count) = numbers(text, 1).ok()?;
    let levels = if count < 3 { DVec3::splat(values[0]) } else { values.into() }.as_vec3();
    levels.is_finite().then(|| levels.clamp(Vec3::ZERO, Vec3::ONE))
}

impl Map {
    fn texture(&self, image: Option<usize>) -> Option<Texture> {
        image.map(|image| Texture { image, wrap: [self.wrap; 2], nearest: false })
    }

    /// Options come first, and the rest of the line is the path.
    fn parse(mut text: &str, folder: &str) -> Option<Self> {
        let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
        loop {
            let (option, rest) = first_word(text);
            text = match option {
                "-s" => take_numbers(rest, scale.as_mut()),
                "-o" => take_numbers(rest, offset.as_mut()),
                "-t" | "-mm" | "-bm" | "-boost" | "-texres" => take_numbers(rest, &mut [0.0; 2]),
                "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => first_word(rest).1,
                "-clamp" => {
                    let (switch, rest) = first_word(rest);
                    wrap = if switch == "on" { Wrap::Clamp } else { Wrap::Repeat };
                    rest
                }
                "" => return None,
                _ => {
                    let transform = Affine2::from_scale_angle_translation(scale, 0.0, offset);
                    return Some(Self { path: format!("{folder}{}", portable_path(text)), transform, wrap });
                }
            };
        }
    }
}

/// Takes up to three numbers, keeps the first two, and returns the text after them.
fn take_numbers<'a>(mut text: &'a str, kept: &mut [f32; 2]) -> &'a str {
    for axis in 0..3 {
        let (word, rest) = first_word(text);
        let Ok(value) = word.parse() else { break };
        if let Some(slot) = kept.get_mut(axis) {
            *slot = value;
        }
        text = rest;
    }
    text
}
