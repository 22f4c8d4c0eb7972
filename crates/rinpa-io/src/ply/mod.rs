//! Reads PLY, text or binary. Lists grow as rows are read, so a false count costs nothing.

mod header;
mod values;

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, DVec4, Vec2, Vec4};
use rinpa_core::model::{Material, Model, Texture, Wrap};

use self::header::{Element, Header, Property};
use self::values::Values;
use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::images::Images;
use crate::limits::{MAX_SIDE_FILES, MAX_TRIANGLES, MAX_VERTICES};
use crate::polygons::{Corner, Part, Polygons};
use crate::side_files::SideFiles;
use crate::text::unmarked;

const INDICES: &[&str] = &["vertex_indices", "vertex_index"];

pub fn read(
    name: String,
    bytes: &[u8],
    side_files: &mut SideFiles,
    images: &mut Images,
    warnings: &mut BTreeSet<String>,
) -> Result<Model> {
    let bytes = unmarked(bytes);
    let (header, body) = header::split(&bytes)?;
    let has = |name| header.rows(name) > 0;
    match (has("vertex"), has("face"), has("tristrips")) {
        _ if header.holds_splats() => return Err(ModelError::Splats),
        (_, false, true) => return Err(damaged!("it has triangle strips; export it with faces")),
        (true, false, _) => return Err(ModelError::PointCloud),
        _ => {}
    }
    let mut values = Values { encoding: header.encoding, rest: body };
    // A fault that stops the count is named by the reading, which knows its row.
    let mut triangles = 0;
    _ = count_triangles(&header, values, &mut triangles);
    check_limit(triangles, MAX_TRIANGLES, "triangles or more")?;
    check_limit(header.rows("vertex"), MAX_VERTICES, "vertices")?;

    let mut polygons = Polygons::default();
    let textures = &header.texture_paths;
    check_limit(textures.len() as u64, MAX_SIDE_FILES, "side files")?;
    // One for each texture, and a last for faces that have none.
    polygons.parts = (0..=textures.len())
        .map(|material| Part { name: name.clone(), material, ..Part::default() })
        .collect();
    let mut on_faces = FaceValues::default();
    for element in &header.elements {
        match element.name.as_str() {
            "vertex" => read_vertices(element, &mut values, &mut polygons)?,
            "face" => read_faces(element, &mut values, &mut polygons, &mut on_faces)?,
            _ => for_each_row(element, &mut values, |_| Ok(()))?,
        }
    }
    if !on_faces.uvs.is_empty() {
        polygons.uvs = on_faces.uvs;
    }
    if !on_faces.colors.is_empty() {
        polygons.colors = on_faces.colors;
    }

    polygons.parts.retain(|part| !part.sizes.is_empty());
    let mut paints = Vec::new();
    for part in &mut polygons.parts {
        let path = textures.get(std::mem::replace(&mut part.material, paints.len()));
        let image = path.map(|path| images.add_file(path, side_files, warnings)).transpose()?.flatten();
        let texture = image.map(|image| Texture { image, wrap: [Wrap::Repeat; 2], nearest: false });
        paints.push(Material { texture, ..Material::default() }.into());
    }
    polygons.into_model(paints, std::mem::take(&mut images.list), warnings)
}

/// Checks the counts in the header.
pub fn check_start(start: &[u8]) -> Result<()> {
    let (header, _) = header::split(&unmarked(start))?;
    if header.holds_splats() {
        return Err(ModelError::Splats);
    }
    check_limit(header.rows("face"), MAX_TRIANGLES, "triangles or more")?;
    check_limit(header.rows("vertex"), MAX_VERTICES, "vertices")
}

/// Faces take many times their bytes once read, so they are counted first, up to the limit.
fn count_triangles(header: &Header, mut values: Values, triangles: &mut u64) -> Result<()> {
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        let indices = element.find(INDICES, true).filter(|_| element.name == "face");
        for _ in 0..element.count {
            for (index, property) in element.properties.iter().enumerate() {
                let length = length(property, &mut values)?;
                values.skip(property.scalar, length)?;
                if indices == Some(index) {
                    *triangles += u64::from(length.saturating_sub(2));
                    check_limit(*triangles, MAX_TRIANGLES, "triangles")?;
                }
            }
        }
    }
    Ok(())
}

fn read_vertices(element: &Element, values: &mut Values, polygons: &mut Polygons) -> Result<()> {
    let position =
        element.find_all([&["x"], &["y"], &["z"]]).ok_or_else(|| damaged!("its vertices lack x, y or z"))?;
    let normal = element.find_all([&["nx"], &["ny"], &["nz"]]);
    let uv = element.find_all([&["s", "u", "texture_u", "texture_s"], &["t", "v", "texture_v", "texture_t"]]);
    let color = color_reader(element);
    for_each_row(element, values, |row| {
        let value = |property: usize| row[property][0];
        polygons.positions.push(position.map(value).into());
        polygons.normals.extend(normal.map(|normal| DVec3::from(normal.map(value))));
        polygons.uvs.extend(uv.map(|uv| DVec2::from(uv.map(value)).as_vec2()));
        polygons.colors.extend(color.as_ref().map(|color| Some(color(row))));
        Ok(())
    })
}

/// Reads a row's colour, if the element has one.
fn color_reader(element: &Element) -> Option<impl Fn(&[Vec<f64>]) -> Vec4> {
    let [red, green, blue] = element.find_all([
        &["red", "r", "diffuse_red"],
        &["green", "g", "diffuse_green"],
        &["blue", "b", "diffuse_blue"],
    ])?;
    let alpha = element.find(&["alpha", "a", "diffuse_alpha"], false);
    Some(move |row: &[Vec<f64>]| {
        let level = |property: usize| row[property][0] / element.properties[property].scalar.full_level();
        DVec4::new(level(red), level(green), level(blue), alpha.map_or(1.0, level)).as_vec4()
    })
}

/// What faces carry themselves. Each list that is not empty replaces that of the vertices.
#[derive(Default)]
struct FaceValues {
    uvs: Vec<Vec2>,
    colors: Vec<Option<Vec4>>,
}

fn read_faces(
    element: &Element,
    values: &mut Values,
    polygons: &mut Polygons,
    on_faces: &mut FaceValues,
) -> Result<()> {
    let indices =
        element.find(INDICES, true).ok_or_else(|| damaged!("its faces have no list of vertex_indices"))?;
    let own_uvs = element.find(&["texcoord"], true);
    // MeshLab writes both kinds of colour, and fills the unused one with a constant.
    let own_color =
        color_reader(element).filter(|_| polygons.colors.windows(2).all(|pair| pair[0] == pair[1]));
    let texture = element.find(&["texnumber"], false);
    let mut corners = Vec::new();
    for_each_row(element, values, |row| {
        let face_color = own_color.as_ref().map(|color| {
            // A run of faces in one colour can still share vertices.
            let color = Some(color(row));
            if on_faces.colors.last() != Some(&color) {
                on_faces.colors.push(color);
            }
            on_faces.colors.len() as u32 - 1
        });
        corners.clear();
        for (corner, &index) in row[indices].iter().enumerate() {
            let position = whole(index, "vertex index")?;
            let uv = match own_uvs {
                None => Some(position),
                Some(list) => row[list].as_chunks().0.get(corner).map(|&uv| {
                    on_faces.uvs.push(DVec2::from(uv).as_vec2());
                    on_faces.uvs.len() as u32 - 1
                }),
            };
            corners.push(Corner {
                position,
                color: face_color.unwrap_or(position),
                uv,
                normal: Some(position),
            });
        }
        let (number, untextured) =
            (texture.map_or(0.0, |property| row[property][0]), polygons.parts.len() - 1);
        polygons.add(if number >= 0.0 { untextured.min(number as usize) } else { untextured }, &corners)
    })
}

/// Calls `visit` with each property's values: one, or a list.
fn for_each_row(
    element: &Element,
    values: &mut Values,
    mut visit: impl FnMut(&[Vec<f64>]) -> Result<()>,
) -> Result<()> {
    let Element { name, count, properties } = element;
    // Rows of nothing would never reach the end of the file.
    if properties.is_empty() {
        return Ok(());
    }
    let mut row = vec![Vec::new(); properties.len()];
    let mut read_row = || {
        for (property, list) in properties.iter().zip(&mut row) {
            let length = length(property, values)?;
            check_limit(length.into(), MAX_TRIANGLES, "values in one list")?;
            list.clear();
            for _ in 0..length {
                list.push(values.next(property.scalar)?);
            }
        }
        visit(&row)
    };
    (1..=*count).try_for_each(|number| {
        read_row().map_err(|error| match error {
            ModelError::Truncated => damaged!("it is truncated at {name} {number} of {count}"),
            ModelError::Damaged(cause) => damaged!("{name} {number}: {cause}"),
            error => error,
        })
    })
}

/// How many values the property has in the next row.
fn length(property: &Property, values: &mut Values) -> Result<u32> {
    property.length.map_or(Ok(1), |scalar| whole(values.next(scalar)?, "list length"))
}

fn whole(value: f64, what: &str) -> Result<u32> {
    let whole = value as u32;
    if f64::from(whole) == value { Ok(whole) } else { Err(damaged!("{what} {value} is out of range")) }
}
