//! Reads accessors in place, one element at a time.
//!
//! Decoding whole accessors would be simpler, but exporters often share one long accessor between
//! thousands of primitives that each use a little of it.

use gltf_json::accessor::{ComponentType, sparse::Sparse};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, buffer::View};

use super::document::lookup;
use super::source::{Source, slice};
use crate::error::{Result, damaged};

/// An accessor with no buffer view costs the file nothing, so its count needs another bound:
/// this many elements, or one for each byte of the file.
const FREE_ELEMENTS: u64 = 1 << 16;

/// An accessor whose every element is known to lie inside its buffer.
pub struct Accessor<'a> {
    pub count: usize,
    format: Format,
    dense: Option<Elements<'a>>,
    /// Rising element indices, and the values that replace those elements.
    sparse: Option<(Vec<usize>, Elements<'a>)>,
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Accessor<'a> {
    /// `widths` lists the numbers of components that the caller can use.
    pub fn open(source: &'a Source, index: Index<gltf_json::Accessor>, widths: &[usize]) -> Result<Self> {
        let json = lookup(&source.document.accessors, index, "accessor")?;
        let wrong_type = || damaged!("accessor {index} has the wrong type for its use");
        let (Valid(component), Valid(shape)) = (json.component_type, json.type_) else {
            return Err(wrong_type());
        };
        let mut format =
            Format { component: component.0, width: shape.multiplicity(), normalized: json.normalized };
        let (mut count, mut dense) = (json.count.0, None);
        // Where a Draco stream and its accessor disagree, the stream knows best.
        if let Some(column) = source.draco_column(index.value())? {
            let normalized = json.normalized || (component.0 == ComponentType::F32 && column.normalized);
            format = Format { component: column.component, width: column.width, normalized };
            count = column.bytes.len().checked_div(format.size()).unwrap_or(0) as u64;
            dense = Some(Elements { bytes: &column.bytes, stride: format.size() });
        }
        if !widths.contains(&format.width) {
            return Err(wrong_type());
        }
        if count == 0 {
            return Err(damaged!("accessor {index} is empty"));
        }
        if let (None, Some(view)) = (&dense, json.buffer_view) {
            dense =
                Some(Elements::open(source, view, json.byte_offset.unwrap_or_default().0, count, format)?);
        }
        let sparse =
            json.sparse.as_ref().map(|sparse| open_sparse(source, sparse, count, format)).transpose()?;
        if dense.is_none() && count > source.bytes_read().max(FREE_ELEMENTS) {
            return Err(damaged!("accessor {index} claims {count} elements but has no data for them"));
        }
        Ok(Self { count: count as usize, format, dense, sparse })
    }

    /// Opens an accessor that must have at least `count` elements.
    pub fn open_covering(
        source: &'a Source,
        index: Index<gltf_json::Accessor>,
        widths: &[usize],
        count: usize,
    ) -> Result<Self> {
        let accessor = Self::open(source, index, widths)?;
        if accessor.count < count {
            return Err(damaged!(
                "accessor {index} has {} elements where {count} are needed",
                accessor.count
            ));
        }
        Ok(accessor)
    }

    /// Components that the accessor lacks are 1, which makes an RGB colour opaque.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self
            .sparse
            .as_ref()
            .and_then(|(indices, values)| Some(values.at(indices.binary_search(&index).ok()?)));
        let bytes = replaced.or_else(|| Some(self.dense.as_ref()?.at(index))).unwrap_or(&[0; 64]);
        std::array::from_fn(
            |lane| if lane < self.format.width { self.format.decode(bytes, lane) } else { 1.0 },
        )
    }

    pub fn scalar(&self, index: usize) -> f64 {
        self.get::<1>(index)[0]
    }
}

fn open_sparse<'a>(
    source: &'a Source,
    json: &Sparse,
    count: u64,
    format: Format,
) -> Result<(Vec<usize>, Elements<'a>)> {
    let Valid(component) = json.indices.component_type else {
        return Err(damaged!("a sparse accessor's indices have an unknown type"));
    };
    let index_format = Format { component: component.0, width: 1, normalized: false };
    let replaced = json.count.0;
    let indices =
        Elements::open(source, json.indices.buffer_view, json.indices.byte_offset.0, replaced, index_format)?;
    let values =
        Elements::open(source, json.values.buffer_view, json.values.byte_offset.0, replaced, format)?;
    source.spend(replaced)?;
    let indices: Vec<_> =
        (0..replaced as usize).map(|i| index_format.decode(indices.at(i), 0) as usize).collect();
    if !indices.is_sorted() || indices.last().is_some_and(|&last| last as u64 >= count) {
        return Err(damaged!("a sparse accessor's indices are out of range or out of order"));
    }
    Ok((indices, values))
}

impl<'a> Elements<'a> {
    fn open(source: &'a Source, view: Index<View>, offset: u64, count: u64, format: Format) -> Result<Self> {
        let (bytes, stride) = source.view(view)?;
        let size = format.size();
        let stride = stride.unwrap_or(size);
        let length = count.saturating_sub(1).saturating_mul(stride as u64).saturating_add(size as u64);
        let bytes = slice(bytes, offset, length).filter(|_| stride >= size);
        let bytes = bytes
            .ok_or_else(|| damaged!("an accessor's {count} elements do not fit in buffer view {view}"))?;
        Ok(Self { bytes, stride })
    }

    fn at(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

impl Format {
    fn size(self) -> usize {
        self.component.size() * self.width
    }

    fn decode(self, element: &[u8], lane: usize) -> f64 {
        let (value, largest): (f64, f64) = match self.component {
            ComponentType::F32 => return f32::from_le_bytes(element.as_chunks().0[lane]).into(),
            ComponentType::I8 => (element[lane].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (element[lane].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(element.as_chunks().0[lane]).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(element.as_chunks().0[lane]).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(element.as_chunks().0[lane]).into(), u32::MAX.into()),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}
