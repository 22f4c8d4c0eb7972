//! Fetches and unpacks buffers and images, each when first needed, and keeps count of what they cost.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf_json::{Buffer, Index, buffer::View};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::{Document, lookup};
use super::draco::{self, Column};
use super::meshopt::Packing;
use crate::error::{Result, check_limit, damaged};
use crate::limits::{FREE_UNPACKED_BYTES, MAX_POSE_VALUES, MAX_UNPACKED_BYTES, MAX_UNPACKED_PER_BYTE};
use crate::side_files::{SideFile, SideFiles};

pub const POSE_VALUES: &str = "morph, skin, sparse and animation values";
pub const UNPACKED_BYTES: &str = "bytes of unpacked Draco and meshopt data";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BufferJson {
    pub byte_length: u64,
    uri: Option<String>,
    extensions: Meshopt<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ViewJson {
    buffer: Index<Buffer>,
    byte_offset: Option<u64>,
    pub byte_length: u64,
    byte_stride: Option<usize>,
    extensions: Option<Box<Meshopt<Packing>>>,
}

#[derive(Default, Deserialize)]
struct Meshopt<T> {
    #[serde(rename = "KHR_meshopt_compression")]
    khr: Option<T>,
    #[serde(rename = "EXT_meshopt_compression")]
    ext: Option<T>,
}

impl BufferJson {
    /// Whether it only stands in for meshopt data, and is never read.
    pub fn is_fallback(&self) -> bool {
        self.extensions.khr.or(self.extensions.ext).is_some()
    }
}

impl ViewJson {
    pub fn packing(&self) -> Option<&Packing> {
        let extensions = self.extensions.as_ref()?;
        extensions.khr.as_ref().or(extensions.ext.as_ref())
    }
}

pub struct Source<'a> {
    pub document: &'a Document,
    binary: Option<&'a [u8]>,
    side_files: RefCell<SideFiles<'a>>,
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    /// By buffer view.
    unpacked_views: HashMap<usize, OnceCell<Vec<u8>>>,
    unpacked_streams: HashMap<usize, OnceCell<Vec<Column>>>,
    bytes_unpacked: Cell<u64>,
    values_read: Cell<u64>,
}

impl<'a> Source<'a> {
    pub fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        file_bytes: usize,
        side_file: SideFile<'a>,
    ) -> Self {
        let packed = document.buffer_views.iter().enumerate().filter(|(_, view)| view.packing().is_some());
        Self {
            document,
            binary,
            side_files: RefCell::new(SideFiles::new(side_file, file_bytes)),
            buffers: vec![OnceCell::new(); document.buffers.len()],
            unpacked_views: packed.map(|(view, _)| (view, OnceCell::new())).collect(),
            unpacked_streams: document.draco.claims.keys().map(|&view| (view, OnceCell::new())).collect(),
            bytes_unpacked: Cell::new(0),
            values_read: Cell::new(0),
        }
    }

    /// The size of the file and of the side files fetched so far, and of what they unpacked to.
    pub fn bytes_read(&self) -> u64 {
        self.side_files.borrow().bytes_read + self.bytes_unpacked.get()
    }

    /// Call before reading values whose number the triangle limit does not bound.
    pub fn spend(&self, values: u64) -> Result<()> {
        self.values_read.update(|read| read.saturating_add(values));
        check_limit(self.values_read.get(), MAX_POSE_VALUES, POSE_VALUES)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = lookup(&self.document.buffer_views, index, "buffer view")?;
        let stored = |buffer, offset, length| {
            slice(self.buffer(buffer)?, offset, length)
                .ok_or_else(|| damaged!("buffer view {index} runs past the end of its buffer"))
        };
        let bytes = match view.packing() {
            None => stored(view.buffer, view.byte_offset.unwrap_or(0), view.byte_length)?,
            Some(packing) => once(&self.unpacked_views[&index.value()], || {
                let packed = stored(packing.buffer, packing.byte_offset, packing.byte_length)?;
                self.count_unpacked(packing.unpacked_bytes())?;
                packing.unpack(packed)
            })?,
        };
        Ok((bytes, view.byte_stride.filter(|&stride| stride > 0)))
    }

    /// An accessor's data, if it comes from a Draco stream.
    pub fn draco_column(&self, accessor: usize) -> Result<Option<&Column>> {
        let links = &self.document.draco;
        let Some(&draco::Part { view, attribute }) = links.parts.get(&accessor) else { return Ok(None) };
        let columns = once(&self.unpacked_streams[&view.value()], || {
            let (stream, claim) = (self.view(view)?.0, links.claims[&view.value()]);
            let allowed = self.room_for(claim.unpacked_bytes())?;
            let columns = draco::unpack(stream, claim, allowed)?;
            self.count_unpacked(columns.iter().map(|column| column.bytes.len() as u64).sum())?;
            Ok(columns)
        })?;
        let column = columns.iter().find(|column| column.attribute == attribute);
        column.map(Some).ok_or_else(|| damaged!("its Draco data has nothing for accessor {accessor}"))
    }

    fn count_unpacked(&self, bytes: u64) -> Result<()> {
        self.room_for(bytes)?;
        self.bytes_unpacked.update(|unpacked| unpacked + bytes);
        Ok(())
    }

    /// How many more bytes may be unpacked, which must be at least `wanted`.
    fn room_for(&self, wanted: u64) -> Result<u64> {
        let asked = self.bytes_unpacked.get().saturating_add(wanted);
        let earned = FREE_UNPACKED_BYTES + MAX_UNPACKED_PER_BYTE * self.side_files.borrow().bytes_read;
        check_limit(asked, MAX_UNPACKED_BYTES, UNPACKED_BYTES)?;
        check_limit(asked, earned, "bytes of unpacked Draco and meshopt data from so short a file")?;
        Ok(earned.min(MAX_UNPACKED_BYTES) - self.bytes_unpacked.get())
    }

    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return decode_data_uri(uri).ok_or_else(|| damaged!("a data URI cannot be decoded"));
        }
        // Checked after decoding, so that escapes cannot hide a scheme, a drive or a root.
        self.side_files.borrow_mut().fetch(&percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"))
    }

    fn buffer(&self, index: Index<Buffer>) -> Result<&[u8]> {
        let bytes = once(lookup(&self.buffers, index, "buffer")?, || {
            let BufferJson { byte_length: claimed, uri, .. } = &self.document.buffers[index.value()];
            let bytes = match (uri, self.binary) {
                (Some(uri), _) => Cow::Owned(self.fetch(uri)?),
                (None, Some(binary)) if index.value() == 0 => Cow::Borrowed(binary),
                (None, _) => return Err(damaged!("buffer {index} has no data")),
            };
            if (bytes.len() as u64) < *claimed {
                return Err(damaged!(
                    "buffer {index} is truncated: it has {} of {claimed} bytes",
                    bytes.len()
                ));
            }
            Ok(bytes)
        })?;
        Ok(bytes)
    }
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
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
