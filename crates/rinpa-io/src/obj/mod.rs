//! Reads Wavefront OBJ, with one mesh for each pairing of a group and a material.

mod mtl;

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, DVec3, DVec4, Vec4};
use rinpa_core::model::Model;

use self::mtl::Library;
use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::images::Images;
use crate::limits::{MAX_PRIMITIVES, MAX_VERTICES, short_name};
use crate::polygons::{Corner, Part, Polygons};
use crate::side_files::SideFiles;
use crate::text::{decode, for_each_line, numbers, words};

pub fn read(
    name: String,
    bytes: &[u8],
    side_files: &mut SideFiles,
    images: &mut Images,
    warnings: &mut BTreeSet<String>,
) -> Result<Model> {
    let mut obj = Obj { group: name, ..Obj::default() };
    let mut library = Library::default();
    let text = decode(bytes);
    library.note_exporter(&text);
    for_each_line(&text, |keyword, rest| match keyword {
        "mtllib" => library.open(rest, side_files, warnings),
        _ => obj.statement(keyword, rest),
    })?;
    // OBJ has no end mark, so half a face at the very end is the only sign of a cut.
    if (1..3).contains(&obj.face.len()) && !text.ends_with('\n') {
        return Err(ModelError::Truncated);
    }

    let paints = obj.materials.iter().map(|name| library.paint(name, images, side_files, warnings));
    let mut paints: Vec<_> = paints.collect::<Result<_>>()?;
    // Exporters disagree on which way `d` runs, and nobody means a model that cannot be seen.
    if paints.iter().all(|paint| paint.material.color.w == 0.0) {
        paints.iter_mut().for_each(|paint| paint.material.color.w = 1.0);
    }
    obj.polygons.into_model(paints, std::mem::take(&mut images.list), warnings)
}

#[derive(Default)]
struct Obj {
    polygons: Polygons,
    group: String,
    material: String,
    /// Where faces go, once one has followed the last change of group or material.
    part: Option<usize>,
    part_of_names: HashMap<(String, usize), usize>,
    /// The names that faces use, in order.
    materials: Vec<String>,
    material_of_name: HashMap<String, usize>,
    face: Vec<Corner>,
    /// How many vertices ZBrush's paint has been given for.
    painted: usize,
}

impl Obj {
    fn statement(&mut self, keyword: &str, rest: &str) -> Result<()> {
        match keyword {
            "v" => self.vertex(rest)?,
            "vt" => self.polygons.uvs.push(DVec2::from(numbers(rest, 1)?.0).as_vec2()),
            "vn" => self.polygons.normals.push(DVec3::from(numbers(rest, 3)?.0)),
            "f" => self.face(rest)?,
            "#MRGB" => self.polypaint(rest),
            "l" => self.polygons.skip_line(),
            "o" | "g" if !rest.is_empty() => (self.group, self.part) = (short_name(rest), None),
            "usemtl" => (self.material, self.part) = (short_name(rest), None),
            _ => {}
        }
        Ok(())
    }

    fn vertex(&mut self, text: &str) -> Result<()> {
        let ([x, y, z, red, green, blue], count) = numbers(text, 3)?;
        let Polygons { positions, colors, .. } = &mut self.polygons;
        if count == 6 {
            colors.resize(positions.len(), None);
            colors.push(Some(DVec4::new(red, green, blue, 1.0).as_vec4()));
        }
        positions.push(DVec3::new(x, y, z));
        check_limit(positions.len() as u64, MAX_VERTICES, "vertices or more")
    }

    /// Eight hexadecimal digits for each vertex in turn: a mask, and then its colour.
    fn polypaint(&mut self, digits: &str) {
        for digits in digits.as_bytes().as_chunks::<8>().0 {
            let value = str::from_utf8(digits).ok().and_then(|digits| u32::from_str_radix(digits, 16).ok());
            let color = value.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue, u8::MAX]);
            let colors = &mut self.polygons.colors;
            colors.resize(colors.len().max(self.painted + 1), None);
            colors[self.painted] = color.map(|levels| Vec4::from(levels.map(f32::from)) / 255.0);
            self.painted += 1;
        }
    }

    fn face(&mut self, text: &str) -> Result<()> {
        self.face.clear();
        for word in words(text) {
            let mut fields = word.split('/');
            let mut next = |count| {
                fields.next().filter(|field| !field.is_empty()).map(|field| index(field, count)).transpose()
            };
            let position = next(self.polygons.positions.len())?.ok_or(ModelError::Truncated)?;
            self.face.push(Corner {
                position,
                color: position,
                uv: next(self.polygons.uvs.len())?,
                normal: next(self.polygons.normals.len())?,
            });
        }
        let part = match self.part {
            Some(part) => part,
            None => self.find_part()?,
        };
        self.part = Some(part);
        self.polygons.add(part, &self.face)
    }

    fn find_part(&mut self) -> Result<usize> {
        let material = *self.material_of_name.entry(self.material.clone()).or_insert_with(|| {
            self.materials.push(self.material.clone());
            self.materials.len() - 1
        });
        let parts = &mut self.polygons.parts;
        let part = *self.part_of_names.entry((self.group.clone(), material)).or_insert_with(|| {
            parts.push(Part { name: self.group.clone(), material, ..Part::default() });
            parts.len() - 1
        });
        check_limit(parts.len() as u64, MAX_PRIMITIVES, "groups")?;
        Ok(part)
    }
}

/// OBJ counts from 1, or back from the `count` values read so far.
fn index(field: &str, count: usize) -> Result<u32> {
    let written = field.parse::<i64>().map_err(|_| damaged!("{:?} is not an index", short_name(field)))?;
    u32::try_from(if written < 0 { count as i64 + written } else { written - 1 })
        .map_err(|_| damaged!("index {written} is out of range"))
}
