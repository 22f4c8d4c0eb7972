//! Holds what a file's JSON claims against the limits, before any buffer is read.

use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::{Accessor, Index};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::{Document, Node, lookup};
use super::primitive::{attribute, triangle_count};
use super::source::{POSE_VALUES, UNPACKED_BYTES};
use crate::ModelError;
use crate::error::{Result, check_limit};
use crate::limits::{
    MAX_ACCESSORS, MAX_FILE_BYTES, MAX_NODES, MAX_POSE_VALUES, MAX_PRIMITIVES, MAX_TRIANGLES,
    MAX_UNPACKED_BYTES, MAX_VERTICES,
};

/// The lists whose entries take far more memory than text. Counting them takes none.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Lengths {
    accessors: Vec<IgnoredAny>,
    animations: Vec<IgnoredAny>,
    buffers: Vec<IgnoredAny>,
    buffer_views: Vec<IgnoredAny>,
    images: Vec<IgnoredAny>,
    materials: Vec<IgnoredAny>,
    meshes: Vec<MeshLengths>,
    nodes: Vec<IgnoredAny>,
    samplers: Vec<IgnoredAny>,
    scenes: Vec<IgnoredAny>,
    skins: Vec<IgnoredAny>,
    textures: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct MeshLengths {
    primitives: Vec<IgnoredAny>,
}

impl Lengths {
    pub fn check(&self) -> Result<()> {
        check_limit(self.meshes.len() as u64, MAX_NODES, "meshes")?;
        let primitives = self.meshes.iter().map(|mesh| mesh.primitives.len() as u64);
        check_limit(total(primitives), MAX_PRIMITIVES, "primitives")?;
        check_limit(self.accessors.len() as u64, MAX_ACCESSORS, "accessors")?;
        check_limit(self.buffer_views.len() as u64, MAX_ACCESSORS, "buffer views")?;
        [
            (&self.animations, "clips"),
            (&self.buffers, "buffers"),
            (&self.images, "images"),
            (&self.materials, "materials"),
            (&self.nodes, "nodes"),
            (&self.samplers, "samplers"),
            (&self.scenes, "scenes"),
            (&self.skins, "skins"),
            (&self.textures, "textures"),
        ]
        .into_iter()
        .try_for_each(|(list, what)| check_limit(list.len() as u64, MAX_NODES, what))
    }
}

/// Checks the sizes of buffers, and of what is made from them.
pub fn check_bytes(document: &Document) -> Result<()> {
    let stored = document.buffers.iter().filter(|buffer| !buffer.is_fallback());
    check_limit(total(stored.map(|buffer| buffer.byte_length)), MAX_FILE_BYTES, "bytes")?;
    let views =
        document.images.iter().filter_map(|image| document.buffer_views.get(image.buffer_view?.value()));
    check_limit(total(views.map(|view| view.byte_length)), MAX_FILE_BYTES, "bytes of images")?;
    let meshopt = document.buffer_views.iter().filter_map(|view| Some(view.packing()?.unpacked_bytes()));
    let draco = document.draco.claims.values().map(|claim| claim.unpacked_bytes());
    check_limit(total(meshopt.chain(draco)), MAX_UNPACKED_BYTES, UNPACKED_BYTES)
}

/// Checks the (node, mesh) pairs that are shown.
pub fn check_scene(document: &Document, nodes: &[Node], shown: &[(usize, usize)]) -> Result<()> {
    let primitives = shown.iter().map(|&(_, mesh)| document.meshes[mesh].primitives.len() as u64).sum();
    check_limit(primitives, MAX_PRIMITIVES, "primitives")?;
    let each = || {
        shown.iter().flat_map(|&(node, mesh)| {
            let mesh = &document.meshes[mesh];
            mesh.primitives.iter().map(move |primitive| (&nodes[node], mesh, primitive))
        })
    };
    let count = |index: Index<Accessor>| Ok(lookup(&document.accessors, index, "accessor")?.count.0);

    let (mut triangles, mut most_vertices) = (0u64, 0);
    for (node, _, primitive) in each() {
        let copies = node.instancing().and_then(|columns| columns.any()).map_or(Ok(1), count)?;
        let own = triangle_count(document, primitive)?;
        triangles = triangles.saturating_add(own.saturating_mul(copies));
        if own > 0 {
            most_vertices =
                most_vertices.max(attribute(primitive, Semantic::Positions).map_or(Ok(0), count)?);
        }
    }
    check_limit(triangles, MAX_TRIANGLES, "triangles")?;
    check_limit(most_vertices, MAX_VERTICES, "vertices")?;
    if triangles == 0 {
        return Err(ModelError::NoTriangles);
    }

    // Even counting the values would take too long, if there were too many targets.
    let mut values =
        total(each().map(|(.., primitive)| primitive.targets.as_ref().map_or(0, Vec::len) as u64));
    check_limit(values, MAX_POSE_VALUES, POSE_VALUES)?;
    for (node, mesh, primitive) in each() {
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let vertices = attribute(primitive, Semantic::Positions).map_or(Ok(0), count)?;
        let used = vertices.min(triangle_count(document, primitive)?.saturating_mul(3));
        values = values
            .saturating_add(used.saturating_mul(values_per_vertex(node, primitive, weights)))
            .saturating_add(sparse_values(document, primitive, weights));
        check_limit(values, MAX_POSE_VALUES, POSE_VALUES)?;
    }
    Ok(())
}

/// The morph offsets that are in use.
fn offsets(primitive: &Primitive, morph_weights: &[f32]) -> impl Iterator<Item = Index<Accessor>> {
    let targets = primitive.targets.iter().flatten().zip(morph_weights);
    let used = targets.filter(|&(_, &weight)| weight != 0.0);
    used.flat_map(|(target, _)| [target.positions, target.normals]).flatten()
}

/// Each primitive reads a sparse accessor's whole list, however little of it is used.
fn sparse_values(document: &Document, primitive: &Primitive, morph_weights: &[f32]) -> u64 {
    let own = [Semantic::Positions, Semantic::Normals, Semantic::Colors(0), Semantic::TexCoords(0)];
    let own = own.into_iter().filter_map(|semantic| attribute(primitive, semantic)).chain(primitive.indices);
    let accessors = own.chain(offsets(primitive, morph_weights));
    total(accessors.filter_map(|index| Some(document.accessors.get(index.value())?.sparse.as_ref()?.count.0)))
}

fn values_per_vertex(node: &Node, primitive: &Primitive, morph_weights: &[f32]) -> u64 {
    let offsets = offsets(primitive, morph_weights).count();
    let has_set = |&set: &u32| node.skin.is_some() && attribute(primitive, Semantic::Joints(set)).is_some();
    (offsets + 4 * (0..).take_while(has_set).count()) as u64
}

fn total(amounts: impl Iterator<Item = u64>) -> u64 {
    amounts.fold(0, u64::saturating_add)
}
