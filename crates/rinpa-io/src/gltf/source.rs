//! Fetches buffers and images, each when first needed, and keeps count of what they cost.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf_json::{Buffer, Index, buffer::View};
use percent_encoding::percent_decode_str;

use super::document::{Document, lookup};
use crate::error::{Result, check_limit, damaged};
use crate::limits::{MAX_FILE_BYTES, MAX_POSE_VALUES};
use crate::side_files::{SideFile, SideFiles};

pub struct Source<'a> {
    pub document: &'a Document,
    binary: Option<&'a [u8]>,
    side_files: RefCell<SideFiles<'a>>,
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    values_read: Cell<u64>,
}

impl<'a> Source<'a> {
    pub fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        file_bytes: usize,
        side_file: SideFile<'a>,
    ) -> Self {
        Self {
            document,
            binary,
            side_files: RefCell::new(SideFiles::new(side_file, file_bytes)),
            buffers: vec![OnceCell::new(); document.buffers.len()],
            values_read: Cell::new(0),
        }
    }

    /// The size of the file and of the side files fetched so far.
    pub fn bytes_read(&self) -> u64 {
        self.side_files.borrow().bytes_read
    }

    /// Call before reading values whose number the triangle limit does not bound.
    pub fn spend(&self, values: u64) -> Result<()> {
        self.values_read.update(|read| read.saturating_add(values));
        check_limit(self.values_read.get(), MAX_POSE_VALUES, "morph, skin and animation values")
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = lookup(&self.document.buffer_views, index, "buffer view")?;
        let bytes =
            slice(self.buffer(view.buffer)?, view.byte_offset.unwrap_or_default().0, view.byte_length.0)
                .ok_or_else(|| damaged!("buffer view {index} runs past the end of its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return decode_data_uri(uri).ok_or_else(|| damaged!("a data URI cannot be decoded"));
        }
        // Checked after decoding, so that escapes cannot hide a scheme, a drive or a root.
        self.side_files.borrow_mut().fetch(&percent_decode_str(uri).decode_utf8_lossy())
    }

    fn buffer(&self, index: Index<Buffer>) -> Result<&[u8]> {
        let cell = lookup(&self.buffers, index, "buffer")?;
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let buffer = &self.document.buffers[index.value()];
        let claimed = buffer.byte_length.0;
        check_limit(claimed, MAX_FILE_BYTES, "bytes")?;
        let bytes = match (&buffer.uri, self.binary) {
            (Some(uri), _) => Cow::Owned(self.fetch(uri)?),
            (None, Some(binary)) if index.value() == 0 => Cow::Borrowed(binary),
            (None, _) => return Err(damaged!("buffer {index} has no data")),
        };
        if (bytes.len() as u64) < claimed {
            return Err(damaged!("buffer {index} is truncated: it has {} of {claimed} bytes", bytes.len()));
        }
        Ok(cell.get_or_init(|| bytes))
    }
}

/// A part of `bytes`, by numbers that may be anything.
pub fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn decode_data_uri(uri: &str) -> Option<Vec<u8>> {
    let (header, data) = uri.split_once(',')?;
    let data = Cow::from(percent_decode_str(data));
    if header.ends_with(";base64") {
        STANDARD_PAD_INDIFFERENT.decode(data).ok()
    } else {
        Some(data.into_owned())
    }
}
