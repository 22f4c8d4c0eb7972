//! Reads glTF 2.0 into a posed model.
//!
//! The scene's size is checked from the JSON alone. Buffers are then fetched as they are needed and
//! read in place, so the cost follows the triangles shown and not the sizes that the file claims.
//! Compressed data is unpacked beneath the accessors, so nothing above them knows of it.

mod accessor;
#[cfg(feature = "blooms")]
pub(crate) mod animated;
mod animation;
mod claims;
mod clip;
mod container;
mod document;
mod draco;
mod extensions;
mod instances;
mod integers;
mod material;
mod meshopt;
mod primitive;
mod scene;
mod skin;
mod source;

use std::collections::BTreeSet;

use rinpa_core::model::{Mesh, Model};
use rinpa_core::scene::Axis;

use self::clip::{ClipReader, Shown};
pub(crate) use self::container::is_gltf;
use self::document::{Document, Node};
use self::instances::Instances;
use self::material::Materials;
use self::primitive::{ShapeReader, triangle_count};
use self::source::Source;
#[cfg(feature = "ktx2")]
pub(crate) use self::source::slice;
use crate::error::Result;
use crate::images::Images;
use crate::limits::short_name;
use crate::place::Placer;
use crate::side_files::SideFile;
use crate::{Loaded, ModelError, Pose, texture};

/// Reads a `.glb` or `.gltf` file, told apart by content, in the given pose.
///
/// `side_file` gets a percent-decoded relative path as the file names it, which may contain `..`.
/// Absolute paths, and URIs with a scheme other than `data:`, are refused and never reach it.
pub fn read_gltf(
    bytes: &[u8],
    pose: &Pose,
    side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> std::result::Result<Loaded, ModelError> {
    let mut images = Images::default();
    let mut loaded = read(bytes, pose, side_file, &mut images)?;
    texture::decode_all(&mut loaded, images.encoded)?;
    Ok(loaded)
}

/// Checks what the JSON at the start of a GLB claims.
pub(crate) fn check_start(start: &[u8]) -> Result<()> {
    let document = Document::parse(container::first_chunk(start)?)?;
    claims::check_scene(&document, &document.nodes, &scene::shown_meshes(&document)?)
}

pub(crate) fn read(bytes: &[u8], pose: &Pose, side_file: SideFile, images: &mut Images) -> Result<Loaded> {
    let (json, binary) = container::split(bytes)?;
    let document = Document::parse(&json)?;
    let source = Source::new(&document, binary, bytes.len(), side_file);
    let clips = animation::clip_names(&document);
    let clip = pose.clip_among(&clips)?;
    let posed = clip.map(|clip| animation::posed_nodes(&source, clip, pose.time.into())).transpose()?;
    // A clip that cannot be played still gives its pose.
    let mut clip_reader = clip.map(|_| Ok(ClipReader::default()));
    let nodes = posed.as_ref().unwrap_or(&document.nodes);
    let world_from_node = scene::world_transforms(nodes)?;
    let shown = scene::shown_meshes(&document)?;
    claims::check_scene(&document, nodes, &shown)?;

    let nodes_are_hidden = nodes.iter().any(Node::is_hidden);
    let mut warnings = BTreeSet::from_iter(document.warnings.clone());
    let mut materials = Materials::new(images);
    let mut shapes = ShapeReader::default();
    let mut skins = skin::Skins::default();
    let mut placer = Placer::default();
    let mut meshes = Vec::new();
    for &(node_index, mesh_index) in &shown {
        let (node, mesh) = (&nodes[node_index], &document.meshes[mesh_index]);
        let name = mesh_name(&document, node, mesh_index);
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let instances = Instances::open(&source, node)?;
        for primitive in &mesh.primitives {
            if triangle_count(&document, primitive)? == 0 {
                warnings.insert("points, lines and empty primitives are skipped".to_owned());
                continue;
            }
            let paint = materials.paint(&source, primitive.material, &mut warnings)?;
            let mut shape = shapes.read(&source, primitive, morph_weights, paint)?;
            if materials.list[paint.material].texture.is_some() && shape.uvs.is_empty() {
                warnings.insert(format!("mesh \"{name}\" has a texture but no coordinates for it"));
            }
            let mut world_from_shape = world_from_node[node_index];
            if let Some(skin) = node.skin
                && skins.deform(&source, skin, &world_from_node, primitive, &mut shape)?
            {
                world_from_shape = glam::DAffine3::IDENTITY;
            }
            let mut placed = Mesh { name: name.clone(), material: paint.material, ..Mesh::default() };
            for instance in instances.transforms().enumerate() {
                if let Some(Ok(reader)) = &mut clip_reader {
                    let shown = Shown { node: node_index, mesh: mesh_index, instance };
                    match reader.vertices(&source, shown, primitive, &shape) {
                        Ok(vertices) => shape.clip_vertices = vertices,
                        Err(error) => clip_reader = Some(Err(error)),
                    }
                }
                placer.append(&shape, world_from_shape * instance.1, &mut placed)?;
            }
            meshes.push(placed);
        }
    }
    // A scene may name a hidden mesh among its parts, so the name stays.
    for (index, node) in nodes.iter().enumerate().filter(|_| nodes_are_hidden) {
        let mesh = node.mesh.map(|mesh| mesh.value()).filter(|&mesh| mesh < document.meshes.len());
        if let Some(mesh) = mesh.filter(|&mesh| shown.binary_search(&(index, mesh)).is_err()) {
            meshes.push(Mesh { name: mesh_name(&document, node, mesh), ..Mesh::default() });
        }
    }

    let mut model = Model {
        up: Some(Axis::Y),
        faces_away: document.faces_away(),
        meshes,
        materials: materials.list,
        images: std::mem::take(&mut materials.images.list),
        ..Model::default()
    };
    placer.center(&mut model);
    let bones = skins.bones(&document, &world_from_node).into_iter();
    let bones = bones.map(|ends| ends.map(|end| (end - model.origin).as_vec3()));
    model.bones = bones.filter(|ends| ends.iter().all(|end| end.is_finite())).collect();
    model.clip = clip_reader.zip(clip).map(|(reader, clip)| {
        reader
            .and_then(|reader| reader.finish(&source, clip, model.origin))
            .map_err(|error| error.to_string())
    });
    Ok(Loaded { model, clips, warnings: warnings.into_iter().collect() })
}

fn mesh_name(document: &Document, node: &Node, mesh: usize) -> String {
    let name = document.meshes[mesh].name.as_ref().or(node.name.as_ref());
    name.map_or_else(|| mesh.to_string(), |name| short_name(name))
}
