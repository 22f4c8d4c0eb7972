//! Unpacks one Draco stream.

use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder, PointAttribute, PointIndex,
};
use gltf_json::accessor::ComponentType;

use super::{Claim, Column};
use crate::ModelError;
use crate::contain::contained;
use crate::error::{Result, damaged};

/// Room in each vertex for attributes that the JSON leaves out, or calls narrower than they are.
const SPARE_VERTEX_BYTES: u64 = 64;

pub fn unpack(stream: &[u8], claim: Claim, allowed_bytes: u64) -> Result<Vec<Column>> {
    // Draco splits vertices along seams, and some exporters write the count from before that.
    let most_vertices = claim.vertices.max(claim.triangles.saturating_mul(3));
    let most_bytes = most_vertices.saturating_mul(claim.vertex_bytes + SPARE_VERTEX_BYTES).min(allowed_bytes);
    let limits = DecodeLimits::default().with_max_faces(claim.triangles).with_max_decoded_bytes(most_bytes);
    contained("Draco", || {
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut mesh).map_err(
            |error| match error.kind() {
                ErrorKind::LimitExceeded => overclaimed(),
                _ => damaged!("its Draco data cannot be unpacked: {}", error.message()),
            },
        )?;
        let attributes = (0..mesh.num_attributes()).map(|index| mesh.attribute(index));
        let vertex_bytes: u64 = attributes.clone().map(|attribute| value_bytes(attribute) as u64).sum();
        if mesh.num_points() as u64 > most_vertices || mesh.num_points() as u64 * vertex_bytes > most_bytes {
            return Err(overclaimed());
        }
        let indices = Column {
            attribute: None,
            component: ComponentType::U32,
            width: 1,
            normalized: false,
            bytes: mesh.faces().as_flattened().iter().flat_map(|point| point.0.to_le_bytes()).collect(),
        };
        attributes.map(|attribute| column(attribute, mesh.num_points())).chain([Ok(indices)]).collect()
    })
}

fn overclaimed() -> ModelError {
    damaged!("its Draco data claims more triangles or vertices than its accessors do")
}

fn value_bytes(attribute: &PointAttribute) -> usize {
    usize::from(attribute.num_components()) * attribute.data_type().byte_length()
}

fn column(attribute: &PointAttribute, points: usize) -> Result<Column> {
    let width = attribute.num_components().into();
    let component = match attribute.data_type() {
        DataType::Int8 => Some(ComponentType::I8),
        DataType::Uint8 => Some(ComponentType::U8),
        DataType::Int16 => Some(ComponentType::I16),
        DataType::Uint16 => Some(ComponentType::U16),
        DataType::Uint32 => Some(ComponentType::U32),
        DataType::Float32 => Some(ComponentType::F32),
        _ => None,
    };
    let bytes = match component {
        Some(_) => gather(attribute, points).ok_or_else(|| damaged!("its Draco data lacks some vertices"))?,
        None => attribute.read_f32s(points, width).into_iter().flat_map(f32::to_le_bytes).collect(),
    };
    Ok(Column {
        attribute: Some(attribute.unique_id()),
        component: component.unwrap_or(ComponentType::F32),
        width,
        normalized: attribute.normalized(),
        bytes,
    })
}

/// Draco stores a value once however many vertices share it.
fn gather(attribute: &PointAttribute, points: usize) -> Option<Vec<u8>> {
    let (size, stride) = (value_bytes(attribute), usize::try_from(attribute.byte_stride()).ok()?);
    let mut bytes = Vec::with_capacity(points * size);
    for point in 0..points {
        let value = attribute.mapped_index(PointIndex(point as u32)).0 as usize;
        bytes.extend(attribute.buffer().data().get(value.checked_mul(stride)?..)?.get(..size)?);
    }
    Some(bytes)
}
