//! Reduces MTL materials to a colour, one texture and an alpha mode. A fault in one is only a warning.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::{DVec3, Vec2, Vec3};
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
}

#[derive(Default)]
struct Definition {
    diffuse: Option<Vec3>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    diffuse_map: Option<Map>,
    opacity_map: Option<Map>,
}

struct Map {
    path: String,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
}

impl Library {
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
        for_each_line(&decode(bytes)?, |keyword, rest| {
            if keyword.eq_ignore_ascii_case("newmtl") {
                name = short_name(rest);
                self.definitions.insert(name.clone(), Definition::default());
            } else if let Some(definition) = self.definitions.get_mut(&name) {
                match keyword.to_ascii_lowercase().as_str() {
                    "kd" => definition.diffuse = levels(rest),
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
        if let Some(map) = &definition.diffuse_map {
            let image = images.add_file(&map.path, side_files, warnings)?;
            material.texture = image.map(|image| Texture { image, wrap: [map.wrap; 2], nearest: false });
            (paint.uv_scale, paint.uv_offset) = (map.scale, map.offset);
        }
        // Maya writes black for a colour that a texture replaces.
        let diffuse =
            definition.diffuse.filter(|&color| color != Vec3::ZERO || definition.diffuse_map.is_none());
        let opacity = definition.opacity.or(definition.transparency.map(|share| 1.0 - share)).unwrap_or(1.0);
        material.color = diffuse.unwrap_or(Vec3::ONE).extend(opacity);
        if let Some(map) = &definition.opacity_map {
            material.alpha = Alpha::Mask(0.5);
            if definition.diffuse_map.as_ref().is_none_or(|diffuse| diffuse.path != map.path) {
                warnings.insert(format!(
                    "opacity map \"{}\" is left out: put it in the alpha of the colour texture",
                    map.path
                ));
            }
        }
        if opacity < 1.0 {
            material.alpha = Alpha::Blend;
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
                    return Some(Self {
                        path: format!("{folder}{}", portable_path(text)),
                        scale,
                        offset,
                        wrap,
                    });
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
