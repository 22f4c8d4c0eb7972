//! From an SVG's bytes to its text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::GzDecoder;

use crate::shapes::ShapeError;
use crate::shapes::error::{Result, check_limit};
use crate::shapes::limits::MAX_SVG_BYTES;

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
    // XML allows nothing before its declaration, but pasting often leaves a blank line there.
    Ok(declared(bytes).unwrap_or(UTF_8).decode(bytes).0.trim_start().into())
}

/// As in `<?xml version="1.0" encoding="iso-8859-1"?>`. What can be read so is not UTF-16, whatever it says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    Encoding::for_label(declaration.split(|byte| b"'\"".contains(byte)).nth(3)?)
        .map(Encoding::output_encoding)
}
