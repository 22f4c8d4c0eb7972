//! Links accessors to the streams of `KHR_draco_mesh_compression`.
//!
//! The extension belongs to a primitive, but readers ask for accessors. So when a file is parsed, each
//! accessor of such a primitive is told which part of which stream holds its data.

#[cfg(feature = "draco")]
mod decode;

use std::collections::{BTreeMap, HashMap};

use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::View;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Index};
use serde::Deserialize;

use super::document::lookup;
use super::primitive::attribute;
use crate::error::{Result, damaged};

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: Index<View>,
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

/// What an accessor reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub view: Index<View>,
    /// The attribute's id in the stream. `None` is the indices.
    pub attribute: Option<u32>,
}

/// What the JSON says of a stream. The stream's own counts are held to it.
#[derive(Clone, Copy, Default)]
pub struct Claim {
    pub triangles: u64,
    pub vertices: u64,
    pub vertex_bytes: u64,
}

/// A part of a stream, unpacked and laid out as glTF would.
pub struct Column {
    pub attribute: Option<u32>,
    pub component: ComponentType,
    pub width: usize,
    pub normalized: bool,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Links {
    /// By accessor.
    pub parts: HashMap<usize, Part>,
    /// By buffer view.
    pub claims: HashMap<usize, Claim>,
}

impl Claim {
    pub fn unpacked_bytes(&self) -> u64 {
        self.vertices.saturating_mul(self.vertex_bytes).saturating_add(self.triangles.saturating_mul(12))
    }
}

impl Links {
    pub fn add(&mut self, primitive: &mut Primitive, accessors: &mut Vec<Accessor>) -> Result<()> {
        let json = primitive.extensions.as_ref().and_then(|extensions| extensions.others.get(EXTENSION));
        let (Some(json), Some(positions)) = (json, attribute(primitive, Semantic::Positions)) else {
            return Ok(());
        };
        let Extension { buffer_view: view, attributes } =
            Extension::deserialize(json).map_err(|error| damaged!("in its {EXTENSION}, {error}"))?;
        let positions = layout(lookup(accessors, positions, "accessor")?);
        // A file may keep a plain copy for readers without Draco.
        if !cfg!(feature = "draco") && positions.buffer_view.is_some() {
            return Ok(());
        }
        let corners = match primitive.indices {
            Some(indices) => lookup(accessors, indices, "accessor")?.count.0,
            None => positions.count.0,
        };
        let triangles = match primitive.mode {
            Valid(Mode::Triangles) => corners / 3,
            Valid(Mode::TriangleStrip) => corners.saturating_sub(2),
            _ => return Ok(()),
        };

        let mut vertex_bytes = 0;
        for (semantic, id) in attributes {
            let Some(index) = primitive.attributes.get_mut(&semantic) else { continue };
            let accessor = lookup(accessors, *index, "accessor")?;
            if let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) {
                vertex_bytes += (component.0.size() * shape.multiplicity()) as u64;
            }
            let part = Part { view, attribute: Some(id) };
            // Primitives with different streams may share an accessor, which then only describes them.
            if accessor.buffer_view.is_some() || *self.parts.entry(index.value()).or_insert(part) != part {
                *index = self.append(layout(accessor), part, accessors);
            }
        }
        // A stream always holds a list of triangles, whatever the primitive's mode and indices were.
        let indices = Accessor {
            count: triangles.saturating_mul(3).into(),
            component_type: Valid(GenericComponentType(ComponentType::U32)),
            type_: Valid(Type::Scalar),
            normalized: false,
            ..positions
        };
        primitive.indices = Some(self.append(indices, Part { view, attribute: None }, accessors));
        primitive.mode = Valid(Mode::Triangles);

        let claim = self.claims.entry(view.value()).or_default();
        claim.triangles = claim.triangles.max(triangles);
        claim.vertices = claim.vertices.max(positions.count.0);
        claim.vertex_bytes = claim.vertex_bytes.max(vertex_bytes);
        Ok(())
    }

    fn append(&mut self, accessor: Accessor, part: Part, accessors: &mut Vec<Accessor>) -> Index<Accessor> {
        self.parts.insert(accessors.len(), part);
        Index::push(accessors, accessor)
    }
}

/// A copy without the parts that may be of any length, since every primitive makes one.
fn layout(accessor: &Accessor) -> Accessor {
    Accessor { name: None, min: None, max: None, extras: None, extensions: None, sparse: None, ..*accessor }
}

#[cfg(feature = "draco")]
pub use self::decode::unpack;

#[cfg(not(feature = "draco"))]
pub fn unpack(_stream: &[u8], _claim: Claim, _allowed_bytes: u64) -> Result<Vec<Column>> {
    Err(crate::ModelError::Extension(EXTENSION.into()))
}
