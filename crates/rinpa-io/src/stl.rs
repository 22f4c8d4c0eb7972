//! Reads STL, text or binary. Its stored normals are often wrong, so the winding decides.

use glam::{DAffine3, DVec3};
use rinpa_core::model::{Material, Mesh, Model};

use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_TRIANGLES;
use crate::place::{Placer, Shape};
use crate::text::{decode, for_each_line, numbers, without_bom};

const TITLE_BYTES: usize = 80;
/// A normal, three corners and two spare bytes.
const FACET_BYTES: usize = 50;

pub fn read(name: String, bytes: &[u8]) -> Result<Model> {
    let positions = if is_text(bytes) { text_corners(bytes)? } else { binary_corners(bytes)? };
    if positions.is_empty() {
        return Err(ModelError::NoTriangles);
    }
    let triangles = (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let mut mesh = Mesh { name, ..Mesh::default() };
    let mut placer = Placer::default();
    placer.append(&Shape { triangles, positions, ..Shape::default() }, DAffine3::IDENTITY, &mut mesh)?;
    let mut model = Model { meshes: vec![mesh], materials: vec![Material::default()], ..Model::default() };
    placer.center(&mut model);
    Ok(model)
}

/// Checks a binary file's count, if the file is long enough for it to be true.
pub fn check_start(start: &[u8], length: u64) -> Result<()> {
    match split_binary(start) {
        Some((count, _)) if !is_text(start) && count * FACET_BYTES as u64 <= length => {
            check_limit(count, MAX_TRIANGLES, "triangles")
        }
        _ => Ok(()),
    }
}

pub fn has_binary_length(bytes: &[u8]) -> bool {
    split_binary(bytes).is_some_and(|(count, facets)| count * FACET_BYTES as u64 == facets.len() as u64)
}

/// The number of facets that the header claims, and the bytes after it.
fn split_binary(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (count, facets) = bytes.get(TITLE_BYTES..)?.split_first_chunk()?;
    Some((u32::from_le_bytes(*count).into(), facets))
}

/// Binary files may start with `solid` too, but any count within the limit has a control byte in it.
fn is_text(bytes: &[u8]) -> bool {
    let start = without_bom(bytes).trim_ascii_start();
    start.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid"))
        && bytes.iter().skip(TITLE_BYTES).take(4 + FACET_BYTES).all(|&byte| byte >= b'\t')
}

fn binary_corners(bytes: &[u8]) -> Result<Vec<DVec3>> {
    let (claimed, facets) = split_binary(bytes).ok_or(ModelError::Truncated)?;
    let (facets, _) = facets.as_chunks::<FACET_BYTES>();
    let held = facets.len() as u64;
    if claimed > held {
        return Err(damaged!("it is truncated, or not STL: it claims {claimed} triangles and holds {held}"));
    }
    // Writers that stream their facets leave the count at 0.
    let count = if claimed == 0 { held } else { claimed };
    check_limit(count, MAX_TRIANGLES, "triangles")?;
    let corners = facets[..count as usize].iter().flat_map(|facet| {
        let (floats, _) = facet.as_chunks();
        [3, 6, 9]
            .map(|at| DVec3::from([0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(floats[at + axis])))))
    });
    Ok(corners.collect())
}

fn text_corners(bytes: &[u8]) -> Result<Vec<DVec3>> {
    let (mut corners, mut in_facet, mut is_closed) = (Vec::new(), 0, false);
    for_each_line(&decode(bytes)?, |keyword, rest| {
        let is = |word: &str| keyword.eq_ignore_ascii_case(word);
        if is("vertex") {
            corners.push(DVec3::from(numbers(rest, 3)?.0));
            check_limit(corners.len() as u64 / 3, MAX_TRIANGLES, "triangles")?;
            (in_facet, is_closed) = (in_facet + 1, false);
        } else if is("endloop") || is("endsolid") {
            if in_facet != 3 && in_facet != 0 {
                return Err(damaged!("a facet has {in_facet} corners, not 3"));
            }
            (in_facet, is_closed) = (0, is("endsolid"));
        }
        Ok(())
    })?;
    if is_closed { Ok(corners) } else { Err(ModelError::Truncated) }
}
