//! From an SVG's bytes to its text.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::shapes::ShapeError;
use crate::shapes::error::{Result, check_limit};
use crate::shapes::limits::MAX_SVG_BYTES;
use crate::text::without_bom;

/// Illustrator saves UTF-8, UTF-16 or Latin-1, and may zip any of them.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let mut unzipped = Vec::new();
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) {
        let read = GzDecoder::new(bytes).take(MAX_SVG_BYTES + 1).read_to_end(&mut unzipped);
        read.map_err(|_| ShapeError::NotSvg("it cannot be unzipped".into()))?;
        &unzipped
    } else {
        bytes
    };
    check_limit(bytes.len() as u64, MAX_SVG_BYTES, "bytes")?;
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match without_bom(bytes) {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        bytes => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    };
    // XML allows nothing before its declaration, but pasting often leaves a blank line there.
    Ok(if text.trim_start().starts_with("<?xml") { text.trim_start().into() } else { text })
}
