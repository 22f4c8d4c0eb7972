//! Reads 3MF, with its materials and production extensions. Its z is up, and it keeps its file's units.

mod package;
mod resources;
mod xml;

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use glam::DAffine3;
use rinpa_core::model::{Material, Model, Texture};
use rinpa_core::scene::Axis;

use self::package::Package;
use self::resources::{Object, Reference, Resources, Tally, TextureFile, Triangle};
use crate::error::{Result, check_limit, damaged};
use crate::images::Images;
use crate::limits::{MAX_NODE_DEPTH, MAX_PRIMITIVES, MAX_TRIANGLES, MAX_VERTICES};
use crate::polygons::{Corner, Part, Polygons};

/// An object with a mesh, at one of its places in the build.
struct Instance<'a> {
    resources: &'a Resources,
    object: &'a Object,
    name: String,
    transform: DAffine3,
}

pub fn read(bytes: &[u8], images: &mut Images, warnings: &mut BTreeSet<String>) -> Result<Model> {
    let mut package = Package::open(bytes)?;
    let root = package.root()?;
    let parts = read_parts(&mut package, &root)?;
    let mut builder = Builder::default();
    for instance in instances(&parts, &root)? {
        builder.add(&instance)?;
    }
    let mut paints = Vec::new();
    for file in builder.textures {
        let image =
            images.add_named(file.map(|file| &*file.part), None, &mut |part| package.read(part), warnings)?;
        let texture =
            file.zip(image).map(|(file, image)| Texture { image, wrap: file.wrap, nearest: file.nearest });
        paints.push(Material { texture, ..Material::default() }.into());
    }
    let model = builder.polygons.into_model(paints, std::mem::take(&mut images.list), warnings)?;
    Ok(Model { up: Some(Axis::Z), ..model })
}

/// The root, and every model part that it leads to.
fn read_parts(package: &mut Package, root: &str) -> Result<HashMap<String, Resources>> {
    let (mut parts, mut pending, mut tally) = (HashMap::new(), vec![root.to_owned()], Tally::default());
    while let Some(name) = pending.pop() {
        if let Entry::Vacant(unread) = parts.entry(name) {
            let resources = Resources::read(&package.read(unread.key())?, &mut tally)?;
            let references =
                resources.objects.values().flat_map(|object| &object.components).chain(&resources.build);
            pending
                .extend(references.filter_map(|reference| reference.part.clone()).collect::<BTreeSet<_>>());
            unread.insert(resources);
        }
    }
    Ok(parts)
}

/// Follows the build through its components, and checks its size before any mesh is copied.
fn instances<'a>(parts: &'a HashMap<String, Resources>, root: &'a str) -> Result<Vec<Instance<'a>>> {
    struct Visit<'a> {
        reference: &'a Reference,
        part: &'a str,
        parent_name: Option<&'a str>,
        parent: DAffine3,
        depth: u64,
    }
    let item =
        |reference| Visit { reference, part: root, parent_name: None, parent: DAffine3::IDENTITY, depth: 1 };
    let mut pending: Vec<_> = parts[root].build.iter().rev().map(item).collect();
    let (mut instances, mut visits, mut triangles, mut vertices) = (Vec::new(), 0, 0, 0);
    while let Some(Visit { reference, part, parent_name, parent, depth }) = pending.pop() {
        check_limit(depth, MAX_NODE_DEPTH, "levels of components, as one that holds itself does")?;
        let (part, id) = (reference.part.as_deref().unwrap_or(part), reference.object);
        let resources = &parts[part];
        let object =
            resources.objects.get(&id).ok_or_else(|| damaged!("it uses object {id}, which is not there"))?;
        if !object.is_shown {
            continue;
        }
        visits += 1 + object.components.len() as u64;
        (triangles, vertices) =
            (triangles + object.triangles.len() as u64, vertices + object.vertices.len() as u64);
        check_limit(visits, 2 * MAX_PRIMITIVES, "or more uses of objects")?;
        check_limit(triangles, MAX_TRIANGLES, "triangles or more")?;
        check_limit(vertices, MAX_VERTICES, "vertices or more")?;
        let (name, transform) = (object.name.as_deref().or(parent_name), parent * reference.transform);
        let component =
            |reference| Visit { reference, part, parent_name: name, parent: transform, depth: depth + 1 };
        pending.extend(object.components.iter().rev().map(component));
        if !object.triangles.is_empty() {
            instances.push(Instance {
                resources,
                object,
                name: name.map_or_else(|| id.to_string(), String::from),
                transform,
            });
        }
    }
    Ok(instances)
}

#[derive(Default)]
struct Builder<'a> {
    polygons: Polygons,
    /// Each material's.
    textures: Vec<Option<&'a TextureFile>>,
    material_of_texture: HashMap<Option<*const TextureFile>, usize>,
    /// So that corners of one colour or one uv share a vertex.
    index_of_color: HashMap<[u32; 4], u32>,
    index_of_uv: HashMap<[u32; 2], u32>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, Instance { resources, object, name, transform }: &Instance<'a>) -> Result<()> {
        let first = self.polygons.positions.len() as u32;
        self.polygons
            .positions
            .extend(object.vertices.iter().map(|&vertex| transform.transform_point3(vertex)));
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        let mut part_of_material = HashMap::new();
        for triangle in &object.triangles {
            if let Some(vertex) =
                triangle.vertices.iter().find(|&&vertex| vertex as usize >= object.vertices.len())
            {
                return Err(damaged!(
                    "vertex index {vertex} is out of range: there are {}",
                    object.vertices.len()
                ));
            }
            let mut corners = triangle.vertices.map(|vertex| Corner {
                position: first + vertex,
                color: u32::MAX,
                ..Corner::default()
            });
            let texture = self.paint(resources, triangle, &mut corners);
            let material =
                *self.material_of_texture.entry(texture.map(std::ptr::from_ref)).or_insert_with(|| {
                    self.textures.push(texture);
                    self.textures.len() - 1
                });
            let part = *part_of_material.entry(material).or_insert_with(|| {
                self.polygons.parts.push(Part { name: name.clone(), material, ..Part::default() });
                self.polygons.parts.len() - 1
            });
            if is_mirrored {
                corners.reverse();
            }
            self.polygons.add(part, &corners)?;
        }
        check_limit(self.polygons.parts.len() as u64, MAX_PRIMITIVES, "primitives")
    }

    /// Gives the corners their colours or their uvs. Of layered properties, the topmost shows.
    fn paint(
        &mut self,
        resources: &'a Resources,
        triangle: &Triangle,
        corners: &mut [Corner; 3],
    ) -> Option<&'a TextureFile> {
        let (group, mut indices) = triangle.properties?;
        let mut group = resources.groups.get(&group)?;
        if let Some(top) = group.layers.last() {
            indices = indices.map(|index| group.top_indices.get(index as usize).copied().unwrap_or(0));
            group = resources.groups.get(top)?;
        }
        let Polygons { colors, uvs, .. } = &mut self.polygons;
        for (corner, index) in corners.iter_mut().zip(indices) {
            if let Some(&color) = group.colors.get(index as usize) {
                corner.color =
                    *self.index_of_color.entry(color.to_array().map(f32::to_bits)).or_insert_with(|| {
                        colors.push(Some(color));
                        colors.len() as u32 - 1
                    });
            }
            corner.uv = group.uvs.get(index as usize).map(|&uv| {
                *self.index_of_uv.entry(uv.to_array().map(f32::to_bits)).or_insert_with(|| {
                    uvs.push(uv);
                    uvs.len() as u32 - 1
                })
            });
        }
        resources.textures.get(&group.texture?)
    }
}
