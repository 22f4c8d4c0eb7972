//! Reads Wavefront OBJ, with one mesh for each pairing of a group and a material.

mod mtl;

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, DVec3, DVec4};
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
    for_each_line(&decode(bytes)?, |keyword, rest| match keyword {
        "mtllib" => library.open(rest, side_files, warnings),
        _ => obj.statement(keyword, rest),
    })?;
    // OBJ has no end mark, so half a face at the very end is the only sign of a cut.
    if (1..3).contains(&obj.face.len()) && !bytes.ends_with(b"\n") {
        return Err(ModelError::Truncated);
    }

    let paints = obj.materials.iter().map(|name| library.paint(name, images, side_files, warnings));
    let paints = paints.collect::<Result<_>>()?;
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
}

impl Obj {
    fn statement(&mut self, keyword: &str, rest: &str) -> Result<()> {
        match keyword {
            "v" => self.vertex(rest)?,
            "vt" => self.polygons.uvs.push(DVec2::from(numbers(rest, 1)?.0).as_vec2()),
            "vn" => self.polygons.normals.push(DVec3::from(numbers(rest, 3)?.0)),
            "f" => self.face(rest)?,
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
