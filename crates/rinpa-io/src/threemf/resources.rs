//! What one model part holds: objects, groups of properties, textures, and the build.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec2, Vec4};
use rinpa_core::model::Wrap;

use super::package::part_name;
use super::xml::{Element, for_each_element};
use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::{MAX_NODES, MAX_TRIANGLES, MAX_VERTICES, short_name};

#[derive(Default)]
pub struct Resources {
    pub objects: HashMap<u32, Object>,
    pub groups: HashMap<u32, Group>,
    pub textures: HashMap<u32, TextureFile>,
    pub build: Vec<Reference>,
}

#[derive(Default)]
pub struct Object {
    pub name: Option<String>,
    /// Supports and the like are no part of the model.
    pub is_shown: bool,
    /// The group and the index that triangles have unless they name their own.
    property: Option<(u32, u32)>,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
    pub components: Vec<Reference>,
}

pub struct Triangle {
    pub vertices: [u32; 3],
    /// A group, and each corner's index in it.
    pub properties: Option<(u32, [u32; 3])>,
}

pub struct Reference {
    /// Another model part, as the production extension allows.
    pub part: Option<String>,
    pub object: u32,
    pub transform: DAffine3,
}

/// One of its lists is filled.
#[derive(Default)]
pub struct Group {
    /// sRGB.
    pub colors: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    pub texture: Option<u32>,
    /// The groups that it layers, lowest first, and each entry's index in the topmost.
    pub layers: Vec<u32>,
    pub top_indices: Vec<u32>,
}

pub struct TextureFile {
    pub part: String,
    pub wrap: [Wrap; 2],
    pub nearest: bool,
}

/// Counts over all of a file's model parts.
#[derive(Default)]
pub struct Tally {
    vertices: u64,
    triangles: u64,
    nodes: u64,
}

impl Resources {
    pub fn read(bytes: &[u8], tally: &mut Tally) -> Result<Self> {
        let (mut build, mut textures) = (Vec::new(), HashMap::new());
        let (mut objects, mut groups) = (Vec::<(u32, Object)>::new(), Vec::<(u32, Group)>::new());
        for_each_element(bytes, |element| {
            let (object, group) =
                (objects.last_mut().map(|last| &mut last.1), groups.last_mut().map(|last| &mut last.1));
            match (element.name(), object, group) {
                (b"vertex", Some(object), _) => {
                    count(&mut tally.vertices, MAX_VERTICES, "vertices or more")?;
                    object.vertices.push(DVec3::new(
                        element.required("x")?,
                        element.required("y")?,
                        element.required("z")?,
                    ));
                }
                (b"triangle", Some(object), _) => {
                    count(&mut tally.triangles, MAX_TRIANGLES, "triangles or more")?;
                    object.triangles.push(Triangle::read(element, object.property)?);
                }
                (b"base" | b"color", _, Some(group)) => {
                    let written = element.text("displaycolor").or(element.text("color"));
                    group.colors.push(written.and_then(|text| color(&text)).unwrap_or(Vec4::ONE));
                }
                (b"tex2coord", _, Some(group)) => {
                    group.uvs.push(Vec2::new(element.required("u")?, element.required("v")?))
                }
                (b"multi", _, Some(group)) => {
                    let indices = numbers::<u32>(element, "pindices")?;
                    group
                        .top_indices
                        .push(indices.get(group.layers.len().wrapping_sub(1)).copied().unwrap_or(0));
                }
                (b"component", Some(object), _) => object.components.push(Reference::read(element, tally)?),
                (b"item", ..) => build.push(Reference::read(element, tally)?),
                (b"object", ..) => objects.push((id(element, tally)?, Object::read(element)?)),
                (b"basematerials" | b"colorgroup" | b"texture2dgroup" | b"multiproperties", ..) => {
                    let (texture, layers) = (element.optional("texid")?, numbers(element, "pids")?);
                    groups.push((id(element, tally)?, Group { texture, layers, ..Group::default() }));
                }
                (b"texture2d", ..) => _ = textures.insert(id(element, tally)?, TextureFile::read(element)),
                (b"beamlattice", ..) => return Err(ModelError::Extension("for beam lattices".into())),
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self {
            objects: objects.into_iter().collect(),
            groups: groups.into_iter().collect(),
            textures,
            build,
        })
    }
}

impl Object {
    fn read(element: &Element) -> Result<Self> {
        Ok(Self {
            name: element.text("name").map(|name| short_name(&name)).filter(|name| !name.is_empty()),
            is_shown: !matches!(element.text("type").as_deref(), Some("support" | "solidsupport" | "other")),
            property: element.optional("pid")?.zip(element.optional("pindex")?.or(Some(0))),
            ..Self::default()
        })
    }
}

impl Triangle {
    fn read(element: &Element, of_object: Option<(u32, u32)>) -> Result<Self> {
        let properties = match element.optional("p1")? {
            Some(first) => {
                let indices = [
                    first,
                    element.optional("p2")?.unwrap_or(first),
                    element.optional("p3")?.unwrap_or(first),
                ];
                element.optional("pid")?.or(of_object.map(|own| own.0)).map(|group| (group, indices))
            }
            None => of_object.map(|(group, index)| (group, [index; 3])),
        };
        Ok(Self {
            vertices: [element.required("v1")?, element.required("v2")?, element.required("v3")?],
            properties,
        })
    }
}

impl Reference {
    fn read(element: &Element, tally: &mut Tally) -> Result<Self> {
        count(&mut tally.nodes, MAX_NODES, NODES)?;
        // 3MF multiplies a row by its matrix, so its rows are glam's columns.
        let transform = match numbers::<f64>(element, "transform")?.as_slice() {
            [] => DAffine3::IDENTITY,
            values if values.len() == 12 => DAffine3::from_cols_slice(values),
            values => return Err(damaged!("a transform has {} numbers, not 12", values.len())),
        };
        Ok(Self {
            part: element.text("path").map(|path| part_name(&path)),
            object: element.required("objectid")?,
            transform,
        })
    }
}

impl TextureFile {
    fn read(element: &Element) -> Self {
        let wrap = ["tilestyleu", "tilestylev"].map(|name| match element.text(name).as_deref() {
            Some("mirror") => Wrap::Mirror,
            Some("clamp" | "none") => Wrap::Clamp,
            _ => Wrap::Repeat,
        });
        let nearest = element.text("filter").as_deref() == Some("nearest");
        Self { part: part_name(&element.text("path").unwrap_or_default()), wrap, nearest }
    }
}

const NODES: &str = "or more resources, components and items";

fn id(element: &Element, tally: &mut Tally) -> Result<u32> {
    count(&mut tally.nodes, MAX_NODES, NODES)?;
    element.required("id")
}

fn count(counted: &mut u64, limit: u64, what: &'static str) -> Result<()> {
    *counted += 1;
    check_limit(*counted, limit, what)
}

fn numbers<T: std::str::FromStr>(element: &Element, name: &str) -> Result<Vec<T>> {
    let text = element.text(name).unwrap_or_default();
    let parse =
        |word: &str| word.parse().map_err(|_| damaged!("{:?} in `{name}` is not a number", short_name(word)));
    text.split_ascii_whitespace().map(parse).collect()
}

/// `#rrggbb` or `#rrggbbaa`.
fn color(text: &str) -> Option<Vec4> {
    let digits = text.trim().strip_prefix('#')?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    let value = if digits.len() == 6 { value << 8 | 0xff } else { value };
    Some(Vec4::from(value.to_be_bytes().map(f32::from)) / 255.0)
}
