//! Finds the JSON and the binary chunk in a `.glb` or `.gltf` file.

use std::borrow::Cow;

use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_FILE_BYTES;
use crate::text::unmarked;

pub fn is_gltf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
        || unmarked(&bytes[..bytes.len().min(4096)]).trim_ascii_start().starts_with(b"{")
}

/// The JSON, and a GLB's binary chunk.
type Chunks<'a> = (Cow<'a, [u8]>, Option<&'a [u8]>);

pub fn split(bytes: &[u8]) -> Result<Chunks<'_>> {
    check_limit(bytes.len() as u64, MAX_FILE_BYTES, "bytes")?;
    if !bytes.starts_with(b"glTF") {
        return if is_gltf(bytes) { Ok((unmarked(bytes), None)) } else { Err(ModelError::NotGltf) };
    }
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(ModelError::Version(format!("{version}.0")));
    }
    let mut rest = bytes.get(12..word(bytes, 8)?).ok_or(ModelError::Truncated)?;
    let (mut json, mut binary) = (None, None);
    while rest.len() >= 8 {
        let (chunk, after) = rest[8..].split_at_checked(word(rest, 0)?).ok_or(ModelError::Truncated)?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or_else(|| damaged!("it has no JSON chunk"))?.into(), binary))
}

/// The JSON of a GLB, of which `start` need hold no more.
pub fn first_chunk(start: &[u8]) -> Result<&[u8]> {
    let length = word(start.strip_prefix(b"glTF").ok_or(ModelError::NotGltf)?, 8)?;
    start.get(20..).and_then(|rest| rest.get(..length)).ok_or(ModelError::Truncated)
}

fn word(bytes: &[u8], offset: usize) -> Result<usize> {
    let word = bytes.get(offset..).and_then(<[u8]>::first_chunk).ok_or(ModelError::Truncated)?;
    Ok(u32::from_le_bytes(*word) as usize)
}
