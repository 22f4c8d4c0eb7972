//! Reads STL, text or binary. Its stored normals are often wrong, so the winding decides.

use glam::{DAffine3, DVec3, Vec3, Vec4};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{Material, Mesh, Model};

use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_TRIANGLES;
use crate::place::{Placer, Shape};
use crate::text::{decode, for_each_line, numbers, unmarked};

const TITLE_BYTES: usize = 80;
/// A normal, three corners and two spare bytes.
const FACET_BYTES: usize = 50;

/// Facets are placed so many at a time, which stay in the cache.
const BATCH: usize = 1024;

pub fn read(name: String, bytes: &[u8]) -> Result<Model> {
    let (mut mesh, mut placer) = (Mesh { name, ..Mesh::default() }, Placer::default());
    let mut place = |positions: Vec<DVec3>| {
        let triangles = (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        placer.append(&Shape { triangles, positions, ..Shape::default() }, DAffine3::IDENTITY, &mut mesh)
    };
    if is_text(bytes) {
        text_corners(bytes)?.chunks(3 * BATCH).try_for_each(|corners| place(corners.to_vec()))?;
    } else {
        let facets = binary_facets(bytes)?;
        facets.chunks(BATCH).try_for_each(|facets| place(binary_corners(facets)))?;
        mesh.colors = colors(&bytes[..TITLE_BYTES], facets);
    }
    if mesh.triangles.is_empty() {
        return Err(ModelError::NoTriangles);
    }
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
    let start = unmarked(&bytes[..bytes.len().min(4096)]);
    start.trim_ascii_start().get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid"))
        && start.iter().skip(TITLE_BYTES).take(4 + FACET_BYTES).all(|&byte| byte >= b'\t')
}

fn binary_facets(bytes: &[u8]) -> Result<&[[u8; FACET_BYTES]]> {
    let (claimed, facets) = split_binary(bytes).ok_or(ModelError::Truncated)?;
    let (facets, _) = facets.as_chunks::<FACET_BYTES>();
    let held = facets.len() as u64;
    if claimed > held {
        return Err(damaged!("it is truncated, or not STL: it claims {claimed} triangles and holds {held}"));
    }
    // Writers that stream their facets leave the count at 0.
    let count = if claimed == 0 { held } else { claimed };
    check_limit(count, MAX_TRIANGLES, "triangles")?;
    Ok(&facets[..count as usize])
}

fn binary_corners(facets: &[[u8; FACET_BYTES]]) -> Vec<DVec3> {
    let corners = facets.iter().flat_map(|facet| {
        let (floats, _) = facet.as_chunks();
        [3, 6, 9]
            .map(|at| DVec3::from([0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(floats[at + axis])))))
    });
    corners.collect()
}

/// For each corner, or none. The spare bytes hold five bits of each channel, in one of two ways. Materialise
/// names a default colour in the title, puts red lowest, and clears the top bit of a facet that has its own.
/// VisCAM and MeshLab put blue lowest, and set that bit.
fn colors(title: &[u8], facets: &[[u8; FACET_BYTES]]) -> Vec<Vec4> {
    let named = title.windows(9).find_map(|text| text.strip_prefix(b"COLOR=")?.first_chunk::<3>());
    let own = |facet: &[u8; FACET_BYTES]| {
        let bits = u16::from_le_bytes([facet[48], facet[49]]);
        let shifts = if named.is_some() { [0, 5, 10] } else { [10, 5, 0] };
        // A writer that leaves the bytes at 0 does not mean black.
        (bits != 0 && (bits >> 15 == 0) == named.is_some())
            .then(|| Vec3::from(shifts.map(|shift| f32::from(bits >> shift & 31) / 31.0)))
    };
    if named.is_none() && facets.iter().all(|facet| own(facet).is_none()) {
        return Vec::new();
    }
    let usual = named.map_or(Vec3::ONE, |levels| Vec3::from(levels.map(f32::from)) / 255.0);
    facets
        .iter()
        .flat_map(|facet| [own(facet).unwrap_or(usual).map(linear_from_srgb).extend(1.0); 3])
        .collect()
}

fn text_corners(bytes: &[u8]) -> Result<Vec<DVec3>> {
    let (mut corners, mut in_facet, mut is_closed) = (Vec::new(), 0, false);
    for_each_line(&decode(bytes), |keyword, rest| {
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
