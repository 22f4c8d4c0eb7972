//! KTX2 with Basis Universal data, as `KHR_texture_basisu` allows it.
//!
//! The transcoder allocates and indexes by the header's numbers, so they are checked here first.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use rinpa_core::model::Image;

use crate::error::{Result, damaged};
use crate::images::KTX2_MARK;

// Where the header's fields are.
const WIDTH: usize = 20;
const HEIGHT: usize = 24;
const LAYERS: usize = 32;
const FACES: usize = 36;
const SCHEME: usize = 44;
const DESCRIPTOR: usize = 48;
const KEYS: usize = 56;
const CODEBOOKS: usize = 64;
const LARGEST_LEVEL: usize = 80;

const ZSTANDARD: u64 = 2;
const BLOCK_BYTES: u64 = 16;

/// The window that Zstandard's strongest level uses.
const MAX_WINDOW_BYTES: u64 = 1 << 27;

pub fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    if !bytes.starts_with(KTX2_MARK) {
        return Err(damaged!("it is not KTX2"));
    }
    Ok([number(bytes, WIDTH, 4)? as u32, number(bytes, HEIGHT, 4)? as u32])
}

pub fn decode(bytes: &[u8]) -> Result<Image> {
    let [width, height] = size(bytes)?;
    if number(bytes, LAYERS, 4)? > 1 || number(bytes, FACES, 4)? > 1 {
        return Err(damaged!("it is a KTX2 array or cube, not one picture"));
    }
    section(bytes, DESCRIPTOR, 4)?;
    section(bytes, CODEBOOKS, 8)?;
    let level = section(bytes, LARGEST_LEVEL, 8)?;
    if number(bytes, SCHEME, 4)? == ZSTANDARD {
        let needed = u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)) * BLOCK_BYTES;
        if number(bytes, LARGEST_LEVEL + 16, 8)? != needed || window(level)? > needed.max(MAX_WINDOW_BYTES) {
            return Err(damaged!(
                "its KTX2 data claims a size that does not suit {width} by {height} pixels"
            ));
        }
    }
    // None of the keys is needed, and the transcoder runs past a list that lacks its last padding.
    let mut bytes = bytes.to_vec();
    bytes[KEYS..CODEBOOKS].fill(0);
    let transcoder = Transcoder::new(&bytes)
        .ok()
        .filter(|texture| matches!(texture.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr))
        .ok_or_else(|| damaged!("its KTX2 data is damaged, or is neither ETC1S nor UASTC"))?;
    let rgba = transcoder
        .transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE)
        .map_err(|_| damaged!("its KTX2 data is damaged"))?;
    Ok(Image { width, height, rgba })
}

/// How much of a Zstandard frame its decoder holds at once, to within a factor of two (RFC 8878, 3.1.1.1).
fn window(frame: &[u8]) -> Result<u64> {
    let flags = number(frame, 4, 1)? as usize;
    let is_one_segment = flags & 0x20 != 0;
    if is_one_segment {
        number(frame, 5 + [0, 1, 2, 4][flags & 3], 1 << (flags >> 6))
    } else {
        Ok(1024 << (number(frame, 5, 1)? >> 3))
    }
}

/// The bytes named by an offset and a length, each `size` bytes long.
fn section(bytes: &[u8], at: usize, size: usize) -> Result<&[u8]> {
    let (offset, length) = (number(bytes, at, size)?, number(bytes, at + size, size)?);
    crate::gltf::slice(bytes, offset, length).ok_or_else(|| damaged!("its KTX2 data is truncated"))
}

fn number(bytes: &[u8], at: usize, size: usize) -> Result<u64> {
    let digits = bytes.get(at..at + size).ok_or_else(|| damaged!("its KTX2 data is truncated"))?;
    Ok(digits.iter().rev().fold(0, |number, &digit| number << 8 | u64::from(digit)))
}
